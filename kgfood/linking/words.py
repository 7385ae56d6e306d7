"""Names as words: the one normal form that the linker and the resolver share."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import polars as pl

_LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "ı": "i", "%": " percent "}
_MARKUP = r"</?[a-z]+>|&(?:nbsp|amp|reg|trade);|™"  # left in text that was copied from the web
# Only these marks are accents. In Thai, Hindi or Japanese, a mark makes another word.
_ACCENTS = r"[\u0300-\u036f\ufe00-\ufe0f\p{Cf}'’`]"
LONGEST_TEXT = 500  # characters that are read of a name or a line, which names its food early
WORD = r"\p{L}[\p{L}\p{M}]*|\d+(?:\.\d+)?"


@cache
def word_lists(name: str = "words") -> dict[str, Any]:
    """The contents of a TOML file of ontologies/."""
    return tomllib.loads(files("kgfood.ontologies").joinpath(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def listed(section: str, name: str) -> frozenset[str]:
    """The words of one list, such as `listed("roles", "size")`."""
    return frozenset(word_lists()[section][name].split())


@cache
def roles() -> dict[str, str]:
    """The role of each word that is no content word."""
    return {word: role for role in word_lists()["roles"] for word in listed("roles", role)}


def fold(text: pl.Expr) -> pl.Expr:
    """Text in lower case, without accents or apostrophes, and with one space for spaces and underscores."""
    return (
        text.fill_null("")
        .str.replace_all(_MARKUP, " ")
        .str.normalize("NFKD")
        .str.to_lowercase()
        .str.replace_all(_ACCENTS, "")
        .str.replace_many(_LETTERS)
        .str.replace_all(r"[\s_]{2,}|[\s_--\x20]", " ")
    )


def join_phrases(folded: pl.Expr) -> pl.Expr:
    """Makes one word of each phrase, so that "fat-free", "no fat" and "nonfat" agree, and hold no fat."""
    for pattern, word in word_lists()["phrases"].items():
        folded = folded.str.replace_all(pattern, word)
    return folded


def split_words(folded: pl.Expr) -> pl.Expr:
    """The words and numbers of folded text, as a list."""
    return folded.str.extract_all(WORD)


def plain_form(texts: pl.Series) -> pl.Series:
    """The words and numbers of folded texts, one space apart."""
    return pl.select(split_words(fold(pl.lit(texts).str.head(LONGEST_TEXT))).list.join(" ")).to_series()


def stem(word: str) -> str:
    """A folded word in the singular, and in its usual spelling."""
    word = singular(word)
    return str(word_lists()["spellings"].get(word) or word_lists()["synonyms"].get(word, word))


@cache
def singular(word: str) -> str:
    """The singular of an English word. Words such as "bass" and "couscous" stay as they are."""
    if irregular := word_lists()["plurals"]["irregular"].get(word):
        return str(irregular)
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us")):
        return word
    if word in listed("plurals", "unchanged"):
        return word
    if word[:-1] in listed("plurals", "ending_in_e"):
        return word[:-1]
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("oes", "ches", "shes", "sses", "xes")) else word[:-1]
