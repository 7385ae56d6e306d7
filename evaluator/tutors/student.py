"""A tutor's model of its pupil: an accumulative learner that can try a lesson without keeping it."""

from typing import NamedTuple

import numpy as np

from kgfood.examples import Examples, Ids
from kgfood.learners.knowledge import Vectors
from kgfood.learners.paper import query_perception
from kgfood.signals.matrices import Floats


class _Outcome(NamedTuple):
    column: Floats
    """The target's new score for each query of the quiz."""
    ranks: Floats


class Student:
    """Keeps the rank of each target of `quiz`. Lessons are positions in `examples`.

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
        target, cells = int(self._targets[lesson]), slice(*self._lessons.indptr[lesson : lesson + 2])
        weights = np.zeros(self._lessons.shape[1], np.float32)
        weights[self._lessons.indices[cells]] = self._lessons.data[cells]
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
