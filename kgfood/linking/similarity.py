"""How alike a name and a label are: the weight of the words that they share, and how their grammar agrees.

Every array here has one entry a pair of a name and a label, unless it says otherwise.
"""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from kgfood.linking.index import LabelIndex
from kgfood.linking.vectors import Vectors, held
from kgfood.linking.weights import Weights

Scores = NDArray[np.float64]


class Overlap(NamedTuple):
    """What a name and a label have in common."""

    recall: Scores
    """The share of the name's weight that the label accounts for."""
    precision: Scores
    """The share of the label's weight that the name has."""
    doubt: Scores
    """The share of the name's telling words that the label does not account for."""
    claim: Scores
    """The share of the label's telling words that the name lacks, its head noun aside."""
    complete: NDArray[np.bool_]
    """Whether the label has every word of the name."""
    lost_head: NDArray[np.bool_]
    """Whether the label lacks the name's head noun."""
    new_head: NDArray[np.bool_]
    """Whether the name lacks the label's."""


def similarity(names: Vectors, rows: NDArray[np.uint32], index: LabelIndex, weights: Weights) -> Scores:
    """The score, from 0 to 1, of each name with the candidate whose row number stands beside it."""
    labels = index.vectors.take(rows)
    candidates = index.candidates.select("number", "foretold", "synonym", "ambiguous", "raw", "worth")[rows]
    shared = overlap(names, labels, candidates, index.context, weights)
    narrower = shared.complete & names.specific
    score: Scores = (
        candidates["worth"].to_numpy()
        * shared.recall**weights.recall
        * shared.precision ** np.where(narrower, weights.narrower_precision, weights.precision)
        * _same_grammar(names, labels, candidates, shared, index.above, weights)
        * _same_food(names, labels, candidates, shared, weights)
    )
    return score


def _same_grammar(
    names: Vectors,
    labels: Vectors,
    candidates: pl.DataFrame,
    shared: Overlap,
    above: csr_matrix,
    weights: Weights,
) -> Scores:
    """The factors for another head noun, and for another order of the words."""
    number, foretold = candidates["number"].to_numpy(), candidates["foretold"].to_numpy()
    in_order = ~names.inverted
    other_head = in_order & (names.heads != labels.heads)
    # FoodOn also writes "vermouth sweet", so only the ancestors can tell that a head is meant as one.
    other_kind = _entries(above, number, labels.heads) > _entries(above, number, names.heads)
    bigrams = held(labels.bigrams)
    broken = (bigrams - held(labels.bigrams, names.bigrams)) / np.maximum(bigrams, 1)
    factor: Scores = (
        weights.lost_head**shared.lost_head
        * weights.new_head ** (shared.new_head * (1 - foretold))
        * weights.other_head**other_head
        * weights.swapped ** (other_head & other_kind & ~shared.lost_head & ~shared.new_head)
        * weights.broken_bigrams ** (in_order * broken)
        * weights.other_wording ** (names.wording != labels.wording)
    )
    return factor


def _same_food(
    names: Vectors, labels: Vectors, candidates: pl.DataFrame, shared: Overlap, weights: Weights
) -> Scores:
    """The factors for another kind of the food, another state of it, and a product made from it."""
    synonym, ambiguous, raw = (column.to_numpy() for column in candidates["synonym", "ambiguous", "raw"])
    processed = held(names.processed) > 0
    changed = processed | names.milled
    factor: Scores = (
        weights.rival ** np.sqrt(shared.doubt * shared.claim)
        * weights.lost_kind ** (names.inverted * shared.doubt)
        * weights.partial_synonym ** (synonym * np.where(changed, 1 - shared.recall, shared.doubt))
        * weights.not_raw ** ((raw & ~names.raw) * np.where(changed, 1, shared.doubt))
        * weights.not_raw ** (names.raw & ~processed & (held(labels.processed) > 0))
        * weights.other_number ** (ambiguous & ((names.plural | names.raw) != raw))
        * weights.lost_state ** (processed & (held(names.processed, labels.processed) == 0))
        * weights.derived ** (held(labels.derived) > held(labels.derived, names.derived))
    )
    return factor


def overlap(
    names: Vectors, labels: Vectors, candidates: pl.DataFrame, context: csr_matrix, weights: Weights
) -> Overlap:
    """Compares the words of each pair. `context` has a row for each candidate's class `number`."""
    pairs = np.arange(candidates.height)
    # These have one entry for each word of each pair's name.
    pair, term, share = np.repeat(pairs, held(names.shares)), names.shares.indices, names.shares.data
    in_label = _entries(labels.shares, pair, term)
    in_brackets = _entries(labels.qualifiers, pair, term) * (names.wording != labels.wording)[pair]
    in_context = _entries(context, candidates["number"].to_numpy()[pair], term)
    context_credit = np.where(names.inverted, weights.inverted_context, weights.context)[pair]
    credit = np.where(in_label > 0, weights.qualifier**in_brackets, context_credit * in_context)

    def total(values: Scores) -> Scores:
        return np.bincount(pair, values, minlength=len(pairs)).astype(np.float64)

    def missing(telling: csr_matrix, found: Scores | float) -> Scores:
        return np.where(held(telling) > 0, 1 - total(_entries(telling, pair, term) * found), 0).clip(0)

    head_credit = total(credit * (term == names.heads[pair]))
    new_head = total(credit * (term == labels.heads[pair])) == 0
    foretold = candidates["foretold"].to_numpy() * _entries(labels.shares, pairs, labels.heads)
    unsaid_head = new_head * _entries(labels.telling, pairs, labels.heads)
    return Overlap(
        recall=weights.head_floor * head_credit + (1 - weights.head_floor) * total(share * credit),
        precision=total(in_label) + new_head * weights.foretold * foretold,
        doubt=missing(names.telling, credit),
        claim=(missing(labels.telling, 1.0) - unsaid_head).clip(0),
        complete=np.isclose(total(share * (in_label > 0)), 1),
        lost_head=head_credit == 0,
        new_head=new_head,
    )


def _entries(matrix: csr_matrix, rows: NDArray[np.integer], columns: NDArray[np.integer]) -> Scores:
    return np.asarray(matrix[rows, columns], np.float64).ravel() if len(rows) else np.zeros(0)
