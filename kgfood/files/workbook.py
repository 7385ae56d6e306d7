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
            for member in archive.namelist():
                if "worksheets/" in member:
                    _check_extent(path, archive.read(member))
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
    far_columns = set(re.findall(rb' r="([A-Z]{2,4})\d+"[^<>/]*+>', sheet))
    far_rows = re.findall(rb' r="[A-Z]+(\d{4,})"[^<>/]*+>', sheet) if far_columns else []
    if far_rows:
        width = max(sum((letter - 64) * 26**i for i, letter in enumerate(c[::-1])) for c in far_columns)
        check_shape(path, max(map(int, far_rows)), width)
