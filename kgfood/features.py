"""The paper's symbolic features: an ingredient's linked classes and their superclasses, weighted."""

from typing import TYPE_CHECKING, TypeVar

import polars as pl

if TYPE_CHECKING:
    from kgfood.ontology.hierarchy import Hierarchy

Hops = TypeVar("Hops", float, pl.Expr)


def expressiveness_weight(hops: Hops) -> Hops:
    """How strongly a class describes an ingredient. The lexical match is hop 1."""
    weight: Hops = 0.5 ** (hops + 1)
    return weight


def expand(links: pl.DataFrame, hierarchy: "Hierarchy", hops: int) -> pl.DataFrame:
    """Every class within `hops` of an ingredient's links: ingredient_id, class_id, hops, weight."""
    ancestors = pl.DataFrame(
        [
            (linked, ancestor, distance)
            for linked in links["class_id"].unique()
            for ancestor, distance in hierarchy.ancestors(linked, hops).items()
        ],
        schema={"linked": pl.String, "class_id": pl.String, "hops": pl.Int32},
        orient="row",
    )
    return (
        links.select("ingredient_id", linked="class_id")
        .join(ancestors, on="linked")
        .group_by("ingredient_id", "class_id")
        .agg(pl.col("hops").min())
        .with_columns(weight=expressiveness_weight(pl.col("hops")))
        .sort("ingredient_id", "hops", "class_id")
    )


def informative(reached: pl.DataFrame) -> tuple[pl.DataFrame, dict[str, int]]:
    """Drop the classes that tell no ingredients apart, or only repeat the one-hot vector, and count them."""
    described = pl.len().over("class_id")
    lone = described == 1
    universal = ~lone & (described == reached["ingredient_id"].n_unique())
    features = reached.filter(~lone & ~universal)
    return features, {
        "features": len(features),
        "classes reached": reached["class_id"].n_unique(),
        "classes kept": features["class_id"].n_unique(),
        "classes dropped: describe one ingredient": reached.filter(lone)["class_id"].n_unique(),
        "classes dropped: describe every linked ingredient": reached.filter(universal)["class_id"].n_unique(),
    }
