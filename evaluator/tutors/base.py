"""What every tutor is."""

from abc import ABC, abstractmethod

import numpy as np

from kgfood.examples import Examples, Ids
from kgfood.learners.knowledge import Knowledge


class Tutor(ABC):
    """A policy that decides which example a learner gets next."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge

    @abstractmethod
    def order(self, examples: Examples, rng: np.random.Generator) -> Ids:
        """The position of every training example, once, in the order of teaching.

        It may stop once it reaches the last checkpoint. Any chance in it must come from `rng`.
        """
