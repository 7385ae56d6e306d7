"""What speaks for each candidate of a source, whatever the recipe."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from kgfood.examples import Ids
from kgfood.learners.informed.memory import Memory
from kgfood.signals.likeness import Cosines, closeness
from kgfood.signals.matrices import Floats
from kgfood.signals.model import Signals


@dataclass(frozen=True, eq=False)
class Evidence:
    """Arrays with one row for each of `sources`, and one column for each ingredient.

    They are column-major, as products with a sparse matrix come out, since mixing layouts is slow.
    """

    sources: Ids
    cosines: Cosines
    likeness: Floats
    close: Floats
    """How far each other source's examples carry over."""
    taught: Floats
    reverse: Floats
    like_source: Floats
    like_target: Floats
    chain: Floats

    @classmethod
    def gather(cls, signals: Signals, memory: Memory, sources: Ids) -> Self:
        """Read the signals and the examples so far."""
        cosines = signals.cosines(sources)
        likeness = cosines.likeness()
        likeness[np.arange(len(sources)), sources] = 0
        close = closeness(likeness)
        like_source, like_target = analogies(signals, memory, sources, close)
        step = memory.undirected.shares
        taught, reverse = (each.pairs[sources].toarray("F") for each in (memory, memory.reversed))
        chain = (step[sources] @ step).toarray("F")
        return cls(sources, cosines, likeness, close, taught, reverse, like_source, like_target, chain)

    @cached_property
    def kinship(self) -> Floats:
        """How far a person's taste carries over: as `close`, but further along the ontology."""
        return np.maximum(self.close, np.square(self.likeness) * self.cosines.classes)

    def first_guess(self, signals: Signals, memory: Memory) -> Floats:
        """A rough chance for every candidate. It picks the shortlist, and orders the rest."""
        targeted = memory.reversed.totals
        guess: Floats = np.exp(9 * self.likeness + 0.7 * signals.commonness)
        guess /= guess.sum(axis=1, keepdims=True)
        guess += self.taught * (3 / (memory.totals[self.sources, None] + 5))
        guess += self.reverse * (1 / (targeted[self.sources, None] + 5))
        guess += self.like_source * (1 / (self.like_source.sum(axis=1, keepdims=True) + 0.1))
        guess += 0.5 * self.chain
        guess += 0.05 * targeted / (targeted.sum() + 100)
        return guess


def analogies(signals: Signals, memory: Memory, sources: Ids, close: Floats) -> tuple[Floats, Floats]:
    """What replaced sources like these, and what is like the targets of those and of these."""
    like_source = close @ memory.shares
    return like_source, (like_source + memory.shares[sources].toarray("F")) @ signals.close
