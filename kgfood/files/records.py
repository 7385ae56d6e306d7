"""Parquet and JSON Lines: the formats that name their own columns and whose cells can be lists."""

import io
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl

from kgfood.files.header import ROW, Wanted, check_shape, fold, name_columns
from kgfood.files.parquet_trial import is_readable
from kgfood.files.text import check_size, file_error

DAMAGED = "the Parquet file is damaged or cut short. Write it again."
TOO_DEEP = "the JSON is nested too deeply. Write flat objects."


def read_parquet(path: str | Path, data: bytes, wanted: Wanted) -> pl.DataFrame:
    """The table in a Parquet file."""

    def check(rows: int, columns: int, size: int) -> None:
        check_shape(path, rows, columns)
        check_size(path, size)

    if not is_readable(data, check):
        raise file_error(path, DAMAGED)
    try:
        columns = pl.read_parquet(io.BytesIO(data)).get_columns()
        names = _names(path, [column.name for column in columns], wanted)
        texts = [_as_text(column.alias(name), wanted) for column, name in zip(columns, names, strict=True)]
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise file_error(path, DAMAGED) from error
    return pl.DataFrame(texts).with_row_index(ROW, 1).cast({ROW: pl.Int64})


def _as_text(column: pl.Series, wanted: Wanted) -> pl.Series:
    kind = column.dtype
    if isinstance(kind, pl.List | pl.Array) and not kind.inner.is_nested():
        return column.cast(pl.List(pl.Float64 if wanted.numbers and kind.inner.is_numeric() else pl.String))
    if wanted.numbers and kind.is_numeric() and column.name not in {*wanted.required, *wanted.optional}:
        return column.cast(pl.Float64)
    if kind.is_nested() or kind in (pl.Binary, pl.Duration):
        return pl.Series(column.name, [_text(cell) for cell in column.to_list()], pl.String)
    if kind.is_float():  # a column of ids with a gap in it was saved as 1.0, 2.0
        return column.cast(pl.String).str.strip_suffix(".0")
    return column.cast(pl.String)


def read_json(path: str | Path, text: str, wanted: Wanted) -> pl.DataFrame:
    """The table in JSON Lines or in one JSON array, with an object for each row."""
    rows: list[int] = []
    headings: dict[str, str] = {}
    cells: dict[str, dict[int, Any]] = {}
    folded = cache(fold)
    for row, record in _objects(path, text):
        if isinstance(record, str) and wanted.is_list:
            record = ((next(iter(wanted.required.values()))[0], record),)
        if not isinstance(record, tuple):
            raise file_error(path, 'it is not a JSON object. Write each row as {"column": "value"}.', row)
        for heading, value in record:
            key = folded(heading)
            if key not in cells:
                headings[key], cells[key] = heading, {}
            if row in cells[key]:
                raise file_error(path, f"two fields are named {heading!r}. Rename or remove one.", row)
            cells[key][row] = value
        rows.append(row)
    check_shape(path, len(rows), len(cells))
    try:
        names = _names(path, list(headings.values()), wanted)
        columns = [_column(n, list(map(c.get, rows))) for n, c in zip(names, cells.values(), strict=True)]
        return pl.DataFrame([pl.Series(ROW, rows, pl.Int64), *columns])
    except RecursionError as error:
        raise file_error(path, TOO_DEEP) from error
    except UnicodeError as error:
        raise file_error(path, "a \\u escape is half a character. Write the file again as UTF-8.") from error


def _objects(path: str | Path, text: str) -> Iterator[tuple[int, Any]]:
    # Numbers stay as they were written, and objects are tuples of pairs, so that a repeated field is seen.
    parse = json.JSONDecoder(
        object_pairs_hook=tuple, parse_int=str, parse_float=str, parse_constant=str, strict=False
    ).decode
    is_array, row = text.lstrip().startswith("["), 1
    try:
        if is_array:
            yield from enumerate(parse(text), 1)
        else:
            check_shape(path, text.count("\n"), 1)
            for row, line in enumerate(text.split("\n"), 1):
                if line.strip():
                    yield row, parse(line)
    except json.JSONDecodeError as error:
        problem = f"it is not valid JSON ({error.msg}, at character {error.colno}). Write one object a line."
        raise file_error(path, problem, error.lineno if is_array else row) from error
    except RecursionError as error:
        raise file_error(path, TOO_DEEP, row) from error


def _column(name: str, values: list[Any]) -> pl.Series:
    """Lists of text if every value is a list, and else text, with JSON for what is nested."""
    if {type(value) for value in values} - {type(None)} == {list}:
        return pl.Series(name, [list(map(_text, value or ())) for value in values], pl.List(pl.String))
    return pl.Series(name, list(map(_text, values)), pl.String)


def _text(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    return json.dumps(_with_objects(value), ensure_ascii=False, default=str)


def _with_objects(value: Any) -> Any:
    if isinstance(value, tuple):
        return {key: _with_objects(item) for key, item in value}
    return list(map(_with_objects, value)) if isinstance(value, list) else value


def _names(path: str | Path, headings: list[str], wanted: Wanted) -> list[str]:
    if not headings:
        raise file_error(path, "it is empty. Check that it was saved.")
    return (
        list(wanted.required)
        if wanted.is_list and len(headings) == 1
        else name_columns(path, headings, wanted)
    )
