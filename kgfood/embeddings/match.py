"""Which named vector belongs to which ingredient."""

import polars as pl

from kgfood.linking.words import fold


def match_ingredients(spellings: pl.DataFrame, names: pl.Series) -> pl.DataFrame:
    """For each ingredient that has one of `names`: ingredient_id, that name, and whether it is `exact`.

    `spellings` has ingredient_id and name, in order. The first spelling that is there wins. Only if none is,
    case, accents, spaces and underscores are set aside.
    """
    candidates = names.to_frame("name")
    matches = [
        spellings.select("ingredient_id", key=key)
        .join(candidates.with_columns(key=key).unique("key", keep="first"), on="key", maintain_order="left")
        .select("ingredient_id", "name", exact=exact)
        for exact, key in ((True, pl.col("name")), (False, fold(pl.col("name"))))
    ]
    return pl.concat(matches).unique("ingredient_id", keep="first").sort("ingredient_id")
