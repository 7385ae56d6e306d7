"""The agent that a person teaches."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

import numpy as np

from kgfood.errors import KgfoodError, unknown
from kgfood.examples import Ids, Query
from kgfood.store import Store
from kgfood.teaching.notebook import Notebook
from kgfood.teaching.school import School
from kgfood.teaching.taught import Taught
from kgfood.teaching.variety import varied, without
from kgfood.teaching.vocabulary import Recipe

LEARNERS = ("informed", "accumulative", "prototypical", "baseline")
MAX_TOP = 1000


@dataclass(frozen=True)
class Suggestion:
    """A substitute. Scores compare within one list only."""

    rank: int
    ingredient: str
    score: float
    reason: str


@dataclass(frozen=True)
class Question:
    """What the agent would most like to be taught, with its guesses."""

    source: str
    guesses: list[Suggestion]


class Agent(Notebook):
    """Learns a person's substitutions, and suggests more with reasons.

    `store` and `lessons` default as they do for the commands. `learner` is one of `LEARNERS`.
    `with_examples` also starts it from the data set's training examples, which the lessons outrank.
    """

    def __init__(
        self,
        store: Store | str | os.PathLike[str] | None = None,
        lessons: str | os.PathLike[str] | None = None,
        learner: str = "informed",
        with_examples: bool = False,
    ) -> None:
        if learner not in LEARNERS:
            raise unknown("learner", learner, LEARNERS)
        super().__init__(store, lessons)
        self.learner, self.with_examples = learner, with_examples
        self._school: School | None = None

    def suggest(
        self,
        source: str,
        recipe: Recipe = (),
        *,
        top: int = 10,
        only: Recipe | None = None,
        exclude: Recipe = (),
    ) -> list[Suggestion]:
        """The best substitutes for `source` in a recipe, or in general.

        `only` keeps to a pantry. `exclude` drops ingredients with their other spellings and sizes.
        """
        if not 1 <= top <= MAX_TOP:
            raise KgfoodError(f"The number of suggestions must be from 1 to {MAX_TOP:,}, not {top}.")
        with self._ready() as (taught, school):
            vocabulary = taught.vocabulary
            asked = vocabulary.require(source)
            vocabulary.tell_of_merger(source, asked)
            query = Query(asked, sorted(set(vocabulary.recipe(recipe)) - {asked}))
            names = (name for text in _listed(exclude) for name in vocabulary.split(text) if name.strip())
            excluded = [vocabulary.require(name) for name in names]
            pupil = school.pupil(taught)
            scores = pupil.score(query)
            scores[asked] = -np.inf
            order = np.argsort(-scores, kind="stable")
            ranked = without(vocabulary, order[np.isfinite(scores[order])].tolist(), excluded)
            banned, own = taught.targets(asked, never=True), taught.targets(asked, never=False)
            if only is None:
                chosen = varied(vocabulary, ranked, asked, [*banned, *query.others], own)
            else:  # with unsalted butter in the pantry, that is the answer for butter
                pantry = vocabulary.pantry(only)
                allowed = {*without(vocabulary, pantry, banned), *(i for i in own if i in pantry)}
                chosen = filter(allowed.__contains__, ranked)
            best = list(islice(chosen, top))
            reasons = pupil.reasons(query, best) if best else []
            return [
                Suggestion(rank, vocabulary.names[i], float(scores[i]), reason)
                for rank, (i, reason) in enumerate(zip(best, reasons, strict=True), 1)
            ]

    def question(self, recipe: Recipe = (), *, skip: Iterable[str] = (), guesses: int = 3) -> Question | None:
        """The source whose lesson would teach it most: of those in `recipe` if there is one, else of all.

        It never asks what a lesson has answered, nor about those in `skip`, so at last there is none.
        """
        with self._ready() as (taught, school):
            vocabulary = taught.vocabulary
            members = vocabulary.recipe(recipe)
            sources: Ids = np.array(members, np.int64) if members else np.arange(len(vocabulary.names))
            skipped = [i for i in vocabulary.find_all(skip).values() if i is not None]
            sources = sources[~np.isin(sources, skipped + taught.answered(members))]
            if not len(sources):
                return None
            demand = np.pad(school.demand, (0, len(vocabulary.added)), constant_values=1)
            worth = school.pupil(taught).curiosity(sources, demand[sources])
            source = vocabulary.names[sources[np.argmax(worth)]]
            return Question(source, self.suggest(source, [vocabulary.names[i] for i in members], top=guesses))

    def path(self, ingredient: str) -> list[str]:
        """The labels of the classes down to an ingredient's own, or none if it is unlinked."""
        with self._ready() as (taught, _):
            classes, found = taught.setting.classes, taught.vocabulary.require(ingredient)
            if (position := found - len(taught.setting.vocabulary.names)) >= 0:
                return classes.path(classes.class_of(taught.vocabulary.added[position]))
            return classes.path(classes.links.get(found))

    @contextmanager
    def _ready(self) -> Iterator[tuple[Taught, School]]:
        # Only now, so that teaching alone never has to build anything.
        self._steps = ("names", "signals" if self.learner == "informed" else "features")
        with self._current() as taught:
            if self._school is None or self._school.setting is not taught.setting:
                self._school = School(self.store, taught.setting, self.learner, self.with_examples)
            yield taught, self._school


def _listed(texts: Recipe) -> Sequence[str]:
    return [texts] if isinstance(texts, str) else texts
