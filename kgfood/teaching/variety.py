"""Keeping a list of suggestions from filling up with spellings, sizes and kinds of one food."""

import tomllib
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from kgfood.linking.words import listed, roles, word_lists
from kgfood.teaching.vocabulary import Vocabulary

_SAME_ROLES = ("generic", "plain", "unit", "size", "form", "trade")
_KIND_ROLES = ("state", "quality")


class Essence(NamedTuple):
    """What a name comes down to."""

    forms: frozenset[frozenset[str]]
    """Its telling words, with and without an obvious one. Names that share a form are the same."""
    food: frozenset[str]
    """The words that are left without its adjectives. Names that share them are kinds of one food."""
    made_of: frozenset[str] | None
    """If it is a product, such as a vinegar, the words before that."""
    vague: bool


def varied(
    vocabulary: Vocabulary,
    ranked: Iterable[int],
    source: int,
    unwanted: Iterable[int],
    taught: Collection[int],
) -> Iterator[int]:
    """The ranked candidates that add something, in their order.

    Out go vague names; products of the source; other forms of the source, of the unwanted and of a better
    candidate; and a second kind of one food. What the person has `taught` for this source always stays.
    """
    seen = {form for i in (source, *unwanted) for form in essence(*vocabulary.words(i)).forms}
    own = essence(*vocabulary.words(source)).forms
    foods: set[frozenset[str]] = set()
    for candidate in ranked:
        forms, food, made_of, vague = essence(*vocabulary.words(candidate))
        if candidate in taught or not (vague or made_of in own or forms & seen or food in foods):
            seen |= forms
            foods.add(food)
            yield candidate


def essence(words: str, short: str | None = None) -> Essence:
    """From a name's words, and the same without the obvious ones, as the name index has them."""
    telling = _telling(words)
    food = [word for word in telling if not (_is_adjective(word) or word in _words("carrier"))] or telling
    forms = {frozenset(telling)}
    if short and not all(map(_is_adjective, _telling(short))):
        forms.add(frozenset(_telling(short)))
    made_of = frozenset(food[:-1]) if food[-1] in _words("product") else None
    vague = len(telling) == 1 and telling[0] in _words("vague")
    return Essence(frozenset(forms), frozenset(food), made_of, vague)


def _telling(words: str) -> list[str]:
    words = _lists()["names"].get(words, words)
    usual = [word_lists()["synonyms"].get(word, word) for word in words.split() or [words]]
    # "White sugar" is sugar, but "egg white" is not egg.
    telling = [word for word in usual[usual[0] == "white" :] if not _changes_nothing(word)]
    # "Garlic cloves" are garlic, but "cloves" are cloves.
    return [word for word in telling if word not in listed("recipes", "parts")] or telling or usual


def _changes_nothing(word: str) -> bool:
    known = word in _words("same") or word in listed("recipes", "preparation")
    return known or roles().get(word) in _SAME_ROLES or word[0].isdigit()


def _is_adjective(word: str) -> bool:
    participle = len(word) > 4 and word.endswith("ed") and not word.endswith("eed")
    return participle or word in _words("kind") or roles().get(word) in _KIND_ROLES


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads(files("kgfood.teaching").joinpath("words.toml").read_text(encoding="utf-8"))


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(_lists()[name].split())
