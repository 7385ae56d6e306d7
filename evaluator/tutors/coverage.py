"""The tutor `coverage`: the examples that teach most, judged on the training split alone."""

import heapq

import numpy as np
from numpy.typing import NDArray

from evaluator.tutors.base import Tutor
from evaluator.tutors.student import Parrot, Student
from kgfood.examples import Examples, Ids
from kgfood.learners.knowledge import Knowledge, Vectors
from kgfood.signals.matrices import repeats

_GREEDY = 100
"""How many lessons are chosen by trying them on two model students."""
_PARROT = 2
"""How much the parrot's gain counts, beside the accumulative student's."""
_PAIRS = 400
_RECIPES = 32
_REVIEW = 25
"""Gains are worked out afresh after this many lessons, since one lesson can raise another's."""
_QUIZ = 50_000


class Coverage(Tutor):
    """First the lessons that raise two students' MRR most, then every pair in proportion to its count."""

    def order(self, examples: Examples, rng: np.random.Generator) -> Ids:
        shuffled = rng.permutation(len(examples))
        examples = examples[shuffled]
        pairs = np.unique(examples.sources * self.knowledge.size + examples.targets, return_inverse=True)[1]
        common = np.argsort(-np.bincount(pairs), kind="stable")[:_PAIRS]
        options = [np.flatnonzero(pairs == pair)[:_RECIPES].tolist() for pair in common]
        quiz = examples[
            np.flatnonzero(np.isin(examples.targets, examples.targets[np.isin(pairs, common)])[:_QUIZ])
        ]
        student = Student(self.knowledge.shared(_foodon), self.knowledge.recipe_counts, examples, quiz)
        first = greedy(student, Parrot(examples, np.bincount(pairs)[pairs]), options)
        turns = np.append(first, np.setdiff1d(np.arange(len(examples)), first))
        rest = len(first) + np.argsort(-claims(pairs[turns])[len(first) :], kind="stable")
        return shuffled[np.append(first, turns[rest])]


def greedy(student: Student, parrot: Parrot, options: list[list[int]]) -> Ids:
    """Teach, again and again, the pair that gains most, in its best recipe.

    `options` has the examples of each pair. A pair is tried again only when its last gain is the highest.
    """

    def gain(lesson: int) -> float:
        return student.gain(lesson) + _PARROT * parrot.gain(lesson)

    chosen: list[int] = []
    queue: list[tuple[float, int, int]] = []
    for turn in range(min(_GREEDY, sum(map(len, options)))):
        if turn % _REVIEW == 0:
            queue = sorted((-gain(left[0]), pair, turn) for pair, left in enumerate(options) if left)
        while queue[0][2] != turn:
            pair = queue[0][1]
            heapq.heapreplace(queue, (-gain(options[pair][0]), pair, turn))
        left = options[queue[0][1]]
        chosen.append(max(left, key=student.gain))
        student.learn(chosen[-1])
        parrot.learn(chosen[-1])
        left.remove(chosen[-1])
        if not left:
            heapq.heappop(queue)
    return np.array(chosen, np.int64)


def claims(pairs: Ids) -> NDArray[np.float64]:
    """Each example's claim to go next: its pair's count, over a divisor that grows with the pair's turns.

    So any number of lessons ranks the pairs as the whole split does, and new pairs go before repeats.
    """
    counts, earlier = np.bincount(pairs), repeats(pairs)
    claim: NDArray[np.float64] = counts[pairs] / (1 + 2.5 * earlier + 2 * (earlier > 0))
    return claim


def _foodon(knowledge: Knowledge) -> Vectors:
    """The same student whatever features are being measured, so that all get the same order."""
    return Knowledge(knowledge.store, "foodon").vectors
