"""Splitting a score into reasons, and finding the evidence behind each."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from kgfood.examples import Ids, Queries
from kgfood.learners.informed.evidence import Evidence
from kgfood.learners.informed.inputs import INPUTS, inputs
from kgfood.learners.informed.memory import Experience, Memory
from kgfood.learners.informed.network import Network
from kgfood.learners.informed.reasons import Kind, Reason
from kgfood.learners.informed.shortlist import Shortlist
from kgfood.learners.informed.stages import stages
from kgfood.signals.matrices import Floats, dense_row
from kgfood.signals.model import Signals

Pair = tuple[int, int]

_RELATIVE = np.array([kind in (None, "common", "recipe", "company") for kind in INPUTS.values()])
"""These count against the shortlist's mean. The rest count against zero, so they need evidence to count."""


def explain(
    signals: Signals, network: Network, told: Experience, query: Queries, candidates: Ids
) -> list[list[Reason]]:
    """For each candidate of one query, the parts that add up to its score, the largest first."""
    shortlist = Shortlist.draw_up(signals, told.known, query)
    actual = inputs(signals, told.known, shortlist.evidence, query, candidates[None])
    baseline = shortlist.inputs.mean(axis=2, keepdims=True) * _RELATIVE[:, None, None]
    # The network has no say in the scores of those off the shortlist.
    shares = network.attribute(actual, baseline)[:, 0] * np.isin(candidates, shortlist.candidates)
    parts: dict[Kind, NDArray[np.float64]] = {}
    for kind, share in zip(INPUTS.values(), shares, strict=True):
        if kind:
            parts[kind] = parts.get(kind, 0) + share.astype(np.float64)
    scores = np.empty((1, signals.size), np.float32)
    for kind in stages(signals, network, told, query, shortlist, scores):
        parts[kind] = parts.get(kind, 0) + scores[0, candidates] - sum(parts.values())

    measured = dict(zip(candidates.tolist(), actual[:, 0].T.tolist(), strict=True))
    witness = _Witness(signals, told, shortlist.evidence, query, measured)
    reasons = []
    for i, candidate in enumerate(candidates.tolist()):
        weights = sorted(((float(part[i]), kind) for kind, part in parts.items()), reverse=True)
        reasons.append(
            [replace(witness.reason(kind, candidate), weight=w) for w, kind in weights if abs(w) > 1e-6]
        )
    return reasons


@dataclass(frozen=True)
class _Witness:
    """Finds the strongest evidence of each kind for the candidates of one query."""

    signals: Signals
    told: Experience
    evidence: Evidence
    query: Queries
    measured: dict[int, list[float]]
    """Each candidate's inputs."""

    @property
    def source(self) -> int:
        return int(self.query.sources[0])

    def reason(self, kind: Kind, candidate: int) -> Reason:
        source, signals, told, evidence = self.source, self.signals, self.told, self.evidence
        match kind:
            case "lesson" | "taught":
                return self._cite(kind, (source, candidate))
            case "reverse":
                return self._cite(kind, (candidate, source))
            case "like source":
                return self._cite(
                    kind, self._analogy(told.known, evidence.affinity.close, candidate, like=False)
                )
            case "like target":
                return self._cite(
                    kind, self._analogy(told.known, evidence.affinity.close, candidate, same=False)
                )
            case "taste":
                return self._cite(kind, self._analogy(told.own, evidence.affinity.kinship, candidate))
            case "never" if told.never.pairs[source, candidate]:
                return Reason(kind, pairs=((source, candidate),), own=True)
            case "never":
                return Reason(
                    kind, pairs=(self._analogy(told.never, evidence.affinity.kinship, candidate),), own=True
                )
            case "chain":
                return self._cite(kind, *self._chain(candidate))
            case "popular":
                return Reason(kind, count=int(told.known.reversed.totals[candidate]))
            case "common":
                return Reason(kind, count=int(signals.counts[candidate]))
            case "name":
                return Reason(kind, labels=tuple(signals.traits.words.shared(source, candidate)))
            case "class":
                return Reason(kind, labels=tuple(signals.traits.classes.shared(source, candidate)))
            case "usage" | "embedding" | "company":
                return Reason(kind, value=self.measured[candidate][list(INPUTS).index(kind)])
            case "recipe":
                suits = signals.context[self.query.others] @ signals.usage[candidate]
                best = int(self.query.others[suits.argmax()]) if (suits > 0).any() else None
                return Reason(kind, ingredient=best)
            case "ruled out" | "base":
                return Reason(kind)

    def _cite(self, kind: Kind, *pairs: Pair) -> Reason:
        own = all(self.told.own.pairs[pair] > 0 for pair in pairs)
        return Reason(kind, pairs=pairs, own=own, count=int(self.told.known.pairs[pairs[0]]))

    def _analogy(
        self, memory: Memory, close: Floats, candidate: int, same: bool = True, like: bool = True
    ) -> Pair:
        """The pair that adds most to `analogies`, of those whose target is the candidate or is like it."""
        sources, targets = memory.sources, memory.shares.indices
        of_source = close[0][sources]
        of_target = dense_row(self.signals.close_from, candidate)[targets]
        strength = same * of_source * (targets == candidate)
        strength += like * (of_source + (sources == self.source)) * of_target
        best = np.argmax(strength * memory.shares.data)
        return int(sources[best]), int(targets[best])

    def _chain(self, candidate: int) -> list[Pair]:
        known = self.told.known
        both = known.undirected
        middle = int(np.argmax(dense_row(both.shares, self.source) * both.shares_to(candidate)))
        return [
            (a, b) if known.pairs[a, b] else (b, a) for a, b in ((self.source, middle), (middle, candidate))
        ]
