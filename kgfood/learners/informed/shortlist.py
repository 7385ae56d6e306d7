"""The candidates that are worth the network's time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from kgfood.examples import Ids, Queries
from kgfood.learners.informed.evidence import Evidence
from kgfood.learners.informed.inputs import inputs
from kgfood.learners.informed.memory import Memory
from kgfood.signals.matrices import Floats, top
from kgfood.signals.model import Signals

LENGTH = 96
_SCORES_A_BATCH = 1 << 22


@dataclass(frozen=True, eq=False)
class Shortlist:
    """The best candidates of some queries by a first guess, and their inputs."""

    evidence: Evidence
    rows: Ids
    """Each query's row in `evidence` and `rest`."""
    candidates: Ids
    """Queries by `LENGTH`."""
    inputs: Floats
    rest: Floats
    """The log of each first guess, relative to the last one that made the list."""

    @classmethod
    def draw_up(cls, signals: Signals, memory: Memory, queries: Queries) -> Self:
        """Most of the work is done once for each distinct source."""
        sources, rows = np.unique(queries.sources, return_inverse=True)
        evidence = Evidence.gather(signals, memory, sources)
        guess = np.log(evidence.first_guess(memory), order="C")
        candidates = top(guess, LENGTH)
        guess -= np.take_along_axis(guess, candidates, 1).min(axis=1, keepdims=True)
        return cls(
            evidence, rows, candidates[rows], inputs(signals, memory, evidence, queries, candidates), guess
        )


def present(queries: Queries) -> tuple[Ids, Ids]:
    """The (query, ingredient) pairs that are in a recipe already, its source among them."""
    return np.append(queries.owners, np.arange(len(queries))), np.append(queries.others, queries.sources)


def batches(queries: int, size: int) -> Iterator[slice]:
    """Cuts some queries into batches whose memory is bounded, whatever the `size` of the vocabulary."""
    step = min(512, _SCORES_A_BATCH // size + 1)
    return (slice(start, start + step) for start in range(0, queries, step))
