"""Writing files whole or not at all, and frames as text that spreadsheets leave alone."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from kgfood.errors import KgfoodError

if TYPE_CHECKING:
    import polars as pl

TABLE_SUFFIXES = (".csv", ".tsv", ".json", ".parquet")


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """A draft path to write to. It becomes `path`, in one step, if the context ends well."""
    path = Path(path).resolve()
    check_folder(path)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".kgfood-") as folder:
        draft = Path(folder, path.name)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


def check_destination(path: Path, suffixes: tuple[str, ...]) -> None:
    """Refuse a path that could not be written, before any long work is done for it."""
    if path.suffix.lower() not in suffixes:
        raise KgfoodError(f"Cannot tell a format from the name {path}. End it in {', '.join(suffixes)}.")
    check_folder(path)


def check_folder(path: Path) -> None:
    """Refuse a path whose folder is missing or read-only."""
    folder = path.resolve().parent
    if not folder.is_dir():
        raise KgfoodError(f"Cannot write {path}: there is no folder {folder}.")
    if not os.access(folder, os.W_OK):
        raise KgfoodError(f"Cannot write {path}: the folder {folder} is read-only. Choose another.")


def flattened(frame: "pl.DataFrame") -> "pl.DataFrame":
    """The frame with its lists and structs as JSON text."""
    import polars as pl

    return frame.with_columns(
        pl.DataFrame({"v": column})
        .select(pl.struct("v").struct.json_encode().str.strip_prefix('{"v":').str.strip_suffix("}"))
        .to_series()
        .replace("null", None)
        .alias(column.name)
        for column in frame
        if column.dtype.is_nested()
    )


def csv_text(frame: "pl.DataFrame", separator: str = ",") -> str:
    """The frame as CSV. Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    import polars as pl

    def as_text(cells: pl.Expr) -> pl.Expr:
        return cells.str.replace(r"^('*[=+\-@]|[\t\r])", "'$1")

    safe = flattened(frame).with_columns(as_text(pl.col(pl.String)))
    safe.columns = pl.select(as_text(pl.lit(pl.Series(frame.columns, dtype=pl.String)))).to_series().to_list()
    return safe.write_csv(separator=separator)


def write_table(frame: "pl.DataFrame", path: Path) -> None:
    """Write a frame as CSV, TSV, JSON or Parquet, as the path's suffix says."""
    check_destination(path, TABLE_SUFFIXES)
    with replacing(path) as draft:
        match path.suffix.lower():
            case ".parquet":
                frame.write_parquet(draft)
            case ".json":
                frame.write_json(draft)
            case suffix:
                draft.write_bytes(csv_text(frame, "\t" if suffix == ".tsv" else ",").encode())
