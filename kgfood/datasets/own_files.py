"""A user's file of ingredients, recipes or examples, as rows of one shape: those of the table own_rows."""

from pathlib import Path

import polars as pl

from kgfood.datasets.model import SPLITS
from kgfood.datasets.own_cells import MAX_NAME, split_cell
from kgfood.files.tables import ROW, file_error, read_list, read_table

MAX_ITEMS = 500

LISTS = (
    "ingredients",
    "ingredient list",
    "ingredient lines",
    "recipe ingredients",
    "items",
    "lines",
    "context",
)
IDS = ("recipe id", "id")
TITLES = ("recipe", "recipe name", "recipe title", "title", "dish")
SPLIT = {"split": ["set", "fold", "partition"]}
SPLIT_NAMES = {
    **dict(zip(SPLITS, SPLITS, strict=True)),
    **{"training": "train", "valid": "val", "validation": "val", "dev": "val", "testing": "test"},
}


def read_ingredients(path: str | Path) -> pl.DataFrame:
    """One row an ingredient. Its items are its name and then its other spellings."""
    spellings = {"spellings": ["spelling", "synonyms", "synonym", "aliases", "alias", "other names"]}
    table = read_list(path, optional=spellings, numbered=True)
    table = table.with_columns(_items(table, "spellings")).with_columns(items=pl.concat_list("name", "items"))
    return _as_rows(
        path, table.select(ROW, "items"), pl.col("items").list.eval(pl.element().str.len_chars()).list.max()
    )


def read_recipes(path: str | Path) -> pl.DataFrame:
    """One row a recipe, from a file with a row for each recipe or for each of a recipe's ingredients."""
    table = read_table(
        path,
        {"ingredients": [*LISTS, "ingredient", "ingredient name", "item", "line", "recipe"]},
        optional={"recipe id": IDS, "title": [*TITLES, "name"], **SPLIT},
        numbered=True,
    )
    rows = table.select(
        ROW,
        _items(table, "ingredients"),
        _splits(path, table, None),
        reference=_text(path, table, "recipe id"),
        title=_text(path, table, "title"),
    )
    if table.schema["ingredients"] == pl.String:
        rows = _gathered(rows, table["ingredients"])
    if len(rows) and not (rows["items"].list.len() > 1).any():
        raise file_error(
            path,
            "no recipe has two ingredients. List them in one cell with commas or semicolons, "
            "or give each its own row with the recipe's id or title.",
        )
    return _as_rows(path, rows, pl.lit(0))


def _gathered(rows: pl.DataFrame, cells: pl.Series) -> pl.DataFrame:
    """Join the rows of each recipe if the file has one row an ingredient, where a comma separates nothing."""
    unnamed = (pl.col("reference") == "") & (pl.col("title") == "")
    lines = rows.with_columns(
        pl.when(~unnamed).then(pl.col("reference", "title")).forward_fill(), items=cells
    )
    if lines["title"].has_nulls():
        return rows
    # An id that never repeats beside a title that does numbers the rows, not the recipes.
    if rows["reference"].is_unique().all() and len(rows) > 1:
        lines = lines.with_columns(reference=pl.lit(""))
        if (lines["title"] == "").all():
            return rows
    key = pl.coalesce(pl.col("reference").replace("", None), "title").alias("key")
    recipes = lines.group_by(key, maintain_order=True).agg(
        pl.col(ROW, "reference", "title").first(),
        pl.col("items").filter(pl.col("items") != ""),
        pl.col("split").drop_nulls().first(),
    )
    mostly_single = 2 * (rows["items"].list.len() <= 1).sum() > len(rows)
    mostly_repeated = 3 * len(recipes) <= len(rows) and not cells.str.contains(r"[\n;|]|^\[").any()
    return recipes if mostly_single or mostly_repeated else rows


