"""The default linker: tf-idf that knows how foods are named."""

import polars as pl

from kgfood.linking.index import LabelIndex
from kgfood.linking.readings import read_names
from kgfood.linking.search import best_classes, nearest
from kgfood.linking.similarity import similarity
from kgfood.linking.vectors import Vectors, held, incidence
from kgfood.linking.weights import Weights
from kgfood.ontology.model import Ontology

SHORTLIST = 25  # labels a reading; on the real vocabulary, 300 give the same links


class DefaultLinker:
    """Shortlists labels by the cosine of tf-idf vectors, then scores each by its `similarity`."""

    def __init__(self, ontology: Ontology, root: str | None = None, weights: Weights | None = None) -> None:
        self._weights = weights or Weights()
        self._index = LabelIndex(ontology, root, self._weights)
        worth = self._index.candidates["worth"].to_numpy()
        self._searched = self._index.vectors.shares.sqrt().multiply(worth[:, None]).tocsr()

    def match(self, names: pl.Series, top: int) -> pl.DataFrame:
        """Each name's `top` classes: position, rank, class_id, score, matched."""
        index = self._index
        words = read_names(names, index).with_columns(weight=self._weights.in_name())
        readings = words.group_by("row", maintain_order=True).agg(pl.first("position"), pl.min("credit"))
        vectors = Vectors.of(words, readings.height, index.terms.height)
        pairs = nearest(vectors.shares.sqrt(), self._searched, max(SHORTLIST, 4 * top))
        reading, label = pairs["position"].to_numpy(), pairs["candidate"].to_numpy()

        # A changed reading counts only for a label that has the changed words: "oatmeal" is not a "meal".
        changed = words.filter(pl.col("credit") < 1)
        needed = incidence(changed["row"], changed["term"], shape=vectors.shares.shape)[reading]
        fits = held(needed, index.vectors.shares[label]) == held(needed)
        credit = fits * readings["credit"].to_numpy()[reading]
        score = credit * similarity(vectors.take(reading), label, index, self._weights)
        scored = pairs.with_columns(position=readings["position"].gather(reading), score=score)
        return best_classes(scored, index.candidates, top)
