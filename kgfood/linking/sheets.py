"""The verdicts in a file to import: SSSOM from anywhere, or a review sheet that a curator has filled in."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from kgfood.files.header import fold
from kgfood.files.tables import ROW, file_error
from kgfood.linking.amend import verdict_row
from kgfood.linking.release import Release
from kgfood.linking.sssom import MappingSet, Row, read_sssom
from kgfood.linking.verdicts import Verdict, is_about_a_link, name_of, verdict_of

_WORDS: dict[str, Verdict] = {
    **dict.fromkeys(["accept", "accepted", "override", "yes", "y", "ok"], "accept"),
    **dict.fromkeys(["reject", "rejected", "no", "n"], "reject"),
    **dict.fromkeys(["none", "noclass", "noclassfits"], "none"),
}
_BY_A_PERSON = re.compile(r"(?i)manual|human|review|unspecified|^$")
# What `review`, `link` and `export` print about a match. It would be stale in the verdict file.
_ABOUT_THE_MATCH = {
    *("verdict", "uses", "reason", "score", "runnersup", "rank", "matched", "curated"),
    *("similarityscore", "matchstring"),
}


def read_incoming(path: Path, release: Release, *, every_row: bool) -> tuple[MappingSet, Counter[str]]:
    """The verdicts in a file, and how many rows were left out for each reason.

    A program's matches are no verdicts, unless `every_row`.
    """
    mappings = read_sssom(path)
    if not mappings.rows:
        raise file_error(path, "it holds no verdicts. Check that it was saved.")
    verdict_column = next((column for column in mappings.columns if fold(column) == "verdict"), None)
    kept = [column for column in mappings.columns if fold(column) not in _ABOUT_THE_MATCH]
    is_output = any(fold(column) == "score" for column in mappings.columns)
    rows, skipped = [], Counter[str]()
    for row in mappings.rows:
        if verdict_column and row[verdict_column]:
            row |= verdict_row(name_of(path, row), _written(path, row, verdict_column), row["object_id"])
        elif not row["object_id"] or (verdict_column and not every_row):
            skipped["rows with no verdict"] += 1
            continue
        elif (
            not every_row
            and verdict_of(path, row) == "accept"
            and (is_output or not _BY_A_PERSON.search(row.get("mapping_justification", "")))
        ):
            skipped["matches that a program made (--all takes them too)"] += 1
            continue
        if not is_about_a_link(row):
            skipped["rows that are not about a link"] += 1
            continue
        verdict = verdict_of(path, row)
        class_id = release.class_id(row["object_id"], mappings)
        if not release.label(class_id) and len(labelled := release.named(class_id)) == 1:
            [class_id] = labelled
        if verdict != "none" and not release.label(class_id) and not re.fullmatch(r"\S+:\S+", class_id):
            problem = (
                f"{class_id!r} is neither an id nor the label of exactly one class. Give the class's id."
            )
            raise file_error(path, problem, row[ROW])
        rows.append(
            {column: row[column] for column in kept} | verdict_row(name_of(path, row), verdict, class_id)
        )
    return replace(mappings, rows=rows), skipped


def _written(path: Path, row: Row, column: str) -> Verdict:
    if (word := fold(row[column])) not in _WORDS:
        raise file_error(path, f"the verdict is {row[column]!r}. Write accept, reject or none.", row[ROW])
    return _WORDS[word]
