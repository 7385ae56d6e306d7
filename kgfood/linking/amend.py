"""Changing the verdict file. A new verdict turns the rows that it contradicts around, and removes none."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from kgfood.errors import KgfoodError
from kgfood.linking import sssom
from kgfood.linking.release import Release
from kgfood.linking.sssom import MappingSet, Row
from kgfood.linking.verdicts import OUTDATED, Verdict, is_about_a_link, name_keys, name_of, verdict_of

PATIENCE = 30
"""Seconds to wait while another command writes the file."""

_SUBJECT = ("subject_id", "subject_label")

Keyed = tuple[str, Row]
"""A row, after the key of its name."""


def verdict_row(name: str, verdict: Verdict, class_id: str | None) -> Row:
    """The cells that say a verdict."""
    return {
        "subject_label": name,
        "predicate_modifier": "Not" if verdict == "reject" else "",
        "object_id": sssom.NO_TERM if verdict == "none" else class_id,
    }


class VerdictFile:
    """The rows of a verdict file. Those on the spellings of one ingredient are about one subject.

    `ingredients` maps the key of each spelling to its ingredient.
    """

    def __init__(self, path: Path, release: Release, ingredients: Mapping[str, int]) -> None:
        self._path, self._release, self._ingredients = path, release, ingredients

    @contextmanager
    def changing(self) -> Iterator[MappingSet]:
        """The file's content, to change under a lock. It is written in one step if the context ends well."""
        try:
            with FileLock(self._path.with_name(f".{self._path.name}.lock"), timeout=PATIENCE):
                mappings = sssom.read_sssom(self._path) if self._path.exists() else MappingSet()
                yield mappings
                sssom.write_sssom(mappings, self._path)
        except Timeout as error:
            raise KgfoodError(f"Another command is still writing {self._path}. Try again.") from error

    def add(self, incoming: MappingSet, *, exclusive: bool) -> None:
        """Record verdicts. If `exclusive`, accepting a class rejects those accepted for that name before."""
        with self.changing() as mappings:
            mappings.prefixes = incoming.prefixes | mappings.prefixes
            earlier = self._by_subject(mappings.rows)
            for subject, new in self._by_subject(incoming.rows).items():
                # A class that the release lacks, such as a mistyped id, overturns nothing.
                live = (row for _, row in new if self._holds(mappings, row))
                said = {verdict_of(self._path, row) for row in live}
                if "none" in said or (exclusive and "accept" in said):
                    for _, row in earlier[subject]:
                        if verdict_of(self._path, row) == "accept":
                            row["predicate_modifier"] = "Not"
                for keyed in new:
                    self._put(mappings, keyed, earlier[subject])
            mappings.declare(self._release.iris({row["object_id"] for row in mappings.rows}))

    def withdraw(self, name: str, class_id: str | None) -> int:
        """Remove the verdicts on a name, or only those on one class, and return how many there were."""
        [key] = name_keys([name])
        with self.changing() as mappings:
            rows = self._by_subject(mappings.rows)[self._ingredients.get(key, key)]
            gone = {id(row) for _, row in rows if class_id in (None, self._class(mappings, row))}
            if not gone:
                about = f"{name!r} and {class_id}" if class_id else repr(name)
                raise KgfoodError(f"There is no verdict on {about}. `kgfood curate list` shows them all.")
            mappings.rows = [row for row in mappings.rows if id(row) not in gone]
        return len(gone)

    def _put(self, mappings: MappingSet, new: Keyed, earlier: list[Keyed]) -> None:
        """Write a verdict over the rows on its class, and over a "no class fits" that it refutes."""
        key, row = new
        class_id, verdict = self._class(mappings, row), verdict_of(self._path, row)
        outdone = {class_id, sssom.NO_TERM} if verdict == "accept" else {class_id}
        targets = [(old_key, old) for old_key, old in earlier if self._class(mappings, old) in outdone]
        if key not in dict(targets):
            name = name_of(self._path, row)
            added = {"subject_id": row.get("subject_id") or sssom.name_id(name), "subject_label": name}
            mappings.rows.append(added)
            earlier.append((key, added))
            targets.append((key, added))
        for _, target in targets:
            comments = f"{target.get('comment', '')} | {row.get('comment', '')}".split(" | ")
            target.update(
                {column: cell for column, cell in row.items() if cell and column not in _SUBJECT},
                predicate_id=row.get("predicate_id") or target.get("predicate_id") or sssom.EXACT_MATCH,
                predicate_modifier="Not" if verdict == "reject" else "",
                object_id=class_id,
                object_label=self._release.label(class_id) or row.get("object_label", ""),
                mapping_justification=sssom.MANUAL,
                comment=" | ".join(dict.fromkeys(filter(None, comments))),
            )

    def _holds(self, mappings: MappingSet, row: Row) -> bool:
        class_id = self._class(mappings, row)
        return class_id == sssom.NO_TERM or self._release.status(class_id) not in OUTDATED

    def _class(self, mappings: MappingSet, row: Row) -> str:
        if verdict_of(self._path, row) == "none":
            return sssom.NO_TERM
        return self._release.class_id(row["object_id"], mappings)

    def _by_subject(self, rows: Sequence[Row]) -> defaultdict[int | str, list[Keyed]]:
        rows = [row for row in rows if is_about_a_link(row)]
        grouped = defaultdict(list)
        for key, row in zip(name_keys([name_of(self._path, row) for row in rows]), rows, strict=True):
            grouped[self._ingredients.get(key, key)].append((key, row))
        return grouped
