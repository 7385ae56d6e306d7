"""Batches of substitution queries and examples, as arrays of ingredient ids."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int64]


class Query(NamedTuple):
    """What replaces `source` in a recipe whose other ingredients are `others`?"""

    source: int
    others: Sequence[int] = ()


class Example(NamedTuple):
    """`target` replaces `source` in a recipe whose other ingredients are `others`."""

    source: int
    others: Sequence[int]
    target: int


@dataclass(frozen=True, eq=False)
class Queries:
    """A batch of queries. The recipe of query `i`, less its source, is `others[starts[i]:starts[i + 1]]`."""

    sources: Ids
    starts: Ids
    others: Ids

    @classmethod
    def of(cls, queries: Iterable[tuple[int, Iterable[int]]]) -> Self:
        """Batch (source, recipe) pairs. A recipe is a set, and may or may not list the source."""
        rows = [(source, sorted(set(recipe) - {source})) for source, recipe in queries]
        return cls(
            np.array([source for source, _ in rows], np.int64),
            _starts(np.array([len(others) for _, others in rows], np.int64)),
            np.fromiter(chain.from_iterable(others for _, others in rows), np.int64),
        )

    @property
    def owners(self) -> Ids:
        """For each entry of `others`, the position of its query."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    def __len__(self) -> int:
        return len(self.sources)

    def __iter__(self) -> Iterator[Query]:
        for i, source in enumerate(self.sources.tolist()):
            yield Query(source, self.others[self.starts[i] : self.starts[i + 1]].tolist())

    def __getitem__(self, rows: slice | Ids) -> "Queries":
        first = self.starts[:-1][rows]
        sizes = self.starts[1:][rows] - first
        starts = _starts(sizes)
        entries = np.repeat(first - starts[:-1], sizes) + np.arange(starts[-1])
        return Queries(self.sources[rows], starts, self.others[entries])


@dataclass(frozen=True, eq=False)
class Examples:
    """A batch of queries with their targets."""

    queries: Queries
    targets: Ids

    @classmethod
    def of(cls, examples: Iterable[tuple[int, Iterable[int], int]]) -> Self:
        """Batch (source, recipe, target) triples."""
        rows = list(examples)
        return cls(Queries.of(row[:2] for row in rows), np.array([row[2] for row in rows], np.int64))

    @classmethod
    def join(cls, batches: Iterable["Examples"]) -> Self:
        """One batch with the examples of all, in order."""
        parts: list[Examples] = [cls.of([]), *batches]
        queries = Queries(
            np.concatenate([part.sources for part in parts]),
            _starts(np.concatenate([np.diff(part.queries.starts) for part in parts])),
            np.concatenate([part.queries.others for part in parts]),
        )
        return cls(queries, np.concatenate([part.targets for part in parts]))

    @property
    def sources(self) -> Ids:
        """The source of each example."""
        return self.queries.sources

    def __len__(self) -> int:
        return len(self.targets)

    def __iter__(self) -> Iterator[Example]:
        for query, target in zip(self.queries, self.targets.tolist(), strict=True):
            yield Example(*query, target)

    def __getitem__(self, rows: slice | Ids) -> "Examples":
        return Examples(self.queries[rows], self.targets[rows])


def _starts(sizes: Ids) -> Ids:
    return np.concatenate([np.zeros(1, np.int64), np.cumsum(sizes)])
