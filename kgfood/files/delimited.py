"""CSV, TSV and plain lists of one entry a line."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import polars as pl

from kgfood.files.grid import CELLS, GRID, blank, frame_of
from kgfood.files.header import HEAD_ROWS, ROW, Wanted, check_shape, filled, named_header
from kgfood.files.text import file_error

SEPARATORS = "\t;,|"
PADDING = " ,;\t"  # what a spreadsheet's empty columns leave at the end of a line
# Blank lines, comments such as the head of an SSSOM file, and Excel's line that names the separator.
PREAMBLE = re.compile(r'(?:[ \t]*\n|#(?:[ #]|[\w-]+:|(?=\n)).*\n|"?sep=(?P<separator>.)"?[,;\t]*\n)*+', re.I)
# An entry of a list: a quoted cell, which may span lines, or else the whole line with any commas and quotes.
ENTRY = re.compile(r' *"((?:[^"]|"")*+)"[ ,;\t]*\n|(.*)\n')


def read_delimited(path: str | Path, text: str, wanted: Wanted) -> pl.DataFrame:
    """The table in a text, whose separator is the one that brings out the wanted columns."""
    text = text if text.endswith("\n") else text + "\n"
    preamble = PREAMBLE.match(text)
    assert preamble is not None
    text, first = text[preamble.end() :], preamble[0].count("\n") + 1
    lines = text.count("\n")
    check_shape(path, lines, 1)
    separator = _separator(path, text[: 2**20], wanted, preamble["separator"] or SEPARATORS)
    if separator is None:
        return frame_of(path, _entries(text, first), wanted, is_list=wanted.is_list)
    check_shape(path, lines, text.count(separator) // lines + 1)
    return frame_of(path, _cells(path, text, first, separator).filter(~blank(CELLS)), wanted)


def _separator(path: str | Path, sample: str, wanted: Wanted, candidates: str) -> str | None:
    """The separator of the table, or None if it has one column."""
    heads = {separator: _head(sample, separator) for separator in candidates if separator != '"'}
    headers = []
    for separator, head in heads.items():
        index = named_header(head, wanted)
        # Below the first line of a list, "Snacks, food, dry" is an entry and not a header.
        if index is not None and not (wanted.is_list and index and _is_prose(head[index])):
            headers.append((len(head[index]) > 1, -index, len(head[index]), separator))
    if headers:
        has_columns, *_, separator = max(headers)
        return separator if has_columns else None
    if wanted.is_list:
        plain = Path(path).suffix.lower() == ".txt"
        heads = {s: head for s, head in heads.items() if _is_table(head, s, plain)}
    shapes = {separator: shape for separator, head in heads.items() if (shape := _shape(head))[0]}
    return max(shapes, key=lambda separator: shapes[separator], default=None)


def _head(sample: str, separator: str) -> list[list[str]]:
    try:
        return list(islice(filter(filled, csv.reader(io.StringIO(sample), delimiter=separator)), HEAD_ROWS))
    except csv.Error:
        return [line.split(separator) for line in sample.split("\n")[:HEAD_ROWS]]


def _shape(head: list[list[str]]) -> tuple[float, int]:
    """The share of rows that have the commonest width above one, and that width."""
    for width, count in Counter(len(cells) for cells in head if len(cells) > 1).most_common(1):
        return count / len(head), width
    return 0.0, 1


def _is_table(head: list[list[str]], separator: str, plain: bool) -> bool:
    """Whether rows with no known header are columns, and not names like "Cheese, cottage, lowfat"."""
    if _shape(head)[0] < 0.8 or max(map(filled, head)) < 2:
        return False
    return separator == "\t" or not (len(head) == 1 or _is_prose(head[0]) or (plain and separator == ","))


def _is_prose(cells: list[str]) -> bool:
    """Whether a space follows the separator, as it follows punctuation."""
    return any(cell.startswith(" ") for cell in cells[1:])


def _lines(text: str, first: int) -> pl.DataFrame:
    lines = pl.DataFrame({"cells": text.split("\n")}, schema={"cells": pl.String})
    return lines.with_row_index(ROW, first).cast({ROW: pl.Int64}).filter(CELLS.str.contains(r"\S"))


def _entries(text: str, first: int) -> pl.DataFrame:
    """The grid of a single column. An empty line is no row, and a quoted empty cell is one."""
    if '"' not in text:
        entries = _lines(text, first).with_columns(CELLS.str.strip_chars_end(PADDING))
        return entries.filter(CELLS != "").with_columns(pl.concat_list(CELLS))
    rows, cells, row = [], [], first
    for match in ENTRY.finditer(text):
        quoted, plain = match.groups()
        if quoted is not None or plain.rstrip(PADDING).strip():
            rows.append(row)
            cells.append(plain.rstrip(PADDING) if quoted is None else quoted.replace('""', '"'))
        row += match[0].count("\n")
    column = pl.DataFrame({ROW: rows, "cells": cells}, schema={ROW: pl.Int64, "cells": pl.String})
    return column.with_columns(pl.concat_list(CELLS))


def _cells(path: str | Path, text: str, first: int, separator: str) -> pl.DataFrame:
    """The grid of several columns. Polars' own reader can name neither a ragged row nor a broken quote."""
    if '"' not in text:
        return _lines(text, first).with_columns(CELLS.str.split(separator))
    records = _records(path, text, first, separator)
    parts = [GRID.to_frame()]
    while batch := list(islice(records, 20_000)):
        part = pl.DataFrame(batch, schema={ROW: pl.Int64, "cells": pl.String}, orient="row")
        parts.append(part.with_columns(CELLS.str.split("\0")))
    return pl.concat(parts, rechunk=True)


def _records(path: str | Path, text: str, row: int, separator: str) -> Iterator[tuple[int, str]]:
    """Each record's first line and its cells, joined by NUL: Polars takes text far faster than lists."""
    first = row
    edge = rf"{re.escape(separator)}\n"
    if re.search(rf'" ++[{edge}]', text):  # the csv module allows spaces before a quoted cell, but not after
        text = re.sub(rf'(?<![^{edge}])( *+"(?:[^"]|"")*+")(?: ++(?=[{edge}]))?', r"\1", text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            yield row, "\0".join(cells)
            row = first + reader.line_num
    except csv.Error as error:
        remedy = 'Close it at the end of its cell, and double any quote inside ("")'
        raise file_error(
            path, f"a quote is broken or a cell is too long ({error}). {remedy}.", row
        ) from error
