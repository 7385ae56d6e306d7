"""The text of a lessons file: JSON Lines, of which the first gives the format's version.

No part of a JSON object is itself one, so a line that a crash cut short can't pass for another lesson.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kgfood.errors import KgfoodError
from kgfood.teaching.lessons import Addition, Entry, Lesson

VERSION = 1
HEADER = b'{"kgfood_lessons": %d}\n' % VERSION

_LESSON = {"source": str, "target": str, "recipe": list, "never": bool, "at": str}
_ADDITION = {"add": str, "class_id": str, "label": str, "at": str}
_KINDS = {str: "text in double quotes", list: "a list of names", bool: "true or false"}


@dataclass(frozen=True)
class Contents:
    """What a lessons file says."""

    entries: tuple[Entry, ...] = ()
    """Those that were not undone, the oldest first."""
    damage: tuple[str, ...] = ()
    """A message for each line that could not be used."""
    has_header: bool = False


def line_of(entry: Entry, *, undo: bool = False) -> bytes:
    """An entry's line, or the line that undoes it. That repeats the entry, so no edit can misdirect it."""
    fields: dict[str, object]
    if isinstance(entry, Addition):
        fields = {"add": entry.name, "class_id": entry.class_id, "label": entry.label}
    else:
        fields = {
            "source": entry.source,
            "target": entry.target,
            "never": entry.never,
            "recipe": entry.recipe,
        }
    fields = {key: value for key, value in (fields | {"at": entry.at}).items() if value}
    return json.dumps({"undo": fields} if undo else fields, ensure_ascii=False).encode() + b"\n"


class Reader:
    """Reads a file that grows, and each time only the lines that are new."""

    def __init__(self, path: str | Path) -> None:
        self._path = path
        self._restart()

    def _restart(self) -> None:
        self._data, self._contents = b"", Contents()
        self._rows, self._count, self._has_header = 0, 0, False
        self._entries: dict[int, Entry] = {}
        self._numbers: dict[Entry, list[int]] = {}
        self._damage: list[str] = []

    def read(self, data: bytes) -> Contents:
        """All that can be read in the file's bytes. Another kind of file, or a newer format, is refused."""
        if data == self._data:
            return self._contents
        if not (self._data.endswith(b"\n") and data.startswith(self._data)):
            self._restart()
        try:
            for line in data[len(self._data) :].splitlines():
                self._take(line)
            if self._damage and not (self._has_header or self._count or _only_torn_headers(data)):
                raise KgfoodError(
                    f"{self._path} is not a lessons file, or is not saved as UTF-8, and was left alone. Name "
                    "another with --lessons. To read a table of substitutions: kgfood lessons import FILE"
                )
        except BaseException:
            self._restart()
            raise
        self._data = data
        self._contents = Contents(tuple(self._entries.values()), tuple(self._damage), self._has_header)
        return self._contents

    def _take(self, line: bytes) -> None:
        self._rows += 1
        try:
            if (fields := _fields(line)) is None:
                return
            if "kgfood_lessons" in fields:
                _check_version(self._path, fields["kgfood_lessons"])
                self._has_header = True
            elif fields.keys() == {"undo"}:
                if not (matching := self._numbers.get(_entry(fields["undo"], 0))):
                    raise ValueError("it undoes a lesson that no earlier line holds")
                del self._entries[matching.pop()]
            else:
                entry = _entry(fields, self._count + 1)
                self._count, self._entries[entry.number] = entry.number, entry
                self._numbers.setdefault(entry, []).append(entry.number)
        except ValueError as error:
            self._damage.append(
                f"{self._path}, line {self._rows}: {error}. It is skipped: correct or delete it."
            )


def _fields(line: bytes) -> dict[str, Any] | None:
    try:
        text = line.decode().removeprefix("\ufeff").strip()
        if not text or text.startswith("#"):
            return None
        fields = json.loads(text)
    except UnicodeDecodeError as error:
        raise ValueError("it is not UTF-8 text") from error
    except (ValueError, RecursionError) as error:
        raise ValueError("it is cut short, or is not JSON") from error
    if not isinstance(fields, dict):
        raise ValueError("it is not a JSON object")
    return fields


def _check_version(path: str | Path, version: object) -> None:
    if version != VERSION:
        raise KgfoodError(
            f"{path} is in lessons format {version!r:.20}, and this kgfood reads format {VERSION}. "
            "Upgrade kgfood, or name another file with --lessons."
        )


def _entry(fields: Any, number: int) -> Entry:
    if not isinstance(fields, dict):
        raise ValueError("it names no lesson to undo")
    fields = {key: value for key, value in fields.items() if value is not None}
    known = _ADDITION if "add" in fields else _LESSON
    for key, value in fields.items():
        # Skipping a misspelt "never" would teach the opposite of what was meant.
        if key not in known:
            raise ValueError(f"the key {key!r:.40} is not one of {', '.join(known)}")
        if not isinstance(value, known[key]):
            raise ValueError(f"{key} must be {_KINDS[known[key]]}")
    at, recipe = fields.get("at", ""), tuple(fields.get("recipe", ()))
    if known is _ADDITION:
        addition = Addition(fields["add"], fields.get("class_id", ""), fields.get("label", ""), at, number)
        _check_names((addition.name,), addition.class_id + addition.label + at)
        return addition
    lesson = Lesson(
        fields.get("source", ""), fields.get("target", ""), recipe, fields.get("never", False), at, number
    )
    _check_names(lesson.names, at)
    if lesson.source == lesson.target:
        raise ValueError("its source and target are the same")
    return lesson


def _check_names(names: tuple[Any, ...], rest: str) -> None:
    try:
        if not all(map(str.strip, names)):
            raise ValueError("a name is missing or empty")
        (rest + "".join(names)).encode()
    except TypeError as error:
        raise ValueError("every name must be text in double quotes") from error
    except UnicodeEncodeError as error:
        raise ValueError("it holds half of a Unicode character") from error


def _only_torn_headers(data: bytes) -> bool:
    """Whether a crash could have left this in a new file."""
    return all(HEADER.startswith(line.strip(b"\0")) for line in data.splitlines())
