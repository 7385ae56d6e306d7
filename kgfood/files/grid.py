"""From a grid, the numbered rows of cells of a text file or a sheet, to a frame with named columns."""

import logging
import re
from pathlib import Path

import polars as pl

from kgfood.files.header import HEAD_ROWS, ROW, Wanted, check_shape, likely_header, name_columns, named_header
from kgfood.files.text import file_error, shown

log = logging.getLogger(__name__)

GRID = pl.Schema({ROW: pl.Int64(), "cells": pl.List(pl.String)})
CELLS = pl.col("cells")


def blank(cells: pl.Expr) -> pl.Expr:
    """Whether a list of cells holds nothing."""
    return ~cells.list.join("").str.contains(r"\S")


def head_of(grid: pl.DataFrame) -> list[list[str]]:
    """The rows among which the header is looked for."""
    return grid["cells"].head(HEAD_ROWS).to_list()


def frame_of(path: str | Path, grid: pl.DataFrame, wanted: Wanted, *, is_list: bool = False) -> pl.DataFrame:
    """The rows below the header. A grid of one column that `is_list` needs no header."""
    if grid.is_empty():
        raise file_error(path, "it is empty. Check that it was saved.")
    head = head_of(grid)
    index = named_header(head, wanted)
    if index is None and is_list:
        log.info("%s has no header that kgfood knows, so every row is an entry.", shown(path))
        return grid.select(ROW, CELLS.list.first().alias(next(iter(wanted.required))))
    named = index is not None
    index = likely_header(head, wanted) if index is None else index
    headings, start = head[index], index + 1
    if (
        wanted.numbers
        and not named
        and any(re.fullmatch(r"\s*-?\d*[.,]\d+(e.*)?\s*", h, re.I) for h in headings)
    ):
        headings, start = [""] * len(headings), index
    names = name_columns(path, headings, wanted)
    if index:
        log.info(
            "%s: the table starts at row %d; what is above it is left out.", shown(path), grid[ROW][index]
        )
    body = grid.slice(start)
    if len(names) > 1:
        body = _without_asides(path, body, headings)
    check_shape(path, body.height, len(names))
    _check_widths(path, body, names, wanted)
    frame = body.select(ROW, *(CELLS.list.get(i, null_on_oob=True).alias(n) for i, n in enumerate(names)))
    unnamed = (name for name, heading in zip(names, headings, strict=True) if not heading.strip())
    return frame.drop([name for name in unnamed if not frame[name].str.contains(r"\S").any()])


def _without_asides(path: str | Path, body: pl.DataFrame, headings: list[str]) -> pl.DataFrame:
    """Leave out comment lines, and the header where joining two files has repeated it."""
    comment = (CELLS.list.len() == 1) & CELLS.list.first().str.starts_with("#")
    repeated = CELLS.list.first().str.strip_chars_start("\ufeff") == headings[0]
    asides = body.filter(comment | repeated).filter(comment | (CELLS.list.slice(1) == headings[1:]))[ROW]
    if asides.is_empty():
        return body
    log.info(
        "%s: left out %d comments or repeated headers, from row %d.", shown(path), len(asides), asides[0]
    )
    return body.filter(~pl.col(ROW).is_in(asides.implode()))


def _check_widths(path: str | Path, body: pl.DataFrame, names: list[str], wanted: Wanted) -> None:
    """Rows may end early where no required column is lost, and run long only with empty cells."""
    width = CELLS.list.len()
    needed = max((names.index(name) + 1 for name in wanted.required), default=0)
    uneven = body.filter(width != len(names))
    wrong = uneven.filter((width < needed) | ~blank(CELLS.list.slice(len(names))))
    if not wrong.is_empty():
        row, cells = wrong.row(0)
        remedy = "Quote any cell that holds the separator" if cells[len(names) :] else "Complete the row"
        raise file_error(path, f"the header has {len(names)} cells and this row {len(cells)}. {remedy}.", row)
    short = uneven.filter(width < len(names))[ROW]
    if not short.is_empty():
        note = "%s: %d rows, from row %d, have fewer cells than the header. Their last ones count as empty."
        log.warning(note, shown(path), len(short), short[0])
