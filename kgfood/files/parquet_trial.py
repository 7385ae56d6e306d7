"""A trial reading of Parquet in a process of its own.

On some damaged files Polars prints a panic, and on others it aborts, which no caller can catch.
This file is that process's script too, so it imports nothing of kgfood's.
"""

import io
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

import polars as pl
import polars.selectors as cs


def is_readable(data: bytes, check: Callable[[int, int, int], None]) -> bool:
    """Whether Polars reads it to the end. `check` gets its rows, columns and bytes of text."""
    command = [sys.executable, "-P", __file__]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as trial:
        assert trial.stdin is not None and trial.stdout is not None
        with suppress(BrokenPipeError), trial.stdin:
            trial.stdin.write(data)
        try:
            for line in trial.stdout:
                check(*map(int, line.split()))
        except BaseException:
            trial.kill()
            raise
    return trial.returncode == 0


def _try_reading(data: bytes) -> None:
    scan = pl.scan_parquet(io.BytesIO(data))
    shape = scan.select(pl.len()).collect().item(), len(scan.collect_schema())
    print(*shape, 0, flush=True)  # noqa: T201
    # Parquet keeps a repeated text once, so a tiny file can hold gigabytes.
    lengths = (
        pl.col(pl.String).str.len_bytes(),
        (cs.categorical() | cs.enum()).cat.len_bytes(),
        pl.col(pl.List(pl.String)).list.eval(pl.element().str.len_bytes()).list.sum(),
    )
    sizes = scan.select(length.cast(pl.Int64).sum() for length in lengths).collect(engine="streaming")
    print(*shape, sum(size.item() for size in sizes), flush=True)  # noqa: T201
    pl.read_parquet(io.BytesIO(data))


if __name__ == "__main__":
    _try_reading(sys.stdin.buffer.read())
