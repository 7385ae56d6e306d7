"""Examples, counted by source and target."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from kgfood.examples import Examples, Ids
from kgfood.signals.matrices import Floats, Sparse, dense_row, tally

_DOUBT = 2
"""Shares are taken as if this many more examples had gone elsewhere, so one example is not a certainty."""


@dataclass(frozen=True, eq=False)
class Memory:
    """How often each target (column) has replaced each source (row)."""

    pairs: Sparse

    @classmethod
    def of(cls, examples: Examples, size: int) -> Self:
        """The counts of some examples, in a vocabulary of `size` ingredients."""
        return cls(tally(examples.sources, examples.targets, (size, size)))

    def __add__(self, other: "Memory") -> "Memory":
        return Memory(self.pairs + other.pairs)

    def without(self, other: "Memory") -> "Memory":
        """With none of the pairs that `other` has."""
        return Memory(self.pairs - self.pairs.multiply(other.pairs.sign()))

    def grown(self, size: int) -> "Memory":
        """In a larger vocabulary."""
        pairs = self.pairs.copy()
        pairs.resize((size, size))
        return Memory(pairs)

    @cached_property
    def reversed(self) -> "Memory":
        """With sources and targets exchanged."""
        return Memory(self.pairs.T.tocsr())

    @cached_property
    def undirected(self) -> "Memory":
        """With every example also read backwards."""
        return self + self.reversed

    @cached_property
    def totals(self) -> Floats:
        """How many examples each source has."""
        totals: Floats = self.pairs.sum(axis=1)
        return totals

    @cached_property
    def shares(self) -> Sparse:
        """For each source, the share of its examples that each target has."""
        shares = self.pairs.copy()
        shares.data /= np.repeat(self.totals + _DOUBT, np.diff(shares.indptr))
        return shares

    @cached_property
    def sources(self) -> Ids:
        """The source of each stored cell of `shares`."""
        return np.repeat(np.arange(len(self.totals)), np.diff(self.shares.indptr))

    def shares_to(self, target: int) -> Floats:
        """One column of `shares`."""
        return dense_row(self.reversed.pairs, target) / (self.totals + _DOUBT)


@dataclass(frozen=True, eq=False)
class Experience:
    """All that a learner has been told."""

    lessons: Examples
    own: Memory
    """The lessons, counted."""
    known: Memory
    """The lessons and the background."""
    never: Memory
    personal: bool
    has_background: bool = False

    @classmethod
    def none(cls, size: int, personal: bool) -> Self:
        """Before any example."""
        lessons = Examples.of([])
        nothing = Memory.of(lessons, size)
        return cls(lessons, nothing, nothing, nothing, personal)
