"""What an evaluation measured."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from evaluator.metrics import METRICS, percentages
from evaluator.ranks import Ranks
from kgfood.examples import Examples, Ids
from kgfood.steps.provenance import Records


class Setup(NamedTuple):
    """One of the combinations that are compared."""

    learner: str
    tutor: str
    features: str


@dataclass(frozen=True)
class Curve:
    """A set-up's ranks, as `ranks[run][checkpoint]`, and each run's order of the training examples."""

    setup: Setup
    checkpoints: list[int]
    orders: list[Ids]
    ranks: list[list[Ranks]]


@dataclass(frozen=True)
class Results:
    """The curves of an evaluation, with what they were measured on."""

    curves: list[Curve]
    train: Examples
    held_out: Examples
    split: str
    seed: int
    provenance: Records

    def table(self) -> pl.DataFrame:
        """One row a set-up and checkpoint: each metric's mean over the runs and its spread, in per cent."""
        rows = []
        for curve in self.curves:
            for examples, runs in zip(curve.checkpoints, zip(*curve.ranks, strict=True), strict=True):
                values = np.array([percentages(ranks) for ranks in runs])
                spreads = values.std(axis=0, ddof=int(len(runs) > 1)).round(10)
                rows.append(
                    {
                        "dataset": self.provenance["dataset"].settings["name"],
                        "ontology": self.provenance["ontology"].settings["name"],
                        "linker": self.provenance["matches"].settings["method"],
                        "split": self.split,
                        **curve.setup._asdict(),
                        "examples": examples,
                        "runs": len(runs),
                        **dict(zip(METRICS, values.mean(axis=0).round(10), strict=True)),
                        **{f"{metric}_std": spread for metric, spread in zip(METRICS, spreads, strict=True)},
                    }
                )
        return pl.DataFrame(rows)
