"""Names as words: the one normal form that the linker and the resolver share."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import polars as pl

_LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "ı": "i", "&": " and ", "%": " percent "}


@cache
def word_lists() -> dict[str, Any]:
    """The contents of ontologies/words.toml."""
    return tomllib.loads(files("kgfood.ontologies").joinpath("words.toml").read_text(encoding="utf-8"))


@cache
def kind(*path: str) -> frozenset[str]:
    """The words of one list, such as `kind("sizes")`."""
    entry: Any = word_lists()
    for key in path:
        entry = entry[key]
    return frozenset(entry.split())


def fold(text: pl.Expr) -> pl.Expr:
    """Text in lower case, without accents or apostrophes, and with spaces for underscores."""
    return (
        text.fill_null("")
        .str.normalize("NFKD")
        .str.to_lowercase()
        .str.replace_all(r"[\p{Mn}\p{Cf}'’`]", "")
        .str.replace_many({**_LETTERS, "_": " "})
    )


def split_words(folded: pl.Expr) -> pl.Expr:
    """The words and numbers of folded text, as a list."""
    return folded.str.extract_all(r"\p{L}+|\d+(?:\.\d+)?")


@cache
def singular(word: str) -> str:
    """The singular of an English word. Words such as "bass" and "couscous" stay as they are."""
    if irregular := word_lists()["plurals"]["irregular"].get(word):
        return str(irregular)
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us")):
        return word
    if word in kind("plurals", "unchanged"):
        return word
    if word[:-1] in kind("plurals", "ending_in_e"):
        return word[:-1]
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("oes", "ches", "shes", "sses", "xes")) else word[:-1]
