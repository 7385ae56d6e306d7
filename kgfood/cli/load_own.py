"""`kgfood load ingredients`, `load recipes` and `load examples`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from kgfood.cli.options import FILE, store_option
from kgfood.cli.output import note_counts

if TYPE_CHECKING:
    from kgfood.store import Store


@click.command()
@click.argument("file", type=FILE)
@store_option
def ingredients(file: Path, store: "Store") -> None:
    """Add your own names to the vocabulary.

    FILE has one name a line, or the column name and, if you like, spellings.
    """
    from kgfood.api.own_data import load_ingredients

    _report(store, load_ingredients(store, file))


@click.command()
@click.argument("file", type=FILE)
@store_option
def recipes(file: Path, store: "Store") -> None:
    """Add your own recipes.

    FILE has the column ingredients, with names or recipe lines, and an id or title that examples can use.
    A row is a recipe, or one ingredient of a recipe.
    """
    from kgfood.api.own_data import load_recipes

    _report(store, load_recipes(store, file))


@click.command()
@click.argument("file", type=FILE)
@click.option(
    "--split",
    type=click.Choice(["train", "val", "test"]),
    help="The split of the whole file.  [default: its column split, else a seeded split by recipe]",
)
@click.option("--seed", type=int, help="The seed of that split.  [default: as last chosen, else 0]")
@store_option
def examples(file: Path, split: str | None, seed: int | None, store: "Store") -> None:
    """Add your own substitutions.

    FILE has the columns recipe, source and target. A recipe is a list of ingredients or lines, or the id or
    title of a loaded recipe. A file that is loaded again replaces itself.
    """
    from kgfood.api.own_data import load_examples

    _report(store, load_examples(store, file, split=split, seed=seed))


def _report(store: "Store", counts: dict[str, int]) -> None:
    from kgfood.steps.provenance import records_of

    note_counts(f"The data set is now {records_of(store)['dataset'].settings['name']}:", counts)
