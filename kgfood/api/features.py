"""An ingredient's features with their reasons, and all features as a matrix."""

from typing import TYPE_CHECKING, NamedTuple

import polars as pl

from kgfood.api.names import find_ingredient
from kgfood.database import fetch
from kgfood.features import expressiveness_weight
from kgfood.ontology.hierarchy import Hierarchy
from kgfood.steps.graph import ensure
from kgfood.store import Store

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class FeatureMatrix(NamedTuple):
    """The expressiveness weights, with the ingredient of each row and the class id of each column."""

    matrix: "csr_array"
    ingredients: list[str]
    classes: list[str]


def feature_matrix(store: Store) -> FeatureMatrix:
    """The table `features` as a SciPy sparse matrix. An unlinked ingredient has an empty row."""
    from kgfood.learners.knowledge import Knowledge, class_weights

    names = Knowledge(store).names
    matrix, classes = class_weights(store, len(names))
    return FeatureMatrix(matrix, names, classes)


def explain(store: Store, name: str) -> pl.DataFrame:
    """An ingredient's linked classes and their superclasses, nearest first. Empty if it is unlinked.

    `via` is the class one hop nearer, `kept` says whether the class is a feature, and a link has its `score`.
    """
    ingredient = find_ingredient(store, name)
    hops = ensure(store, "features")["features"].settings["hops"]
    with store.read() as db:
        links = fetch(db, "from links where ingredient_id = ? order by score desc, class_id", [ingredient])
        hierarchy = Hierarchy(fetch(db, "from class_parents"))
        paths = [path for linked in links["class_id"] for path in hierarchy.paths(linked, hops).values()]
        about = """
            select name as ingredient, class_id, label, weight is not null as kept,
                score, spelling, matched, curated
            from ingredients cross join classes
            left join features using (ingredient_id, class_id)
            left join links using (ingredient_id, class_id)
            where ingredients.ingredient_id = ? and class_id in (select unnest(?::varchar[]))
        """
        classes = fetch(db, about, [ingredient, [path[-1] for path in paths]])
    shortest = pl.DataFrame(
        [(path[-1], len(path), path[-2] if len(path) > 1 else None) for path in sorted(paths, key=len)],
        schema={"class_id": pl.String, "hops": pl.Int32, "via": pl.String},
        orient="row",
    ).unique("class_id", keep="first", maintain_order=True)
    first = ["ingredient", "class_id", "label", "hops", "weight"]
    return (
        shortest.with_columns(weight=expressiveness_weight(pl.col("hops")))
        .join(classes, on="class_id", maintain_order="left")
        .select(*first, pl.exclude(first))
    )
