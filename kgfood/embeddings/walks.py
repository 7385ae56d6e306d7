"""Metapath walks over FlavorGraph: random walks that meet kinds of node in a fixed order."""

from collections.abc import Iterator
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

# C is a compound, H a hub ingredient (one whose compounds are known), and N any other ingredient.
METAPATHS = ("CHC", "CHNHC", "CHNHC", "CHNHC", "NHCHN")
WALK_LENGTH = 50
STOPPED = -1


class Walks:
    """`count` walks along each metapath from each node that can start it. Nodes are numbered in graph order.

    The walks are drawn again from the seed on every pass, so they are never all in memory.
    """

    def __init__(self, graph: nx.Graph, count: int, seed: int) -> None:
        self.count, self.seed = count, seed
        self.kinds = np.array([kind for _, kind in graph.nodes(data="kind")])
        self.adjacency = nx.to_scipy_sparse_array(graph, weight=None, format="csr")
        self._members = {kind: np.flatnonzero(self.kinds == kind) for kind in "CHN"}
        self._towards: dict[str, Any] = {kind: self.adjacency[:, to] for kind, to in self._members.items()}

    def __iter__(self) -> Iterator[NDArray[np.int64]]:
        """Shuffled rounds of one walk from every start. A row is a walk, filled up with STOPPED."""
        random = np.random.default_rng(self.seed)
        for _ in range(self.count):
            walks = np.concatenate([self._follow(metapath, random) for metapath in METAPATHS])
            yield random.permutation(walks[walks[:, 1] != STOPPED])

    def _follow(self, metapath: str, random: np.random.Generator) -> NDArray[np.int64]:
        """Walk from all the starts at once. A walk ends where it has no neighbour of the next kind."""
        cycle = metapath[:-1]
        here = self._members[cycle[0]]
        walking = np.arange(len(here))
        walks = np.full((len(here), WALK_LENGTH), STOPPED)
        walks[:, 0] = here
        for step in range(1, WALK_LENGTH):
            kind = cycle[step % len(cycle)]
            towards = self._towards[kind]
            first, end = towards.indptr[here], towards.indptr[here + 1]
            goes_on = first < end
            walking = walking[goes_on]
            here = self._members[kind][towards.indices[random.integers(first[goes_on], end[goes_on])]]
            walks[walking, step] = here
        return walks
