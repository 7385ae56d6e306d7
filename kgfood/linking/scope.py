"""Which classes of an ontology a name may be linked to."""

import polars as pl

from kgfood.errors import KgfoodError
from kgfood.ontology.model import Ontology


def depths_below(parents: pl.DataFrame, tops: pl.Series) -> pl.DataFrame:
    """The classes at or under `tops`: class_id, and depth, the number of edges on the shortest way down."""
    levels = [pl.DataFrame({"class_id": tops, "depth": 0})]
    while not levels[-1].is_empty():
        parents = parents.join(levels[-1], on="class_id", how="anti")
        children = parents.join(levels[-1], left_on="parent_id", right_on="class_id", how="semi")
        levels.append(children.select(pl.col("class_id").unique(), depth=len(levels)))
    return pl.concat(levels)


def live_classes(ontology: Ontology, root: str | None) -> pl.DataFrame:
    """The classes under `root`, or else all, that are not deprecated: class_id, and depth from the top."""
    ids = ontology.classes["class_id"]
    if root is None:
        tops = ids.filter(~ids.is_in(ontology.parents["class_id"].implode()))
    elif root in ids:
        tops = pl.Series([root])
    else:
        raise KgfoodError(f"The ontology has no class {root!r}. Give --root an id, such as {ids.min()!r}.")
    return (
        ontology.classes.filter(~pl.col("deprecated"))
        .select("class_id")
        .join(depths_below(ontology.parents, tops), on="class_id", how="inner" if root else "left")
        .with_columns(pl.col("depth").fill_null(0))  # a cycle with no top above it
    )
