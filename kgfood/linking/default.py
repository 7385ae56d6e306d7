"""The default linker: tf-idf that knows how foods are named."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from kgfood.linking.index import LabelIndex
from kgfood.linking.readings import read_names
from kgfood.linking.search import best_classes, nearest
from kgfood.linking.vectors import Vectors, incidence, row_sums
from kgfood.linking.weights import Weights
from kgfood.linking.words import listed
from kgfood.ontology.model import Ontology

SHORTLIST = 40

Rows = NDArray[np.uint32]
Scores = NDArray[np.float64]


class DefaultLinker:
    """Shortlists labels by the cosine of tf-idf vectors, then scores each by its words and its grammar."""

    def __init__(self, ontology: Ontology, root: str | None = None, weights: Weights | None = None) -> None:
        self._weights = weights or Weights()
        self._index = LabelIndex(ontology, root, self._weights)
        self._worth = self._index.candidates["worth"].to_numpy()
        self._searched = self._index.vectors.shares.sqrt().multiply(self._worth[:, None]).tocsr()

    def match(self, names: pl.Series, top: int) -> pl.DataFrame:
        """Each name's `top` classes: position, rank, class_id, score, matched."""
        index = self._index
        words = read_names(names, index).with_columns(weight=self._weights.in_name())
        readings = words.group_by("row", maintain_order=True).agg(
            pl.col("position").first(),
            pl.col("credit").min(),
            processed=pl.col("word").is_in(list(listed("states", "processed"))).any()
            & (pl.col("word") != "raw").all(),
        )
        vectors = Vectors.of(words, readings.height, index.terms.height)
        pairs = nearest(vectors.shares.sqrt(), self._searched, max(SHORTLIST, 2 * top))
        reading, label = pairs["position"].to_numpy(), pairs["candidate"].to_numpy()

        # Another reading counts only for a label that has its changed words: "oatmeal" is not a "meal".
        changed = words.filter(pl.col("credit") < 1)
        needed = incidence(changed["row"], changed["term"], vectors.shares.shape)[reading]
        fitting = needed.multiply(index.vectors.shares[label]).getnnz(axis=1) == needed.getnnz(axis=1)
        contradicted = readings["processed"].to_numpy()[reading] & index.candidates["raw"].to_numpy()[label]
        score = (
            self._similarity(vectors.take(reading), label)
            * self._worth[label]
            * readings["credit"].to_numpy()[reading]
            * np.where(contradicted, self._weights.not_raw, 1)
        )
        scored = pairs.with_columns(position=readings["position"].gather(reading), score=score * fitting)
        return best_classes(scored, index.candidates, top)

    def _similarity(self, names: Vectors, rows: Rows) -> Scores:
        """How alike each name and the label of the row beside it are, from 0 to 1."""
        index, weights, labels = self._index, self._weights, self._index.vectors.take(rows)
        pair, term = np.repeat(np.arange(len(rows)), np.diff(names.shares.indptr)), names.shares.indices
        in_label = _entries(labels.shares, pair, term)
        in_context = _entries(index.context, index.candidates["number"].to_numpy()[rows[pair]], term)
        found = np.where(
            in_label > 0, 1.0, weights.context * in_context * index.terms["content"].to_numpy()[term]
        )

        def total(values: Scores) -> Scores:
            return np.bincount(pair, values, minlength=len(rows)).astype(np.float64)

        recall, precision = total(names.shares.data * found), total(in_label)
        doubt = weights.synonym * (1 - recall) * index.candidates["synonym"].to_numpy()[rows]
        has_head = total(found * (term == names.heads[pair]))
        has_label_head = total(found * (term == labels.heads[pair])) > 0
        same_head = names.heads == labels.heads
        recall = weights.head_floor * has_head + (1 - weights.head_floor) * recall
        bigrams = row_sums(labels.bigrams)
        broken = (bigrams - row_sums(labels.bigrams.multiply(names.bigrams))) / np.maximum(bigrams, 1)
        score: Scores = (
            recall**weights.recall
            * (1 - doubt)
            * precision**weights.precision
            * np.where(has_head > 0, 1, weights.lost_head)
            * np.where(
                has_label_head, 1, weights.new_head ** (1 - index.candidates["foretold"].to_numpy()[rows])
            )
            * np.where(same_head, 1, weights.other_head)
            * np.where(
                ~same_head & has_label_head & (has_head == 1) & ~names.inverted, weights.swapped_heads, 1
            )
            * weights.broken_bigrams**broken
            * np.where(names.wording == labels.wording, 1, weights.other_wording)
        )
        return score


def _entries(matrix: csr_matrix, rows: NDArray[np.integer], columns: NDArray[np.integer]) -> Scores:
    return np.asarray(matrix[rows, columns], np.float64).ravel() if len(rows) else np.zeros(0)
