"""The learner `informed`."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from kgfood.examples import Examples, Ids, Queries, Query
from kgfood.learners.base import Learner
from kgfood.learners.informed.explain import explain
from kgfood.learners.informed.memory import Experience, Memory
from kgfood.learners.informed.network import Network, shipped
from kgfood.learners.informed.reasons import Reason
from kgfood.learners.informed.shortlist import Shortlist, batches
from kgfood.learners.informed.stages import RULED_OUT as RULED_OUT
from kgfood.learners.informed.stages import stages
from kgfood.learners.knowledge import Knowledge
from kgfood.signals.matrices import Floats
from kgfood.signals.model import Signals
from kgfood.steps import signals as step
from kgfood.steps.graph import ensure


def load_signals(knowledge: Knowledge) -> Signals:
    """The signals in the knowledge's store, built first if need be."""
    ensure(knowledge.store, "signals")
    with knowledge.store.read() as db:
        return step.read(db)


class Informed(Learner):
    """Scores every ingredient from its name, classes and use in recipes, and from the examples so far.

    `network` replaces the shipped parameters, and `signals` those of the store. `personal` says that the
    lessons are one person's and no crowd's, so that those for other sources never weaken one.
    """

    thread_safe = True
    reads_features = False

    def __init__(
        self,
        knowledge: Knowledge,
        network: Network | None = None,
        signals: Signals | None = None,
        *,
        personal: bool = False,
    ) -> None:
        super().__init__(knowledge)
        self.network = network or shipped()
        self.signals = signals or knowledge.shared(load_signals)
        self._told = Experience.none(self.signals.size, personal)

    def learn(self, examples: Examples) -> None:
        """Take in lessons. A lesson lifts an earlier ban on its pair."""
        told, new = self._told, Memory.of(examples, self.signals.size)
        lessons = Examples.join([told.lessons, examples])
        self._told = replace(
            told, lessons=lessons, own=told.own + new, known=told.known + new, never=told.never.without(new)
        )

    def learn_background(self, examples: Examples) -> None:
        """Take in other people's examples. A lesson for a source outranks them all."""
        if len(examples):
            known = self._told.known + Memory.of(examples, self.signals.size)
            self._told = replace(self._told, known=known, has_background=True)

    def forbid(self, examples: Examples) -> None:
        """Rule out each target for its source, in any recipe, and lower the pairs that are like it."""
        self._told = replace(self._told, never=self._told.never + Memory.of(examples, self.signals.size))

    def add_ingredients(self, names: Sequence[str], features: pl.DataFrame) -> list[int]:
        """Extend this learner's vocabulary in memory, and return the new ids.

        `features` has ingredient_id (the position in `names`), class_id and weight, as
        `kgfood.features.expand` gives them. It may be empty.
        """
        first, size, told = self.signals.size, self.signals.size + len(names), self._told
        features = features.with_columns(pl.col("ingredient_id") + first)
        self.signals = self.signals.extended(list(names), features)
        own, known, never = (memory.grown(size) for memory in (told.own, told.known, told.never))
        self._told = replace(told, own=own, known=known, never=never)
        return list(range(first, size))

    def score(self, queries: Queries) -> Floats:
        """Roughly the log of each candidate's chance. Lessons go above that, and `RULED_OUT` below."""
        scores = np.empty((len(queries), self.signals.size), np.float32)
        for rows in batches(len(queries), self.signals.size):
            batch = queries[rows]
            shortlist = Shortlist.draw_up(self.signals, self._told.known, batch)
            deque(stages(self.signals, self.network, self._told, batch, shortlist, scores[rows]), maxlen=0)
        return scores

    def explain(self, query: Query, candidates: Sequence[int]) -> list[list[Reason]]:
        """For each candidate, the parts that add up to its score, the largest first."""
        if not len(candidates):
            return []
        return explain(self.signals, self.network, self._told, Queries.of([query]), np.array(candidates))

    def likeness(self, first: Sequence[int], second: Sequence[int]) -> Floats:
        """How alike each ingredient of `first` (rows) is to each of `second`, from 0 to 1."""
        return self.signals.cosines(np.array(first, np.int64), np.array(second, np.int64)).likeness()

    def curiosity(self, sources: Ids, demand: Floats | None = None) -> Floats:
        """How much the answer to a question about each source would be worth. Ask about the highest.

        It is the demand for the source, shared among the lessons that it would then have. `demand` says how
        often each is asked about: by default, how many recipes hold it.
        """
        wanted = self.signals.counts[sources] + 1 if demand is None else demand
        worth: Floats = wanted / (1 + self._told.own.totals[sources])
        return worth
