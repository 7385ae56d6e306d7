"""Following the person: a lesson comes first in recipes like its own, however odd it is."""

import numpy as np

from kgfood.examples import Ids, Queries
from kgfood.learners.informed.memory import Experience
from kgfood.signals.matrices import Floats, recipe_matrix, repeats, unit
from kgfood.signals.model import Signals

_LIFT = 4.0
_NO_RECIPE = 0.3
"""How well a recipe matches no recipe."""
_HANDFUL = 10


def resemblance(signals: Signals, first: Queries, second: Queries) -> Floats:
    """How alike each recipe of `first` is to each of `second`. It is 1 only for the same ingredients."""
    left, right = recipe_matrix(first, signals.size), recipe_matrix(second, signals.size)
    sizes = np.outer(left.sum(axis=1), right.sum(axis=1))
    overlap = (left @ right.T).toarray() / np.sqrt(np.maximum(sizes, 1))
    cuisine = unit(left @ signals.direction) @ unit(right @ signals.direction).T
    alike: Floats = ((overlap + np.maximum(cuisine, 0)) / 2).astype(np.float32)
    alike[overlap == 1] = 1
    alike[sizes == 0] = _NO_RECIPE
    alike[np.ix_(np.diff(first.starts) == 0, np.diff(second.starts) == 0)] = 1
    return alike


def bar(for_source: Floats, in_all: int) -> Floats:
    """The resemblance over which a lesson beats all else, given how many lessons there are.

    A few lessons are taken at their word. Among thousands, only one for nearly the same recipe is.
    """
    crowd = np.maximum(for_source - 2, 0) + in_all**0.5 / 3
    height: Floats = 0.95 * np.square(crowd) / (np.square(crowd) + 6)
    return height


def recall(signals: Signals, told: Experience, queries: Queries) -> tuple[Ids, Ids, Floats]:
    """The lessons that beat all else: the query's position, the target, and how far above the rest it goes.

    Over a background, all lessons for a query's source do.
    """
    lessons, crowd = told.lessons, 0 if told.personal else len(told.lessons)
    relevant = lessons[np.flatnonzero(np.isin(lessons.sources, queries.sources))]
    alike, same = (
        resemblance(signals, queries, relevant.queries),
        queries.sources[:, None] == relevant.sources,
    )
    counts = same.sum(axis=1, dtype=np.float32)
    general_lesson = np.diff(relevant.queries.starts) == 0
    general_query = (np.diff(queries.starts) == 0) & (counts <= _HANDFUL)
    height = np.where(general_query | told.has_background, 0, bar(counts, crowd))
    rows, taught = np.nonzero(same & (general_lesson | (alike >= height[:, None])))
    # Of two lessons that match equally, the later wins.
    recency = (repeats(relevant.sources)[taught] + 1) / counts[rows]
    lift = _LIFT * (alike[rows, taught] + (alike[rows, taught] == 1)) + 0.05 * recency
    return rows, relevant.targets[taught], lift.astype(np.float32)
