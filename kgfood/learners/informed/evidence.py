"""What speaks for each candidate of a source, whatever the recipe."""

from dataclasses import dataclass
from typing import Self

from kgfood.examples import Ids
from kgfood.learners.informed.affinity import Affinity
from kgfood.learners.informed.memory import Memory
from kgfood.signals.matrices import Floats
from kgfood.signals.model import Signals


@dataclass(frozen=True, eq=False)
class Evidence:
    """What the examples say, in arrays that are laid out as those of `affinity`."""

    affinity: Affinity
    taught: Floats
    reverse: Floats
    like_source: Floats
    like_target: Floats
    chain: Floats

    @classmethod
    def gather(cls, signals: Signals, memory: Memory, sources: Ids) -> Self:
        """Read the signals and the examples so far."""
        affinity = Affinity.of(signals, sources)
        like_source, like_target = analogies(signals, memory, sources, affinity.close)
        step = memory.undirected.shares
        taught, reverse = (each.pairs[sources].toarray("F") for each in (memory, memory.reversed))
        chain = (step[sources] @ step).toarray("F")
        return cls(affinity, taught, reverse, like_source, like_target, chain)

    @property
    def sources(self) -> Ids:
        """The source of each row."""
        return self.affinity.sources

    def first_guess(self, memory: Memory) -> Floats:
        """A rough chance for every candidate. It picks the shortlist, and orders the rest."""
        targeted = memory.reversed.totals
        guess = self.affinity.prior.copy("K")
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
