"""What each signal adds to the informed learner, and whether its parameters hold for unseen sources.

    python tests/benchmarks/informed.py ablation|holdout STORE

Every row fits its own parameters on the training split, and is measured on val. It takes some minutes.
"""

import logging
import sys
from dataclasses import replace

import numpy as np
from harness import print_head, print_row

from evaluator.curves import learning_curve
from evaluator.fit import fit
from evaluator.metrics import percentages
from evaluator.tutors.coverage import Coverage
from evaluator.tutors.paper import Random
from kgfood.api.examples import read_examples
from kgfood.learners.informed.episodes import practise
from kgfood.learners.informed.inputs import INPUTS
from kgfood.learners.informed.learner import Informed, load_signals
from kgfood.learners.informed.training import train
from kgfood.learners.knowledge import Knowledge
from kgfood.signals.model import Signals
from kgfood.store import Store

COLUMNS = ("no examples", "100 random", "100 by coverage", "10,000 random", "all")
RUNS = 4
WITHOUT_INPUTS = {
    "usage and company in recipes": {"usage", "company"},
    "commonness": {"common"},
    "the query's recipe": {"recipe"},
    "like sources and targets": {"like source", "like target"},
    "reverse pairs and chains": {"reverse", "chain"},
    "targets' popularity": {"popular"},
}


class Trial:
    """The same orders of the training examples for every row."""

    def __init__(self, store):
        self.knowledge = Knowledge(store)
        self.train, self.val = read_examples(store, "train"), read_examples(store, "val")
        self.random, self.careful = (
            [self.train[tutor.order(self.train, np.random.default_rng([0, run]))] for run in range(RUNS)]
            for tutor in (Random(self.knowledge), Coverage(self.knowledge))
        )

    def row(self, title, network, signals=None, asked=None):
        def mrr(orders, *at):
            curves = [
                learning_curve(Informed(self.knowledge, network, signals), order, asked or self.val, at)
                for order in orders
            ]
            return np.mean([[percentages(ranks)[-1] for ranks in curve] for curve in curves], axis=0)

        (none, every), (few, many) = mrr(self.random[:1], 0, len(self.train)), mrr(self.random, 100, 10_000)
        print_row(title, *(f"{x:.1f}" for x in (none, few, *mrr(self.careful, 100), many, every)))

    def cases(self, signals):
        return practise(signals, self.train, Coverage(self.knowledge).order, np.random.default_rng(0))


def ablation(trial):
    def row(title, cases, signals, **options):
        trial.row(title, train(cases, np.random.default_rng(0), **options), signals)

    loaded = load_signals(trial.knowledge)
    whole = replace(loaded, embedding=0 * loaded.embedding)
    cases = trial.cases(whole)
    print_head("learner", *COLUMNS)
    row("whole, with no embeddings", cases, whole)
    if loaded.embedding.any():
        row("with the store's embeddings", trial.cases(loaded), loaded)
    for title, words, features in (
        ("without FoodOn", whole.words, whole.features.clear()),
        ("without names", whole.words.clear(), whole.features),
        ("without either", whole.words.clear(), whole.features.clear()),
    ):
        signals = Signals.derive(words, features, whole.recipes, whole.embedding)
        row(title, trial.cases(signals), signals)
    for title, kinds in WITHOUT_INPUTS.items():
        kept = np.array([kind not in kinds for kind in INPUTS.values()], np.float16)
        row(f"without {title}", cases._replace(inputs=cases.inputs * kept[:, None]), whole)
    row("hidden units: 12", cases, whole, hidden=12)


def holdout(trial):
    halves = np.random.default_rng(0).integers(2, size=trial.knowledge.size)
    train, val = (
        [part[np.flatnonzero(halves[part.sources] == half)] for half in (0, 1)]
        for part in (trial.train, trial.val)
    )
    networks, whole = [fit(trial.knowledge, half) for half in train], fit(trial.knowledge, trial.train)
    print_head("sources asked about, and fitted on", *COLUMNS)
    for half, name in enumerate("AB"):
        trial.row(f"half {name}, fitted on all", whole, asked=val[half])
        trial.row(f"half {name}, fitted on the other half", networks[1 - half], asked=val[half])


if __name__ == "__main__":
    logging.disable()
    {"ablation": ablation, "holdout": holdout}[sys.argv[1]](Trial(Store(sys.argv[2])))
