"""The class hierarchy as a sparse matrix, to ask one question of all classes at once."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from kgfood.errors import KgfoodError
from kgfood.ontology.model import Ontology


class Taxonomy:
    """An ontology's classes, numbered by their rows in `ontology.classes`."""

    def __init__(self, ontology: Ontology) -> None:
        self.classes = ontology.classes.with_row_index("number")
        numbers = self.classes.select("class_id", "number")
        edges = ontology.parents.join(numbers, on="class_id").join(
            numbers, left_on="parent_id", right_on="class_id"
        )
        self.parents = csr_matrix(
            (np.ones(edges.height, bool), (edges["number"], edges["number_right"])),
            shape=(numbers.height, numbers.height),
        )
        """A row a class, and a column a parent."""

    def depths(self, tops: NDArray[np.bool_]) -> NDArray[np.int64]:
        """The fewest edges from a class of the mask `tops` down to each class, or -1 if there is no way."""
        depths, level, depth = np.full(len(tops), -1), tops, 0
        while level.any():
            depths[level] = depth
            level, depth = (self.parents @ level) & (depths < 0), depth + 1
        return depths

    def live_classes(self, root: str | None) -> pl.DataFrame:
        """The classes under `root`, or else all, that are not deprecated: class_id, number and depth."""
        ids = self.classes["class_id"]
        if root is not None and root not in ids:
            raise KgfoodError(
                f"The ontology has no class {root!r}. Give --root an id, such as {ids.min()!r}."
            )
        depths = self.depths(self.parents.getnnz(axis=1) == 0 if root is None else (ids == root).to_numpy())
        return (
            self.classes.with_columns(depth=depths)
            .filter(~pl.col("deprecated"), (pl.col("depth") >= 0) | (root is None))
            .select("class_id", "number", "depth")
        )
