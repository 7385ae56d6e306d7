"""The small, model-written `starter` data set that ships with kgfood."""

from importlib.resources import files
from pathlib import Path

import polars as pl

from kgfood.datasets.model import Dataset, without_lone_recipes

FILES = {
    name: Path(str(files("kgfood.datasets") / "starter" / name))
    for name in ("ingredients.csv", "recipes.csv", "examples.csv")
}
ONTOLOGY = Path(str(files("kgfood.ontologies") / "starter.ttl"))


def read_starter() -> Dataset:
    """The `starter` data set."""
    ingredients, recipes, examples = (
        pl.read_csv(path.read_bytes(), infer_schema=False) for path in FILES.values()
    )
    every = pl.concat_str("name", "spellings", separator=";", ignore_nulls=True).str.split(";")
    spellings = ingredients.select(name=every).with_row_index("ingredient_id").explode("name")
    ids = dict(zip(spellings["name"], spellings["ingredient_id"], strict=True))
    recipes = recipes.with_row_index("recipe_id").select(
        "recipe_id",
        "split",
        name="recipe",
        ingredients=pl.col("ingredients").str.split(";").list.eval(pl.element().replace_strict(ids)),
    )
    examples = examples.select(
        recipe_id=pl.col("recipe").replace_strict(recipes["name"], recipes["recipe_id"]),
        source_id=pl.col("source").replace_strict(ids),
        target_id=pl.col("target").replace_strict(ids),
    )
    return without_lone_recipes(Dataset("starter", spellings, recipes, examples))
