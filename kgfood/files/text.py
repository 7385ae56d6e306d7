"""A user's file as bytes or as text: from a path or standard input, gzipped or not, within a size limit."""

import gzip
import io
import logging
import math
import sys
import zlib
from pathlib import Path

from charset_normalizer import from_bytes

from kgfood.errors import KgfoodError

log = logging.getLogger(__name__)

MAX_BYTES = 2**30
# In order of trust. With more candidates than these, a short file is often given an exotic encoding.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def file_error(path: str | Path, problem: str, row: int | None = None) -> KgfoodError:
    """The error for a problem in a file, or in one of its rows. The problem should end with the remedy."""
    return KgfoodError(f"{shown(path)}{'' if row is None else f', row {row}'}: {problem}")


def shown(path: str | Path) -> str:
    """How messages name a file."""
    return "standard input" if str(path) == "-" else str(path)


def check_size(path: str | Path, size: int) -> None:
    """Refuse a file that holds, or unpacks to, more than `MAX_BYTES`."""
    if size > MAX_BYTES:
        raise file_error(path, f"it holds more than the limit of {MAX_BYTES >> 20:,} MiB. Split it.")


def read_bytes(path: str | Path) -> bytes:
    """The content of a file, or of standard input for `-`, unpacked if it is gzipped."""
    try:
        if str(path) == "-":
            data = _drain(path, sys.stdin.buffer)  # type: ignore[arg-type]
        else:
            check_size(path, Path(path).stat().st_size)
            with Path(path).open("rb") as file:
                data = _drain(path, file)
        return _drain(path, gzip.GzipFile(fileobj=io.BytesIO(data))) if data[:2] == b"\x1f\x8b" else data
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise file_error(path, "the gzip file is damaged or cut short. Copy it again.") from error
    except OSError as error:
        raise file_error(path, f"cannot read it ({error.strerror}). Check the path.") from error


def _drain(path: str | Path, stream: io.BufferedIOBase) -> bytes:
    buffer = io.BytesIO()
    while chunk := stream.read(2**22):
        buffer.write(chunk)
        check_size(path, buffer.tell())
    return buffer.getvalue()


def decode(path: str | Path, data: bytes) -> str:
    """The text in a file's bytes, with `\\n` for every line end."""
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = next((m for encoding in ENCODINGS for m in matches if encoding in m.could_be_from_charset), None)
    if match is None:
        raise file_error(path, "it is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    if "\0" in str(match):
        raise file_error(
            path, "it holds NUL bytes, so it is binary or unmarked UTF-16. Save it as UTF-8 text."
        )
    if match.encoding == "cp1252" and not data.isascii():
        log.info("Read %s as Windows-1252. If accents look wrong, save it as UTF-8.", shown(path))
    return str(match).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: str | Path) -> str:
    """The text of a file, or of standard input for `-`."""
    return decode(path, read_bytes(path))
