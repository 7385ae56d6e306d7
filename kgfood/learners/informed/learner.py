"""The learner `informed`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from kgfood.examples import Examples, Ids, Queries, Query
from kgfood.learners.base import Learner
from kgfood.learners.informed.evidence import Evidence, analogies
from kgfood.learners.informed.explain import Witness, network_parts
from kgfood.learners.informed.memory import Memory
from kgfood.learners.informed.network import Network, shipped
from kgfood.learners.informed.reasons import Kind, Reason
from kgfood.learners.informed.recall import recall
from kgfood.learners.informed.shortlist import BATCH, Shortlist, present
from kgfood.learners.knowledge import Knowledge
from kgfood.signals.matrices import Floats
from kgfood.signals.model import Signals
from kgfood.steps import signals as step
from kgfood.steps.graph import ensure

RULED_OUT = -1000.0
"""The score of what must not be suggested: the source, the rest of the recipe and forbidden targets."""

_SWAY = 300
_REACH = 20
_FEW = 50
"""With no background, taste fades out by this many lessons: the network then has enough to go on."""


def load_signals(knowledge: Knowledge) -> Signals:
    """The signals in the knowledge's store, built first if need be."""
    ensure(knowledge.store, "signals")
    with knowledge.store.read() as db:
        return step.read(db)


class Informed(Learner):
    """Scores every ingredient from its name, classes and use in recipes, and from the examples so far.

    `network` replaces the shipped parameters, and `signals` those of the store.
    """

    thread_safe = True

    def __init__(
        self, knowledge: Knowledge, network: Network | None = None, signals: Signals | None = None
    ) -> None:
        super().__init__(knowledge)
        self.network = network or shipped()
        self.signals = signals or knowledge.shared(load_signals)
        self._lessons = Examples.of([])
        self._known = self._own = self._never = Memory.of(self._lessons, self.signals.size)
        self._has_background = False

    def learn(self, examples: Examples) -> None:
        """Take in lessons. A lesson lifts an earlier ban on its pair."""
        new = Memory.of(examples, self.signals.size)
        self._lessons = Examples.join([self._lessons, examples])
        self._known, self._own, self._never = self._known + new, self._own + new, self._never.without(new)

    def learn_background(self, examples: Examples) -> None:
        """Take in other people's examples. A lesson for a source outranks them all."""
        self._known += Memory.of(examples, self.signals.size)
        self._has_background |= len(examples) > 0

    def forbid(self, examples: Examples) -> None:
        """Rule out each target for its source, in any recipe, and lower the pairs that are like it."""
        self._never += Memory.of(examples, self.signals.size)

    def add_ingredients(self, names: Sequence[str], features: pl.DataFrame) -> list[int]:
        """Extend this learner's vocabulary in memory, and return the new ids.

        `features` has ingredient_id (the position in `names`), class_id and weight, as
        `kgfood.features.expand` gives them. It may be empty.
        """
        first = self.signals.size
        self.signals = self.signals.extended(
            list(names), features.with_columns(pl.col("ingredient_id") + first)
        )
        size = self.signals.size
        self._known, self._own, self._never = (m.grown(size) for m in (self._known, self._own, self._never))
        return list(range(first, size))

    def score(self, queries: Queries) -> Floats:
        """Roughly the log of each candidate's chance. Lessons go above that, and `RULED_OUT` below."""
        scores = np.empty((len(queries), self.signals.size), np.float32)
        for start in range(0, len(queries), BATCH):
            batch = queries[start : start + BATCH]
            for _ in self._stages(
                batch, Shortlist.draw_up(self.signals, self._known, batch), scores[start : start + BATCH]
            ):
                pass
        return scores

    def explain(self, query: Query, candidates: Sequence[int]) -> list[list[Reason]]:
        """For each candidate, the parts that add up to its score, the largest first."""
        queries, chosen = Queries.of([query]), np.array(candidates, np.int64)
        shortlist = Shortlist.draw_up(self.signals, self._known, queries)
        parts = network_parts(self.network, self.signals, self._known, shortlist, queries, chosen)
        scores = np.empty((1, self.signals.size), np.float32)
        for kind in self._stages(queries, shortlist, scores):
            parts[kind] = parts.get(kind, 0) + scores[0, chosen].astype(np.float64) - sum(parts.values())
        witness = Witness(self.signals, self._known, self._own, self._never, shortlist.evidence, queries)
        return [
            sorted(
                (
                    replace(witness.reason(kind, candidate), weight=float(part[i]))
                    for kind, part in parts.items()
                    if abs(part[i]) > 1e-6
                ),
                key=lambda reason: -reason.weight,
            )
            for i, candidate in enumerate(candidates)
        ]

    def likeness(self, first: Sequence[int], second: Sequence[int]) -> Floats:
        """How alike each ingredient of `first` (rows) is to each of `second`, from 0 to 1."""
        return self.signals.cosines(np.array(first, np.int64), np.array(second, np.int64)).likeness()

    def curiosity(self, sources: Ids, demand: Floats | None = None) -> Floats:
        """How much the answer to a question about each source would be worth. Ask about the highest.

        `demand` says how often each is asked about. By default, that is how many recipes hold it.
        """
        wanted = self.signals.counts[sources] + 1 if demand is None else demand
        worth: Floats = wanted / (1 + self._own.totals[sources]) ** 2
        return worth

    def _stages(self, queries: Queries, shortlist: Shortlist, scores: Floats) -> Iterator[Kind]:
        """Fill in `scores`, and name each stage when it has had its effect."""
        odds = self.network(shortlist.inputs)
        odds -= odds.max(axis=1, keepdims=True)
        odds -= np.log(np.exp(odds).sum(axis=1, keepdims=True))
        np.take(shortlist.rest, shortlist.rows, axis=0, out=scores, mode="clip")  # the one unbuffered mode
        scores += odds.min(axis=1, keepdims=True)
        np.put_along_axis(scores, shortlist.candidates, odds, 1)
        yield "base"
        weight = 1 if self._has_background else 1 - len(self._lessons) / _FEW
        if len(self._lessons) and weight > 0:
            like_source, like_target = self._pull(self._own, shortlist.evidence)
            scores += np.log1p(_SWAY * weight * (like_source + like_target))[shortlist.rows]
            # However unlikely a lesson's target was, a close analogy brings it near the top.
            np.maximum(scores, np.log(_REACH * weight * like_source + 1e-30)[shortlist.rows], out=scores)
            yield "taste"
        if self._never.pairs.nnz:
            like_source, like_target = self._pull(self._never, shortlist.evidence)
            scores -= np.log1p(_SWAY * (like_source + like_target))[shortlist.rows]
            yield "never"
        scores[present(queries)] = RULED_OUT
        yield "ruled out"
        rows, targets, lifts = recall(self.signals, self._lessons, queries, outrank=self._has_background)
        np.maximum.at(scores, (rows, targets), np.maximum(scores.max(axis=1), -20)[rows] + lifts)
        yield "lesson"
        scores[self._never.pairs[queries.sources].nonzero()] = RULED_OUT
        yield "never"

    def _pull(self, memory: Memory, evidence: Evidence) -> tuple[Floats, Floats]:
        return analogies(self.signals, memory, evidence.sources, evidence.kinship)
