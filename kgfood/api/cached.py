"""Stores in the cache folder, for evaluating on a data set that the user's store does not hold."""

from collections.abc import Collection

from kgfood.api.build import link_vocabulary
from kgfood.api.datasets import load_dataset, source_files
from kgfood.api.embeddings import PUBLISHED, load_embeddings
from kgfood.database import insert
from kgfood.sources.catalogue import cache_folder, digest, source_folder
from kgfood.steps.embeddings import drop_vectors, loaded_embeddings
from kgfood.steps.graph import changing
from kgfood.steps.provenance import records_of, save
from kgfood.store import Store


def store_for(dataset: str, users: Store, features: Collection[str] = ()) -> Store:
    """The user's store if it holds `dataset`. Or else one that does, with the embeddings among `features`."""
    held = records_of(users).get("dataset")
    if held and held.settings["name"] == dataset:
        return users
    store = _cached(dataset, dataset)
    _mirror_embeddings(users, store, features)
    return store


def paper_store(users: Store) -> tuple[Store, list[str]]:
    """Recipe1MSubs with the paper's linker and no verdicts, and which of the paper's embeddings it has."""
    store = _cached("recipe1msubs", "paper")
    link_vocabulary(store, method="paper")
    return store, _mirror_embeddings(users, store, PUBLISHED)


def _cached(dataset: str, file_stem: str) -> Store:
    """A store that is loaded with a data set as its source files now are."""
    wanted = {digest(path) for path in source_files(dataset) if path.exists()}
    store = Store(cache_folder() / "stores" / f"{file_stem}.duckdb")
    store.path.parent.mkdir(parents=True, exist_ok=True)
    loaded = {pin for record in records_of(store).values() for pin in record.inputs.values()}
    if not loaded or not loaded >= wanted:
        load_dataset(store, dataset)
    return store


def _mirror_embeddings(users: Store, store: Store, names: Collection[str]) -> list[str]:
    """Give a store these embeddings and no others, from the user's store or else the source folder."""
    present = [name for name in names if _copy(users, store, name) or _load_if_here(store, name)]
    if others := set(loaded_embeddings(records_of(store))) - set(present):
        with changing(store) as db:
            for name in others:
                drop_vectors(db, name)
    return present


def _copy(users: Store, store: Store, name: str) -> bool:
    step = f"vectors:{name}"
    record = records_of(users).get(step)
    if record and record != records_of(store).get(step):
        vectors = users.fetch("from named_vectors where embeddings = ?", [name])
        with changing(store, "embeddings") as db:
            db.execute("delete from named_vectors where embeddings = ?", [name])
            insert(db, "named_vectors", vectors)
            save(db, step, record)
    return record is not None


def _load_if_here(store: Store, name: str) -> bool:
    paths = {part: source_folder() / file for part, file in PUBLISHED.get(name, {}).items()}
    if not paths or not all(path.exists() for path in paths.values()):
        return False  # nothing is downloaded unasked
    record = records_of(store).get(f"vectors:{name}")
    if not record or record.inputs != {part: digest(path) for part, path in paths.items()}:
        load_embeddings(store, name)
    return True
