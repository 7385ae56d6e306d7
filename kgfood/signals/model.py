"""All the signals of a vocabulary, in memory."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse

from kgfood.examples import Ids
from kgfood.signals.likeness import Cosines, closeness, find_neighbours
from kgfood.signals.matrices import Floats, Sparse, unit
from kgfood.signals.traits import Traits, words_of
from kgfood.signals.usage import borrow, factorise, pmi


@dataclass(frozen=True, eq=False)
class Signals:
    """What the informed learner knows before any example. Arrays have one row an ingredient."""

    words: pl.DataFrame
    """ingredient_id, word, head."""
    features: pl.DataFrame
    """ingredient_id, class_id, weight."""
    recipes: Sparse
    """One row a recipe, with a 1 for each of its ingredients."""
    usage: Floats
    context: Floats
    embedding: Floats
    neighbours: Sparse
    """Each ingredient's likeness to the common ingredients that are most like it."""

    @classmethod
    def derive(cls, words: pl.DataFrame, features: pl.DataFrame, recipes: Sparse, embedding: Floats) -> Self:
        """Work out usage and neighbours."""
        size, counts = recipes.shape[1], recipes.sum(axis=0)
        traits, everyone = Traits.of(words, features, size), np.arange(size)
        kin = find_neighbours(traits, np.zeros((size, 1), np.float32), counts, everyone)
        usage, context = factorise(recipes, kin)
        neighbours = find_neighbours(traits, unit(usage), counts, everyone)
        return cls(words, features, recipes, usage, context, embedding, neighbours)

    def extended(self, names: list[str], features: pl.DataFrame) -> "Signals":
        """With more ingredients, whose ids follow on. Each is taken to be used as its kin are."""
        size = self.size + len(names)
        new, rows = np.arange(self.size, size), (0, len(names))
        words = pl.concat([self.words, words_of(names, self.size)])
        features = pl.concat([self.features, features.select(self.features.columns)], how="vertical_relaxed")
        traits, counts = Traits.of(words, features, size), np.pad(self.counts, rows)
        usage, context, embedding = (
            np.pad(part, (rows, (0, 0))) for part in (self.usage, self.context, self.embedding)
        )
        usage[new] = borrow(find_neighbours(traits, unit(usage), counts, new), counts, usage)
        neighbours = sparse.vstack(
            [_widened(self.neighbours, size), find_neighbours(traits, unit(usage), counts, new)]
        )
        return Signals(words, features, _widened(self.recipes, size), usage, context, embedding, neighbours)

    @property
    def size(self) -> int:
        """The number of ingredients."""
        return len(self.usage)

    @cached_property
    def traits(self) -> Traits:
        """Words and classes, as vectors."""
        return Traits.of(self.words, self.features, self.size)

    @cached_property
    def holders(self) -> Sparse:
        """One row an ingredient, with a 1 for each recipe that holds it."""
        return self.recipes.T.tocsr()

    @cached_property
    def counts(self) -> Floats:
        """How many recipes hold each ingredient."""
        counts: Floats = self.recipes.sum(axis=0)
        return counts

    @cached_property
    def commonness(self) -> Floats:
        """The log of each ingredient's count per 30,000 recipes, so that it suits data sets of any size."""
        commonness: Floats = np.log1p(self.counts * (30_000 / max(self.recipes.shape[0], 1)))
        return commonness

    @cached_property
    def direction(self) -> Floats:
        """Usage vectors of length 1."""
        return unit(self.usage)

    @cached_property
    def magnitude(self) -> Floats:
        """The length of each usage vector."""
        magnitude: Floats = np.linalg.norm(self.usage, axis=1)
        return magnitude

    @cached_property
    def close(self) -> Sparse:
        """`neighbours`, with closeness in place of likeness."""
        close = self.neighbours.copy()
        close.data = closeness(close.data)
        return close

    @cached_property
    def close_from(self) -> Sparse:
        """`close`, transposed: a row has the ingredients that count this one among their neighbours."""
        return self.close.T.tocsr()

    def cosines(self, rows: Ids, columns: Ids | None = None) -> Cosines:
        """The cosines of some ingredients with others, or with all."""
        return Cosines.between(self.traits, self.direction, rows, columns)

    def together(self, rows: Ids) -> Floats:
        """How many recipes each of `rows` shares with each ingredient."""
        together: Floats = (self.holders[rows] @ self.recipes).toarray()
        return together

    def company(self, rows: Ids, candidates: Ids, together: Floats) -> Floats:
        """The PMI of each of `rows` with its own row of `candidates`, given the recipes that they share."""
        return pmi(
            together, self.counts[rows, None] * self.counts[candidates] / max(self.recipes.shape[0], 1)
        )


def _widened(matrix: Sparse, width: int) -> Sparse:
    return sparse.csr_array((matrix.data, matrix.indices, matrix.indptr), shape=(matrix.shape[0], width))
