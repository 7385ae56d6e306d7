"""Where a learner ranks each example's target among all the ingredients."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from evaluator import kernels
from evaluator.kernels import Counts, Floats, rows_of
from kgfood.errors import KgfoodError
from kgfood.examples import Examples, Ids
from kgfood.learners.base import Learner, ProductLearner, Products, Scores

TOLERANCE = 1e-12
"""Scores this close, relative to their size, are tied: sums that are equal may differ by rounding."""

_SCORES_A_BATCH = 1 << 21
_SPARSE_BLOCK = 32  # targets at a time: few, so that their table stays in the processor's cache
_DENSE_BLOCK = 128  # more, as narrow matrix products are slow


class Ranks(NamedTuple):
    """For each example, how many candidates score above its target, and how many tie, the target included."""

    above: Counts
    tied: Counts


def rank(learner: Learner, examples: Examples) -> Ranks:
    """Rank each example's target by the learner's scores."""
    # Once glibc has freed a block this large, it reuses each batch's arrays and stops asking for new pages.
    np.empty(31 << 20, np.uint8)
    size = learner.knowledge.size
    if isinstance(learner, ProductLearner) and type(learner).score is ProductLearner.score:
        return rank_products(learner.products(examples.queries), examples.targets, size)
    ranks = Ranks(np.empty(len(examples), np.int64), np.empty(len(examples), np.int64))
    by_source = np.argsort(examples.sources, kind="stable")  # so that a learner can share work in a batch
    step = max(1, _SCORES_A_BATCH // size)
    for start in range(0, len(examples), step):
        rows = by_source[start : start + step]
        scores = np.asarray(learner.score(examples.queries[rows]))
        if scores.shape != (len(rows), size) or np.isnan(scores.max()):
            raise KgfoodError(
                f"{type(learner).__name__}.score must return a number, never NaN, for each of {len(rows)} "
                f"queries and {size} ingredients. It returned the shape {scores.shape}."
            )
        ranks.above[rows], ranks.tied[rows] = rank_scores(scores, examples.targets[rows])
    return ranks


def rank_scores(scores: Scores, targets: Ids) -> Ranks:
    """Rank each row's target in a matrix of scores."""
    scores = scores.astype(np.result_type(scores, np.float32), copy=False)
    low, high = _bounds(scores[np.arange(len(targets)), targets]).astype(scores.dtype).T
    above = _count(scores > high[:, None])
    return Ranks(above, _count(scores >= low[:, None]) - above)


def rank_products(products: Products, targets: Ids, size: int) -> Ranks:
    """The same ranks as from the multiplied scores, a block of targets at a time, with no score stored."""
    places = np.full(size, -1)
    places[products.targets] = np.arange(len(products.targets))
    own = places[targets]
    seen, unseen = len(products.targets), size - len(products.targets)
    bounds = _bounds(np.where(own >= 0, _own_scores(products, own), products.rest))

    # Count the unseen candidates, which all score `rest`, and the target itself.
    rest_above = products.rest > bounds[:, 1]
    rest_tied = ~rest_above & (products.rest >= bounds[:, 0])
    counts = np.column_stack([unseen * rest_above, unseen * rest_tied + (own >= 0)])
    last = np.isneginf(bounds[:, 0])
    counts[last, 0] = seen
    bounds[last] = np.inf

    # A query's scores are a few rows of a table of ingredients by targets, added up.
    used = np.zeros(size, bool)
    used[products.query_weights.indices] = True
    starts, ingredients, weights = rows_of(products.query_weights)
    queries = (starts, (np.cumsum(used) - 1).astype(np.uint32)[ingredients], weights)
    scratch = np.empty((2, max(size, _DENSE_BLOCK)))
    for first, table in _tables(products, np.flatnonzero(used)):
        kernels.tally(queries, table, own - first, bounds, scratch, counts)
    return Ranks(counts[:, 0], counts[:, 1])


def _own_scores(products: Products, own: Ids) -> Floats:
    """Each query's product with the target at its place in `own`, where that is not -1."""
    scores = np.zeros(len(own))
    asking = np.flatnonzero(own >= 0)
    vectors, queries, targets = products.vectors, products.query_weights, products.target_weights
    if isinstance(vectors, csr_array):
        askers = csr_array((np.ones(len(asking)), (own[asking], asking)), shape=(targets.shape[0], len(own)))
        scratch = np.empty(vectors.shape[1])
        kernels.own_scores(
            rows_of(queries), rows_of(targets), rows_of(vectors), rows_of(askers), scratch, scores
        )
    else:
        scores[asking] = np.vecdot(queries[asking] @ vectors, (targets @ vectors)[own[asking]])
    return scores


def _tables(products: Products, used: Ids) -> Iterator[tuple[int, Floats]]:
    """For each block of targets, where it starts, and its products with the vectors of `used` ingredients."""
    vectors, count = products.vectors, len(products.targets)
    if isinstance(vectors, csr_array):
        targets, every, some = map(rows_of, (products.target_weights, vectors, vectors[used]))
        for first in range(0, count, _SPARSE_BLOCK):
            width = min(_SPARSE_BLOCK, count - first)
            table = np.empty((len(used), width))
            kernels.fill_table(targets, first, every, some, np.zeros((vectors.shape[1], width)), table)
            yield first, table
    else:
        sums, rows = products.target_weights @ vectors, vectors[used]
        for first in range(0, count, _DENSE_BLOCK):
            yield first, rows @ sums[first : first + _DENSE_BLOCK].T


def _bounds(scores: Scores) -> Floats:
    """The lowest and the highest score that ties with each of `scores`."""
    margin = TOLERANCE * np.abs(scores, where=np.isfinite(scores), out=np.zeros(len(scores)))
    return np.column_stack([scores - margin, scores + margin])


def _count(flags: NDArray[np.bool_]) -> Counts:
    """The number of true flags in each row. Counting packed bits is many times faster than summing."""
    counts: Counts = np.bitwise_count(np.packbits(flags, axis=1)).sum(axis=1, dtype=np.int64)
    return counts
