"""Parsed texts, names and labels alike, as sparse tf-idf vectors."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from kgfood.linking.grammar import NOUNS, next_word
from kgfood.linking.words import listed

TELLING = ("content", "quality")


@dataclass(frozen=True)
class Vectors:
    """Every field has one row a text."""

    shares: csr_matrix
    """Each term's share of the text's weight. The shares of words that the ontology lacks are missing."""
    telling: csr_matrix
    """The same among the words that say which food it is, and not how it is cut, cooked or sold."""
    bigrams: csr_matrix
    """True for each pair of nouns that stand side by side, in either order."""
    qualifiers: csr_matrix
    """True for each content word in brackets."""
    processed: csr_matrix
    """True for each word that says how the food was cooked or preserved."""
    derived: csr_matrix
    """True for each word that makes another product of the food, such as "imitation"."""
    heads: NDArray[np.int64]
    """The term of the head noun, or -1."""
    inverted: NDArray[np.bool_]
    """Whether the text has commas, as "Cheese, cottage" does, so that its order says little."""
    specific: NDArray[np.bool_]
    """Whether it has several words that say what the food is."""
    raw: NDArray[np.bool_]
    """Whether it says that the food is raw or fresh."""
    milled: NDArray[np.bool_]
    """Whether it says that the food is ground or the like, and so not whole."""
    plural: NDArray[np.bool_]
    """Whether its head noun is a plural."""
    wording: NDArray[np.uint64]
    """Equal for texts that have the same words as written, but for plurals, order and words of the trade."""

    @classmethod
    def of(cls, words: pl.DataFrame, texts: int, terms: int) -> Self:
        """The vectors of parsed words that have a head mark, a term (or null) and a weight."""
        rows, known = words["row"].to_numpy(), words.drop_nulls("term")
        word, role = pl.col("word"), pl.col("role")

        def where(condition: pl.Expr) -> csr_matrix:
            return incidence(*known.filter(condition).select("row", "term"), shape=(texts, terms))

        def count(condition: pl.Expr) -> NDArray[np.intp]:
            return np.bincount(words.filter(condition)["row"], minlength=texts)

        heads, wording, marked = np.full(texts, -1), np.zeros(texts, np.uint64), known.filter("head")
        heads[marked["row"]] = marked["term"]
        np.add.at(wording, rows, (words["written"].hash() * (words["role"] != "trade")).to_numpy())
        return cls(
            shares=_shares(words, texts, terms),
            telling=_shares(words.filter(role.is_in(TELLING)), texts, terms),
            bigrams=_bigrams(words, texts, terms),
            qualifiers=where(pl.col("bracketed") & (role == "content")),
            processed=where(word.is_in(listed("changes", "processed"))),
            derived=where(word.is_in(listed("changes", "derived"))),
            heads=heads,
            inverted=count(pl.col("part") > 0) > 0,
            specific=count(role.is_in(["content", "quality", "state"])) > 1,
            raw=count(word.is_in(["fresh", "raw", "uncooked"])) > 0,
            milled=count(word.is_in(listed("changes", "milled"))) > 0,
            plural=count(pl.col("head") & (pl.col("token") != pl.col("written"))) > 0,
            wording=wording,
        )

    def take(self, rows: NDArray[np.uint32]) -> Self:
        """The given rows, in that order."""
        return type(self)(**{name: field[rows] for name, field in vars(self).items()})


def incidence(rows: pl.Series, columns: pl.Series, *, shape: tuple[int, int]) -> csr_matrix:
    """The boolean matrix that is true at the given places."""
    return csr_matrix((np.ones(len(rows), bool), (rows, columns)), shape)


def held(matrix: csr_matrix, also: csr_matrix | None = None) -> NDArray[np.int32]:
    """The number of entries in each row of a matrix, or of those that the same row of another `also` has."""
    starts: NDArray[np.int32] = (matrix if also is None else matrix.multiply(also)).indptr
    return np.diff(starts)


def _shares(words: pl.DataFrame, texts: int, terms: int) -> csr_matrix:
    once = words.group_by("row", "word", "term", maintain_order=True).agg(pl.max("weight"))
    totals = np.bincount(once["row"], once["weight"], minlength=texts)
    known = once.drop_nulls("term")
    shares = known["weight"].to_numpy() / totals[known["row"]]
    return csr_matrix((shares, (known["row"], known["term"])), (texts, terms))


def _bigrams(words: pl.DataFrame, texts: int, terms: int) -> csr_matrix:
    term = pl.when(pl.col("role").is_in(NOUNS)).then(pl.col("term").cast(pl.Int64))
    pairs = words.select("row", a=term, b=pl.when(next_word().is_not_null()).then(term.shift(-1)))
    column = pl.min_horizontal("a", "b") * terms + pl.max_horizontal("a", "b")
    return incidence(*pairs.drop_nulls().select("row", column), shape=(texts, terms * terms))
