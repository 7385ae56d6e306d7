"""Loading a user's own ingredients, recipes and examples.

Each function reads CSV, TSV, xlsx, Parquet or JSON Lines, changes the store in one transaction, and returns
the sizes of the data set with a count of what each rule touched. A file that is loaded again replaces itself.
"""

import hashlib
import logging
from pathlib import Path

import polars as pl

from kgfood.datasets import own_files
from kgfood.datasets.model import SPLITS
from kgfood.errors import unknown
from kgfood.progress import progress
from kgfood.sources.catalogue import digest
from kgfood.steps.graph import add_defaults, changing
from kgfood.steps.own import Load, add_load, known_as
from kgfood.steps.provenance import records
from kgfood.store import Store

log = logging.getLogger(__name__)


def load_ingredients(store: Store, path: str | Path) -> dict[str, int]:
    """Add a list of names, with any other spellings, to the vocabulary."""
    return _load(store, "ingredients", path, own_files.read_ingredients(path))


def load_recipes(store: Store, path: str | Path) -> dict[str, int]:
    """Add recipes. Examples can name them by id or title; without examples they are unlabelled knowledge."""
    return _load(store, "recipes", path, own_files.read_recipes(path))


def load_examples(
    store: Store, path: str | Path, *, split: str | None = None, seed: int | None = None
) -> dict[str, int]:
    """Add a table with the columns recipe, source and target.

    With neither `split` nor a split column, the recipes are split by `seed`: the one last given, or 0.
    """
    if split is not None and split not in SPLITS:
        raise unknown("split", split, SPLITS)
    return _load(store, "examples", path, own_files.read_examples(path, split), split, seed)


def _load(
    store: Store,
    kind: str,
    path: str | Path,
    rows: pl.DataFrame,
    split: str | None = None,
    seed: int | None = None,
) -> dict[str, int]:
    if str(path) != "-" and Path(path).is_file():
        load = Load(kind, known_as(Path(path), store), digest(Path(path)), split)
    else:  # a pipe has no name to know it by, and cannot be read twice
        content = hashlib.sha256(rows.drop("split").write_ndjson().encode()).hexdigest()
        load = Load(kind, "-", f"sha256:{content}", split)
    with changing(store, "names") as db, progress(f"Loading {kind}"):
        add_load(db, load, rows, seed)
        add_defaults(db)
        found = records(db)
    if found["ontology"].settings["name"] == "starter":
        log.info("The ontology is the small starter one. For FoodOn: kgfood load ontology foodon")
    return {"ingredients": found["vocabulary"].counts["ingredients"], **found["dataset"].counts}
