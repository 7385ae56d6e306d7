"""`kgfood export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import click

from kgfood.cli.curate import column_option, listed_names
from kgfood.cli.link import settings_options
from kgfood.cli.options import FILE, store_option
from kgfood.cli.output import note
from kgfood.linking.settings import LinkSettings

if TYPE_CHECKING:
    from kgfood.store import Store


@click.command()
@click.argument("table")
@click.argument("file", type=FILE)
@click.option("--names", type=FILE, help="Write the links of this list, not the vocabulary's. For SSSOM.")
@column_option
@settings_options
@store_option
def export(
    table: str,
    file: Path,
    names: Path | None,
    column: str | None,
    store: "Store",
    **settings: Unpack[LinkSettings],
) -> None:
    """Write links, features or any table to a file.

    --threshold, --method and --root link the list in --names, as they do in `kgfood link FILE`.

    \b
    The end of FILE's name gives the format:
      kgfood export links links.sssom.tsv    SSSOM
      kgfood export links links.ttl          Turtle
      kgfood export features graph.ttl       Turtle, with the links
      kgfood export TABLE table.parquet      any table or view; also .csv, .tsv and .json
    """
    from kgfood.api.export import export

    count = export(store, table, file, names=listed_names(names, column), **settings)
    note(f"Wrote {count:,} {'triples' if file.suffix.lower() == '.ttl' else 'rows'} to {file}.")
