"""The spelling of the vocabulary that best explains a recipe line."""

from collections.abc import Iterator
from itertools import combinations

import polars as pl

from kgfood.linking.grammar import NOUNS
from kgfood.linking.lines import Line, Word, phrases
from kgfood.linking.words import listed

LONGEST = 9  # words of a phrase, around its head noun, whose every subset is looked up
HEAD_FLOOR = 0.2  # the part of the score that the head noun holds, however long the phrase

# Factors of the score, which starts as the share of the phrase's weight that a spelling has.
REORDERED = 0.85
SHORTENED = 0.8  # "parmesan" for parmesan cheese
GAP = 0.85  # for each word that is skipped inside the match
LOST_HEAD = 0.6
FROM_AMOUNT = 0.99  # "2 small onions" are onions, even if the vocabulary has small ones
LATER_PHRASE = 0.8


Scored = Iterator[tuple[float, int]]
"""Scores, each with the row of its spelling in the name index."""


class Lookup:
    """The name index as dictionaries, from a form of a spelling to its rows."""

    def __init__(self, index: pl.DataFrame) -> None:
        self._ids, self._plain = index["ingredient_id"].to_list(), index["plain"].to_list()
        words = pl.col("words")
        self._by_letters = _rows_by(index, words.str.replace_all(" ", ""))  # "bread crumb" is "breadcrumb"
        self._by_bag = _rows_by(index, words.str.split(" ").list.sort().list.join(" "))
        self._by_short = _rows_by(index, pl.col("short"))

    def best(self, line: Line, threshold: float) -> tuple[float, int] | None:
        """The score and the ingredient of the first reading of the line that reaches the threshold."""

        def merit(match: tuple[float, int]) -> tuple[float, int, int]:
            score, row = match
            as_written = f" {self._plain[row]}" in f" {line.plain}"
            return round(score, 6), as_written * len(self._plain[row]), -self._ids[row]

        for matches in self._readings(line):
            if (match := max(matches, key=merit, default=None)) and match[0] >= threshold:
                return round(match[0], 6), self._ids[match[1]]
        return None

    def _readings(self, line: Line) -> Iterator[Scored]:
        stretches = list(phrases(line.words))
        if stretches and line.amount and line.amount[-1].word in listed("recipes", "parts"):
            yield self._whole(stretches[0] + line.amount[-1:])  # "2 cloves garlic"
        if len(stretches) > 1 and _share_their_end(*stretches[:2]):
            yield self._whole(stretches[0] + stretches[1][1:])
        for number, phrase in enumerate(stretches):
            yield self._subsets([] if number else line.amount[-1:], phrase, LATER_PHRASE**number)

    def _whole(self, phrase: list[Word]) -> Scored:
        return ((1.0, row) for row in self._by_letters.get("".join(w.word for w in phrase), ()))

    def _subsets(self, amount: list[Word], phrase: list[Word], worth: float) -> Scored:
        """The best spellings made of some of the phrase's words, and perhaps of the amount's."""
        words = amount + phrase
        weights = [0.0] * len(amount) + [word.weight for word in phrase]
        head = len(amount) + _head(phrase)
        places = range(max(0, head + 3 - LONGEST), len(words))[:LONGEST]
        best, heaviest = 0.0, sorted(weights, reverse=True)
        for size in range(len(places), 0, -1):
            for chosen in combinations(places, size):
                for factor, row in self._spelt([words[place].word for place in chosen]):
                    share = (1 - HEAD_FLOOR) * sum(weights[place] for place in chosen) / sum(weights)
                    score = share + HEAD_FLOOR if head in chosen else share * LOST_HEAD
                    gaps = chosen[-1] - chosen[0] + 1 - size
                    score *= GAP**gaps * FROM_AMOUNT ** (chosen[0] < len(amount))
                    best = max(best, factor * score)
                    yield worth * factor * score, row
            if (
                best
                and best > (1 - HEAD_FLOOR) * sum(heaviest[: size - 1]) / sum(weights) + HEAD_FLOOR + 1e-5
            ):
                return  # no fewer words can score as much

    def _spelt(self, words: list[str]) -> list[tuple[float, int]]:
        found = (
            (1.0, self._by_letters.get("".join(words), ())),
            (REORDERED, self._by_bag.get(" ".join(sorted(words)), ())),
            (SHORTENED, self._by_short.get(" ".join(words), ())),
        )
        return [(factor, row) for factor, rows in found for row in rows]


def _rows_by(index: pl.DataFrame, form: pl.Expr) -> dict[str, list[int]]:
    forms, rows = index.select(form=form).with_row_index().drop_nulls().group_by("form").agg("index")
    return dict(zip(forms.to_list(), rows.to_list(), strict=True))


def _share_their_end(first: list[Word], second: list[Word]) -> bool:
    """Whether two phrases stand as in "chicken or vegetable stock"."""
    word, other = first[0], second[0]
    alike = word.part == other.part and word.word != other.word and other.role != "number"
    return alike and len(first) == 1 and len(second) > 1


def _head(phrase: list[Word]) -> int:
    """The place of the last content word before any remark, or of the next best thing."""
    merits = [(not word.remark, word.role == "content", word.role in NOUNS) for word in phrase]
    return max(range(len(phrase)), key=lambda place: (merits[place], place))
