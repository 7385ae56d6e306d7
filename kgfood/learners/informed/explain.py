"""Splitting the network's score into reasons, and finding the evidence behind each."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kgfood.examples import Ids, Queries
from kgfood.learners.informed.evidence import Evidence
from kgfood.learners.informed.inputs import INPUTS, inputs
from kgfood.learners.informed.memory import Memory
from kgfood.learners.informed.network import Network
from kgfood.learners.informed.reasons import Kind, Reason
from kgfood.learners.informed.shortlist import Shortlist
from kgfood.signals.model import Signals

_RELATIVE = (None, "common", "recipe", "company")
"""These count against the shortlist's mean. The rest count against none, so they need evidence to count."""


def network_parts(
    network: Network, signals: Signals, memory: Memory, shortlist: Shortlist, query: Queries, candidates: Ids
) -> dict[Kind, NDArray[np.float64]]:
    """What each kind of input adds to each candidate's score. Off the shortlist, that is nothing."""
    actual = inputs(signals, memory, shortlist.evidence, query, candidates[None])
    relative = np.array([kind in _RELATIVE for kind in INPUTS.values()])
    baseline = shortlist.inputs.mean(axis=2, keepdims=True) * relative[:, None, None]
    shares = network.attribute(actual, baseline)[:, 0] * np.isin(candidates, shortlist.candidates)
    parts: dict[Kind, NDArray[np.float64]] = {}
    for kind, share in zip(INPUTS.values(), shares, strict=True):
        if kind:
            parts[kind] = parts.get(kind, 0) + share.astype(np.float64)
    return parts


@dataclass(frozen=True)
class Witness:
    """Finds the strongest evidence of each kind for the candidates of one query."""

    signals: Signals
    known: Memory
    own: Memory
    never: Memory
    evidence: Evidence
    query: Queries

    @property
    def source(self) -> int:
        """The query's source."""
        return int(self.query.sources[0])

    def reason(self, kind: Kind, candidate: int) -> Reason:
        """The evidence, as a reason that has no weight yet."""
        source, signals, traits = self.source, self.signals, self.signals.traits
        match kind:
            case "lesson" | "taught":
                return self._cite(kind, (source, candidate))
            case "reverse":
                return self._cite(kind, (candidate, source))
            case "like source":
                return self._cite(kind, self._analogy(self.known, candidate, same_target=True))
            case "like target":
                return self._cite(kind, self._analogy(self.known, candidate, like_target=True))
            case "taste":
                return self._cite(
                    kind, self._analogy(self.own, candidate, same_target=True, like_target=True)
                )
            case "never":
                like = self._analogy(self.never, candidate, same_target=True, like_target=True)
                return Reason(
                    kind, 0, ((source, candidate) if self.never.pairs[source, candidate] else like,), own=True
                )
            case "chain":
                return self._cite(kind, *self._chain(candidate))
            case "popular":
                return Reason(kind, 0, count=int(self.known.reversed.totals[candidate]))
            case "common":
                return Reason(kind, 0, count=int(signals.counts[candidate]))
            case "name":
                return Reason(kind, 0, labels=tuple(traits.words.shared(source, candidate)))
            case "class":
                return Reason(kind, 0, labels=tuple(traits.classes.shared(source, candidate)))
            case "usage":
                return Reason(kind, 0, value=float(self.evidence.cosines.usage[0, candidate]))
            case "embedding":
                return Reason(kind, 0, value=float(signals.embedding[source] @ signals.embedding[candidate]))
            case "company":
                return Reason(
                    kind,
                    0,
                    value=float(signals.company(self.query.sources, np.array([[candidate]]))[1][0, 0]),
                )
            case "recipe":
                suits = signals.context[self.query.others] @ signals.usage[candidate]
                return Reason(
                    kind, 0, ingredient=int(self.query.others[suits.argmax()]) if (suits > 0).any() else None
                )
            case "ruled out" | "base":
                return Reason(kind, 0)

    def _cite(self, kind: Kind, *pairs: tuple[int, int]) -> Reason:
        own = all(self.own.pairs[pair] > 0 for pair in pairs)
        return Reason(kind, 0, pairs, own, count=int(self.known.pairs[pairs[0]]))

    def _analogy(
        self, memory: Memory, candidate: int, *, same_target: bool = False, like_target: bool = False
    ) -> tuple[int, int]:
        """The pair that adds most to `analogies` for this candidate."""
        pairs = memory.shares.tocoo()
        close = (self.evidence.close if memory is self.known else self.evidence.kinship)[0, pairs.row]
        like = self.signals.close[:, [candidate]].toarray()[pairs.col, 0]
        strength = (
            same_target * close * (pairs.col == candidate)
            + like_target * (close + (pairs.row == self.source)) * like
        )
        best = np.argmax(strength * pairs.data)
        return int(pairs.row[best]), int(pairs.col[best])

    def _chain(self, candidate: int) -> list[tuple[int, int]]:
        step = self.known.undirected.shares
        middle = int(np.argmax(step[[self.source]].toarray()[0] * step[:, [candidate]].toarray()[:, 0]))
        links = [(self.source, middle), (middle, candidate)]
        return [(a, b) if self.known.pairs[a, b] else (b, a) for a, b in links]
