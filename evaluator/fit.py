"""`python -m evaluator.fit FILE`: fit the informed learner's global parameters on the training split."""

from pathlib import Path

import click
import numpy as np

from evaluator.tutors.coverage import Coverage
from kgfood.api.examples import read_examples
from kgfood.cli.options import FILE, store_option
from kgfood.cli.output import terminal
from kgfood.learners.informed.episodes import practise
from kgfood.learners.informed.learner import load_signals
from kgfood.learners.informed.network import Network
from kgfood.learners.informed.training import train
from kgfood.learners.knowledge import Knowledge
from kgfood.store import Store


def fit(store: Store, seed: int = 0) -> Network:
    """Parameters for `Informed(knowledge, network)`. It reads no val or test example."""
    knowledge, rng = Knowledge(store), np.random.default_rng(seed)
    signals = knowledge.shared(load_signals)
    return train(practise(signals, read_examples(store, "train"), Coverage(knowledge).order, rng), rng)


@click.command()
@click.argument("output", type=FILE)
@store_option
def main(output: Path, store: Store) -> None:
    """Fit the informed learner's global parameters on the training split, and write them as JSON."""
    with terminal():
        output.write_text(fit(store).to_json(), "utf-8")


if __name__ == "__main__":
    main()
