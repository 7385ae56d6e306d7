"""Closer looks at results: whether one set-up really beats another, and on which examples."""

from itertools import combinations

import numpy as np
import polars as pl
from scipy.special import stdtrit

from evaluator.kernels import Floats
from evaluator.metrics import METRICS, percentages, reciprocal_rank
from evaluator.ranks import Ranks
from evaluator.results import Curve, Results
from kgfood.examples import Ids


def landmarks(curve: Curve) -> list[int]:
    """The checkpoints worth a closer look: all of a few, or else the powers of ten from 100 and the last."""
    if len(curve.checkpoints) <= 5:
        return curve.checkpoints
    return [n for n in curve.checkpoints if n in (0, 100, 1000, 10_000, 100_000, curve.checkpoints[-1])]


def paired_interval(differences: Floats, recipes: Ids) -> tuple[float, float]:
    """The mean of `differences[run, example]`, and half the width of its 95% confidence interval.

    Two samples make it uncertain: of recipes, whose examples are not independent, and of runs. Their
    variances add, and the degrees of freedom are Welch and Satterthwaite's.
    """
    mean = float(differences.mean())
    by_recipe = np.bincount(recipes, differences.mean(axis=0) - mean) / len(recipes)
    by_run = (differences.mean(axis=1) - mean) / len(differences)
    parts = [(np.sum(p**2) * len(p) / (len(p) - 1), len(p) - 1) for p in (by_recipe, by_run) if len(p) > 1]
    variance = sum(part for part, _ in parts)
    if variance < 1e-20:
        return mean, 0.0
    freedom = variance**2 / sum(part**2 / degrees for part, degrees in parts)
    return mean, float(stdtrit(freedom, 0.975) * np.sqrt(variance))


def paired_differences(results: Results) -> pl.DataFrame:
    """For each two set-ups, the difference in MRR on the same examples and runs, with its 95% interval."""
    known: dict[frozenset[int], int] = {}
    recipes = np.array(
        [known.setdefault(frozenset([s, *others]), len(known)) for s, others in results.held_out.queries]
    )
    rows = []
    for examples in sorted({count for curve in results.curves for count in landmarks(curve)}):
        reciprocals = {
            results.title(curve): 100 * np.array([reciprocal_rank(ranks) for ranks in curve.at(examples)])
            for curve in results.curves
            if examples in curve.checkpoints
        }
        for first, second in combinations(
            sorted(reciprocals, key=lambda title: -reciprocals[title].mean()), 2
        ):
            mean, margin = paired_interval(reciprocals[first] - reciprocals[second], recipes)
            rows.append((examples, first, second, mean, mean - margin, mean + margin))
    return pl.DataFrame(rows, ["examples", "ahead", "behind", "mrr_difference", "low", "high"], orient="row")


def seen_and_unseen(results: Results) -> pl.DataFrame:
    """The metrics apart for examples whose (source, target) pair had been taught, and for the rest."""
    taught, asked = ((part.sources << 32) + part.targets for part in (results.train, results.held_out))
    rows = []
    for curve in results.curves:
        for examples in landmarks(curve):
            seen = [np.isin(asked, taught[order[:examples]]) for order in curve.orders]
            for pairs, masks in (("seen", seen), ("unseen", [~mask for mask in seen])):
                runs = zip(curve.at(examples), masks, strict=True)
                if values := [
                    percentages(Ranks(r.above[mask], r.tied[mask])) for r, mask in runs if mask.any()
                ]:
                    share = 100 * np.mean(masks)
                    rows.append((results.title(curve), examples, pairs, share, *np.mean(values, axis=0)))
    return pl.DataFrame(rows, ["setup", "examples", "pairs", "share", *METRICS], orient="row")
