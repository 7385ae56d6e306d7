"""The text of a lessons file: JSON Lines, of which the first gives the format's version.

No part of a JSON object is itself one, so a line that a crash cut short can't pass for another lesson.
"""

import json
from dataclasses import dataclass, replace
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
    count: int = 0
    """The entries ever written, undone ones too."""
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


def parse(path: str | Path, data: bytes) -> Contents:
    """Read every line that can be read. Refuse another kind of file, and a newer format."""
    entries: dict[int, Entry] = {}
    numbers: dict[Entry, list[int]] = {}
    damage, count, has_header = [], 0, False
    for row, line in enumerate(data.splitlines(), 1):
        try:
            fields = _fields(line)
            if fields is None:
                continue
            if "kgfood_lessons" in fields:
                _check_version(path, fields["kgfood_lessons"])
                has_header = True
            elif fields.keys() == {"undo"}:
                if not (matching := numbers.get(_entry(fields["undo"], 0))):
                    raise ValueError("it undoes a lesson that no earlier line holds")
                del entries[matching.pop()]
            else:
                entry = entries[count + 1] = _entry(fields, count + 1)
                count += 1
                numbers.setdefault(entry, []).append(count)
        except ValueError as error:
            damage.append(f"{path}, line {row}: {error}. It is skipped: correct or delete it.")
    if damage and not (has_header or count or _only_torn_headers(data)):
        raise KgfoodError(
            f"{path} is not a lessons file, or is not saved as UTF-8, and was left alone. Name another with "
            "--lessons. To read a table of substitutions: kgfood lessons import FILE"
        )
    return Contents(tuple(entries.values()), tuple(damage), count, has_header)


def extended(contents: Contents, entries: list[Entry]) -> Contents:
    """What `parse` would give once `entries` are appended."""
    new = (replace(entry, number=number) for number, entry in enumerate(entries, contents.count + 1))
    return Contents((*contents.entries, *new), contents.damage, contents.count + len(entries), True)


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
