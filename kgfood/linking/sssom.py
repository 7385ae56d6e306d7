"""SSSOM files: a commented YAML head over a table of mappings. Reading and writing one loses nothing."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote
from uuid import uuid4

import polars as pl
import yaml

from kgfood.files.tables import PARQUET, ROW, WORKBOOK, file_error, read_table
from kgfood.files.text import decode, read_bytes
from kgfood.files.write import csv_text, replacing
from kgfood.ontology.terms import SKOS

NAMES = "urn:kgfood:name:"
NO_TERM = "sssom:NoTermFound"
EXACT_MATCH = "skos:exactMatch"
CLOSE_MATCH = "skos:closeMatch"
MANUAL = "semapv:ManualMappingCuration"
LEXICAL = "semapv:LexicalSimilarityThresholdMatching"

COLUMNS = {  # in SSSOM's order, each with the headings of a plain sheet that mean it
    "subject_id": (),
    "subject_label": ("name", "ingredient", "food"),
    "predicate_id": (),
    "predicate_modifier": (),
    "object_id": ("class_id", "class"),
    "object_label": ("label",),
    "mapping_justification": (),
    "comment": (),
}
_PREFIXES = {
    "name": NAMES,
    "semapv": "https://w3id.org/semapv/vocab/",
    "skos": SKOS,
    "sssom": "https://w3id.org/sssom/",
}
_MAX_HEAD = 200_000  # characters

Row = dict[str, Any]
"""A mapping's cells by column. One that was read from a file has its row number under `ROW`."""


@dataclass
class MappingSet:
    """What an SSSOM file holds."""

    rows: list[Row] = field(default_factory=list)
    columns: list[str] = field(default_factory=lambda: list(COLUMNS))
    metadata: dict[str, Any] = field(default_factory=dict)
    prefixes: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """Comment lines and titles that a person wrote."""

    def declare(self, classes: Iterable[tuple[str, str]]) -> None:
        """Add the prefixes of some classes, each given as its id and its IRI."""
        for class_id, iri in classes:
            prefix, _, local = class_id.partition(":")
            self.prefixes.setdefault(prefix, iri.removesuffix(local))

    def iri(self, curie: str) -> str:
        """What a CURIE stands for. Any other text comes back as it is."""
        prefix, _, local = curie.partition(":")
        return self.prefixes[prefix] + local if prefix in self.prefixes else curie


def name_id(name: str) -> str:
    """The CURIE of a food name."""
    return "name:" + quote(name, safe="")


def read_sssom(path: Path) -> MappingSet:
    """Read an SSSOM file, also as a spreadsheet saves it, or a plain table of names and class ids."""
    data = read_bytes(path)
    if not data.strip():
        return MappingSet()
    table = read_table(path, {"object_id": COLUMNS["object_id"]}, optional=COLUMNS, numbered=True)
    mappings = MappingSet(table.to_dicts(), table.drop(ROW).columns)
    if any(dtype != pl.String for dtype in table.drop(ROW).dtypes):
        raise file_error(path, "a cell holds a list. Put one mapping on each row.")
    if not data.startswith((WORKBOOK, PARQUET)):  # a workbook or Parquet has no head to read
        _read_head(path, decode(path, data).split("\n"), mappings)
    return mappings


def write_sssom(mappings: MappingSet, path: Path) -> None:
    """Write an SSSOM file in one step."""
    metadata = {
        "curie_map": dict(sorted((_PREFIXES | mappings.prefixes).items())),
        "mapping_set_id": f"urn:uuid:{uuid4()}",
        "license": "https://w3id.org/sssom/license/unspecified",
        **mappings.metadata,
    }
    head = yaml.safe_dump(metadata, sort_keys=False, allow_unicode=True, width=_MAX_HEAD).splitlines()
    head += [f"# {note}" for note in mappings.notes]
    columns = dict.fromkeys([*mappings.columns, *(column for row in mappings.rows for column in row)])
    columns.pop(ROW, None)
    table = pl.DataFrame(
        pl.Series(column, [row.get(column) or None for row in mappings.rows], pl.String)
        # A column named "#" must not come first, where it would turn the header into a comment.
        for column in sorted(columns, key=lambda column: column.startswith("#"))
    )
    with replacing(path) as draft:
        draft.write_bytes(("".join(f"# {line}\n" for line in head) + csv_text(table, "\t")).encode())


def _read_head(path: Path, lines: list[str], mappings: MappingSet) -> None:
    """Sort the lines that are not the table's into YAML and a person's notes."""
    in_table = {row[ROW] for row in mappings.rows}
    others = {n: text for n, line in enumerate(lines, 1) if n not in in_table and (text := _unpadded(line))}
    first_row = min(in_table, default=len(lines) + 1)
    header = max((n for n, text in others.items() if n < first_row and text[0] != "#"), default=0)
    head, margin = [], None
    for number, text in others.items():
        content = text.removeprefix("#")
        indent = len(content) - len(content.lstrip())
        is_key = re.match(r"\s*[\w.-]+:(\s|$)", content)
        is_inside = margin is not None and (indent > margin or content.lstrip().startswith("- "))
        if (
            number < header
            and text[0] == "#"
            and (is_key or is_inside)
            and not content.lstrip().startswith("#")
        ):
            margin = indent if margin is None else margin
            head.append(content[min(margin, indent) :])
        elif (number < header or text[0] == "#") and (note := text.lstrip("# ")):
            mappings.notes.append(note)
    mappings.notes = list(dict.fromkeys(mappings.notes))
    mappings.metadata = _metadata(path, "\n".join(head))
    mappings.prefixes = mappings.metadata.pop("curie_map", None) or {}


def _unpadded(line: str) -> str:
    """A line without the empty cells and the quotes that a spreadsheet adds to a comment."""
    line = line.rstrip("\t,; ")
    return next(csv.reader([line[:100_000]], delimiter="\t"))[0] if line.startswith('"#') else line


def _metadata(path: Path, head: str) -> dict[str, Any]:
    if len(head) > _MAX_HEAD:
        raise file_error(path, f"its head passes the limit of {_MAX_HEAD:,} characters. Shorten it.")
    try:
        metadata: dict[str, Any] = yaml.load(head, yaml.BaseLoader) or {}  # all text, and no tag is run
    except (yaml.YAMLError, RecursionError) as error:
        cause = " ".join(str(error).replace('in "<unicode string>", ', "").split())[:200]
        raise file_error(path, f"its commented head is not YAML ({cause}). Mend that line.") from error
    prefixes = metadata.get("curie_map") or {}
    if not isinstance(prefixes, dict) or not all(isinstance(iri, str) for iri in prefixes.values()):
        raise file_error(path, "its curie_map is malformed. Give it one indented `PREFIX: IRI` a line.")
    return metadata
