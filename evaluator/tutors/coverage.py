"""The tutor `coverage`."""

import numpy as np

from evaluator.tutors.base import Tutor
from kgfood.examples import Examples, Ids


class Coverage(Tutor):
    """The examples that teach most come first."""

    def order(self, examples: Examples, rng: np.random.Generator) -> Ids:
        return commonest_first(examples, rng)


def commonest_first(examples: Examples, rng: np.random.Generator) -> Ids:
    """An order in which each pair's share follows its share of all, with new pairs before repeats."""
    shuffled = rng.permutation(len(examples))
    keys = (examples.sources << 32 | examples.targets)[shuffled]
    order = np.argsort(keys, kind="stable")
    _, starts, counts = np.unique(keys[order], return_index=True, return_counts=True)
    earlier = np.arange(len(order)) - np.repeat(starts, counts)
    worth = (np.repeat(counts, counts) + rng.random(len(order)) / 2) / (1 + 2.5 * earlier + 2 * (earlier > 0))
    return shuffled[order[np.argsort(-worth, kind="stable")]]
