"""What every learner is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, issparse

from kgfood.examples import Examples, Ids, Queries
from kgfood.learners.knowledge import Knowledge, Vectors

Scores = NDArray[np.floating[Any]]


class Learner(ABC):
    """An agent that learns from examples, and scores every ingredient as the answer to a query."""

    thread_safe: ClassVar[bool] = False
    """Whether two instances may work at once, so that the evaluator can overlap its runs."""

    reads_features: ClassVar[bool] = True
    """Whether its scores depend on the choice of `knowledge.features`."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge

    @abstractmethod
    def learn(self, examples: Examples) -> None:
        """Take in a batch of examples. One batch or many, the outcome must be the same."""

    @abstractmethod
    def score(self, queries: Queries) -> Scores:
        """A row for each query and a column for each ingredient. Higher is better, and equal is tied."""


@dataclass(frozen=True)
class Products:
    """Scores that are inner products of weighted sums of ingredient vectors.

    The score of `targets[j]` for query `i` is `(query_weights[i] @ vectors) . (target_weights[j] @ vectors)`.
    Every other candidate scores `rest`.
    """

    query_weights: csr_array
    target_weights: csr_array
    vectors: Vectors
    targets: Ids
    rest: float


class ProductLearner(Learner):
    """A learner whose scores are `Products`, which the evaluator can rank without ever storing them."""

    @abstractmethod
    def products(self, queries: Queries) -> Products:
        """The scores for a batch of queries, unmultiplied."""

    def score(self, queries: Queries) -> Scores:
        products = self.products(queries)
        seen = (products.query_weights @ products.vectors) @ (products.target_weights @ products.vectors).T
        scores = np.full((len(queries), self.knowledge.size), products.rest)
        scores[:, products.targets] = seen.toarray() if issparse(seen) else seen
        return scores
