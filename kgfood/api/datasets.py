"""Loading a known data set, or an ontology, into a store."""

import logging
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from kgfood.database import Connection
from kgfood.datasets import bundled, recipe1msubs
from kgfood.errors import KgfoodError, unknown
from kgfood.sources.catalogue import ONTOLOGIES, digest, is_published, source_folder
from kgfood.sources.fetch import fetch
from kgfood.steps import dataset, ontology
from kgfood.steps.graph import add_defaults, changing
from kgfood.steps.provenance import records
from kgfood.store import Store

log = logging.getLogger(__name__)

DATASETS = ("recipe1msubs", "starter")
_RELEASE = "foodon-2020"  # the ontology of recipe1msubs


def load_dataset(store: Store, name: str) -> None:
    """Make `recipe1msubs` or `starter`, with its ontology, the store's data set."""
    files = source_files(name)
    if name == "starter":
        with changing(store, "names") as db:
            _say_what_goes(db, name, name)
            dataset.write_starter(db, default=False)
            ontology.write_starter(db)
        return
    paths = {file.name: fetch(file.name) for file in files if file.name in recipe1msubs.FILES}
    release, owl = _find_ontology(_RELEASE)
    loaded = recipe1msubs.read_recipe1msubs(paths)
    with changing(store, "names") as db:
        _say_what_goes(db, name, release)
        ontology.write_ontology(db, release, [owl])
        inputs = {file: digest(path) for file, path in paths.items()}
        dataset.write_dataset(db, replace(loaded, name=_honest_name(name, paths)), inputs)


def load_ontology(store: Store, *sources: str | os.PathLike[str], reason: bool = False) -> None:
    """Make a known release (`foodon`, `foodon-2020`, `foodon-paper`, `starter`) or some files the ontology.

    `reason` adds inferred superclasses, and needs Java.
    """
    if not sources:
        raise KgfoodError("Name an ontology or its files.")
    names, paths = zip(*map(_find_ontology, sources), strict=True)
    with changing(store, "names") as db:
        ontology.write_ontology(db, " + ".join(names), paths, reason=reason)
        add_defaults(db)


def source_files(name: str) -> list[Path]:
    """Where the files of a data set and of its ontology lie, or would once they are downloaded."""
    if name not in DATASETS:
        raise unknown("data set", name, DATASETS, "For your own data, see kgfood load examples.")
    if name == "starter":
        return [*bundled.FILES.values(), bundled.ONTOLOGY]
    return [source_folder() / file for file in (*recipe1msubs.FILES, ONTOLOGIES[_RELEASE])]


def _find_ontology(source: str | os.PathLike[str]) -> tuple[str, Path]:
    if source == "starter":
        return "starter", bundled.ONTOLOGY
    if isinstance(source, str) and source in ONTOLOGIES:
        path = fetch(ONTOLOGIES[source])
        return _honest_name(source, {path.name: path}), path
    path = Path(source)
    if not path.is_file():
        raise KgfoodError(
            f"There is no file {path}. Name an ontology file, or one of: {', '.join(ONTOLOGIES)}."
        )
    return path.name, path


def _honest_name(name: str, paths: Mapping[str, Path]) -> str:
    """`name`, marked if a file is not the published one, so that no result claims to be on that."""
    modified = [str(path) for file, path in paths.items() if not is_published(path, file)]
    if not modified:
        return name
    log.warning(
        "The checksum of %s is not the published one, so results will say '%s (modified)'. "
        "Move it away to have the published file downloaded.",
        " and ".join(modified),
        name,
    )
    return f"{name} (modified)"


def _say_what_goes(db: Connection, coming: str, release: str) -> None:
    found = {step: record.settings for step, record in records(db).items()}
    if "dataset" in found and not found["dataset"].get("default") and found["dataset"]["name"] != coming:
        log.info("Replacing the data set %s.", found["dataset"]["name"])
    if "ontology" in found and found["ontology"]["name"] not in (release, "starter"):
        note = "Replacing the ontology %s with the data set's own. To go back: kgfood load ontology"
        log.info(note, found["ontology"]["name"])
