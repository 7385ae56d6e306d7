"""Lessons to and from tables and other lessons files."""

import logging
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import polars as pl

from kgfood.errors import KgfoodError
from kgfood.files.tables import ROW, file_error, read_table
from kgfood.files.text import read_bytes
from kgfood.files.write import TABLE_SUFFIXES, check_destination, replacing, write_table
from kgfood.teaching.file import MAX_BYTES, report_damage
from kgfood.teaching.format import HEADER, Reader, line_of
from kgfood.teaching.lessons import Addition, Entry, Lesson, overridden
from kgfood.teaching.notebook import Notebook, draft, new_name
from kgfood.teaching.vocabulary import UnknownIngredient, Vocabulary

log = logging.getLogger(__name__)

Unknown = Literal["refuse", "skip", "add"]

MAX_ROWS = 100_000
_FOR_A_DATA_SET = "For a data set, see kgfood load examples."
_REQUIRED = {
    "source": ["ingredient", "original", "instead of", "from"],
    "target": ["substitute", "substitution", "replacement", "use", "to"],
}
_OPTIONAL = {
    "recipe": ["ingredients", "context"],
    "kind": [],
    "never": ["avoid", "forbid", "ban"],
    "class_id": [],
}
_KINDS = {"": "use", "use": "use", "never": "never", "add": "add"}
_NEVER = dict.fromkeys(["", "false", "no", "n", "0"], "") | dict.fromkeys(
    ["true", "yes", "y", "1", "x", "never"], "never"
)


def export_lessons(notebook: Notebook, path: str | os.PathLike[str]) -> int:
    """Write the added ingredients and the standing lessons, and return how many there were.

    The suffix chooses between a lessons file (.jsonl) and a table (.csv, .tsv, .json or .parquet).
    """
    path = Path(path)
    check_destination(path, (".jsonl", *TABLE_SUFFIXES))
    notebook.store.protect(path)
    if path.resolve() == notebook.file.path:
        raise KgfoodError(f"{path} is the lessons file itself. Export to another file.")
    entries = _standing(list(notebook.file.read().entries))
    if path.suffix.lower() == ".jsonl":
        if path.exists() and path.stat().st_size:
            raise KgfoodError(
                f"{path} exists, and may hold someone's lessons. Delete it, or choose another name."
            )
        with replacing(path) as new:
            new.write_bytes(HEADER + b"".join(map(line_of, entries)))
        return len(entries)
    table = notebook.lessons().filter(pl.col("number").is_in([entry.number for entry in entries]))
    if path.suffix.lower() in (".csv", ".tsv"):
        recipe = pl.col("recipe").list
        has_semicolon = recipe.join("").str.contains(";")
        table = table.with_columns(
            pl.when(has_semicolon).then(recipe.join("\n")).otherwise(recipe.join("; "))
        )
    write_table(table.drop("number", "at", "note"), path)
    return len(table)


def import_lessons(
    notebook: Notebook, path: str | os.PathLike[str], *, unknown: Unknown = "refuse"
) -> dict[str, int]:
    """Teach all of a lessons file or a table, or on an error nothing, and return counts.

    A table has the columns source and target, and may have recipe, and kind or never. `unknown` says what
    to do with a source or a target in it that the vocabulary lacks. What stands already is not taught again.
    """
    path = Path(path)
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        raise file_error(path, f"it is larger than the limit of {MAX_BYTES >> 20} MiB. {_FOR_A_DATA_SET}")
    data = read_bytes(path) if path.is_file() else b""  # a pipe can be read only once, so it must be a table
    if b'"kgfood_lessons"' in data:
        contents, skipped = Reader(path).read(data), 0
        report_damage(contents)
        given = list(contents.entries)
    else:
        given, skipped = _read_table(notebook, path, unknown)
    have = set(map(_gist, _standing(list(notebook.file.read().entries))))
    numbered = [replace(entry, number=number) for number, entry in enumerate(given, 1)]
    new = [entry for entry in _standing(numbered) if _gist(entry) not in have]
    if new:
        notebook.file.append(new)
    added = sum(isinstance(entry, Addition) for entry in new)
    return {
        "lessons": len(new) - added,
        "added ingredients": added,
        "skipped: taught already, or overridden by a later row": len(given) - len(new),
        "skipped: unknown ingredient": skipped,
    }


def _standing(entries: list[Entry]) -> list[Entry]:
    beaten = overridden(entry for entry in entries if isinstance(entry, Lesson))
    return [entry for entry in entries if entry.number not in beaten]


def _gist(entry: Entry) -> object:
    if isinstance(entry, Addition):
        return entry.name, entry.class_id
    return entry.source, entry.target, entry.never, frozenset(entry.recipe)


