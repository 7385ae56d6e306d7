"""From text as people write it to the ingredients of the vocabulary."""

from collections.abc import Sequence
from difflib import get_close_matches

import polars as pl

from kgfood.linking.words import fold, singular, split_words


def _words(texts: Sequence[str] | pl.Series) -> list[list[str]]:
    return pl.select(split_words(fold(pl.lit(pl.Series(texts, dtype=pl.String))))).to_series().to_list()


def index_names(spellings: pl.DataFrame) -> pl.DataFrame:
    """The name index of a vocabulary's spellings (ingredient_id, name): those, with plain and stem."""
    words = _words(spellings["name"])
    return spellings.select("ingredient_id", "name").with_columns(
        plain=pl.Series([" ".join(name) for name in words], dtype=pl.String),
        stem=pl.Series([" ".join(map(singular, name)) for name in words], dtype=pl.String),
    )


class Resolver:
    """Finds ingredients in a name index."""

    def __init__(self, index: pl.DataFrame) -> None:
        self._by = {
            column: dict(zip(index[column].reverse(), index["ingredient_id"].reverse(), strict=True))
            for column in ("name", "plain", "stem")
        }

    def exact(self, text: str) -> int | None:
        """The ingredient that `text` surely names: only case, spaces, accents and plurals may differ."""
        [words] = _words([text])
        return self._by["name"].get(text, self._lookup(words))

    def close(self, text: str, top: int = 5) -> list[int]:
        """The ingredients that `text` may have meant, the likeliest first."""
        [words] = _words([text])
        stems = get_close_matches(" ".join(map(singular, words)), self._by["stem"], n=top)
        return list(dict.fromkeys(self._by["stem"][stem] for stem in stems))

    def lines(self, texts: Sequence[str]) -> pl.DataFrame:
        """One row a recipe line: line, ingredient_id (null where none fits) and score."""
        rows = [(text, *self._longest(words)) for text, words in zip(texts, _words(texts), strict=True)]
        schema = {"line": pl.String, "ingredient_id": pl.Int32, "score": pl.Float64}
        return pl.DataFrame(rows, schema=schema, orient="row")

    def _lookup(self, words: list[str]) -> int | None:
        return self._by["plain"].get(" ".join(words), self._by["stem"].get(" ".join(map(singular, words))))

    def _longest(self, words: list[str]) -> tuple[int | None, float | None]:
        for size in range(min(len(words), 12), 0, -1):
            for start in range(len(words) - size + 1):
                if (found := self._lookup(words[start : start + size])) is not None:
                    return found, size / len(words)
        return None, None
