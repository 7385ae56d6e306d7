"""The ways to read a name in the words of an ontology: respelt, broadened, or with other compounds."""

import polars as pl

from kgfood.linking.grammar import mark_heads, next_word, parse, role_of
from kgfood.linking.index import LabelIndex
from kgfood.linking.spelling import respell
from kgfood.linking.weights import RESPELT
from kgfood.linking.words import listed

RECOMPOUNDED = 0.99  # the credit for "corn starch" read as "cornstarch", or the reverse
BROADENED = 0.95  # for "baked ham" read as "cooked ham"


def read_names(names: pl.Series, index: LabelIndex) -> pl.DataFrame:
    """The parsed words of every reading of the names.

    Here `row` numbers the readings, and `position` is the name's index. Each word has its term (null if the
    ontology lacks it), its idf, and the credit that a match with it earns.
    """
    words = _without_group(parse(names)).with_columns(credit=1.0)
    others = [_split(words, index), _joined(words, index), _respelt(words, index), _cooked(words, index)]
    readings = pl.concat(
        reading.with_columns(position="row", row=pl.col("row") + number * len(names))
        for number, reading in enumerate([words, *others])
    )
    return (
        mark_heads(readings.with_columns(row=pl.col("row").rle_id()))
        .join(index.terms, on="word", how="left", maintain_order="left")
        .with_columns(pl.col("idf").fill_null(index.terms["idf"].max()))
    )


def _without_group(words: pl.DataFrame) -> pl.DataFrame:
    """Food tables open a name with its group, as in "Nuts, almonds", and the food is what follows."""
    alone = (
        pl.col("row").is_first_distinct()
        & (pl.col("part").shift(-1) == 1)
        & ~pl.col("row").is_last_distinct()
    )
    food_follows = ((pl.col("part") == 1) & (pl.col("role") == "content")).any().over("row")
    group = alone & food_follows & pl.col("word").is_in(listed("tables", "groups"))
    return words.with_columns(role=pl.when(group).then(pl.lit("trade")).otherwise("role"))


def _respelt(words: pl.DataFrame, index: LabelIndex) -> pl.DataFrame:
    unknown = words.filter(pl.col("role") == "content").join(index.terms, on="word", how="anti")
    corrections = respell(unknown["word"].unique().to_list(), index.terms["word"].to_list())
    better = pl.col("word").replace_strict(corrections, default=None, return_dtype=pl.String)
    return _changed(words.with_columns(better=better), RESPELT)


def _cooked(words: pl.DataFrame, index: LabelIndex) -> pl.DataFrame:
    """Labels seldom say how a food was cooked."""
    unsaid = ~(pl.col("word") == "cooked").any().over("row") & ("cooked" in index.terms["word"])
    better = pl.when(pl.col("word").is_in(listed("changes", "cooked")), unsaid).then(pl.lit("cooked"))
    return _changed(words.with_columns(better=better), BROADENED)


def _joined(words: pl.DataFrame, index: LabelIndex) -> pl.DataFrame:
    compound = pl.col("word") + next_word()
    fits = compound.is_in(index.terms["word"].implode()) & (pl.col("role") != "number")
    words = words.with_columns(better=pl.when(fits).then(compound))
    return _changed(words.filter(pl.col("better").shift().is_null()), RECOMPOUNDED)


def _split(words: pl.DataFrame, index: LabelIndex) -> pl.DataFrame:
    """Splits a word where some label has its two halves side by side."""
    pairs = index.neighbours.filter(pl.all_horizontal(pl.all().str.contains(r"^\p{L}{3}")))
    halves = (
        pairs.select(word=pl.col("word") + pl.col("after"), better=pl.col("word") + " " + pl.col("after"))
        .group_by("word")
        .min()
    )
    return _changed(words.join(halves, on="word", how="left", maintain_order="left"), RECOMPOUNDED)


def _changed(words: pl.DataFrame, credit: float) -> pl.DataFrame:
    """The names that have a `better` word somewhere, with those words in place."""
    is_better = pl.col("better").is_not_null()
    return (
        words.filter(is_better.any().over("row"))
        .with_columns(
            word=pl.coalesce("better", "word"), credit=pl.when(is_better).then(credit).otherwise(1.0)
        )
        .with_columns(pl.col("word").str.split(" "))
        .explode("word")
        .with_columns(role=pl.when(is_better).then(role_of(pl.col("word"))).otherwise("role"))
        .drop("better")
    )
