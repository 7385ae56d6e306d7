"""An ingredient's traits: the words of its name, and the classes that describe it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from kgfood.examples import Ids
from kgfood.linking.words import fold, singular, split_words
from kgfood.signals.matrices import Floats, Sparse, dense_row, tally

_AFTER_HEAD = ["in", "with", "for"]


def words_of(names: Sequence[str], first_id: int = 0) -> pl.DataFrame:
    """The words of some names: ingredient_id, word, head. The head of "tuna in oil" is "tuna"."""
    word = pl.col("word")
    words = (
        pl.DataFrame({"name": list(names)}, schema={"name": pl.String})
        .select(
            ingredient_id=pl.int_range(pl.len(), dtype=pl.Int32) + first_id,
            word=split_words(fold(pl.col("name"))),
        )
        .explode("word")
        .drop_nulls()
    )
    leading = (word.is_in(_AFTER_HEAD).cum_sum() == 0).over("ingredient_id")
    return (
        words.with_columns(
            word=pl.Series([singular(text) for text in words["word"]], dtype=pl.String), leading=leading
        )
        .select(
            "ingredient_id",
            "word",
            head=(word == word.filter("leading").last()).over("ingredient_id").fill_null(False),
        )
        .unique(maintain_order=True)
    )


@dataclass(frozen=True)
class Trait:
    """One kind of trait, as a sparse vector of length 1 for each ingredient that has any."""

    vectors: Sparse
    labels: pl.Series
    """The word or class id of each column."""

    @classmethod
    def of(cls, ingredients: pl.Series, labels: pl.Series, size: int, weights: Floats | float = 1.0) -> Self:
        """From (ingredient, label) pairs. The rarer a label, the more it weighs."""
        rows, columns = ingredients.to_numpy(), labels.rank("dense").to_numpy().astype(np.int64) - 1
        values = weights * np.log((size + 1) / np.bincount(columns))[columns]
        values /= np.sqrt(np.bincount(rows, values**2))[rows]
        known = labels.unique().sort()
        return cls(tally(rows, columns, (size, len(known)), values), known)

    def cosines(self, rows: Ids, columns: Ids | None = None) -> Floats:
        """The cosine of some ingredients with others, or with all."""
        others = self.vectors if columns is None else self.vectors[columns]
        cosines: Floats = (others @ self.vectors[rows].T.toarray("C")).T
        return cosines

    def shared(self, first: int, second: int) -> list[str]:
        """The labels that two ingredients share, the most telling first."""
        both = dense_row(self.vectors, first) * dense_row(self.vectors, second)
        columns = np.flatnonzero(both)
        return [self.labels[column] for column in columns[np.argsort(-both[columns], kind="stable")].tolist()]


@dataclass(frozen=True)
class Traits:
    """The traits of a vocabulary."""

    words: Trait
    heads: Trait
    classes: Trait

    @classmethod
    def of(cls, words: pl.DataFrame, features: pl.DataFrame, size: int) -> Self:
        """From the tables `ingredient_words` and `features`."""
        named = Trait.of(words["ingredient_id"], words["word"], size)
        heads = words.filter("head")
        columns = named.labels.search_sorted(heads["word"]).to_numpy()
        # A root of the expressiveness weight lets cousins look alike, and not only synonyms.
        weights = features["weight"].pow(0.25).to_numpy()
        return cls(
            named,
            Trait(tally(heads["ingredient_id"].to_numpy(), columns, named.vectors.shape), named.labels),
            Trait.of(features["ingredient_id"], features["class_id"], size, weights),
        )
