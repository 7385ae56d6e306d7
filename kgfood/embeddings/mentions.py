"""Finding ingredients in recipe instructions, and putting one token in the place of each."""

import polars as pl

# Control characters that fence each word, so that a search for "oil" does not find "boil".
_OPEN, _CLOSE = "\x02", "\x03"


def token(ingredient_id: int) -> str:
    """The token of an ingredient. Its name would not do: many are already the model's words or pieces."""
    return f"<ingredient:{ingredient_id}>"


def mark_mentions(sentences: pl.Series, spellings: pl.DataFrame) -> pl.DataFrame:
    """The distinct sentences that mention an ingredient: `text` with tokens in place, `ingredient_ids`.

    `spellings` has ingredient_id and name. The longest spelling wins, so "olive oil" is not "oil".
    """
    words = pl.col("name").str.to_lowercase().str.replace_all("_", " ").str.strip_chars()
    forms = (
        pl.concat([spellings.with_columns(words + ending) for ending in ("", "s", "es")])
        .filter(pl.col("name").str.contains(r"\w\w"))
        .with_columns(_fenced(pl.col("name")))
        .unique("name", keep="first", maintain_order=True)
        .sort(pl.col("name").str.len_bytes(), descending=True, maintain_order=True)
    )
    tokens = [token(ingredient_id) for ingredient_id in forms["ingredient_id"]]
    text = (
        _fenced(pl.col("text").str.replace_all(f"<ingredient:|[{_OPEN}{_CLOSE}]", " "))
        .str.replace_many(forms["name"].to_list(), tokens, ascii_case_insensitive=True, leftmost=True)
        .str.replace_all(f"[{_OPEN}{_CLOSE}]", "")
    )
    ids = pl.element().str.extract(r"(\d+)").cast(pl.Int64)
    return (
        sentences.to_frame("text")
        .select(text)
        .unique(maintain_order=True)
        .with_columns(ingredient_ids=pl.col("text").str.extract_all(r"<ingredient:\d+>").list.eval(ids))
        .filter(pl.col("ingredient_ids").list.len() > 0)
    )


def _fenced(text: pl.Expr) -> pl.Expr:
    """Fence the words. A hyphen between two counts as a space, as in "all-purpose flour"."""
    return text.str.replace_all(r"\b-\b|\s+", " ").str.replace_all(r"\w+", f"{_OPEN}${{0}}{_CLOSE}")
