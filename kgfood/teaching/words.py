"""What a word of a name or of a class's label tells a cook. The lists are in words.toml."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from kgfood.linking.words import listed, roles, singular, stem

_SAME_ROLES = ("generic", "plain", "unit", "size", "form", "trade")
_KIND_ROLES = ("state", "quality")


def changes_nothing(word: str) -> bool:
    """Whether a food is the same without this word, such as "large" or "chopped"."""
    known = word in words_of("same") or word in listed("recipes", "preparation")
    return known or roles().get(word) in _SAME_ROLES or word[0].isdigit()


def is_adjective(word: str) -> bool:
    """Whether it makes a kind of a food, as "red" and "smoked" do."""
    participle = len(word) > 4 and word.endswith("ed") and not word.endswith("eed")
    return participle or word in words_of("kind") or roles().get(word) in _KIND_ROLES


def is_telling_word(word: str) -> bool:
    """Whether two names that share it have a food in common. "Powder" and "ground" are none."""
    return not (word in roles() or word in words_of("vague") or changes_nothing(word) or is_adjective(word))


@cache
def is_telling_label(label: str) -> bool:
    """Whether a class's label names a food, and is not only the ontology's filing, as "food (raw)" is."""
    words = set(map(singular, re.findall(r"[^\W\d_]+", label.lower())))
    if words & words_of("not_food"):
        return False
    rest = words - words_of("filing")
    return any(roles().get(word) in (None, "organ") and not is_adjective(word) for word in rest)


def usual_name(words: str) -> str:
    """The usual one of a food's names, such as "green onion" for "scallions", else the same words."""
    return _usual_names().get(stems(words), words)


@cache
def words_of(name: str) -> frozenset[str]:
    """The words of one list."""
    return frozenset(_lists()[name].split())


@cache
def _usual_names() -> dict[str, str]:
    return {stems(other): usual for other, usual in _lists()["names"].items()}


def stems(name: str) -> str:
    """A plain name's words as the name index spells them."""
    return " ".join(stem(word) for word in name.split() if roles().get(word) != "joining")


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads(files("kgfood.teaching").joinpath("words.toml").read_text(encoding="utf-8"))
