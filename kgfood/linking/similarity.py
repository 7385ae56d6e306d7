"""How alike a name and a label are: the weight of the words that they share, and how their grammar agrees."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from kgfood.linking.index import LabelIndex
from kgfood.linking.vectors import Vectors, row_sums
from kgfood.linking.weights import Weights

Scores = NDArray[np.float64]


def similarity(names: Vectors, rows: NDArray[np.uint32], index: LabelIndex, weights: Weights) -> Scores:
    """The score, from 0 to 1, of each name with the candidate whose row number stands beside it."""
    labels = index.vectors.take(rows)
    candidates = index.candidates.select("number", "foretold", "synonym", "raw", "worth")[rows]
    number, foretold, synonym, raw, worth = (column.to_numpy() for column in candidates)

    # These hold one entry for each word of each pair's name.
    pair, term = np.repeat(np.arange(len(rows)), np.diff(names.shares.indptr)), names.shares.indices
    in_label = _entries(labels.shares, pair, term)
    context = np.where(names.inverted, weights.inverted_context, weights.context)
    found = np.where(in_label > 0, 1.0, context[pair] * _entries(index.context, number[pair], term))

    def total(values: Scores) -> Scores:
        return np.bincount(pair, values, minlength=len(rows)).astype(np.float64)

    name_head = total(found * (term == names.heads[pair]))
    new_head = total(found * (term == labels.heads[pair])) == 0
    recall = weights.head_floor * name_head + (1 - weights.head_floor) * total(names.shares.data * found)
    head_share = _entries(labels.shares, np.arange(len(rows)), labels.heads)
    precision = total(in_label) + new_head * weights.foretold * foretold * head_share
    bigrams = row_sums(labels.bigrams)
    broken = (bigrams - row_sums(labels.bigrams.multiply(names.bigrams))) / np.maximum(bigrams, 1)
    score: Scores = (
        worth
        * recall**weights.recall
        * precision**weights.precision
        * weights.lost_head ** (name_head == 0)
        * weights.new_head ** (new_head * (1 - foretold))
        * weights.other_head ** ((names.heads != labels.heads) & ~names.inverted)
        * weights.broken_bigrams ** (broken * ~names.inverted)
        * weights.other_wording ** (names.wording != labels.wording)
        * weights.partial_synonym ** (synonym * (1 - recall))
        * weights.not_raw ** (names.processed & raw)
    )
    return score


def _entries(matrix: csr_matrix, rows: NDArray[np.integer], columns: NDArray[np.integer]) -> Scores:
    return np.asarray(matrix[rows, columns], np.float64).ravel() if len(rows) else np.zeros(0)
