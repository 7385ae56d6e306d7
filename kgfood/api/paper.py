"""A store with exactly the paper's data and settings."""

from kgfood.api.build import link_vocabulary
from kgfood.api.datasets import cached_store
from kgfood.api.embeddings import PUBLISHED, load_embeddings
from kgfood.database import insert
from kgfood.sources.catalogue import digest, source_folder
from kgfood.steps.graph import changing
from kgfood.steps.provenance import records_of, save
from kgfood.store import Store


def paper_store(users: Store) -> tuple[Store, list[str]]:
    """Recipe1MSubs with the paper's linker and no verdicts, in the cache folder, and the embeddings it has.

    Those come from the user's store, or else from the source folder. They are never downloaded unasked.
    """
    store = cached_store("recipe1msubs", "paper")
    link_vocabulary(store, method="paper")
    return store, [name for name in PUBLISHED if _copy_from(users, store, name) or _load_if_here(store, name)]


def _copy_from(users: Store, store: Store, name: str) -> bool:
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
    paths = {part: source_folder() / file for part, file in PUBLISHED[name].items()}
    if not all(path.exists() for path in paths.values()):
        return False
    record = records_of(store).get(f"vectors:{name}")
    if not record or record.inputs != {part: digest(path) for part, path in paths.items()}:
        load_embeddings(store, name)
    return True