def read_examples(path: str | Path, split: str | None) -> pl.DataFrame:
    """One row an example. `split` is that of the whole file, if the user gave one."""
    table = read_table(
        path,
        {
            "recipe": [*TITLES[:1], IDS[0], *TITLES[1:], *LISTS],
            "source": [
                "source ingredient",
                "from",
                "original",
                "original ingredient",
                "ingredient",
                "replace",
            ],
            "target": ["target ingredient", "to", "substitute", "substitution", "replacement", "with"],
        },
        optional={"ingredients": LISTS, **SPLIT},
        numbered=True,
    )
    rows = table.select(
        ROW,
        _splits(path, table, split),
        _items(table, "recipe"),
        reference=pl.col("recipe") if table.schema["recipe"] == pl.String else pl.lit(""),
        title=pl.lit(""),
        source=_text(path, table, "source"),
        target=_text(path, table, "target"),
    )
    if "ingredients" in table:  # then the recipe cell is only a title, wherever the list is given
        lists = _items(table, "ingredients")
        given = pl.lit(lists.list.len() > 0)
        rows = rows.with_columns(
            items=pl.when(given).then(pl.lit(lists)).otherwise("items"),
            title=pl.when(given).then("reference").otherwise("title"),
            reference=pl.when(given).then("title").otherwise("reference"),
        )
    return _as_rows(path, rows, pl.max_horizontal(pl.col("source", "target").str.len_chars()))


def _text(path: str | Path, table: pl.DataFrame, column: str) -> pl.Expr:
    if column in table and table.schema[column] != pl.String:
        raise file_error(path, f"the column {column!r} holds lists. Give one value in each row.")
    return pl.col(column) if column in table else pl.lit("")


def _items(table: pl.DataFrame, column: str) -> pl.Series:
    cells = table[column] if column in table else pl.repeat("", len(table), eager=True)
    if cells.dtype == pl.String:
        # Each distinct cell is split once. NUL joins its items, as Polars takes text far faster than lists.
        distinct = cells.unique()
        joined = pl.Series(["\0".join(split_cell(cell)) for cell in distinct], dtype=pl.String)
        cells = cells.replace(distinct, joined).str.split("\0")
    return cells.list.filter(pl.element() != "").alias("items")


def _splits(path: str | Path, table: pl.DataFrame, split: str | None) -> pl.Series:
    cells = table.with_columns(split=_text(path, table, "split")).select(ROW, "split")
    known = pl.col("split").str.to_lowercase().replace_strict(SPLIT_NAMES, default=None)
    for row, cell in cells.filter(known.is_null() & (pl.col("split") != "")).head(1).rows():
        raise file_error(path, f"{cell[:40]!r} is no split. Write train, val or test, or nothing.", row)
    for row, cell in cells.filter(known != pl.lit(split, pl.String)).head(1).rows():
        raise file_error(
            path, f"its split is {cell}, and --split says {split}. Leave out one of the two.", row
        )
    return cells.select(known.fill_null(pl.lit(split, pl.String))).to_series()


def _as_rows(path: str | Path, table: pl.DataFrame, longest_name: pl.Expr) -> pl.DataFrame:
    if table.is_empty():
        raise file_error(path, "it has no rows below its header. Check that it was saved.")
    for row in table.filter(longest_name > MAX_NAME)[ROW].head(1):
        raise file_error(
            path, f"a name is longer than {MAX_NAME} characters. Check the columns and quotes.", row
        )
    for row in table.filter(pl.col("items").list.len() > MAX_ITEMS)[ROW].head(1):
        raise file_error(path, f"it lists more than {MAX_ITEMS} items. Check the columns and quotes.", row)
    return table.select(
        pl.col(ROW).alias("file_row"),
        *(_text(path, table, name).alias(name) for name in ("reference", "title")),
        "items",
        *(_text(path, table, name).alias(name) for name in ("source", "target")),
        split=pl.col("split") if "split" in table else pl.lit(None, pl.String),
    )
