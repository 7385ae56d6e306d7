"""From a store and a person's lessons to a pupil that has learnt them."""

from functools import cached_property

import numpy as np

from kgfood.examples import Examples, Queries
from kgfood.learners.knowledge import Knowledge
from kgfood.signals.matrices import Floats
from kgfood.store import Store
from kgfood.teaching.pupils import Course, InformedPupil, Pupil
from kgfood.teaching.reasons import Wording
from kgfood.teaching.taught import Setting, Taught
from kgfood.teaching.vocabulary import Vocabulary


class School:
    """Keeps a pupil up to date with the lessons, and redoes only what a change calls for."""

    def __init__(self, store: Store, setting: Setting, learner: str, with_examples: bool) -> None:
        self.setting, self._learner, self._knowledge = setting, learner, Knowledge(store)
        self._background = Examples.of([])
        if with_examples and learner == "informed":
            self._background = _pairs(store)
        elif with_examples:
            from kgfood.api.examples import read_examples

            self._background = read_examples(store, "train")
        self._studied: tuple[Taught, Pupil] | None = None

    @cached_property
    def demand(self) -> Floats:
        """How often cooks ask about each ingredient. It reads the training sources, and not their targets."""
        asked = self._knowledge.store.fetch("select source_id from examples where split = 'train'")[
            "source_id"
        ]
        counts = self._knowledge.recipe_counts
        demand: Floats = np.bincount(asked.to_numpy(), minlength=len(counts)).astype(np.float32)
        demand += (counts + 1) / (counts.max() + 1)  # the commoner first among equals
        return demand

    def pupil(self, taught: Taught) -> Pupil:
        """The pupil of these lessons."""
        before, pupil = self._studied or (None, None)
        if pupil is None or before is None or before.vocabulary is not taught.vocabulary:
            pupil = self._enrol(taught.vocabulary)
        if before is not taught:
            ids = taught.vocabulary.ids
            pupil.study(
                *(
                    Examples.of(
                        (ids[lesson.source], map(ids.__getitem__, lesson.recipe), ids[lesson.target])
                        for lesson in taught.lessons
                        if lesson.never == never
                    )
                    for never in (False, True)
                )
            )
            self._studied = taught, pupil
        return pupil

    def _enrol(self, vocabulary: Vocabulary) -> Pupil:
        classes, added = self.setting.classes, vocabulary.added
        features = classes.features(added) if added else None
        names = [addition.name for addition in added]
        course = Course(
            self._knowledge, names, features, self._background, classes, Wording(vocabulary.names, classes)
        )
        if self._learner == "informed":
            return InformedPupil(course)
        from kgfood.teaching.paper_pupil import PaperPupil

        return PaperPupil(course, self._learner)


def _pairs(store: Store) -> Examples:
    """The training examples without their recipes, which are slow to read. `informed` only counts them."""
    pairs = store.fetch("select source_id, target_id from examples where split = 'train' order by example_id")
    sources, targets = (column.to_numpy().astype(np.int64) for column in pairs)
    return Examples(Queries(sources, np.zeros(len(pairs) + 1, np.int64), np.zeros(0, np.int64)), targets)
