"""The little grammar of a food's name: its words, their roles, and its head noun."""

import polars as pl

from kgfood.linking.words import LONGEST_TEXT, WORD, fold, join_phrases, roles, singular, stem, word_lists

NOUNS = ("content", "organ")  # the roles of the words that say what a food is
_HEAD_ORDER = {"content": 0, "organ": 1, "form": 2}


def parse(texts: pl.Series) -> pl.DataFrame:
    """One row a word of a text, in order, without the joining words.

    | column | meaning |
    |---|---|
    | row | the text's index |
    | token, written, word | the folded word; its singular; that in its usual spelling |
    | role | see `role_of` |
    | part | the number of commas before it |
    | bracketed | whether it stands in brackets |
    | remark | whether it follows "with", "in" or the like |
    | choice | the number of times "or" comes before it in its part |
    | either | whether it stands beside "or" |
    """
    token, first, bracketed = pl.col("token"), pl.col("first"), pl.col("bracketed")
    opens, closes, comma = token.is_in(["(", "["]), token.is_in([")", "]"]), token.is_in([",", ";"])
    new_part, is_or = comma & ~bracketed, (token == "or") & ~first
    # The 2 of "2% milk" says what the milk is, not how much.
    percentage = (pl.col("role") == "number") & ((token == "percent") & ~first).shift(-1)
    return (
        _tokens(texts)
        .with_columns(role=role_of(pl.col("word")), first=pl.col("row").is_first_distinct())
        .with_columns(role=pl.when(percentage).then(pl.lit("quality")).otherwise("role"))
        .with_columns(bracketed=_count(opens, since=first) > _count(closes, since=first))
        .with_columns(
            part=_count(new_part, since=first),
            remark=_count(pl.col("role") == "opening", since=first | comma | opens | closes) > 0,
            choice=_count(is_or & ~bracketed, since=first | new_part),
            either=(is_or.shift(1, fill_value=False) & ~first) | is_or.shift(-1, fill_value=False),
        )
        .filter(~(opens | closes | comma), ~pl.col("role").is_in(["joining", "opening"]))
        .drop("first")
    )


def _tokens(texts: pl.Series) -> pl.DataFrame:
    tokens = (
        texts.to_frame("text")
        .select(
            token=join_phrases(fold(pl.col("text").str.head(LONGEST_TEXT))).str.extract_all(
                WORD + r"|[,;()\[\]]"
            )
        )
        .with_row_index("row")
        .explode("token")
        .drop_nulls()
    )
    forms = [(token, singular(token), stem(token)) for token in tokens["token"].unique()]
    schema = dict.fromkeys(["token", "written", "word"], pl.String)
    return tokens.join(pl.DataFrame(forms, schema, orient="row"), on="token", maintain_order="left")


def role_of(word: pl.Expr) -> pl.Expr:
    """A word's role in ontologies/words.toml, by its list or else by its shape. The rest are content."""
    role = pl.lit("content")
    for name, pattern in word_lists()["shapes"].items():
        role = pl.when(word.str.contains(pattern)).then(pl.lit(name)).otherwise(role)
    return word.replace_strict(roles(), default=role)


def next_word() -> pl.Expr:
    """In parsed words, the word that follows in the same stretch of the same text, or null."""
    together = [
        pl.col(column) == pl.col(column).shift(-1) for column in ("row", "part", "bracketed", "remark")
    ]
    return pl.when(together).then(pl.col("word").shift(-1))


def mark_heads(words: pl.DataFrame) -> pl.DataFrame:
    """Adds `head`, true for one word of each text: the last content word before any comma or aside.

    An organ is the head unless it follows a noun: "baking powder" is a powder, and "garlic powder" garlic.
    """
    role = pl.col("role")
    own_organ = (role == "organ") & ~role.shift().is_in(NOUNS) & next_word().shift().is_not_null()
    unfitness = (
        pl.when(own_organ).then(0).otherwise(role.replace_strict(_HEAD_ORDER, default=len(_HEAD_ORDER)))
    )
    aside = pl.col("bracketed") | pl.col("remark")
    distance, place = pl.col("distance"), pl.col("place")
    return (
        words.with_columns(
            distance=unfitness * 1000 + aside * 100 + pl.col("part").clip(0, 99), place=pl.int_range(pl.len())
        )
        .with_columns(nearest=distance == distance.min().over("row"))
        .with_columns(head=place == pl.when("nearest").then(place).max().over("row"))
        .drop("distance", "place", "nearest")
    )


def foretold(words: pl.DataFrame) -> pl.Series:
    """For a head noun, how surely the word before it foretells it, as "cheddar" does "cheese". Else zero."""
    before = pl.when(next_word().shift().is_not_null()).then(pl.col("word").shift())
    return (
        words.select("head", "word", before=before)
        .join(words.group_by(before="word").len("seen"), on="before", how="left", maintain_order="left")
        .select((pl.col("head") * pl.len().over("word", "before") / (pl.col("seen") + 1)).fill_null(0))
        .to_series()
    )


def _count(events: pl.Expr, since: pl.Expr) -> pl.Expr:
    """The running number of events, from the last row where `since` holds. It is faster than a window."""
    total = events.cum_sum()
    return total - pl.when(since).then(total - events).forward_fill()
