"""A data set as three tables, and the rules that every one obeys."""

from dataclasses import dataclass, field, replace

import polars as pl

SPLITS = ("train", "val", "test")


@dataclass(frozen=True)
class Dataset:
    """A vocabulary, recipes, and substitutions made in them."""

    name: str

    spellings: pl.DataFrame
    """One row a spelling: ingredient_id (0, 1, ...) and name. An ingredient's first spelling is its name."""

    recipes: pl.DataFrame
    """One row a recipe: recipe_id, name, split (null if it has no examples), ingredients (a list of ids)."""

    examples: pl.DataFrame
    """One row a substitution: recipe_id, source_id, target_id. Its split is its recipe's."""

    counts: dict[str, int] = field(default_factory=dict)
    """How many things each rule touched."""


def without_lone_recipes(dataset: Dataset) -> Dataset:
    """Make each recipe a set, and drop those of fewer than two ingredients with their examples."""
    recipes = dataset.recipes.with_columns(pl.col("ingredients").list.unique().list.sort()).filter(
        pl.col("ingredients").list.len() >= 2
    )
    examples = dataset.examples.join(recipes, on="recipe_id", how="semi", maintain_order="left")
    dropped = {"examples dropped: fewer than two ingredients": len(dataset.examples) - len(examples)}
    return replace(dataset, recipes=recipes, examples=examples, counts=dataset.counts | dropped)
