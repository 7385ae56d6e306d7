"""Vectors in a table: a column of names, with a column of lists or a column for each dimension."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from kgfood.embeddings.check import Row
from kgfood.files.tables import NAME_HEADINGS, ROW, file_error, read_table

log = logging.getLogger(__name__)

# Extracts of FlavorGraph have its own name for a node beside a name for display.
NAMES = ("fg_name", *NAME_HEADINGS, "word", "token", "key")
LISTS = ("vector", "embedding", "embeddings", "vectors", "values")
NOT_A_DIMENSION = re.compile(r"(?i)(.*[\W_])?(id|index|row|no|count|frequency)|unnamed.*")


def table_rows(path: Path) -> Iterator[Row]:
    """The rows of a CSV, Parquet, xlsx or JSON Lines file."""
    table = read_table(path, optional={"name": NAMES, "vector": LISTS}, numbered=True, numbers=True)
    if table.is_empty():
        return iter(())
    name = _name_column(path, table)
    # A data frame's row numbers are saved as a first column without a heading.
    is_index = table.columns[1] == "column_1" and "column_2" not in table.columns
    others = table.drop({ROW, name, "column_1" if is_index else ROW})
    lists = [column.name for column in others if column.name == "vector" or column.dtype == pl.List]
    used = ["vector"] if "vector" in lists else lists or _dimensions(others)
    if not used or (lists and len(used) > 1):
        raise file_error(
            path, "no one column holds the vectors. Head it 'vector', or head several v0, v1, ..."
        )
    if unused := [column for column in others.columns if column not in used]:
        log.info("%s: these columns are no part of the vectors: %s.", path, ", ".join(unused[:10]))
    values = _lists(table[used[0]]) if lists else _matrix(path, table, used)
    return map(Row, table[ROW], table[name], values)


def _name_column(path: Path, table: pl.DataFrame) -> str:
    texts = [column.name for column in table if column.dtype == pl.String and column.name != "vector"]
    if not texts:
        raise file_error(path, "no column holds names. Add one, headed 'name'.")
    return "name" if "name" in texts else texts[0]


def _dimensions(table: pl.DataFrame) -> list[str]:
    """The longest series of numbered headings, such as v0, v1, ..., or else the columns that hold numbers."""
    candidates = [column for column in table if not NOT_A_DIMENSION.fullmatch(column.name)]
    series = defaultdict(list)
    for column in candidates:
        if match := re.fullmatch(r"(\D*)(\d{1,9})", column.name):
            series[re.sub(r"[\W_]", "", match[1].lower())].append((int(match[2]), column.name))
    longest = max(series.values(), key=len, default=[])
    if len(longest) > 1:
        return [name for _, name in sorted(longest)]
    return [column.name for column in candidates if _as_numbers(column).is_not_null().any()]


def _as_numbers(column: pl.Series) -> pl.Series:
    return column.cast(pl.String).str.replace(",", ".").cast(pl.Float64, strict=False)


def _matrix(path: Path, table: pl.DataFrame, columns: list[str]) -> Any:
    for column in table.select(columns).select(pl.col(pl.String)):
        for row, cell in table.filter(_as_numbers(column).is_null() & (column != ""))[
            ROW, column.name
        ].rows():
            raise file_error(path, f"{cell[:40]!r} in column {column.name} is no number. Correct it.", row)
    return table.select(columns).to_numpy(order="c")


def _lists(column: pl.Series) -> Iterator[Any]:
    """A CSV file holds a list as text: [0.1, 0.2], or with spaces alone as NumPy prints it."""
    if column.dtype == pl.String:
        column = column.str.extract_all(r"[^\s,;\[\](){}]+")
    return ([] if cell is None else cell.to_list() for cell in column)
