"""Typed and pasted text, before any name in it is looked up: its limits, its lines and its quantities."""

import re
from collections.abc import Callable

from kgfood.datasets.own_cells import COMMA, MAX_NAME
from kgfood.errors import KgfoodError
from kgfood.linking.words import listed, roles, singular

MAX_LINE = 2_000
MAX_LINES = 500
MAX_PANTRY = 20_000

_HEADING = re.compile(r"\D*:")
_QUANTITY = re.compile(r"[\d¼-¾⅐-⅞][\d¼-¾⅐-⅞.,/ ]*([^\W\d]+)\.?(?: (?:of )?(.+))?")


def split_recipe(text: str, is_name: Callable[[str], bool]) -> list[str]:
    """The lines of a text, less headings such as "Sauce:". A single line is split at ; or else at commas."""
    text = checked(text, MAX_LINES * 400).strip()
    if len(lines := text.splitlines()) > 1:
        lines = [line for line in map(str.strip, lines) if line and not _HEADING.fullmatch(line)]
        return [part for line in lines for part in _several(line, is_name)]
    if ";" in text:
        return text.split(";")
    parts: list[str] = []
    for part in COMMA.split(text):
        if parts and _is_remark(part):
            parts[-1] += f",{part}"
        else:
            parts.append(part)
    return parts


def _several(line: str, is_name: Callable[[str], bool]) -> list[str]:
    """Among lines, "flour, sugar" is two ingredients, but "butter, softened" and "oil, olive" are one."""
    parts = [part.strip() for part in COMMA.split(line[:MAX_LINE]) if part.strip()]
    if len(parts) < 2 or len(line) > MAX_LINE or any(map(_is_remark, parts)):
        return [line]
    is_one = is_name(line) or is_name(" ".join(reversed(parts)))
    return parts if not is_one and all(map(is_name, parts)) else [line]


def _is_remark(text: str) -> bool:
    """Whether it only says what to do with the ingredient before it, as "finely chopped" does."""
    remarks = listed("recipes", "preparation") | listed("recipes", "asides") | {"room", "temperature"}
    words = [word for word in text.lower().split() if roles().get(word) != "joining"]
    return bool(words) and all(word in remarks or roles().get(word) == "state" for word in words)


def without_quantity(name: str) -> str:
    """The food of "1 cup flour" or "2 eggs". "00 flour" and "5 spice" stay as they are."""
    if not (match := _QUANTITY.fullmatch(name.strip())):
        return name
    word, rest = match[1].lower(), match[2]
    if rest and singular(word) != "percent" and _is_measure(singular(word)):
        return rest
    last = name.split()[-1].lower()
    return name[match.start(1) :] if singular(last) != last or name.startswith("1 ") else name


def _is_measure(word: str) -> bool:
    return roles().get(word) == "unit" or word in ("cup", "pound")


def checked_name(name: str) -> str:
    """A typed name without the spaces around it. An empty or an endless one is refused."""
    if not name.strip():
        raise KgfoodError("An ingredient's name is empty. Give one, such as butter.")
    return checked(name, MAX_NAME).strip()


def checked(text: str, limit: int) -> str:
    """The same text, if it is valid and no longer than the limit."""
    if len(text) > limit:
        raise KgfoodError(f"{text[:30]!r}... is longer than the limit of {limit:,} characters. Shorten it.")
    if re.search("[\ud800-\udfff]", text):
        raise KgfoodError(f"{text[:60]!r} is not valid text. Check that your terminal is set to UTF-8.")
    return text
