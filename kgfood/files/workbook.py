"""Excel workbooks."""

import io
import logging
import re
import zipfile
import zlib
from pathlib import Path

import fastexcel
import polars as pl

from kgfood.files.grid import CELLS, blank, frame_of, head_of
from kgfood.files.header import ROW, Wanted, check_shape, named_header
from kgfood.files.text import check_size, file_error, shown

log = logging.getLogger(__name__)

MAX_SPARSE_CELLS = 5_000_000
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    fastexcel.FastExcelError,
)


def read_workbook(path: str | Path, data: bytes, wanted: Wanted) -> pl.DataFrame:
    """The table on the one visible sheet that has the wanted columns."""
    grids = _grids(path, data)
    fitting = [name for name, grid in grids.items() if named_header(head_of(grid), wanted) is not None]
    names = fitting or list(grids)
    if not names:
        raise file_error(path, "its visible sheets are empty. Check that it was saved.")
    if len(names) > 1:
        sheets = ", ".join(map(repr, names))
        raise file_error(path, f"any of the sheets {sheets} could be meant. Save one as a file of its own.")
    if len(grids) > 1:
        log.info("%s: read the sheet %r, the only one with the wanted columns.", shown(path), names[0])
    grid = grids[names[0]]
    return frame_of(path, grid, wanted, is_list=wanted.is_list and len(grid["cells"][0]) == 1)


def _grids(path: str | Path, data: bytes) -> dict[str, pl.DataFrame]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_size(path, sum(member.file_size for member in archive.infolist()))
            lengths = _shared_lengths(archive)
            copied = 0
            for member in archive.namelist():
                if "worksheets/" in member:
                    sheet = archive.read(member)
                    _check_extent(path, sheet)
                    copied += _copied_size(sheet, lengths)
            check_size(path, copied)
        book = fastexcel.read_excel(data)
        sheets = [book.load_sheet(n, header_row=None, skip_rows=0, dtypes="string") for n in book.sheet_names]
        frames = {s.name: s.to_polars() for s in sheets if s.visible == "visible" and s.width}
    except DAMAGE as error:
        raise file_error(
            path, "it is a damaged workbook, or another zip file. Save it as xlsx or CSV."
        ) from error
    grids = {
        name: frame.select(
            pl.int_range(1, pl.len() + 1).alias(ROW), cells=pl.concat_list(pl.all().fill_null(""))
        ).filter(~blank(CELLS))
        for name, frame in frames.items()
    }
    return {name: grid for name, grid in grids.items() if not grid.is_empty()}


def _check_extent(path: str | Path, sheet: bytes) -> None:
    """The library lays out a sheet densely, so one stray cell in a far corner would exhaust the memory."""
    cells = re.finditer(rb' r="([A-Z]{1,4})(\d{1,9})"[^<>/]*+>', sheet)
    columns, height = {b"A"}, 0
    for cell in cells:
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    last = max(columns, key=lambda column: (len(column), column))
    width = sum((letter - 64) * 26**i for i, letter in enumerate(last[::-1]))
    check_shape(path, height, width)
    # A filled cell takes some thirty bytes, so a sheet with more cells than bytes is nearly all empty.
    if height * width > max(MAX_SPARSE_CELLS, len(sheet)):
        raise file_error(
            path,
            f"a nearly empty sheet reaches to row {height:,} and column {last.decode()}, past the limit of "
            f"{MAX_SPARSE_CELLS:,} cells for such a sheet. Delete the stray cells, or save the table as CSV.",
        )


def _shared_lengths(archive: zipfile.ZipFile) -> dict[bytes, int]:
    """The size of each long text that cells refer to by its number."""
    tables = (archive.read(name) for name in archive.namelist() if name.endswith("sharedStrings.xml"))
    texts = re.split(rb"<(?:\w+:)?si\b", next(tables, b""))[1:]
    return {b"%d" % number: len(text) for number, text in enumerate(texts) if len(text) > 100}


def _copied_size(sheet: bytes, lengths: dict[bytes, int]) -> int:
    """A workbook keeps a repeated text once, and the library copies it into every cell."""
    uses = re.finditer(rb' t="s"[^<>]*+>\s*+<(?:\w+:)?v>(\d+)', sheet) if lengths else ()
    return sum(lengths.get(use[1], 0) for use in uses)
