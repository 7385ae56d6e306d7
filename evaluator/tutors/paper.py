"""The paper's two tutors."""

import numpy as np

from evaluator.tutors.base import Tutor
from kgfood.examples import Examples, Ids


class Random(Tutor):
    """Any order, with equal chance."""

    def order(self, examples: Examples, rng: np.random.Generator) -> Ids:
        return rng.permutation(len(examples))


def quota(unused: Ids) -> Ids:
    """`floor(log2 b) + 1`: how many of a bucket's `b` unused examples one round takes."""
    return np.floor(np.log2(unused)).astype(np.int64) + 1


class Balanced(Tutor):
    """Rounds over the (source, target) buckets, in which the largest remaining quota always goes next."""

    def order(self, examples: Examples, rng: np.random.Generator) -> Ids:
        shuffled = rng.permutation(len(examples))
        pairs = (examples.sources * self.knowledge.size + examples.targets)[shuffled]
        by_bucket = shuffled[np.argsort(pairs, kind="stable")]
        unused = np.unique(pairs, return_counts=True)[1]
        ends = np.cumsum(unused)
        turns = [np.empty(0, np.int64)]
        while len(unused):
            quotas = quota(unused)
            for remaining in range(quotas.max(), 0, -1):
                giving = quotas >= remaining
                turns.append((ends - unused)[giving])
                unused -= giving
            ends, unused = ends[unused > 0], unused[unused > 0]
        return by_bucket[np.concatenate(turns)]
