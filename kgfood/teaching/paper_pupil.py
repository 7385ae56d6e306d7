"""The paper's learners as a person's pupils."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import polars as pl
from scipy.sparse import csr_array, eye_array, hstack, vstack

from kgfood.examples import Examples, Ids, Queries, Query
from kgfood.learners.base import Scores
from kgfood.learners.knowledge import Knowledge, Vectors, class_weights
from kgfood.learners.paper import Accumulative, Baseline, Prototypical
from kgfood.signals.matrices import Floats
from kgfood.teaching.pupils import Course, targets_of

LEARNERS = {"baseline": Baseline, "prototypical": Prototypical, "accumulative": Accumulative}


class PaperPupil:
    """One of the paper's learners on FoodOn features. They propose only targets that they have seen."""

    def __init__(self, course: Course, learner: str) -> None:
        self._course, self._kind = course, LEARNERS[learner]
        self._knowledge = course.knowledge if course.features is None else _Extended(course, course.features)

    def study(self, lessons: Examples, bans: Examples) -> None:
        self._lessons, self._bans = lessons, bans
        self._examples = Examples.join([lessons, self._course.background])
        self._learner = self._kind(self._knowledge)
        self._learner.learn(self._examples)

    def score(self, query: Query) -> Scores:
        scores: Scores = self._learner.score(Queries.of([query]))[0]
        if len(self._course.background):  # to the learner, a lesson is one example among thousands
            scores[targets_of(self._lessons, query.source)] += scores.max()
        scores[scores <= 0] = -np.inf
        scores[targets_of(self._bans, query.source)] = -np.inf
        return scores

    def reasons(self, query: Query, candidates: Sequence[int]) -> list[str]:
        examples, wording = self._examples, self._course.wording
        vectors = self._knowledge.vectors
        overlap = csr_array(vectors @ vectors[[query.source]].T).toarray()[:, 0]
        overlap[query.source] = np.inf
        reasons = []
        for candidate in candidates:
            rows = np.flatnonzero(examples.targets == candidate)
            best = rows[np.argmax(overlap[examples.sources[rows]])]  # of equals, a lesson comes first
            source = int(examples.sources[best])
            count = int((examples.sources[rows] == source).sum())
            cited = wording.cite((source, candidate), own=best < len(self._lessons), count=count)
            if source == query.source:
                reasons.append(cited)
            elif overlap[source]:
                reasons.append(
                    f"{cited}, and {wording.name(source)} shares classes with {wording.name(query.source)}"
                )
            else:
                reasons.append(f"{cited}; only the recipes' other ingredients connect it")
        return reasons

    def curiosity(self, sources: Ids, demand: Floats) -> Floats:
        return np.where(np.isin(sources, self._lessons.sources), 0, demand)


class _Extended(Knowledge):
    """A store's knowledge with added ingredients, which no recipe holds."""

    def __init__(self, course: Course, features: pl.DataFrame) -> None:
        super().__init__(course.knowledge.store)
        self._stored, self._added, self._features = course.knowledge, list(course.added), features

    @cached_property
    def names(self) -> list[str]:
        return self._stored.names + self._added

    @cached_property
    def recipe_counts(self) -> Ids:
        return np.pad(self._stored.recipe_counts, (0, len(self._added)))

    @cached_property
    def vectors(self) -> Vectors:
        weights, classes = class_weights(self.store, self._stored.size)
        shared = self._features.join(
            pl.DataFrame({"class_id": classes}).with_row_index("column"), on="class_id"
        )
        cells = (shared["ingredient_id"].to_numpy(), shared["column"].to_numpy())
        added = csr_array((shared["weight"].to_numpy(), cells), shape=(len(self._added), len(classes)))
        return hstack([eye_array(self.size), vstack([weights, added])], format="csr")
