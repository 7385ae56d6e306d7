"""Parsed texts, names and labels alike, as sparse tf-idf vectors."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from kgfood.linking.grammar import NOUNS, next_word
from kgfood.linking.words import listed


@dataclass(frozen=True)
class Vectors:
    """Every field has one row a text."""

    shares: csr_matrix
    """Each term's share of the text's weight. The shares of words that the ontology lacks are missing."""
    bigrams: csr_matrix
    """True for each pair of nouns that stand side by side, in either order."""
    heads: NDArray[np.int64]
    """The term of the head noun, or -1."""
    inverted: NDArray[np.bool_]
    """Whether the text has commas, as "Cheese, cottage" does, so that its order says little."""
    processed: NDArray[np.bool_]
    """Whether the text says that the food is no longer raw."""
    wording: NDArray[np.uint64]
    """Equal for texts that have the same words as written, but for plurals and order."""

    @classmethod
    def of(cls, words: pl.DataFrame, texts: int, terms: int) -> Self:
        """The vectors of parsed words that have a head mark, a term (or null) and a weight."""
        rows = words["row"].to_numpy()
        heads, wording = np.full(texts, -1), np.zeros(texts, np.uint64)
        marked = words.filter("head").drop_nulls("term")
        heads[marked["row"]] = marked["term"]
        np.add.at(wording, rows, words["written"].hash().to_numpy())
        inverted, processed, raw = (
            np.bincount(rows, signs, minlength=texts) > 0
            for signs in (
                words["part"],
                words["word"].is_in(listed("states", "processed")),
                words["word"] == "raw",
            )
        )
        shares, bigrams = _shares(words, texts, terms), _bigrams(words, texts, terms)
        return cls(shares, bigrams, heads, inverted, processed & ~raw, wording)

    def take(self, rows: NDArray[np.uint32]) -> Self:
        """The given rows, in that order."""
        return type(self)(**{name: field[rows] for name, field in vars(self).items()})


def incidence(rows: pl.Series, columns: pl.Series, shape: tuple[int, int]) -> csr_matrix:
    """The boolean matrix that is true at the given places."""
    return csr_matrix((np.ones(len(rows), bool), (rows, columns)), shape)


def row_sums(matrix: csr_matrix) -> NDArray[np.float64]:
    """The sum of each row."""
    return np.asarray(matrix.sum(axis=1), np.float64).ravel()


def _shares(words: pl.DataFrame, texts: int, terms: int) -> csr_matrix:
    once = words.group_by("row", "word", "term", maintain_order=True).agg(pl.max("weight"))
    totals = np.bincount(once["row"], once["weight"], minlength=texts)
    known = once.drop_nulls("term")
    shares = known["weight"].to_numpy() / totals[known["row"]]
    return csr_matrix((shares, (known["row"], known["term"])), (texts, terms))


def _bigrams(words: pl.DataFrame, texts: int, terms: int) -> csr_matrix:
    term = pl.when(pl.col("role").is_in(NOUNS)).then(pl.col("term").cast(pl.Int64))
    pairs = words.select(
        "row", a=term, b=pl.when(next_word().is_not_null()).then(term.shift(-1))
    ).drop_nulls()
    columns = pairs.select(pl.min_horizontal("a", "b") * terms + pl.max_horizontal("a", "b")).to_series()
    return incidence(pairs["row"], columns, (texts, terms * terms))
