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
from kgfood.files.header import HEAD_ROWS, ROW, Wanted, filled, named_header
from kgfood.files.text import file_error

SEPARATORS = "\t;,|"
# Blank lines, comments such as the head of an SSSOM file, and Excel's line that names the separator.
PREAMBLE = re.compile(
    r'(?:[ \t]*\n|#(?:[ \t#]|[\w-]+:|(?=\n)).*\n|"?sep=(?P<separator>.)"?[,;\t]*\n)*+', re.I
)
# An entry of a list: a quoted cell, which may span lines, or else the whole line with any commas and quotes.
ENTRY = re.compile(r' *"((?:[^"]|"")*+)" *\n|(.*)\n')


def read_delimited(path: str | Path, text: str, wanted: Wanted) -> pl.DataFrame:
    """The table in a text, whose separator is the one that brings out the wanted columns."""
    text = text if text.endswith("\n") else text + "\n"
    preamble = PREAMBLE.match(text)
    assert preamble is not None
    text, first = text[preamble.end() :], preamble[0].count("\n") + 1
    separator = _separator(path, text[: 2**20], wanted, preamble["separator"] or SEPARATORS)
    if separator is None:
        return frame_of(path, _entries(text, first), wanted, is_list=wanted.is_list)
    return frame_of(path, _cells(path, text, first, separator).filter(~blank(CELLS)), wanted)


def _separator(path: str | Path, sample: str, wanted: Wanted, candidates: str) -> str | None:
    """The separator of the table, or None if it has one column."""
    heads = {separator: _head(sample, separator) for separator in candidates if separator not in '"\n'}
    headers = [
        (index, -len(head[index]), separator)
        for separator, head in heads.items()
        if (index := named_header(head, wanted)) is not None
    ]
    if headers:
        index, _, separator = min(headers, key=lambda h: (len(heads[h[2]][h[0]]) == 1, h))
        header = heads[separator][index]
        # "Name," and "Name;" both fold to "name", so the widest reading of the header has won.
        return separator if len(header) > 1 else None
    shapes = {separator: _shape(head) for separator, head in heads.items()}
    tables = [separator for separator, (share, _) in shapes.items() if share]
    if wanted.is_list:
        tables = [s for s in tables if shapes[s][0] >= 0.8 and not _is_prose(path, sample, s, heads[s])]
    return max(tables, key=lambda separator: shapes[separator], default=None)


def _head(sample: str, separator: str) -> list[list[str]]:
    rows = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    try:
        return list(islice(filter(filled, rows), HEAD_ROWS))
    except csv.Error:
        return [line.split(separator) for line in sample.split("\n")[:HEAD_ROWS]]


def _shape(head: list[list[str]]) -> tuple[float, int]:
    """The share of rows that have the commonest width above one, and that width."""
    for width, count in Counter(len(cells) for cells in head if len(cells) > 1).most_common(1):
        return count / len(head), width
    return 0.0, 1


def _is_prose(path: str | Path, sample: str, separator: str, head: list[list[str]]) -> bool:
    """Whether the separator is punctuation, as in a list of names like "Cheese, cottage, lowfat"."""
    if separator == "\t":
        return False
    plain = separator == "," and Path(path).suffix.lower() == ".txt"
    return plain or len(head) == 1 or f"{separator} " in sample.partition("\n")[0]


def _lines(text: str, first: int) -> pl.DataFrame:
    lines = pl.DataFrame({"cells": text.split("\n")}, schema={"cells": pl.String})
    return lines.with_row_index(ROW, first).cast({ROW: pl.Int64}).filter(CELLS.str.contains(r"\S"))


def _entries(text: str, first: int) -> pl.DataFrame:
    """The grid of a single column. An empty line is no row, and a quoted empty cell is one."""
    if '"' not in text:
        return _lines(text, first).with_columns(pl.concat_list(CELLS))
    rows, cells, row = [], [], first
    for match in ENTRY.finditer(text):
        quoted, plain = match.groups()
        if quoted is not None or plain.strip():
            rows.append(row)
            cells.append(plain or quoted.replace('""', '"'))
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
    text = re.sub(rf'" +(?=[{re.escape(separator)}\n])', '"', text)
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
