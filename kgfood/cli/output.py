"""What the commands print: results on standard output; notes, progress and errors on standard error."""

import atexit
import gc
import io
import logging
import re
import signal
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

import click

from kgfood.errors import KgfoodError
from kgfood.files.write import csv_text, flattened
from kgfood.progress import Advance, display

if TYPE_CHECKING:
    import polars as pl
    from rich.progress import Progress

FORMATS = ("table", "csv", "json")
_CONTROL = r"[\x00-\x1f\x7f-\x9f]"
_ALIGNED_WIDTH = 80  # a longer cell overflows, so that it does not pad every other row


def show(frame: "pl.DataFrame", output_format: str, *, decimals: int | None = None) -> None:
    """Print a result. `decimals` rounds the numbers of a table; CSV and JSON keep them whole."""
    match output_format:
        case "csv":
            click.echo(csv_text(frame).encode(), nl=False)
        case "json":
            click.echo(frame.write_json().encode())
        case _:
            click.echo(table_text(frame, decimals))


def table_text(frame: "pl.DataFrame", decimals: int | None = None) -> str:
    """The frame in aligned columns, numbers to the right, with no character that could steer a terminal."""
    import polars as pl

    columns = []
    for column in flattened(frame):
        cells = column.cast(pl.String)
        if decimals is not None and column.dtype.is_float():
            cells = pl.Series([None if x is None else f"{x:.{decimals}f}" for x in column], dtype=pl.String)
        cells = pl.concat([pl.Series([column.name]), cells.fill_null("")]).str.replace_all(_CONTROL, " ")
        width = min(max(cells.str.len_chars()), _ALIGNED_WIDTH)
        cells = cells.str.pad_start(width) if column.dtype.is_numeric() else cells.str.pad_end(width)
        columns.append(pl.concat([cells[:1], pl.Series(["-" * width]), cells[1:]]))
    if not columns:
        return ""
    return "\n".join(pl.select(pl.concat_str(columns, separator="  ").str.strip_chars_end()).to_series())


def printable(text: str) -> str:
    """One line of text, with no character that could steer a terminal."""
    return re.sub(_CONTROL, " ", text)


def note(message: str) -> None:
    """Tell the user something that is not a result."""
    print(message, file=sys.stderr)  # noqa: T201 (a live progress bar redirects sys.stderr)


def note_counts(title: str, counts: Mapping[str, int]) -> None:
    """Say what a step made and dropped."""
    note(title + "".join(f"\n  {count:>9,}  {what}" for what, count in counts.items() if count))


@contextmanager
def terminal() -> Iterator[None]:
    """Show the library's notes and progress, and turn its errors into one message."""
    # Importing the libraries makes many objects and no garbage, so collecting is wasted time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    handler = _Notes()
    for package in ("kgfood", "evaluator"):
        logging.getLogger(package).handlers = [handler]
        logging.getLogger(package).setLevel(logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    display.set(_bar if sys.stderr.isatty() else _plain_progress)
    try:
        yield
    except KgfoodError as error:
        raise click.ClickException(str(error)) from error
    except BrokenPipeError:
        raise  # click ends quietly on this one
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        raise click.ClickException(f"{where}{error.strerror or error}.") from error
    except UnicodeError as error:
        raise click.ClickException(f"Some text is not valid in this locale ({error}). Use UTF-8.") from error
    except MemoryError as error:
        raise click.ClickException("There is not enough memory for this input.") from error
    finally:  # registered last, so it runs first: a late Ctrl-C must not land in a library's clean-up
        atexit.register(signal.signal, signal.SIGINT, signal.SIG_IGN)


class _Notes(logging.Handler):
    """Prints each distinct note once."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if message not in self._said:
            self._said.add(message)
            note(message if record.levelno < logging.WARNING else f"Warning: {message}")


@cache
def _bars() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )


@contextmanager
def _bar(task: str, total: float | None) -> Iterator[Advance]:
    bars = _bars()
    bar = bars.add_task(task, total=total)
    bars.start()
    try:
        yield lambda amount: bars.advance(bar, amount)
    finally:
        bars.remove_task(bar)
        if not bars.tasks:
            bars.stop()


@contextmanager
def _plain_progress(task: str, total: float | None) -> Iterator[Advance]:
    """For logs and pipes: a line now and then, and none for quick work."""
    done, last = 0.0, time.monotonic()

    def advance(amount: float) -> None:
        nonlocal done, last
        done += amount
        if time.monotonic() - last > 10:
            last = time.monotonic()
            note(f"{task}: {done / total:.0%}" if total else f"{task}: {done:,.0f}")

    yield advance
