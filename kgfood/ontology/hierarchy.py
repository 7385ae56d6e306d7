"""Shortest paths up the class hierarchy."""

import networkx as nx
import polars as pl


class Hierarchy:
    """The graph of a frame with class_id and parent_id. Diamonds and cycles are fine.

    A class that no edge names is a hierarchy of its own: it has only itself above it.
    """

    def __init__(self, parents: pl.DataFrame) -> None:
        self._up = nx.DiGraph()
        # networkx walks edges in the order given, so sorting them fixes which of two equal paths wins.
        self._up.add_edges_from(parents.select("class_id", "parent_id").sort(pl.all()).iter_rows())

    def ancestors(self, class_id: str, hops: int) -> dict[str, int]:
        """The classes within `hops`, with the hop of each: the class itself is hop 1, its parents hop 2."""
        return {ancestor: len(path) for ancestor, path in self.paths(class_id, hops).items()}

    def paths(self, class_id: str, hops: int) -> dict[str, list[str]]:
        """A shortest path to each class within `hops`, from this class to that one, both included."""
        if class_id not in self._up:
            return {class_id: [class_id]}
        return dict(nx.single_source_shortest_path(self._up, class_id, cutoff=hops - 1))
