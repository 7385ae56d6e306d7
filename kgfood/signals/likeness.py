"""How alike two ingredients are."""

from typing import NamedTuple, Self

import numpy as np

from kgfood.examples import Ids
from kgfood.signals.matrices import Floats, Sparse, tally, top
from kgfood.signals.traits import Traits

NEIGHBOURS = 20
COMMON = 2048
"""Neighbours are sought among this many of the commonest ingredients, so the search grows linearly."""
_BLOCK = 256


class Cosines(NamedTuple):
    """The cosines of some ingredients (rows) with others (columns), in each respect."""

    words: Floats
    heads: Floats
    classes: Floats
    usage: Floats

    @classmethod
    def between(cls, traits: Traits, usage: Floats, rows: Ids, columns: Ids | None = None) -> Self:
        """`usage` has rows of length 1. With no `columns`, they are the whole vocabulary."""
        return cls(
            traits.words.cosines(rows, columns),
            traits.heads.cosines(rows, columns),
            traits.classes.cosines(rows, columns),
            ((usage if columns is None else usage[columns]) @ usage[rows].T).T,  # column-major, as the rest
        )

    def likeness(self) -> Floats:
        """One figure from 0 to 1."""
        symbolic = 0.2 * self.words + 0.1 * self.heads + 0.3 * self.classes
        likeness: Floats = 0.4 * np.maximum(self.usage, 0) + symbolic
        return likeness


def closeness(likeness: Floats) -> Floats:
    """How far what holds for one ingredient carries over to another. It falls fast with likeness."""
    return np.square(np.square(likeness))


def commonest(counts: Floats, count: int) -> Ids:
    """The ids of the `count` ingredients that most recipes hold."""
    return np.argsort(-counts, kind="stable")[:count]


def find_neighbours(traits: Traits, usage: Floats, counts: Floats, rows: Ids) -> Sparse:
    """For each ingredient of `rows`, its likeness to the common ingredients that are most like it."""
    common = commonest(counts, COMMON)
    nearest, values = [], []
    for block in np.array_split(rows, len(rows) // _BLOCK + 1):
        likeness = Cosines.between(traits, usage, block, common).likeness()
        likeness[block[:, None] == common] = 0
        best = top(likeness, NEIGHBOURS)
        nearest.append(common[best])
        values.append(np.take_along_axis(likeness, best, 1))
    columns = np.concatenate(nearest)
    owners = np.indices(columns.shape)[0]
    neighbours = tally(
        owners.ravel(), columns.ravel(), (len(rows), len(counts)), np.concatenate(values).ravel()
    )
    neighbours.eliminate_zeros()
    return neighbours
