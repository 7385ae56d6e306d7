"""Hit@k and reciprocal rank, as exact expectations over a random order of the tied candidates."""

import numpy as np

from evaluator.kernels import Floats
from evaluator.ranks import Ranks

METRICS = ("hit_at_1", "hit_at_3", "hit_at_10", "mrr")


def hit_at(k: int, ranks: Ranks) -> Floats:
    """The chance that each target is among the first `k`."""
    return np.clip(k - ranks.above, 0, ranks.tied) / ranks.tied


def reciprocal_rank(ranks: Ranks) -> Floats:
    """The mean of `1 / rank` over the ranks that each target's tie covers."""
    last = ranks.above + ranks.tied
    harmonic = np.concatenate([[0.0], np.cumsum(1 / np.arange(1, last.max(initial=0) + 1))])
    expected: Floats = (harmonic[last] - harmonic[ranks.above]) / ranks.tied
    return expected


def percentages(ranks: Ranks) -> Floats:
    """Each of `METRICS`, averaged over the examples, in per cent."""
    values = (hit_at(1, ranks), hit_at(3, ranks), hit_at(10, ranks), reciprocal_rank(ranks))
    return np.array([100 * value.mean() for value in values])
