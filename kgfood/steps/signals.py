"""The step `signals`: what the informed learner knows before any example, and reading it back."""

import numpy as np
import polars as pl

from kgfood.database import Connection, fetch, replace
from kgfood.signals.matrices import Floats, Sparse, tally
from kgfood.signals.model import Signals
from kgfood.signals.traits import words_of
from kgfood.signals.usage import DIMENSIONS, condense
from kgfood.steps.provenance import Settings

_VECTORS = ("usage", "context", "embedding")


def build(db: Connection, settings: Settings) -> dict[str, int]:
    """Fill `ingredient_words`, `ingredient_profiles` and `neighbours`."""
    names = fetch(db, "select name from ingredients order by ingredient_id")["name"].to_list()
    size = len(names)
    embedding = condense(_embeddings(db, size), size)
    signals = Signals.derive(words_of(names), _features(db), _recipes(db, size), embedding)
    vectors = {name: getattr(signals, name) for name in _VECTORS}
    pairs = signals.neighbours.tocoo()
    replace(db, "ingredient_words", signals.words)
    replace(db, "ingredient_profiles", pl.DataFrame({"ingredient_id": np.arange(size), **vectors}))
    replace(
        db,
        "neighbours",
        pl.DataFrame({"ingredient_id": pairs.row, "neighbour_id": pairs.col, "likeness": pairs.data}),
    )
    return {
        "recipes read": signals.recipes.shape[0],
        "ingredients in none of them": int((signals.counts == 0).sum()),
        "ingredients with embeddings": int(embedding.any(axis=1).sum()),
        "neighbours": pairs.nnz,
    }


def read(db: Connection) -> Signals:
    """The signals that `build` stored."""
    profiles = fetch(db, "from ingredient_profiles order by ingredient_id")
    size = len(profiles)
    usage, context, embedding = (profiles[name].to_numpy().reshape(size, DIMENSIONS) for name in _VECTORS)
    pairs = db.execute("from neighbours").fetchnumpy()
    neighbours = tally(pairs["ingredient_id"], pairs["neighbour_id"], (size, size), pairs["likeness"])
    words = fetch(db, "from ingredient_words")
    return Signals(words, _features(db), _recipes(db, size), usage, context, embedding, neighbours)


def _features(db: Connection) -> pl.DataFrame:
    return fetch(db, "select ingredient_id, class_id, weight from features")


def _recipes(db: Connection, size: int) -> Sparse:
    entries = db.execute("from known_recipe_ingredients").fetchnumpy()
    recipes, rows = np.unique(entries["recipe_id"], return_inverse=True)
    return tally(rows, entries["ingredient_id"], (len(recipes), size))


def _embeddings(db: Connection, size: int) -> list[Floats]:
    matrices = []
    for part in fetch(db, "from embeddings order by name").partition_by("name"):
        vectors = part["vector"].explode().to_numpy().reshape(len(part), -1)
        matrices.append(np.zeros((size, vectors.shape[1]), np.float32))
        matrices[-1][part["ingredient_id"].to_numpy()] = vectors
    return matrices
