"""`kgfood lessons`: list, undo, import and export."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from kgfood.cli.options import FILE, format_option, store_option
from kgfood.cli.output import note, note_counts, show
from kgfood.cli.teach import lessons_option, say

if TYPE_CHECKING:
    from kgfood.store import Store
    from kgfood.teaching.exchange import Unknown
    from kgfood.teaching.notebook import Notebook


@click.group(invoke_without_command=True)
@lessons_option
@store_option
@format_option
@click.pass_context
def lessons(context: click.Context, lessons: Path | None, store: "Store", output_format: str) -> None:
    """List your lessons, or undo, import or export them."""
    # So that the options work on either side of a subcommand.
    given = {"lessons": lessons, "store": store.path, "output_format": output_format}
    context.default_map = {context.invoked_subcommand or "list": given}
    if context.invoked_subcommand is None:
        context.forward(list_lessons)


@lessons.command("list")
@lessons_option
@store_option
@format_option
def list_lessons(lessons: Path | None, store: "Store", output_format: str) -> None:
    """List the lessons and the added ingredients, the oldest first."""
    import polars as pl

    notebook = _notebook(store, lessons)
    listed = notebook.lessons()
    note(f"Lessons file: {notebook.file.path}")
    if output_format != "json":
        listed = listed.with_columns(pl.col("recipe").list.join("; "))
    if output_format == "table":
        listed = listed.with_columns(pl.col("at").str.head(10))
    show(listed, output_format)


@lessons.command()
@click.argument("numbers", type=int, nargs=-1)
@lessons_option
@store_option
def undo(numbers: tuple[int, ...], lessons: Path | None, store: "Store") -> None:
    """Take back the lessons with these numbers, or else the latest."""
    for entry in _notebook(store, lessons).undo(*numbers):
        say(f"Undid lesson {entry.number}: {entry}")


@lessons.command("import")
@click.argument("file", type=FILE)
@click.option(
    "--unknown",
    type=click.Choice(["refuse", "skip", "add"]),
    default="refuse",
    show_default=True,
    help="What to do with a table's sources and targets that the vocabulary lacks.",
)
@lessons_option
@store_option
def import_file(file: Path, unknown: "Unknown", lessons: Path | None, store: "Store") -> None:
    """Teach all of another lessons file, or of a table with the columns source and target."""
    from kgfood.teaching.exchange import import_lessons

    counts = import_lessons(_notebook(store, lessons), file, unknown=unknown)
    note_counts("Imported:" if any(counts.values()) else f"{file} holds no lessons.", counts)


@lessons.command()
@click.argument("file", type=FILE)
@lessons_option
@store_option
def export(file: Path, lessons: Path | None, store: "Store") -> None:
    """Write the standing lessons as a lessons file (.jsonl) or a table (.csv, .tsv, .json, .parquet)."""
    from kgfood.teaching.exchange import export_lessons

    note(f"Lessons written to {file}: {export_lessons(_notebook(store, lessons), file):,}")


def _notebook(store: "Store", lessons: Path | None) -> "Notebook":
    from kgfood.teaching.notebook import Notebook

    return Notebook(store, lessons)
