"""`kgfood review` and `kgfood curate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import click

from kgfood.cli.link import settings_options
from kgfood.cli.options import FILE, format_option, store_option
from kgfood.cli.output import note, note_counts, show
from kgfood.linking.settings import LinkSettings

if TYPE_CHECKING:
    from kgfood.store import Store

SCREEN = 25

column_option = click.option("--column", help="The column of the file that holds the names.")
comment_option = click.option("--comment", default="", help="A note to keep with the verdict.")
optional_class = click.argument("class_id", metavar="[CLASS]", required=False)


def listed_names(file: Path | None, column: str | None) -> list[str] | None:
    """The names in a user's list, if one was given."""
    from kgfood.files.tables import read_list

    if file is None and column:
        raise click.UsageError("--column needs a file of names.")
    return None if file is None else read_list(file, column=column)["name"].to_list()


@click.command()
@click.argument("file", type=FILE, required=False)
@column_option
@click.option(
    "--top", type=click.IntRange(1), help=f"How many to list.  [default: {SCREEN} in a table, else all]"
)
@settings_options
@store_option
@format_option
def review(
    file: Path | None,
    column: str | None,
    top: int | None,
    store: "Store",
    output_format: str,
    **settings: Unpack[LinkSettings],
) -> None:
    """List unlinked names and doubtful links, the most used first.

    It reviews the vocabulary as it was last linked, or your own names as `kgfood link FILE` links them.
    As CSV it is a sheet: fill in its column verdict, and give it to `kgfood curate import`.
    """
    from kgfood.api.review import review

    doubts = review(store, listed_names(file, column), **settings)
    listed = doubts.head(top or (SCREEN if output_format == "table" else len(doubts)))
    if output_format == "csv":
        listed = listed.with_columns(verdict=None)
    show(listed, output_format, decimals=3)
    note(f"{len(doubts):,} to review" + ("; --top lists more." if len(listed) < len(doubts) else "."))


@click.group()
def curate() -> None:
    """Accept, reject or override links, or import verdicts.

    NAME is an ingredient or any name of your own. CLASS is an id, an IRI or a whole label. The verdicts
    are kept in an SSSOM file beside the store, and outlive every rebuild.
    """


@curate.command()
@click.argument("name")
@optional_class
@comment_option
@store_option
def accept(name: str, class_id: str | None, comment: str, store: "Store") -> None:
    """Confirm NAME's best match, or link it to CLASS too."""
    from kgfood.api import curation

    note(f"Accepted {curation.accept(store, name, class_id, comment=comment)} for {name}.")


@curate.command()
@click.argument("name")
@click.argument("class_id", metavar="CLASS")
@comment_option
@store_option
def override(name: str, class_id: str, comment: str, store: "Store") -> None:
    """Link NAME to CLASS and to nothing else."""
    from kgfood.api import curation

    note(f"Linked {name} to {curation.override(store, name, class_id, comment=comment)} alone.")


@curate.command()
@click.argument("name")
@optional_class
@comment_option
@store_option
def reject(name: str, class_id: str | None, comment: str, store: "Store") -> None:
    """Never link NAME to its best match, or to CLASS."""
    from kgfood.api import curation

    note(f"Rejected {curation.reject(store, name, class_id, comment=comment)} for {name}.")


@curate.command()
@click.argument("name")
@comment_option
@store_option
def none(name: str, comment: str, store: "Store") -> None:
    """Say that no class fits NAME."""
    from kgfood.api import curation

    curation.no_class_fits(store, name, comment=comment)
    note(f"No class fits {name}.")


@curate.command()
@click.argument("name")
@optional_class
@store_option
def withdraw(name: str, class_id: str | None, store: "Store") -> None:
    """Remove the verdicts on NAME, or only that on CLASS."""
    from kgfood.api import curation

    note(f"Verdicts withdrawn: {curation.withdraw(store, name, class_id)}.")


@curate.command("import")
@click.argument("file", type=FILE)
@click.option("--all", "every_row", is_flag=True, help="Also accept the matches that no person has ruled on.")
@store_option
def import_(file: Path, every_row: bool, store: "Store") -> None:
    """Add the verdicts of an SSSOM file or a review sheet."""
    from kgfood.api import curation

    note_counts(
        f"Imported into {store.verdicts}:", curation.import_verdicts(store, file, every_row=every_row)
    )


@curate.command("list")
@click.option("--outdated", is_flag=True, help="Only those whose class is deprecated or missing.")
@store_option
@format_option
def list_(outdated: bool, store: "Store", output_format: str) -> None:
    """List the verdicts, checked against the loaded ontology."""
    from kgfood.api import curation

    show(curation.list_verdicts(store, outdated=outdated), output_format)
