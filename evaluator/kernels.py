"""The compiled loops behind `evaluator.ranks`.

A sparse matrix is passed as its CSR arrays. Their indices are unsigned, which spares numba a test for
negative ones at every step.
"""

from collections.abc import Callable
from functools import partial
from typing import ParamSpec, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]
Indices = NDArray[np.uint32]
Rows = tuple[Indices, Indices, Floats]
P = ParamSpec("P")


def rows_of(matrix: csr_array) -> Rows:
    """A sparse matrix in the form that the kernels take."""
    return (
        matrix.indptr.astype(np.uint32),
        matrix.indices.astype(np.uint32),
        np.asarray(matrix.data, np.float64),
    )


def _compiled(function: Callable[P, None]) -> Callable[P, None]:
    compile_ = partial(njit, function, nogil=True, fastmath={"contract"})
    try:
        return cast(Callable[P, None], compile_(cache=True))
    except RuntimeError:  # neither the package's folder nor the home folder can be written to
        return cast(Callable[P, None], compile_())


@_compiled
def own_scores(
    queries: Rows, targets: Rows, vectors: Rows, askers: Rows, scratch: Floats, scores: Floats
) -> None:
    """Put each query's product with its own target in `scores`. `askers` has each target's queries."""
    for t in range(len(askers[0]) - 1):
        if askers[0][t] == askers[0][t + 1]:
            continue
        for c in range(len(scratch)):
            scratch[c] = 0.0
        for j in range(targets[0][t], targets[0][t + 1]):
            i, weight = targets[1][j], targets[2][j]
            for k in range(vectors[0][i], vectors[0][i + 1]):
                scratch[vectors[1][k]] += weight * vectors[2][k]
        for a in range(askers[0][t], askers[0][t + 1]):
            q, total = askers[1][a], 0.0
            for j in range(queries[0][q], queries[0][q + 1]):
                i, product = queries[1][j], 0.0
                for k in range(vectors[0][i], vectors[0][i + 1]):
                    product += vectors[2][k] * scratch[vectors[1][k]]
                total += queries[2][j] * product
            scores[q] = total


@_compiled
def fill_table(targets: Rows, first: int, vectors: Rows, used: Rows, scratch: Floats, table: Floats) -> None:
    """Put the product of each `used` vector with each of a block of targets, from `first` on, in `table`."""
    width = table.shape[1]
    for b in range(width):
        for j in range(targets[0][first + b], targets[0][first + b + 1]):
            i, weight = targets[1][j], targets[2][j]
            for k in range(vectors[0][i], vectors[0][i + 1]):
                scratch[vectors[1][k], b] += weight * vectors[2][k]
    for u in range(len(table)):
        for b in range(width):
            table[u, b] = 0.0
        for k in range(used[0][u], used[0][u + 1]):
            c, value = used[1][k], used[2][k]
            for b in range(width):
                table[u, b] += value * scratch[c, b]


@_compiled
def tally(queries: Rows, table: Floats, own: Counts, bounds: Floats, scratch: Floats, counts: Counts) -> None:
    """For each query, add up its rows of `table`, and count the scores above and within its `bounds`.

    `own` is the column of the query's own target, which is left out.
    """
    width = table.shape[1]
    peaks, scores = scratch[0], scratch[1]
    for u in range(len(table)):
        peak = table[u, 0]
        for b in range(width):
            peak = max(peak, table[u, b])
        peaks[u] = peak
    for q in range(len(bounds)):
        low, high = bounds[q, 0], bounds[q, 1]
        best = 0.0
        for j in range(queries[0][q], queries[0][q + 1]):
            best += queries[2][j] * peaks[queries[1][j]]
        if best < low:  # most blocks hold no rival, as weights are never negative
            continue
        for b in range(width):
            scores[b] = 0.0
        for j in range(queries[0][q], queries[0][q + 1]):
            u, weight = queries[1][j], queries[2][j]
            for b in range(width):
                scores[b] += weight * table[u, b]
        if 0 <= own[q] < width:
            scores[own[q]] = -np.inf
        above = reached = 0
        for b in range(width):
            above += scores[b] > high
            reached += scores[b] >= low
        counts[q, 0] += above
        counts[q, 1] += reached - above
