"""From text as people write it to the ingredients of the vocabulary."""

from collections.abc import Sequence
from functools import cached_property

import polars as pl
from rapidfuzz import fuzz, process

from kgfood.linking.grammar import foretold, mark_heads, parse
from kgfood.linking.lines import Line, parse_lines
from kgfood.linking.lookup import Lookup
from kgfood.linking.weights import RESPELT
from kgfood.linking.words import plain_form, singular

THRESHOLD = 0.4
"""Under this score a line is left unresolved."""
OBVIOUS = 0.5  # a head noun that is foretold this surely may be left out
CLOSE = 70  # per cent of likeness, for "did you mean"


def index_names(spellings: pl.DataFrame) -> pl.DataFrame:
    """The name index of a vocabulary's spellings (ingredient_id, name). See sql/tables/name_index.sql."""
    plain, parsed = plain_form(spellings["name"]), mark_heads(parse(spellings["name"]))
    word, obvious = pl.col("word"), pl.col("obvious")
    words = (
        parsed.with_columns(obvious=foretold(parsed) >= OBVIOUS)
        .group_by("row")
        .agg(words=word.str.join(" "), short=pl.when(obvious.any()).then(word.filter(~obvious).str.join(" ")))
    )
    return (
        spellings.select("ingredient_id", "name", plain=plain, stem=_stems(plain))
        .with_row_index("row")
        .join(words, on="row", how="left", maintain_order="left")
        .drop("row")
    )


class Resolver:
    """Finds ingredients in a name index. It builds what a method needs on first use."""

    def __init__(self, index: pl.DataFrame) -> None:
        self._index = index

    def name(self, ingredient_id: int) -> str:
        """An ingredient's first spelling."""
        return str(self._index.filter(ingredient_id=ingredient_id)["name"][0])

    def exact(self, text: str) -> int | None:
        """The one ingredient that `text` names but for case, spaces, punctuation, accents and plurals."""
        found = self._sure["name"].get(text)
        return self.exact_all([text])[0] if found is None else found

    def exact_all(self, texts: Sequence[str]) -> list[int | None]:
        """`exact` for many texts, which is much quicker than one by one."""
        plain = plain_form(pl.Series(texts, dtype=pl.String))
        names, plains, stems = self._sure.values()
        forms = zip(texts, plain, _stems(plain), strict=True)
        return [names.get(text, plains.get(words, stems.get(stem))) for text, words, stem in forms]

    def close(self, text: str, top: int = 5) -> list[int]:
        """The ingredients that `text` may have meant: those like it or named in it, then longer names."""
        [stem] = _stems(plain_form(pl.Series([text])))
        if not stem:
            return []
        ids, stems = self._index["ingredient_id"], self._index["stem"]
        alike = process.extract(stem, stems.to_list(), scorer=fuzz.ratio, limit=4 * top, score_cutoff=CLOSE)
        scored = [(likeness / 100, ids[row]) for _, likeness, row in alike]
        scored += self.lines([text]).drop_nulls().select("score", "ingredient_id").rows()
        likely = [ingredient for _, ingredient in sorted(scored, key=lambda pair: -pair[0])]
        longer = self._index.filter((" " + stems + " ").str.contains(f" {stem} ", literal=True))
        shortest_first = longer.sort(pl.col("stem").str.len_chars(), "ingredient_id")["ingredient_id"]
        return list(dict.fromkeys([*likely, *shortest_first]))[:top]

    def lines(self, texts: Sequence[str], threshold: float = THRESHOLD) -> pl.DataFrame:
        """One row a recipe line: line, ingredient_id and score. The last two are null where nothing fits."""
        column = pl.Series("line", texts, dtype=pl.String)
        lines = parse_lines(column)
        corrections = self._corrections(lines)
        matches = [
            (1.0, exact) if exact is not None else self._best(line, corrections, threshold) or (None, None)
            for line, exact in zip(lines, self.exact_all(texts), strict=True)
        ]
        found = pl.DataFrame(matches, schema={"score": pl.Float64, "ingredient_id": pl.Int32}, orient="row")
        return pl.DataFrame([column, found["ingredient_id"], found["score"]])

    def _best(self, line: Line, corrections: dict[str, str], threshold: float) -> tuple[float, int] | None:
        match = self._lookup.best(line, threshold)
        if any(word.word in corrections for word in line.words):
            words = [word._replace(word=corrections.get(word.word, word.word)) for word in line.words]
            respelt = self._lookup.best(
                line._replace(words=words), (match[0] if match else threshold) / RESPELT
            )
            if respelt:
                return round(respelt[0] * RESPELT, 6), respelt[1]
        return match

    def _corrections(self, lines: list[Line]) -> dict[str, str]:
        unknown = {word.word for line in lines for word in line.words if word.role == "content"}
        if not (unknown := unknown.difference(self._known)):
            return {}
        from kgfood.linking.spelling import respell  # SciPy is slow to import, and most lines need none

        return respell(sorted(unknown), self._known)

    @cached_property
    def _sure(self) -> dict[str, dict[str, int]]:
        """For each form of the names, those that belong to one ingredient only."""
        sure = {}
        for form in ("name", "plain", "stem"):
            pairs = self._index.select(form, "ingredient_id").unique()
            alone = pairs.filter(pl.col(form).is_unique(), pl.col(form) != "")
            sure[form] = dict(alone.iter_rows())
        return sure

    @cached_property
    def _known(self) -> list[str]:
        """The vocabulary's words, the commonest first."""
        counts = self._index["words"].str.split(" ").explode().drop_nulls().value_counts()
        return counts.sort("count", "words", descending=True)["words"].to_list()

    @cached_property
    def _lookup(self) -> Lookup:
        return Lookup(self._index)


def _stems(plain: pl.Series) -> pl.Series:
    return pl.Series([" ".join(map(singular, text.split())) for text in plain], dtype=pl.String)
