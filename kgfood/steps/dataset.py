"""A data set's tables in the store: the source steps `vocabulary` and `dataset`."""

import hashlib
from collections.abc import Mapping

import polars as pl

from kgfood.database import Connection, fetch, replace
from kgfood.datasets import bundled
from kgfood.datasets.model import SPLITS, Dataset
from kgfood.sources.catalogue import digest
from kgfood.steps.provenance import Record, records, save


def write_dataset(db: Connection, dataset: Dataset, inputs: Mapping[str, str], **settings: object) -> None:
    """Make `dataset` the store's data set. `inputs` has the hash of every file that went into it."""
    spellings = dataset.spellings.select(
        "ingredient_id", "name", position=pl.int_range(pl.len()).over("ingredient_id")
    ).sort("ingredient_id", "position")
    ingredients = spellings.filter(pl.col("position") == 0).drop("position")
    members = dataset.recipes.select("recipe_id", ingredient_id="ingredients").explode("ingredient_id")
    recipes = dataset.recipes.select("recipe_id", "name", "split")
    examples = (
        dataset.examples.select("recipe_id", "source_id", "target_id")
        .join(recipes.drop("name"), on="recipe_id", maintain_order="left")
        .with_row_index("example_id")
    )
    if "own" not in settings:
        db.execute("delete from own_rows")
    replace(db, "ingredients", ingredients)
    replace(db, "ingredient_names", spellings)
    replace(db, "recipes", recipes)
    replace(db, "recipe_ingredients", members.drop_nulls())
    replace(db, "examples", examples)

    # The vocabulary has a step of its own so that new recipes or examples cause no relinking.
    sizes = {"ingredients": len(ingredients), "spellings": len(spellings)}
    save(db, "vocabulary", Record({"content": _hash(spellings)}, {}, sizes))
    counts = {f"{split} examples": int((examples["split"] == split).sum()) for split in SPLITS}
    record = Record(
        {**inputs, "content": _hash(spellings, recipes, members, examples)},
        {"name": dataset.name, **settings},
        {"recipes": len(recipes), **counts, **dataset.counts},
    )
    save(db, "dataset", record)


def write_starter(db: Connection, *, default: bool) -> None:
    """Make `starter` the store's data set. `default` says that the user did not ask for it."""
    inputs = {name: digest(path) for name, path in bundled.FILES.items()}
    write_dataset(db, bundled.read_starter(), inputs, **({"default": True} if default else {}))


def read_spellings(db: Connection) -> pl.DataFrame:
    """The vocabulary, as `Dataset.spellings`."""
    return fetch(db, "select ingredient_id, name from ingredient_names order by ingredient_id, position")


def read_dataset(db: Connection) -> Dataset:
    """The store's data set."""
    recipes = """
        select recipe_id, name, split, list(ingredient_id order by ingredient_id) as ingredients
        from recipes join recipe_ingredients using (recipe_id)
        group by all order by recipe_id
    """
    return Dataset(
        records(db)["dataset"].settings["name"],
        read_spellings(db),
        fetch(db, recipes),
        fetch(db, "select recipe_id, source_id, target_id from examples order by example_id"),
    )


def _hash(*frames: pl.DataFrame) -> str:
    return "sha256:" + hashlib.sha256("".join(frame.write_csv() for frame in frames).encode()).hexdigest()
