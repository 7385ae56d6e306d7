"""What an evaluation measured."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from evaluator.metrics import METRICS, percentages
from evaluator.ranks import Ranks
from kgfood.examples import Examples, Ids
from kgfood.steps.provenance import Records

ORIGINS = {"trained": "trained here", "file": "from your file"}


def with_vectors(found: Records, features: str) -> int | None:
    """How many ingredients have a vector, if `features` names embeddings."""
    counts = found["embeddings"].counts if "embeddings" in found else {}
    return counts.get(f"{features}: ingredients with a vector")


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
    reads_features: bool

    def at(self, examples: int) -> list[Ranks]:
        """Each run's ranks at one checkpoint."""
        return [run[self.checkpoints.index(examples)] for run in self.ranks]

    def up_to(self, examples: int) -> "Curve":
        """The curve as far as some number of examples."""
        return replace(self, checkpoints=[count for count in self.checkpoints if count <= examples])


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
            for examples in curve.checkpoints:
                runs = curve.at(examples)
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
                        "vectors": self.origin(curve.setup.features),
                        **self.settings(),
                    }
                )
        return pl.DataFrame(rows, schema_overrides={"vectors": pl.String, "root": pl.String})

    def settings(self) -> dict[str, Any]:
        """How the links and features were made, and the seed."""
        matches, links, features = (self.provenance[step] for step in ("matches", "links", "features"))
        return {
            "threshold": matches.settings["threshold"],
            "root": matches.settings["root"],
            "verdicts": links.counts["verdicts"],
            "hops": features.settings["hops"],
            "seed": self.seed,
        }

    def summary(self) -> pl.DataFrame:
        """`table` for reading: only what differs between rows, and each metric as "mean ± spread"."""
        return pl.DataFrame(
            {
                "learner": row["learner"],
                "tutor": row["tutor"],
                "features": self.label(row["features"]),
                "examples": row["examples"],
                **{metric: f"{row[metric]:5.2f} ± {row[f'{metric}_std']:.2f}" for metric in METRICS},
            }
            for row in self.table().iter_rows(named=True)
        )

    def origin(self, features: str) -> str | None:
        """Where some embeddings came from: published, trained or file. None for other features."""
        record = self.provenance.get(f"vectors:{features}")
        return record.settings["origin"] if record else None

    def label(self, features: str) -> str:
        """The name of some features for people. It never passes other vectors off as the published ones."""
        origin = ORIGINS.get(self.origin(features) or "")
        return f"{features} ({origin})" if origin else features

    def title(self, curve: Curve) -> str:
        """A set-up's name in pictures and pages."""
        learner, tutor, features = curve.setup
        return f"{learner}, {tutor}" + (f", {self.label(features)}" if curve.reads_features else "")

    def context(self) -> str:
        """What all the results were measured on, in one line."""
        dataset, ontology, matches = (self.provenance[s].settings for s in ("dataset", "ontology", "matches"))
        runs = len(self.curves[0].ranks)
        return (
            f"{dataset['name']}, {self.split} split; ontology {ontology['name']}, "
            f"{matches['method']} linker; {f'mean of {runs} runs' if runs > 1 else 'one run'}, in per cent"
        )
