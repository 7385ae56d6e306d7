"""A curator's verdicts on links. They are kept by name in `store.verdicts`, and outlive any rebuild."""

import logging
from datetime import date
from pathlib import Path

import polars as pl

from kgfood.api.review import docket
from kgfood.errors import KgfoodError
from kgfood.linking.amend import VerdictFile, verdict_row
from kgfood.linking.release import Release
from kgfood.linking.review import ranked
from kgfood.linking.sheets import read_incoming
from kgfood.linking.sssom import MappingSet
from kgfood.linking.verdicts import (
    OUTDATED,
    Verdict,
    name_keys,
    overrule,
)
from kgfood.steps.graph import ensure
from kgfood.store import Store

log = logging.getLogger(__name__)


def accept(store: Store, name: str, class_id: str | None = None, *, comment: str = "") -> str | None:
    """Link a name to a class, by default its best match, beside any accepted before. Returns the class id.

    Here and below, a class is its id, its IRI or its label, and a name need not be in the vocabulary.
    """
    return _Desk(store).rule(name, "accept", class_id, comment)


def override(store: Store, name: str, class_id: str, *, comment: str = "") -> str | None:
    """Link a name to this class alone. Classes that were accepted before become rejected."""
    return _Desk(store).rule(name, "accept", class_id, comment, exclusive=True)


def reject(store: Store, name: str, class_id: str | None = None, *, comment: str = "") -> str | None:
    """Never link a name to a class, by default its best match. The runner-up may take its place."""
    return _Desk(store).rule(name, "reject", class_id, comment)


def no_class_fits(store: Store, name: str, *, comment: str = "") -> None:
    """Leave a name unlinked, and out of `review`."""
    _Desk(store).rule(name, "none", None, comment)


def withdraw(store: Store, name: str, class_id: str | None = None) -> int:
    """Remove the verdicts on a name, or only the one on a class. Returns how many were removed."""
    desk = _Desk(store)
    removed = desk.file.withdraw(name, class_id and (desk.release.named(class_id) or [class_id])[0])
    desk.rebuild()
    return removed


def import_verdicts(store: Store, path: str | Path, *, every_row: bool = False) -> dict[str, int]:
    """Add the verdicts of an SSSOM file or a review sheet, over earlier ones, and return counts.

    Matches that a program made, and rows of a sheet with no verdict, are left out unless `every_row`.
    """
    desk = _Desk(store)
    incoming, skipped = read_incoming(Path(path), desk.release, every_row=every_row)
    if not incoming.rows:
        reasons = "; ".join(f"{count} {reason}" for reason, count in skipped.items())
        raise KgfoodError(f"{path} holds no verdicts, only {reasons}. Fill in a column named verdict.")
    desk.file.add(incoming, exclusive=True)
    desk.rebuild()
    return {"verdicts": len(incoming.rows), **{f"left out: {why}": count for why, count in skipped.items()}}


def list_verdicts(store: Store, *, outdated: bool = False) -> pl.DataFrame:
    """All verdicts, or those whose class the loaded ontology has deprecated or lacks, with replacements."""
    ensure(store, "links")
    verdicts = store.fetch(
        """
        select distinct on (file_row)
            name, verdict, class_id, label, status, verdicts.replaced_by, comment
        from verdicts left join classes using (class_id)
        order by file_row
        """
    )
    return verdicts.filter(pl.col("status").is_in(OUTDATED)) if outdated else verdicts


class _Desk:
    """A store's verdict file, with the vocabulary and the release that its verdicts are about."""

    def __init__(self, store: Store) -> None:
        ensure(store, "links")
        spellings = store.fetch("from ingredient_names order by position desc, ingredient_id desc")
        self._store = store
        self._ingredients = dict(zip(name_keys(spellings["name"]), spellings["ingredient_id"], strict=True))
        self.release = Release(store.fetch("from classes"))
        self.file = VerdictFile(store.verdicts, self.release, self._ingredients)

    def rule(
        self, name: str, verdict: Verdict, text: str | None, comment: str, *, exclusive: bool = False
    ) -> str | None:
        """Record one verdict, and return its class id."""
        name = " ".join(name.split())
        [key] = name_keys([name])
        if not key:
            raise KgfoodError("The name is empty. Give the food name that the verdict is about.")
        ingredient = self._ingredients.get(key)
        class_id = None
        if verdict != "none":
            class_id = self._live_class(text) if text is not None else self._best(name, ingredient)
        row = verdict_row(name, verdict, class_id) | {"comment": comment, "mapping_date": str(date.today())}
        self.file.add(MappingSet([row]), exclusive=exclusive)
        if ingredient is None:
            log.info("%r is not in the vocabulary. The verdict holds wherever that name is linked.", name)
        self.rebuild()
        return class_id

    def rebuild(self) -> None:
        """Apply the file to the store. If that fails, the verdicts are still saved."""
        try:
            ensure(self._store, "links")
        except KgfoodError as error:
            log.warning("The verdicts are saved, and the next command will apply them. %s", error)

    def _best(self, name: str, ingredient: int | None) -> str:
        case = docket(self._store, [name] if ingredient is None else None)
        best = ranked(overrule(case.candidates, case.verdicts, "subject")).filter(subject=ingredient or 0)
        if best.is_empty():
            raise KgfoodError(f"{name!r} has no match to rule on. Give a class after the name.")
        return str(best["class_id"][0])

    def _live_class(self, text: str) -> str:
        found = self.release.named(text)
        if len(found) > 1:
            raise KgfoodError(f"Several classes have the label {text!r}: {', '.join(found)}. Give one's id.")
        if not found:
            raise KgfoodError(
                f"The loaded ontology has no class {text!r}. Give a class's id, IRI or whole label; "
                "`kgfood link FILE --top 10 --threshold 0` finds them."
            )
        if self.release.status(found[0]) == "deprecated":
            successor = self.release.replacement(found[0])
            remedy = f"Use {successor}, which replaces it." if successor else "Choose another class."
            raise KgfoodError(f"{found[0]} is deprecated. {remedy}")
        return found[0]
