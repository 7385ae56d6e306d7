"""The tf-idf index of an ontology's labels."""

import numpy as np
import polars as pl
from scipy.sparse import csr_matrix

from kgfood.errors import KgfoodError
from kgfood.linking.candidates import label_candidates
from kgfood.linking.grammar import NOUNS, foretold, mark_heads, next_word, parse
from kgfood.linking.scope import Taxonomy
from kgfood.linking.vectors import Vectors, incidence
from kgfood.linking.weights import Weights
from kgfood.linking.words import word_lists
from kgfood.ontology.model import Ontology

CONTEXT_HOPS = 3


class LabelIndex:
    """The candidates as vectors. `root` narrows the candidates, and leaves the words' weights alone."""

    def __init__(self, ontology: Ontology, root: str | None, weights: Weights) -> None:
        taxonomy = Taxonomy(ontology)
        candidates = label_candidates(ontology, taxonomy)
        words = mark_heads(_mark_understood(parse(candidates["text"])))
        if words.is_empty():
            raise KgfoodError("No live class of the ontology has a label. Give its classes an rdfs:label.")
        words = words.with_columns(number=candidates["number"].gather(words["row"]))
        self.terms = _terms(words)
        """One row a word of the ontology, the commonest first: word, term (its column) and idf."""
        self.neighbours = words.select("word", after=next_word()).drop_nulls().unique()
        """The pairs of words that stand side by side in some label."""
        words = words.join(self.terms, on="word", maintain_order="left").with_columns(
            weight=weights.in_label()
        )
        self.vectors = Vectors.of(words, candidates.height, self.terms.height)
        self.above, self.context = _context(words, taxonomy, self.terms.height)
        """A row a class: the nouns of its nearer ancestors' names, and those with the nouns of its own."""
        worth = pl.col("worth") * pl.col("class_id").is_in(taxonomy.live_classes(root)["class_id"].implode())
        self.candidates = candidates.with_columns(
            worth=(worth / worth.max()).fill_nan(0),  # a user who asks for a branch of organisms means them
            foretold=np.bincount(words["row"], foretold(words), candidates.height),
        )


def _mark_understood(words: pl.DataFrame) -> pl.DataFrame:
    """Makes "cow" generic in "cow milk", but not in "goat and cow milk"; and "food" in "food product".

    A "bush" or a "tree" is generic only where no noun follows.
    """
    role, pair = pl.col("role"), pl.col("word") + " " + next_word()
    after_noun = next_word().shift().is_not_null() & (role.shift() == "content")
    silent = pair.is_in(word_lists("labels")["understood"]) & (~after_noun | (role.shift(-1) == "generic"))
    leading = pl.col("word").is_in(word_lists("labels")["closing"]) & (role.shift(-1) == "content")
    return words.with_columns(
        role=pl.when(silent)
        .then(pl.lit("generic"))
        .when(leading & pair.is_not_null())
        .then(pl.lit("content"))
        .otherwise(role)
    )


def _terms(words: pl.DataFrame) -> pl.DataFrame:
    """A class is a document, so that its many synonyms do not make a word look common."""
    return (
        words.group_by("word")
        .agg(classes=pl.col("number").n_unique())
        .sort("classes", "word", descending=[True, False])
        .with_row_index("term")
        .select("word", "term", idf=(1 + words["number"].n_unique() / pl.col("classes")).log())
    )


def _context(words: pl.DataFrame, taxonomy: Taxonomy, terms: int) -> tuple[csr_matrix, csr_matrix]:
    nouns = words.filter(pl.col("role").is_in(NOUNS))
    context = incidence(nouns["number"], nouns["term"], shape=(taxonomy.classes.height, terms))
    for _ in range(CONTEXT_HOPS):
        above = taxonomy.parents @ context
        context = context + above
    return above.sorted_indices(), context.sorted_indices()
