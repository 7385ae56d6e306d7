"""Taking back a load."""

import os
from pathlib import Path

from kgfood.errors import KgfoodError
from kgfood.steps import embeddings, own
from kgfood.steps.graph import add_defaults, changing
from kgfood.steps.provenance import records_of
from kgfood.store import Store


def unload(store: Store, name: str | os.PathLike[str]) -> None:
    """Remove the embeddings of this name, or all that came from one of the user's own files."""
    found, name = records_of(store), os.fspath(name)
    vectors, loads = embeddings.loaded_embeddings(found), own.loads_of(found.get("dataset"))
    going = [load for load in loads if load.path in (name, own.known_as(Path(name), store))]
    if name in vectors:
        with changing(store) as db:
            embeddings.drop_vectors(db, name)
    elif going:
        with changing(store) as db:
            own.remove_loads(db, going)
            add_defaults(db)
    else:
        loaded = ", ".join(dict.fromkeys([*vectors, *(load.path for load in loads)])) or "nothing"
        raise KgfoodError(f"No embeddings or file named {name!r} is loaded. What can be unloaded: {loaded}.")
