"""The one reader of users' tables: CSV, TSV, plain lists, xlsx, Parquet and JSON Lines.

The format is told from the content. Any of them may be gzipped, and the path `-` is standard input.
Every cell comes back as text with its ends trimmed. An empty cell is "", never null.
"""

import re
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from kgfood.files.delimited import read_delimited
from kgfood.files.header import ROW, Columns, Wanted
from kgfood.files.records import read_json, read_parquet
from kgfood.files.text import decode, file_error, read_bytes, read_text

__all__ = ["PARQUET", "ROW", "WORKBOOK", "file_error", "read_list", "read_table", "read_text"]

PARQUET, WORKBOOK = b"PAR1", b"PK\x03\x04"  # how those files begin
NAME_HEADINGS = (
    *("name", "names", "ingredient", "ingredients", "ingredient name", "food", "foods", "food name"),
    *("label", "item", "term", "text", "description"),
)
OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls or a password-protected workbook",
    b"%PDF": "a PDF",
    b"{\\rtf": "a rich text document",
    b"version https://git-lfs": "a Git LFS pointer",
    b"<!doctype html": "a web page",
    b"<!DOCTYPE html": "a web page",
    b"<html": "a web page",
    b"<?xml": "XML",
}


def read_table(
    path: str | Path,
    columns: Columns | None = None,
    *,
    optional: Columns | None = None,
    numbered: bool = False,
    numbers: bool = False,
) -> pl.DataFrame:
    """Read a table that has a header.

    `columns` maps the name of each required column to the other headings that mean it, the best first.
    Case, spacing and punctuation in headings don't matter. The columns come back under those names, and so
    do those of `optional` that the file has. All others are kept, in the file's order, under its headings.
    Lists in Parquet and JSON stay lists of text.

    `numbered` adds a first column `ROW`: the file's own row numbers, for `file_error(path, problem, row)`.

    `numbers` is for vectors. A column that was not asked for becomes Float64 (or a list of them) if all its
    cells are numbers or empty (null), as does any list of numbers. A file whose first row holds decimal
    numbers has no header: its columns are column_1, column_2 and so on.
    """
    wanted = Wanted(_with_own_names(columns), _with_own_names(optional), numbers=numbers)
    return _read(path, wanted, numbered)


def read_list(
    path: str | Path,
    name: str = "name",
    aliases: Sequence[str] = NAME_HEADINGS,
    *,
    column: str | None = None,
    optional: Columns | None = None,
    numbered: bool = False,
) -> pl.DataFrame:
    """Read a list of names or lines into the column `name`, with any other columns as `read_table` does.

    The list is the column headed `column` if the user chose one, and else `name` or one of `aliases`.
    A file of a single column needs no header, and no quotes around commas.
    """
    required = {name: [column]} if column else _with_own_names({name: aliases})
    return _read(path, Wanted(required, _with_own_names(optional), is_list=not column), numbered)


def _with_own_names(columns: Columns | None) -> Columns:
    return {
        name: aliases if name in aliases else [name, *aliases] for name, aliases in (columns or {}).items()
    }


def _read(path: str | Path, wanted: Wanted, numbered: bool) -> pl.DataFrame:
    frame = _parse(path, read_bytes(path), wanted)
    if wanted.numbers:
        asked = {ROW, *wanted.required, *wanted.optional}
        frame = pl.DataFrame([c if c.name in asked and c.dtype != pl.List else _as_numbers(c) for c in frame])
    frame = frame.with_columns(
        _tidy(pl.col(pl.String)), pl.col(pl.List(pl.String)).fill_null([]).list.eval(_tidy(pl.element()))
    )
    if wanted.is_list and frame.schema[name := next(iter(wanted.required))] == pl.List:
        frame = frame.explode(name, empty_as_null=True).with_columns(pl.col(name).fill_null(""))
    return frame if numbered else frame.drop(ROW)


def _parse(path: str | Path, data: bytes, wanted: Wanted) -> pl.DataFrame:
    if data.startswith(PARQUET):
        return read_parquet(path, data, wanted)
    if data.startswith(WORKBOOK):
        from kgfood.files.workbook import read_workbook

        return read_workbook(path, data, wanted)
    for start, kind in OTHER_FORMATS.items():
        if data[:100].lstrip().startswith(start):
            raise file_error(path, f"it is {kind}, not a table. Save it as CSV, xlsx, Parquet or JSON Lines.")
    text = decode(path, data)
    if fenced := re.fullmatch(r"```\w*(\n.*\n)```\s*", text, re.DOTALL):  # pasted from Markdown
        text = fenced[1]
    if re.match(r'\s*(\{\s*["}]|\[\s*["{\]])', text) or {".json", ".jsonl", ".ndjson"} & {
        *Path(path).suffixes
    }:
        return read_json(path, text, wanted)
    return read_delimited(path, text, wanted)


def _tidy(text: pl.Expr) -> pl.Expr:
    """Trim a cell, and drop the apostrophe that keeps a spreadsheet from taking it for a formula."""
    text = text.fill_null("").str.replace_all("\xa0", " ", literal=True).str.strip_chars()
    return text.str.replace(r"^'('*[=+\-@])", "$1")


def _as_numbers(column: pl.Series) -> pl.Series:
    """The column as numbers if it holds nothing else, with a decimal point or comma."""
    if column.dtype == pl.List(pl.String):
        lists = column.cast(pl.List(pl.Float64), strict=False)
        return lists if lists.explode().null_count() == column.explode().null_count() else column
    if column.dtype != pl.String:
        return column
    values = column.cast(pl.Float64, strict=False)
    if not values.has_nulls():
        return values
    text = column.str.strip_chars().replace("", None).str.replace(",", ".", literal=True)
    values = text.cast(pl.Float64, strict=False)
    return values if values.null_count() == text.null_count() else column
