"""An ontology's tables in the store: the source step `ontology`."""

import logging
from collections.abc import Sequence
from dataclasses import replace as changed
from pathlib import Path

from kgfood.database import Connection, fetch, replace
from kgfood.datasets import bundled
from kgfood.ontology.model import Ontology
from kgfood.sources.catalogue import digest
from kgfood.steps.provenance import Record, records, save

log = logging.getLogger(__name__)


def write_ontology(db: Connection, name: str, paths: Sequence[Path], *, reason: bool = False) -> None:
    """Make the ontology in some files the store's."""
    from kgfood.ontology.read import read_ontology

    ontology = read_ontology(paths, reason=reason)
    replace(db, "classes", ontology.classes)
    replace(db, "class_labels", ontology.labels)
    replace(db, "class_parents", ontology.parents)
    inputs = {f"{i + 1}: {path.name}": digest(path) for i, path in enumerate(paths)}
    inputs |= {"version": ontology.version} if ontology.version else {}
    inputs |= dict.fromkeys(ontology.missing_imports, "imported, but not supplied")
    sizes = {"classes": len(ontology.classes), "labels": len(ontology.labels), "edges": len(ontology.parents)}
    dropped = {f"dropped: {reason}": count for reason, count in ontology.dropped.items()}
    save(db, "ontology", Record(inputs, {"name": name, "reason": reason}, sizes | dropped))
    _forget_missing_root(db, ontology)


def write_starter(db: Connection) -> None:
    """Make the starter ontology the store's."""
    write_ontology(db, "starter", [bundled.ONTOLOGY])


def stored_ontology(db: Connection) -> Ontology:
    """The store's ontology."""
    return Ontology(
        fetch(db, "from classes"), fetch(db, "from class_labels"), fetch(db, "from class_parents")
    )


def _forget_missing_root(db: Connection, ontology: Ontology) -> None:
    matches = records(db).get("matches")
    if matches and (root := matches.settings["root"]) and root not in ontology.classes["class_id"]:
        log.warning("This ontology has no class %s, so links are no longer kept under that root.", root)
        save(db, "matches", changed(matches, settings={**matches.settings, "root": None}))
