"""Following the person: a lesson comes first in recipes like its own, however odd it is."""

import numpy as np

from kgfood.examples import Examples, Ids, Queries
from kgfood.signals.matrices import Floats, recipe_matrix, unit
from kgfood.signals.model import Signals

_LIFT = 4.0
_NO_RECIPE = 0.4
"""How well a recipe matches no recipe."""


def resemblance(signals: Signals, first: Queries, second: Queries) -> Floats:
    """How alike each recipe of `first` is to each of `second`. It is 1 only for the same ingredients."""
    left, right = recipe_matrix(first, signals.size), recipe_matrix(second, signals.size)
    sizes = np.outer(left.sum(axis=1), right.sum(axis=1))
    overlap = (left @ right.T).toarray() / np.sqrt(np.maximum(sizes, 1))
    cuisine = unit(left @ signals.direction) @ unit(right @ signals.direction).T
    alike: Floats = (overlap + np.maximum(cuisine, 0)) / 2
    alike[overlap == 1] = 1
    alike[sizes == 0] = _NO_RECIPE
    alike[np.ix_(np.diff(first.starts) == 0, np.diff(second.starts) == 0)] = 1
    return alike


def bar(lessons: Floats) -> Floats:
    """The resemblance over which a lesson beats all else, for a source with so many lessons.

    A few lessons are taken at their word. Among hundreds, only one for nearly the same recipe is.
    """
    height: Floats = 0.95 * np.maximum(lessons - 2, 0) / (lessons + 1)
    return height


def recall(
    signals: Signals, lessons: Examples, queries: Queries, *, outrank: bool
) -> tuple[Ids, Ids, Floats]:
    """The lessons that clear the bar: the query's position, the target, and how far above all else it goes.

    With `outrank`, all lessons for a query's source do.
    """
    lessons = lessons[np.flatnonzero(np.isin(lessons.sources, queries.sources))]
    rows, taught = np.nonzero(queries.sources[:, None] == lessons.sources)
    alike = resemblance(signals, queries, lessons.queries)[rows, taught]
    counts = np.bincount(rows)[rows].astype(np.float32)
    always = outrank | (np.diff(lessons.queries.starts)[taught] == 0)
    kept = always | (alike >= bar(counts))
    # Of two lessons that match equally, the later wins.
    recency = (np.arange(len(rows)) - np.searchsorted(rows, rows) + 1) / counts
    lift = _LIFT * (alike + (alike == 1)) + 0.05 * recency
    return rows[kept], lessons.targets[taught[kept]], lift[kept].astype(np.float32)
