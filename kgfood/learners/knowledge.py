"""What a learner or a tutor may know before it has seen any example."""

from collections.abc import Callable
from threading import RLock
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array, hstack

from kgfood.database import quoted
from kgfood.errors import KgfoodError, unknown
from kgfood.examples import Ids
from kgfood.steps.embeddings import loaded_embeddings
from kgfood.steps.graph import ensure
from kgfood.store import Store

Vectors: TypeAlias = csr_array | NDArray[np.float64]
T = TypeVar("T")


class Knowledge:
    """A store's vocabulary, recipe statistics and ingredient vectors, each read when first used.

    `features` names the vectors: `one-hot`, `foodon`, or any loaded embeddings.
    """

    def __init__(self, store: Store, features: str = "foodon") -> None:
        self.store = store
        self.features = features
        self._loaded: dict[Callable[[Knowledge], Any], Any] = {}
        self._lock = RLock()

    def shared(self, loader: Callable[["Knowledge"], T]) -> T:
        """`loader(self)`, computed once for all the learners and tutors that have this knowledge."""
        with self._lock:
            if loader not in self._loaded:
                self._loaded[loader] = loader(self)
            loaded: T = self._loaded[loader]
            return loaded

    def load(self) -> None:
        """Read the vocabulary and the vectors now."""
        self.shared(_vectors)

    @property
    def names(self) -> list[str]:
        """Each ingredient's name, by id."""
        return self.shared(_vocabulary)[0]

    @property
    def size(self) -> int:
        """The number of ingredients."""
        return len(self.names)

    @property
    def recipe_counts(self) -> Ids:
        """For each ingredient, the number of training recipes that hold it."""
        return self.shared(_vocabulary)[1]

    @property
    def vectors(self) -> Vectors:
        """A row for each ingredient: sparse for `one-hot` and `foodon`, dense for embeddings."""
        return self.shared(_vectors)


def class_weights(store: Store, size: int) -> tuple[csr_array, list[str]]:
    """The table `features` as a matrix of ingredients by classes, with the class id of each column."""
    ensure(store, "features")
    with store.read() as db:
        classes = [
            row[0] for row in db.execute("select distinct class_id from features order by 1").fetchall()
        ]
        cells = db.execute(
            "select ingredient_id, dense_rank() over (order by class_id) - 1 as place, weight from features"
        ).fetchnumpy()
    shape = (size, len(classes))
    return csr_array((cells["weight"], (cells["ingredient_id"], cells["place"])), shape=shape), classes


def check_features(store: Store, features: str) -> None:
    """Refuse a representation that the store does not have, and say how to get it."""
    loaded = loaded_embeddings(ensure(store))
    if features not in (known := ["one-hot", "foodon", *loaded]):
        file = "" if features in ("flavorgraph", "foodbert") else " FILE"
        raise unknown("features", features, known, f"To add them: kgfood load embeddings {features}{file}")


def _vocabulary(knowledge: Knowledge) -> tuple[list[str], Ids]:
    ensure(knowledge.store)
    with knowledge.store.read() as db:
        rows = db.execute(
            "select ingredient, recipes from descriptive_weights order by ingredient_id"
        ).fetchall()
    return [name for name, _ in rows], np.array([count for _, count in rows], np.int64)


def _vectors(knowledge: Knowledge) -> Vectors:
    one_hot = eye_array(knowledge.size, format="csr")
    if knowledge.features == "one-hot":
        return one_hot
    if knowledge.features == "foodon":
        return hstack([one_hot, class_weights(knowledge.store, knowledge.size)[0]], format="csr")
    return _embeddings(knowledge.store, knowledge.features, knowledge.size)


def _embeddings(store: Store, name: str, size: int) -> NDArray[np.float64]:
    check_features(store, name)
    ensure(store, "embeddings")
    rows = store.fetch(f"select ingredient_id, vector from {quoted(f'embeddings_{name}')} order by 1")
    if rows.is_empty():
        raise KgfoodError(f"No ingredient of this data set has a vector in the embeddings {name!r}.")
    known = rows["vector"].to_numpy()
    vectors = np.tile(known.mean(axis=0, dtype=np.float64), (size, 1))
    vectors[rows["ingredient_id"].to_numpy()] = known
    return vectors
