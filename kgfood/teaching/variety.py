"""Keeping a list of suggestions from filling up with spellings, sizes and kinds of one food."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from kgfood.linking.words import listed
from kgfood.teaching.vocabulary import Vocabulary
from kgfood.teaching.words import changes_nothing, is_adjective, is_telling_word, stems, usual_name, words_of

_VARIETIES = 2
"""How many names a list has of one food with its varieties, such as basmati rice and minute rice."""


class Essence(NamedTuple):
    """What a name comes down to."""

    forms: frozenset[frozenset[str]]
    """Its telling words, with and without an obvious one. Names that share a form are the same."""
    food: tuple[str, ...]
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

    Out go vague and misnamed ones; products of the source; other forms of the source, of the unwanted and of
    a better candidate; a second kind of one food; and a third variety of the source or of a better candidate.
    What the person has `taught` for this source always stays.
    """
    seen = _forms(vocabulary, (source, *unwanted))
    own = essence(*vocabulary.words(source))
    foods: set[frozenset[str]] = set()
    varieties = Counter({own.food: 0})
    for candidate in ranked:
        forms, food, made_of, vague = essence(*vocabulary.words(candidate))
        species = _species(vocabulary, food, varieties)
        repeats = forms & seen or frozenset(food) in foods or varieties[species] >= _VARIETIES
        unclear = vague or candidate in vocabulary.misnamed
        if candidate in taught or not (unclear or made_of in own.forms or repeats):
            seen |= forms
            foods.add(frozenset(food))
            varieties[species] += 1
            yield candidate


def without(vocabulary: Vocabulary, ranked: Iterable[int], excluded: Iterable[int]) -> Iterator[int]:
    """The ranked candidates, less the excluded in all their forms."""
    forms = _forms(vocabulary, excluded)
    return (i for i in ranked if not (forms and forms & essence(*vocabulary.words(i)).forms))


def _forms(vocabulary: Vocabulary, ingredients: Iterable[int]) -> set[frozenset[str]]:
    return {form for i in ingredients for form in essence(*vocabulary.words(i)).forms}


def _species(
    vocabulary: Vocabulary, food: tuple[str, ...], known: Collection[tuple[str, ...]]
) -> tuple[str, ...]:
    """The known food of which this is a mere variety, else itself. Almond milk is none: almond is a food."""
    for start, word in enumerate(food[:-1], 1):
        if word in vocabulary.ids and is_telling_word(word):
            break
        if food[start:] in known:
            return food[start:]
    return food


@lru_cache(maxsize=50_000)
def essence(words: str, short: str | None = None) -> Essence:
    """From a name's words, and the same without the obvious ones, as the name index has them."""
    telling = _telling(words)
    food = [word for word in telling if not (is_adjective(word) or word in words_of("carrier"))] or telling
    forms = {frozenset(telling), frozenset(["".join(telling)])}  # "bread crumb" is "breadcrumb"
    if telling[-1] == "powder":
        forms.add(frozenset(["ground", *telling[:-1]]))
    if short and not all(map(is_adjective, _telling(short))):
        forms.add(frozenset(_telling(short)))
    made_of = frozenset(food[:-1]) if food[-1] in words_of("product") else None
    vague = len(telling) == 1 and telling[0] in words_of("vague")
    return Essence(frozenset(forms), tuple(food), made_of, vague)


def _telling(words: str) -> list[str]:
    usual = stems(usual_name(words)).split() or [words]
    # "White sugar" is sugar, but "egg white" is not egg.
    telling = [word for word in usual[usual[0] == "white" :] if not changes_nothing(word)]
    # "Garlic cloves" are garlic, but "cloves" are cloves.
    implied = listed("recipes", "parts") | words_of("implied").intersection(telling[-1:])
    return [word for word in telling if word not in implied] or telling or usual
