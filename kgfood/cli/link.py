"""`kgfood link` and `kgfood resolve`."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import click

from kgfood.cli.options import FILE, format_option, store_option
from kgfood.cli.output import note, note_counts, show
from kgfood.linking.settings import METHODS, LinkSettings, link_settings

if TYPE_CHECKING:
    from kgfood.store import Store

SIMILARITY = click.FloatRange(0, 1)
LINE_HEADINGS = ("lines", "recipe line", "ingredient line", "text")


def settings_options(command: Callable[..., None]) -> Callable[..., None]:
    """Passes the command those of the `LinkSettings` that the user gave."""
    defaults = link_settings()

    @click.option(
        "--threshold",
        type=float,
        help=f"The least similarity of a link, from 0 to 1.  [default: {defaults['threshold']}]",
    )
    @click.option(
        "--method",
        type=click.Choice(METHODS),
        help=f"kgfood's linker, or the paper's.  [default: {defaults['method']}]",
    )
    @click.option("--root", metavar="CLASS_ID", help="Link only to the classes under this one.")
    @wraps(command)
    def given(**values: Any) -> None:
        command(
            **{name: value for name, value in values.items() if name not in defaults or value is not None}
        )

    return given


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("--column", help="The column of FILE that holds the names.  [default: name, or the like]")
@click.option(
    "--top", type=click.IntRange(1, 100), help="How many classes to print for a name.  [default: 1]"
)
@settings_options
@format_option
@store_option
def link(
    file: Path | None,
    column: str | None,
    top: int | None,
    output_format: str,
    store: "Store",
    **settings: Unpack[LinkSettings],
) -> None:
    """Link the vocabulary to the ontology, or print the links of the names in FILE.

    FILE is a table or a list with one name a line, and - is standard input. Its other columns are kept.
    With no FILE, --format csv or json also prints the vocabulary's links.
    """
    if file is None:
        if column or top:
            raise click.UsageError("--column and --top need a FILE of names.")
        from kgfood.api.build import link_vocabulary
        from kgfood.api.names import vocabulary_links

        note_counts("Links:", link_vocabulary(store, **settings))
        if output_format != "table":
            show(vocabulary_links(store), output_format)
        return
    from kgfood.api.names import link_names
    from kgfood.files.tables import read_list

    names = read_list(file, column=column)
    links = link_names(store, names, top=top or 1, **settings)
    show(links, output_format, decimals=3)
    note(f"Linked {len(names) - links['class_id'].null_count():,} of {len(names):,} names.")


@click.command()
@click.argument("file", type=FILE)
@click.option("--column", help="The column of FILE that holds the lines.  [default: line, or the like]")
@click.option("--threshold", type=SIMILARITY, help="The least score that counts.  [default: 0.4]")
@format_option
@store_option
def resolve(
    file: Path, column: str | None, threshold: float | None, output_format: str, store: "Store"
) -> None:
    """Map recipe lines, such as "2 cloves garlic, minced", to the vocabulary's ingredients.

    FILE is a table or a plain list, and - is standard input. A line that fits none keeps an empty ingredient.
    """
    from kgfood.api.names import resolve_lines
    from kgfood.files.tables import NAME_HEADINGS, read_list

    lines = read_list(file, "line", LINE_HEADINGS + NAME_HEADINGS, column=column)
    resolved = resolve_lines(store, lines, threshold=threshold)
    show(resolved, output_format, decimals=3)
    note(f"Resolved {resolved['ingredient'].count():,} of {len(resolved):,} lines.")
