"""The paper's three learners.

A query's vector is a weighted sum of ingredient vectors, and so is any sum of queries. So these learners
keep only the weights, which are few, and leave the multiplying to `Products`.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array

from kgfood.examples import Examples, Ids, Queries
from kgfood.learners.base import ProductLearner, Products
from kgfood.learners.knowledge import Knowledge, Vectors

SOURCE_SHARE = 0.9


def descriptive_weight(recipe_counts: Ids) -> NDArray[np.float64]:
    """`d = 1 / n`: rare ingredients say most about a recipe. One in no training recipe says nothing."""
    return _ratio(1.0, recipe_counts)


def query_perception(queries: Queries, recipe_counts: Ids) -> csr_array:
    """`q = 0.9 s + 0.1 r`, as a weight on each ingredient. With no weight in `r`, `q` is the source."""
    size, owners = len(recipe_counts), queries.owners
    d = descriptive_weight(recipe_counts)[queries.others]
    totals = np.bincount(owners, d, minlength=len(queries))
    r = csr_array((_ratio(d, totals[owners]), queries.others, queries.starts), shape=(len(queries), size))
    s = _one_hot(queries.sources, size, np.where(totals > 0, SOURCE_SHARE, 1.0))
    return s + (1 - SOURCE_SHARE) * r


class Accumulative(ProductLearner):
    """`score = q . t`, where `t` is the sum of the queries that the target has answered."""

    thread_safe = True
    unseen_score = -np.inf

    def __init__(self, knowledge: Knowledge) -> None:
        super().__init__(knowledge)
        self._sums = csr_array((knowledge.size, knowledge.size))
        self._unsummed: list[Examples] = []
        # The evaluator asks the same batch of queries at every checkpoint.
        self._query_weights = lru_cache(maxsize=1)(lambda queries: self._scaled(self._perceive(queries)))

    def learn(self, examples: Examples) -> None:
        # Adding to a sparse matrix copies it, so examples wait until a score needs them.
        self._unsummed.append(examples)

    def products(self, queries: Queries) -> Products:
        if self._unsummed:
            new, self._unsummed = Examples.join(self._unsummed), []
            self._sums += _one_hot(new.targets, self.knowledge.size).T.tocsr() @ self._perceive(new.queries)
        sizes = np.diff(self._sums.indptr)
        # With the popular targets together, ranking can skip most of the others.
        targets = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
        sums = self._scaled(self._sums[targets])
        return Products(self._query_weights(queries), sums, self._vectors(), targets, self.unseen_score)

    def _perceive(self, queries: Queries) -> csr_array:
        return query_perception(queries, self.knowledge.recipe_counts)

    def _vectors(self) -> Vectors:
        return self.knowledge.vectors

    def _scaled(self, weights: csr_array) -> csr_array:
        return weights


class Prototypical(Accumulative):
    """`score = cos(q, t)`, where `t` is the mean of the target's queries. Their sum points the same way."""

    def _scaled(self, weights: csr_array) -> csr_array:
        vectors = weights @ self._vectors()
        if isinstance(vectors, csr_array):
            vectors.data **= 2  # in place: the operators would first sort each row
        else:
            vectors **= 2
        return weights.multiply(_ratio(1.0, np.sqrt(vectors @ np.ones(vectors.shape[1])))[:, None]).tocsr()


class Baseline(Accumulative):
    """How often the target replaced this source: the same sum, of one-hot sources alone."""

    reads_features = False
    unseen_score = 0.0

    def _perceive(self, queries: Queries) -> csr_array:
        return _one_hot(queries.sources, self.knowledge.size)

    def _vectors(self) -> Vectors:
        return eye_array(self.knowledge.size, format="csr")


def _one_hot(ids: Ids, size: int, weights: NDArray[np.float64] | None = None) -> csr_array:
    values = np.ones(len(ids)) if weights is None else weights
    return csr_array((values, ids, np.arange(len(ids) + 1)), shape=(len(ids), size))


def _ratio(above: float | NDArray[np.float64], below: Ids | NDArray[np.float64]) -> NDArray[np.float64]:
    quotient: NDArray[np.float64] = np.divide(above, below, out=np.zeros(len(below)), where=below > 0)
    return quotient
