"""FlavorGraph's vectors, trained by skip-gram over metapath walks, without the chemical-structure layer."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import networkx as nx
import numpy as np
from gensim.models import Word2Vec
from numpy.typing import NDArray

from kgfood.embeddings.settings import FlavorGraphSettings
from kgfood.embeddings.vectors import Matrix, Vectors
from kgfood.embeddings.walks import STOPPED, Walks
from kgfood.errors import KgfoodError
from kgfood.progress import Advance, progress

log = logging.getLogger(__name__)


def train_flavorgraph(graph: nx.Graph, settings: FlavorGraphSettings) -> Vectors:
    """A vector for each ingredient that is connected to a walk. Nodes need the attributes name and kind."""
    walks = Walks(graph, settings.walks, settings.seed)
    visits = np.zeros(len(graph), dtype=np.int64)
    for batch in walks:
        visits += np.bincount(batch[batch != STOPPED], minlength=len(graph))
    if not visits.any():
        raise KgfoodError(
            "No walk can start in this graph: no edge joins a hub ingredient to a compound or to another "
            "ingredient. Check that the edges belong to these nodes, and the nodes' is_hub column."
        )
    matrix = _skip_gram(walks, visits, settings)
    placed = _spread(matrix, visits > 0, walks.adjacency)
    is_ingredient = walks.kinds != "C"
    log.info(
        "Ingredients that the walks met: %s. Given the mean of their neighbours: %s. Cut off: %s.",
        *(f"{(is_ingredient & mask).sum():,}" for mask in (visits > 0, placed & (visits == 0), ~placed)),
    )
    names = [name for _, name in graph.nodes(data="name")]
    rows = [row for row in np.flatnonzero(is_ingredient & placed) if names[row]]
    return Vectors([names[row] for row in rows], matrix[rows])


@dataclass
class _Sentences:
    """The walks as gensim reads them, once an epoch: lists of words."""

    walks: Walks
    words: NDArray[np.object_]
    advance: Advance

    def __iter__(self) -> Iterator[list[str]]:
        for batch in self.walks:
            for walk, length in zip(self.words[batch], (batch != STOPPED).sum(axis=1).tolist(), strict=True):
                yield walk[:length].tolist()
            self.advance(1)


def _skip_gram(walks: Walks, visits: NDArray[np.int64], settings: FlavorGraphSettings) -> Matrix:
    """A row for every node, of zeros where no walk went."""
    words = np.array([str(node) for node in range(len(visits))], dtype=object)
    visited = np.flatnonzero(visits)
    model = Word2Vec(
        sg=1,
        vector_size=settings.dimensions,
        window=3,
        negative=5,
        # The published 1e-4 suits thousands of nodes. It would drop nearly every visit in a small graph,
        # and none in a large one.
        sample=min(max(1e-4, 0.5 / len(visited)), 1 / len(visited)),
        min_count=1,
        seed=settings.seed,
        workers=1,  # several workers race, and then a seed no longer fixes the result
    )
    model.build_vocab_from_freq(dict(zip(words[visited], visits[visited].tolist(), strict=True)))
    with progress("Training on walks", settings.walks * settings.epochs) as advance:
        model.train(_Sentences(walks, words, advance), total_words=int(visits.sum()), epochs=settings.epochs)
    matrix = np.zeros((len(visits), settings.dimensions), dtype=np.float32)
    matrix[visited] = model.wv[words[visited]]
    return matrix


def _spread(matrix: Matrix, placed: NDArray[np.bool_], adjacency: Any) -> NDArray[np.bool_]:
    """Give nodes that no walk met the mean of their neighbours, ring by ring. Returns who has a vector.

    Every metapath goes through hubs, so it misses an ingredient that has no edge to one.
    """
    placed = placed.copy()
    while True:
        neighbours = adjacency @ placed.astype(np.int64)
        ring = np.flatnonzero(~placed & (neighbours > 0))
        if not len(ring):
            return placed
        matrix[ring] = adjacency[ring] @ matrix / neighbours[ring, None]
        placed[ring] = True
