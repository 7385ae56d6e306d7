"""A tutor's models of its pupil, which can try a lesson without keeping it.

A lesson is a position in `examples`.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from kgfood.examples import Examples, Ids
from kgfood.learners.knowledge import Vectors
from kgfood.learners.paper import query_perception
from kgfood.signals.matrices import Floats, dense_row


class _Outcome(NamedTuple):
    column: Floats
    """The target's new score for each query of the quiz."""
    ranks: Floats


class Student:
    """An accumulative learner, which keeps the rank of each target of `quiz`.

    A lesson changes the scores of its own target alone, so trying one is a pass over the quiz.
    """

    def __init__(self, vectors: Vectors, recipe_counts: Ids, examples: Examples, quiz: Examples) -> None:
        self._vectors, self._transposed = vectors.astype(np.float32), vectors.T.astype(np.float32)
        self._lessons = query_perception(examples.queries, recipe_counts)
        self._targets = examples.targets
        self._queries = query_perception(quiz.queries, recipe_counts).astype(np.float32)
        self._answers = quiz.targets
        self._columns: dict[int, Floats] = {}
        self._own = np.full(len(quiz), np.inf, np.float32)
        self._ranks = np.full(len(quiz), np.inf, np.float32)

    def gain(self, lesson: int) -> float:
        """How much the sum of reciprocal ranks would rise."""
        return float((1 / self._try(lesson).ranks - 1 / self._ranks).sum())

    def learn(self, lesson: int) -> None:
        """Keep a lesson."""
        target = int(self._targets[lesson])
        self._columns[target], self._ranks = self._try(lesson)
        np.copyto(self._own, self._columns[target], where=self._answers == target)

    def _try(self, lesson: int) -> _Outcome:
        target, weights = int(self._targets[lesson]), dense_row(self._lessons, lesson)
        column = self._queries @ (self._vectors @ (self._transposed @ weights))
        ranks = self._ranks.copy()
        if target in self._columns:
            column += self._columns[target]
            ranks -= self._columns[target] >= self._own
        ranks += column >= self._own
        asking = np.flatnonzero(self._answers == target)
        rivals = [scores[asking] for other, scores in self._columns.items() if other != target]
        ranks[asking] = 1 + (np.reshape(rivals, (len(rivals), len(asking))) >= column[asking]).sum(axis=0)
        return _Outcome(column, ranks)


class Parrot:
    """A learner that takes its first lessons at their word: a source's taught targets come first, tied."""

    def __init__(self, examples: Examples, pair_counts: Ids) -> None:
        self._examples, self._counts = examples, pair_counts
        self._taught: defaultdict[int, dict[int, int]] = defaultdict(dict)

    def gain(self, lesson: int) -> float:
        """How much the sum of reciprocal ranks would rise."""
        taught = self._taught[self._examples.sources[lesson]]
        return _worth(taught | self._entry(lesson)) - _worth(taught)

    def learn(self, lesson: int) -> None:
        """Keep a lesson."""
        self._taught[self._examples.sources[lesson]] |= self._entry(lesson)

    def _entry(self, lesson: int) -> dict[int, int]:
        return {self._examples.targets[lesson]: self._counts[lesson]}


def _worth(counts: dict[int, int]) -> float:
    """The expected sum of reciprocal ranks of some tied targets, given how many examples each has."""
    return sum(counts.values()) * sum(1 / rank / len(counts) for rank in range(1, len(counts) + 1))
