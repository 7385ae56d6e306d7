"""`kgfood status`, `sql` and `explain`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kgfood.cli.options import FILE, format_option, store_option
from kgfood.cli.output import note, printable, show

if TYPE_CHECKING:
    import polars as pl

    from kgfood.store import Store


@click.command()
@format_option
@store_option
def status(output_format: str, store: "Store") -> None:
    """Show what the store holds, and what is missing or stale. It changes nothing."""
    from kgfood.api import status as api

    steps = api.status(store)
    if not store.path.exists():
        note(f"There is no store at {store.path}. Commands will make one, with the starter data set.")
        note("For the real one: kgfood load dataset recipe1msubs")
    if output_format != "table":
        import polars as pl

        rows = [
            (step, state, *(json.dumps(part) for part in (vars(record).values() if record else [{}] * 3)))
            for step, state, record in steps
        ]
        show(
            pl.DataFrame(rows, ["step", "state", "inputs", "settings", "counts"], orient="row"), output_format
        )
        return
    click.echo(f"Store: {store.path}")
    for step, state, record in steps:
        settings = [f"{key}: {value}" for key, value in record.choices.items()] if record else []
        click.echo(printable(f"{step:<21} {state:<11} {', '.join(settings)}".rstrip()))
        for what, count in record.counts.items() if record else ():
            if count:
                click.echo(printable(f"{count:>21,} {what}"))


@click.command()
@click.argument("query", required=False)
@click.option("-f", "--file", type=FILE, help="Read the query from a file, or from standard input with -.")
@format_option
@store_option
def sql(query: str | None, file: Path | None, output_format: str, store: "Store") -> None:
    """Run a read-only SQL query, building first what it reads."""
    from kgfood.api import query as api
    from kgfood.files.text import read_text

    if file is not None and query is None:
        query = read_text(file)
    elif file is not None or query is None:
        raise click.UsageError("Give either a QUERY or -f FILE.")
    show(api.query(store, query), output_format)


@click.command()
@click.argument("name", nargs=-1, required=True)
@format_option
@store_option
def explain(name: tuple[str, ...], output_format: str, store: "Store") -> None:
    """Draw an ingredient's links and superclasses as a tree, with their weights."""
    from kgfood.api import features

    classes = features.explain(store, " ".join(name))
    if output_format != "table":
        show(classes, output_format)
    elif classes.is_empty():
        click.echo(printable(f"{' '.join(name)} is not linked to any class. See: kgfood review"))
    else:
        _draw(classes)


def _draw(classes: "pl.DataFrame") -> None:
    from rich.console import Console
    from rich.text import Text
    from rich.tree import Tree

    branches = {None: Tree(Text(printable(classes["ingredient"][0]), "bold"))}
    for row in classes.iter_rows(named=True):
        remarks = []
        if row["hops"] == 1:
            remarks += [
                "curated" if row["curated"] else f"similarity {row['score']:.2f} to {row['spelling']}"
            ]
        if not row["kept"]:
            remarks += ["not a feature"]
        line = Text.assemble(
            printable(row["label"] or ""),
            (printable(f"  {row['class_id']}"), "dim"),
            (f"  1/{1 / row['weight']:.0f}", "cyan" if row["kept"] else "dim"),
            (printable(f"  ({'; '.join(remarks)})") if remarks else "", "dim"),
        )
        branches[row["class_id"]] = branches[row["via"]].add(line)
    Console(width=None if sys.stdout.isatty() else 10_000).print(branches[None])
    if not classes["kept"].all():
        note("A class is not a feature if it describes only one ingredient, or every linked one.")
