"""One split for each recipe, so that no recipe is both learned from and tested on."""

import hashlib

import polars as pl

from kgfood.datasets.model import SPLITS

HELD_OUT = 0.15
"""The share of recipes for val, and again for test, as in Recipe1MSubs."""


def seeded_splits(recipes: list[str], seed: int) -> list[str]:
    """A split for each recipe, given as text. It depends on the seed, and not on the order of the recipes."""
    count = len(recipes)
    share = max(1, round(HELD_OUT * count))
    splits = ["test"] * share * (count > 1) + ["val"] * share * (count > 2)
    splits += ["train"] * (count - len(splits))
    order = sorted(recipes, key=lambda recipe: hashlib.sha256(f"{seed}:{recipe}".encode()).digest())
    return list(map(dict(zip(order, splits, strict=True)).__getitem__, recipes))


def most_held_out(split: pl.Expr) -> pl.Expr:
    """Test before val before train: where a recipe is in two, what is measured stays as the user gave it."""
    return split.cast(pl.Enum(SPLITS)).max().cast(pl.String)