def _read_table(notebook: Notebook, path: Path, unknown: Unknown) -> tuple[list[Entry], int]:
    """The table's entries, and the number of rows that were skipped."""
    table = read_table(path, _REQUIRED, optional=_OPTIONAL, numbered=True)
    if len(table) > MAX_ROWS:
        raise file_error(path, f"it has more than {MAX_ROWS:,} rows. {_FOR_A_DATA_SET}")
    _check_other_columns(path, table)
    if listed := [
        name for name in (*_REQUIRED, "kind", "never", "class_id") if table.schema.get(name) == pl.List
    ]:
        raise file_error(
            path, f"the column {listed[0]} holds lists. Give each substitution a row of its own."
        )
    rows: list[dict[str, Any]] = [row | {"kind": _kind(path, row)} for row in table.iter_rows(named=True)]
    additions = _additions(notebook, path, rows, unknown)
    taught = notebook.taught()
    vocabulary = taught.setting.vocabulary.extended([*taught.vocabulary.added, *additions])
    _look_up_at_once(vocabulary, rows)
    lessons, skipped = [], 0
    for row in rows:
        try:
            if row["kind"] != "add":
                lessons.append(
                    draft(
                        vocabulary,
                        row["source"],
                        row["target"],
                        row.get("recipe", ""),
                        row["kind"] == "never",
                    )
                )
        except UnknownIngredient as error:
            if unknown != "skip":
                remedy = "Correct it, or choose --unknown skip or --unknown add. Nothing was imported."
                raise file_error(path, f"{error} {remedy}", row[ROW]) from error
            log.info("Skipped row %d. %s", row[ROW], error)
            skipped += 1
        except KgfoodError as error:
            raise file_error(path, f"{error} Nothing was imported.", row[ROW]) from error
    return [*additions, *lessons], skipped


def _check_other_columns(path: Path, table: pl.DataFrame) -> None:
    """Skipping a column such as "don't use" would teach the opposite of what was meant."""
    others = table.drop(ROW, *_REQUIRED, *_OPTIONAL, strict=False)
    for column in others.select(pl.col(pl.String)):
        cells = set(column.str.to_lowercase().unique())
        if cells <= _NEVER.keys() and any(_NEVER[cell] for cell in cells - {"1"}):
            raise file_error(
                path,
                f"the column {column.name!r:.40} says yes or no. If yes rules a substitution out, name the "
                "column never, and otherwise delete it. Nothing was imported.",
            )
    if others.width:
        log.info("Columns that are not imported: %s.", ", ".join(map(repr, others.columns[:10])))


def _look_up_at_once(vocabulary: Vocabulary, rows: list[dict[str, Any]]) -> None:
    """One batch takes seconds where row by row takes minutes. The vocabulary remembers the answers."""
    vocabulary.find_all(row[column] for row in rows for column in _REQUIRED)
    with suppress(KgfoodError):  # it comes up again with its row
        vocabulary.read_lines([line for row in rows for line in vocabulary.split(row.get("recipe", ""))])


def _kind(path: Path, row: dict[str, Any]) -> str:
    for column, words in (("kind", _KINDS), ("never", _NEVER)):
        if row.get(column, "").lower() not in words:
            allowed = ", ".join(filter(None, words))
            raise file_error(
                path, f"{column} is {row[column]!r:.40}. Leave it empty, or write one of {allowed}.", row[ROW]
            )
    return _NEVER[row.get("never", "").lower()] or _KINDS[row.get("kind", "").lower()]


def _additions(
    notebook: Notebook, path: Path, rows: list[dict[str, Any]], unknown: Unknown
) -> list[Addition]:
    """The new ingredients of a table. Each keeps the class that its row gives, if the ontology has it."""
    taught = notebook.taught()
    classes = taught.setting.classes
    wanted: dict[str, str] = {}
    known = taught.vocabulary.find_all(row[column] for row in rows for column in _REQUIRED)
    for row in rows:
        is_addition = row["kind"] == "add"
        for name in [row["target"]] if is_addition else [row["source"], row["target"]] * (unknown == "add"):
            try:
                if known[name] is None:
                    wanted.setdefault(new_name(name), row.get("class_id", "") if is_addition else "")
            except KgfoodError as error:
                raise file_error(path, f"{error} Nothing was imported.", row[ROW]) from error
    unlinked = [name for name, class_id in wanted.items() if class_id not in classes.labels]
    linked = {addition.name: addition for addition in (classes.link(unlinked) if unlinked else ())}
    additions = [linked.get(name) or classes.addition(name, class_id) for name, class_id in wanted.items()]
    return list(taught.vocabulary.extended(additions).added) if additions else []
