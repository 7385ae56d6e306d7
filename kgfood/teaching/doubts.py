"""Candidates that score well for reasons that no cook would accept.

The learner is fitted to rank the one target of an example. Below its first guesses come staples that are
merely common, companions of the source, and names that share a word such as "powder".
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from kgfood.examples import Examples, Ids
from kgfood.learners.informed.affinity import Affinity
from kgfood.learners.informed.reasons import Reason
from kgfood.signals.matrices import Floats, dense_row
from kgfood.signals.model import Signals
from kgfood.signals.traits import Trait
from kgfood.teaching.classes import Classes
from kgfood.teaching.words import is_telling_label, is_telling_word

DOUBT = 2.5
"""What a doubted candidate's score loses. It is a log, so the chance falls to a twelfth."""
ALIKE = 0.2
"""The likeness from which what holds for one ingredient is taken to hold for another."""
_USED_OTHERWISE = 0.2
_AKIN = 0.45
"""What the cosines of usage and of shared classes and words must add up to."""
_APART = -0.2
"""The PMI under which two ingredients avoid each other. Rare ones stay nearer 0, whatever they do."""
_HEARSAY = 5
"""A word that examples name this many times as often as recipes list it is the dish, or part of a name."""

Mask = NDArray[np.bool_]


class Doubts:
    """Tells the candidates that have a real tie to a source from those that have none."""

    def __init__(self, signals: Signals, classes: Classes) -> None:
        self._signals, self._classes = signals, classes
        self._one_word = np.diff(signals.traits.words.vectors.indptr) == 1

    def telling(self, part: Reason) -> Reason:
        """A part of a score, with only the shared words and classes that tell a cook something."""
        is_telling = self._is_telling_class if part.kind == "class" else is_telling_word
        return replace(part, labels=tuple(filter(is_telling, part.labels))) if part.labels else part

    def _is_telling_class(self, class_id: str) -> bool:
        """Whether it says something of two foods that both are in this class."""
        return is_telling_label(self._classes.label(class_id))

    def of(self, source: int, lessons: Examples, background: Examples) -> Mask:
        """For each ingredient, whether neither a tie to the source nor an example speaks for it."""
        signals, row = self._signals, np.array([source])
        affinity = Affinity.of(signals, row)
        cosines = affinity.cosines
        usage, like = cosines.usage[0], cosines.likeness()[0] >= ALIKE
        like[source] = True
        classes = _shared(signals.traits.classes, source, self._is_telling_class)
        words = _shared(signals.traits.words, source, is_telling_word)
        company = signals.company(row, np.arange(signals.size)[None], affinity.together)[0]
        # The slighter the tie, the more their use must bear it out. The slightest is a last word.
        tie = 2 * classes + words / 2
        akin: Mask = (tie + cosines.heads[0] > 0) & (tie + usage >= _AKIN)
        # Margarine shares no class and no word with butter, but takes its place: same recipes, seldom both.
        stands_in = (company < _APART) & (usage >= _AKIN)
        shown = self._counts(background.targets[like[background.sources]]) > 0
        shown[background.sources[background.targets == source]] = True
        if len(background):
            shown &= ~self._hearsay(source, background, usage)
        # Taste reaches further: to what is like a lesson's target, as oat milk is like almond milk.
        taught = np.unique(lessons.targets[like[lessons.sources]])
        shown[taught] = shown[lessons.sources[lessons.targets == source]] = True
        shown[signals.close[taught].indices] = True
        doubted: Mask = ~(akin | stands_in | shown)
        return doubted

    def _hearsay(self, source: int, background: Examples, usage: Floats) -> Mask:
        """Single words that extraction from reviews cut out of a longer name, or took from the dish.

        "Wheat" for flour was wheat flour, and "muffin" for baking powder was what they baked.
        """
        words, heads = self._signals.traits.words.vectors, self._signals.traits.heads.vectors
        with_head = (np.diff(words.indptr) == 2) & (words @ dense_row(heads, source) > 0)
        half_a_name = (words @ (words.T @ with_head) > 0) & (usage < _USED_OTHERWISE)
        rare = self._counts(background.targets) >= _HEARSAY * (self._signals.counts + 1)
        hearsay: Mask = self._one_word & (rare | half_a_name)
        return hearsay

    def _counts(self, ingredients: Ids) -> Ids:
        return np.bincount(ingredients, minlength=self._signals.size)


def _shared(trait: Trait, source: int, is_telling: Callable[[str], bool]) -> Floats:
    """Each ingredient's cosine with the source, counting only the telling labels."""
    own = dense_row(trait.vectors, source)
    columns = np.flatnonzero(own)
    own[columns] *= [is_telling(label) for label in trait.labels.gather(columns)]
    shared: Floats = trait.vectors @ own
    return shared
