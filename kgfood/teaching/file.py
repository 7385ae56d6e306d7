"""A person's lessons file: only appended to, under a lock, and on disk before a call returns."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from kgfood.errors import KgfoodError
from kgfood.teaching.format import HEADER, Contents, Reader, line_of
from kgfood.teaching.lessons import Addition, Entry, Lesson

log = logging.getLogger(__name__)

MAX_BYTES = 64 * 2**20
"""About 250,000 lessons with their recipes."""
PATIENCE = 30.0
"""Seconds to wait for another writer."""
_MOST_WARNINGS = 10


def default_path() -> Path:
    """`KGFOOD_LESSONS`, else a file in the user's data folder."""
    if chosen := os.environ.get("KGFOOD_LESSONS"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("kgfood", appauthor=False) / "lessons.jsonl"


class LessonsFile:
    """The file at `path`, else at `default_path()`. It is created by the first lesson."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        # With links resolved, every name for the file leads to the same lock.
        self.path = Path(os.path.realpath(Path(path or default_path()).expanduser()))
        self._reader = Reader(self.path)
        self._reported: tuple[str, ...] = ()

    def read(self) -> Contents:
        """What the file says now. While it is unchanged, that is the same object."""
        contents = self._reader.read(self._bytes())
        if contents.damage != self._reported:
            self._reported = contents.damage
            report_damage(contents)
        return contents

    def append(self, entries: Sequence[Entry]) -> list[Entry]:
        """Write entries, and return them with their numbers."""
        with self._locked() as contents:
            self._write(contents, b"".join(map(line_of, entries)))
            return list(self.read().entries[len(contents.entries) :])

    def undo(self, numbers: Sequence[int] = ()) -> list[Entry]:
        """Take back the entries with these numbers, or else the latest, and return them."""
        if not self.read().entries:
            raise KgfoodError(f"There is nothing to undo in {self.path}.")
        with self._locked() as contents:
            kept = {entry.number: entry for entry in contents.entries}
            undone = []
            for number in dict.fromkeys(numbers) or [max(kept, default=0)]:
                if number not in kept:
                    raise KgfoodError(f"There is no lesson {number} to undo. To list them: kgfood lessons")
                undone.append(kept.pop(number))
            _check_unused(undone, list(kept.values()))
            self._write(contents, b"".join(line_of(entry, undo=True) for entry in undone))
            return undone

    def _bytes(self) -> bytes:
        if not self.path.exists():
            return b""
        if not self.path.is_file():
            raise KgfoodError(f"{self.path} is not a file. Name a lessons file with --lessons.")
        self._check_size(self.path.stat().st_size)
        return self.path.read_bytes()

    def _check_size(self, size: int) -> None:
        if size > MAX_BYTES:
            raise KgfoodError(
                f"{self.path}: a lessons file may hold at most {MAX_BYTES >> 20} MiB. Name another with "
                "--lessons. For a data set of substitutions, see kgfood load examples."
            )

    @contextmanager
    def _locked(self) -> Iterator[Contents]:
        from filelock import FileLock, Timeout

        self.read()  # refuses a file of another kind before a lock file is left beside it
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=PATIENCE, mode=0o600):
                yield self.read()
        except Timeout as error:
            raise KgfoodError(
                f"Another program has been writing to {self.path} for {PATIENCE:.0f} seconds. Nothing was "
                "saved: try again when it has finished."
            ) from error
        except OSError as error:
            raise KgfoodError(
                f"Could not write to {self.path}: {error.strerror}. Nothing was saved."
            ) from error

    def _write(self, contents: Contents, lines: bytes) -> None:
        """Append lines durably, or on a failure none. The caller holds the lock."""
        with open(self.path, "a+b", buffering=0, opener=_private) as file:
            start = file.seek(0, os.SEEK_END)
            file.seek(max(start - 1, 0))
            # After a line that a crash cut short, start a new one, or the damage would take this lesson too.
            lead = b"" if file.read(1) in (b"", b"\n") else b"\n"
            rest = memoryview(lead + (b"" if contents.has_header else HEADER) + lines)
            self._check_size(start + len(rest))
            try:
                while rest:
                    rest = rest[file.write(rest) :]
                os.fsync(file.fileno())
            except BaseException:
                file.truncate(start)
                raise
        if not contents.entries:
            _sync_folder(self.path.parent)


def report_damage(contents: Contents) -> None:
    """Warn of the lines that were skipped."""
    for message in contents.damage[:_MOST_WARNINGS]:
        log.warning("%s", message)
    if more := contents.damage[_MOST_WARNINGS:]:
        log.warning("%d more lines of that file are damaged.", len(more))


def _check_unused(undone: list[Entry], kept: list[Entry]) -> None:
    still_added = {entry.name for entry in kept if isinstance(entry, Addition)}
    for name in {entry.name for entry in undone if isinstance(entry, Addition)} - still_added:
        if users := [
            str(entry.number) for entry in kept if isinstance(entry, Lesson) and name in entry.names
        ]:
            raise KgfoodError(f"Lessons still use {name!r}. Undo them first: {', '.join(users)}.")


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _sync_folder(folder: Path) -> None:
    """Make a new file's name as durable as its content. Windows can't, and doesn't need to."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
