"""The evaluator's learners as a person's pupils: given the lessons, each scores, explains and asks."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

import numpy as np
import polars as pl

from kgfood.examples import Examples, Ids, Queries, Query
from kgfood.learners.base import Scores
from kgfood.learners.informed.learner import RULED_OUT, Informed
from kgfood.learners.knowledge import Knowledge
from kgfood.signals.matrices import Floats
from kgfood.teaching.classes import Classes
from kgfood.teaching.doubts import DOUBT, Doubts
from kgfood.teaching.reasons import Wording


@dataclass(frozen=True)
class Course:
    """What a pupil starts from, whatever the lessons."""

    knowledge: Knowledge
    added: Sequence[str]
    features: pl.DataFrame | None
    """Those of the added ingredients, by position, if there are any."""
    background: Examples
    classes: Classes
    wording: Wording


class Pupil(Protocol):
    """A learner with what a person needs around it."""

    def study(self, lessons: Examples, bans: Examples) -> None:
        """Start afresh from these lessons, so that nothing of an undone one can stay behind."""

    def score(self, query: Query) -> Scores:
        """Each ingredient's score, or minus infinity if it is no answer."""

    def reasons(self, query: Query, candidates: Sequence[int]) -> list[str]:
        """Why each candidate scores as it does."""

    def curiosity(self, sources: Ids, demand: Floats) -> Floats:
        """How much a lesson on each source would be worth."""


class InformedPupil:
    """The learner `informed`, with its doubtful candidates lowered."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._untaught = Informed(course.knowledge, personal=True)
        if course.features is not None:
            self._untaught.add_ingredients(course.added, course.features)
        self._untaught.learn_background(course.background)
        self._doubts = Doubts(self._untaught.signals, course.classes)

    def study(self, lessons: Examples, bans: Examples) -> None:
        self._lessons = lessons
        self._learner = copy(self._untaught)  # shallow is enough: learning replaces what it holds
        self._learner.learn(lessons)
        self._learner.forbid(bans)
        # A page asks about one source again and again, and each answer needs it twice.
        self._doubted = lru_cache(maxsize=64)(
            lambda source: self._doubts.of(source, lessons, self._course.background)
        )

    def score(self, query: Query) -> Scores:
        scores = self._learner.score(Queries.of([query]))[0]
        return np.where(scores > RULED_OUT, scores - DOUBT * self._doubted(query.source), -np.inf)

    def reasons(self, query: Query, candidates: Sequence[int]) -> list[str]:
        wording, taught = self._course.wording, set(targets_of(self._lessons, query.source).tolist())
        untaught = [candidate for candidate in candidates if candidate not in taught]
        explained = dict(zip(untaught, self._explained(query, untaught), strict=True))
        return [explained.get(i) or wording.cite((query.source, i), own=True, count=1) for i in candidates]

    def _explained(self, query: Query, candidates: Sequence[int]) -> list[str]:
        explained = [
            list(map(self._doubts.telling, parts)) for parts in self._learner.explain(query, candidates)
        ]
        cited = {i for parts in explained for part in parts for pair in part.pairs for i in pair}
        named = sorted({query.source, *candidates, *cited})
        table, place = self._learner.likeness(named, named), {i: n for n, i in enumerate(named)}
        wording, doubted = self._course.wording, self._doubted(query.source)
        return [
            wording.of(query.source, i, parts, lambda a, b: table[place[a], place[b]], weak=doubted[i])
            for i, parts in zip(candidates, explained, strict=True)
        ]

    def curiosity(self, sources: Ids, demand: Floats) -> Floats:
        return self._learner.curiosity(sources, demand)


def targets_of(examples: Examples, source: int) -> Ids:
    """The target of each example of a source."""
    return np.compress(examples.sources == source, examples.targets)
