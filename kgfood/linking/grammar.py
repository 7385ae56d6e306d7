"""The little grammar of a food's name: its words, their roles, and its head noun."""

import polars as pl

from kgfood.linking.words import WORD, fold, join_phrases, roles, singular, word_lists

NOUNS = ("content", "organ")  # the roles of the words that say what a food is


def parse(texts: pl.Series) -> pl.DataFrame:
    """One row a word of a text, in order.

    Columns: row (the text's index), written (the word in the singular), word (in its usual spelling), role,
    part (the number of commas before it), bracketed, and
    remark (whether it follows "with", "in" or the like in its part).
    """
    token = pl.col("token")
    tokens = (
        texts.to_frame("text")
        .select(token=join_phrases(fold(pl.col("text"))).str.extract_all(WORD + r"|[,;()\[\]]"))
        .with_row_index("row")
        .explode("token")
        .drop_nulls()
    )
    singulars = {token: singular(token) for token in tokens["token"].unique()}
    tokens = (
        tokens.with_columns(written=token.replace_strict(singulars, return_dtype=pl.String))
        .with_columns(word=pl.col("written").replace(word_lists()["spellings"] | word_lists()["synonyms"]))
        .with_columns(role=role_of(pl.col("word")), first=pl.col("row").is_first_distinct())
    )
    opens, closes, comma = token.is_in(["(", "["]), token.is_in([")", "]"]), token.is_in([",", ";"])
    first = pl.col("first")
    alternative = (token == "or") & ~first
    return (
        tokens.with_columns(bracketed=_count(opens, since=first) > _count(closes, since=first))
        .with_columns(
            part=_count(comma & ~pl.col("bracketed"), since=first),
            either=alternative.shift(1, fill_value=False) & ~first | alternative.shift(-1, fill_value=False),
            remark=_count(pl.col("role") == "opening", since=first | comma | opens | closes) > 0,
        )
        .filter(~(opens | closes | comma), ~pl.col("role").is_in(["joining", "opening"]))
        .select("row", "written", "word", "role", "part", "bracketed", "remark", "either")
    )


def role_of(word: pl.Expr) -> pl.Expr:
    """A word's role in ontologies/words.toml, or else number, state (for a negation) or content."""
    return (
        pl.when(word.str.contains(r"^\d"))
        .then(pl.lit("number"))
        .when(
            word.str.contains(
                r"^(?:no|low)(?:fat|sugar|salt|sodium|calorie|carb|gluten|cholesterol|moisture)$"
            )
        )
        .then(pl.lit("state"))
        .otherwise(word.replace_strict(roles(), default="content"))
    )


def next_word() -> pl.Expr:
    """In parsed words, the word that follows in the same stretch of the same text, or null."""
    together = [
        pl.col(column) == pl.col(column).shift(-1) for column in ("row", "part", "bracketed", "remark")
    ]
    return pl.when(together).then(pl.col("word").shift(-1))


def mark_heads(words: pl.DataFrame) -> pl.DataFrame:
    """Adds `head`, true for one word of each text: the last content word before any comma, bracket or remark."""
    aside = pl.col("bracketed") | pl.col("remark")
    distance = (
        pl.col("role").replace_strict({"content": 0, "organ": 1, "form": 2}, default=3) * 1000
        + aside * 100
        + pl.col("part").clip(0, 99)
    )
    nearest = distance == distance.min().over("row")
    place = pl.int_range(pl.len())
    return (
        words.with_columns(place=place, nearest=nearest)
        .with_columns(head=pl.col("place") == pl.when("nearest").then("place").max().over("row"))
        .drop("place", "nearest")
    )


def _count(events: pl.Expr, since: pl.Expr) -> pl.Expr:
    """The running number of events, from the last row where `since` holds. It is faster than a window."""
    total = events.cum_sum()
    return total - pl.when(since).then(total - events).forward_fill()
