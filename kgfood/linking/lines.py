"""The grammar of a recipe line: an amount, then the phrases that may name its ingredient."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import polars as pl

from kgfood.linking.grammar import NOUNS, parse
from kgfood.linking.weights import ROLES
from kgfood.linking.words import listed, plain_form

# Over one letter a word: numbers, then sizes, units and a container.
_AMOUNT = re.compile(r"(?:n|s*[uc](?=u?n))*s*u*c?(?=.)")
_WEIGHTS = {role: in_name for role, (in_name, _) in ROLES.items()} | {"plain": 0.35, "preparation": 0.1}
REMARK = 0.1  # the weight of a word after "with" or "for"


class Word(NamedTuple):
    """A word of a line, with the fields of `grammar.parse`."""

    word: str
    role: str
    part: int
    choice: int
    remark: bool

    @property
    def weight(self) -> float:
        """How much of the line's meaning the word holds."""
        return REMARK if self.remark else _WEIGHTS[self.role]


class Line(NamedTuple):
    """A line in its plain form, and its words outside brackets."""

    plain: str
    amount: list[Word]
    words: list[Word]


def parse_lines(texts: pl.Series) -> list[Line]:
    """Each text's amount and other words."""
    containers = "|".join(sorted(listed("recipes", "containers"), key=lambda word: (-len(word), word)))
    # Text scraped from recipe sites often lacks the space in "1 (15 ounce) cansliced olives".
    spaced = texts.str.replace(rf"(\) (?:{containers}))(\p{{L}}{{3,}})", "$1 $2")
    roles = {word: role for role in ("preparation", "number") for word in listed("recipes", role)}
    words = (
        parse(spaced)
        .filter(~pl.col("bracketed"), ~pl.col("word").is_in(listed("recipes", "asides")))
        .with_columns(role=pl.col("word").replace_strict(roles, default=pl.col("role")))
    )
    lines: list[list[Word]] = [[] for _ in range(len(texts))]
    for row, *fields in words.select("row", *Word._fields).iter_rows():
        lines[row].append(Word(*fields))
    return [_line(plain, line) for plain, line in zip(plain_form(spaced), lines, strict=True)]


def phrases(words: list[Word]) -> Iterator[list[Word]]:
    """The stretches of a line that end at a comma or at "or", and hold a noun.

    So "boneless, skinless chicken" and "fresh or frozen peas" are one each.
    """
    phrase: list[Word] = []
    for _, stretch in groupby(words, key=lambda word: (word.part, word.choice)):
        phrase += stretch
        if any(word.role in (*NOUNS, "form") for word in phrase):
            yield phrase
            phrase = []
    if phrase:
        yield phrase


def _line(plain: str, words: list[Word]) -> Line:
    amount = _AMOUNT.match("".join(_letter(word) for word in words if word.part == 0))
    end = amount.end() if amount else 0
    rest = words[end:]
    if len(rest) > 2 and re.fullmatch("n[uc]", _letter(rest[-2]) + _letter(rest[-1])):  # "flour 2 cups"
        rest = rest[:-2]
    if rest and rest[0].remark:  # "1 cup plus 2 tablespoons flour"
        rest = [word._replace(remark=False) for word in rest]
    return Line(plain, words[:end], rest)


def _letter(word: Word) -> str:
    if word.word in listed("recipes", "containers"):
        return "c"
    return {"number": "n", "size": "s", "unit": "u"}.get(word.role, "-")
