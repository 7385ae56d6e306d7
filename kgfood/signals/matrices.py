"""The few matrix operations that the signals and the informed learner share."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from kgfood.examples import Ids, Queries

Floats: TypeAlias = NDArray[np.float32]
Sparse: TypeAlias = sparse.csr_array


def tally(rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int], weights: ArrayLike = 1) -> Sparse:
    """The matrix that adds up a weight at each (row, column)."""
    values = np.broadcast_to(np.asarray(weights, np.float32), np.shape(rows))
    return sparse.csr_array((values, (rows, columns)), shape=shape)


def recipe_matrix(queries: Queries, size: int) -> Sparse:
    """One row a query, with a 1 for each other ingredient of its recipe."""
    ones = np.ones(len(queries.others), np.float32)
    return sparse.csr_array((ones, queries.others, queries.starts), shape=(len(queries), size))


def dense_row(matrix: Sparse, row: int) -> Floats:
    """One row of a matrix, many times faster than by SciPy's indexing."""
    cells, dense = slice(*matrix.indptr[row : row + 2]), np.zeros(matrix.shape[1], np.float32)
    dense[matrix.indices[cells]] = matrix.data[cells]
    return dense


def repeats(ids: Ids) -> Ids:
    """For each entry, how many equal ones come before it."""
    order = np.argsort(ids, kind="stable")
    earlier = np.empty_like(order)
    earlier[order] = np.arange(len(ids)) - np.searchsorted(ids[order], ids[order])
    return earlier


def unit(vectors: Floats) -> Floats:
    """Rows scaled to length 1. Zero rows stay zero."""
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
    return scaled


def top(scores: Floats, count: int) -> Ids:
    """The columns of each row's `count` highest scores, in no order."""
    count = min(count, scores.shape[1])
    # Negated, because selecting from the end is five times slower when most scores are equal.
    return np.argpartition(np.negative(scores, order="C"), count - 1, axis=1)[:, :count]


def principal_axes(rows: Floats, count: int) -> tuple[Floats, Floats]:
    """The first `count` singular values and right singular vectors (as columns), padded with zeros."""
    squares, axes = np.linalg.eigh(rows.T @ rows)
    kept = np.flatnonzero(squares > 1e-3)[::-1][:count]
    padding = (0, count - len(kept))
    return np.pad(np.sqrt(squares[kept]), padding), np.pad(axes[:, kept], ((0, 0), padding))
