"""The options that many commands share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from kgfood.cli.output import FORMATS

if TYPE_CHECKING:
    from kgfood.store import Store

FILE = click.Path(dir_okay=False, path_type=Path)
"""A file to read or write. Whoever opens it reports what is wrong with it."""


def _store(context: click.Context, _: click.Parameter, path: Path | None) -> "Store | None":
    if context.resilient_parsing:
        return None
    from kgfood.store import Store

    return Store(path or context.meta.get("db"))


store_option = click.option(
    "--db", "store", type=FILE, callback=_store, help="The store.  [default: KGFOOD_DB, else kgfood.duckdb]"
)
"""Passes the command a `store`."""

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(FORMATS),
    default="table",
    show_default=True,
    help="How to print the result.",
)
"""Passes the command an `output_format`, for `output.show`."""
