"""`python -m evaluator.fit FILE`: fit the informed learner's global parameters on the training split."""

from pathlib import Path

import click
import numpy as np
from threadpoolctl import threadpool_limits

from evaluator.tutors.coverage import Coverage
from kgfood.api.examples import read_examples
from kgfood.cli.options import FILE, store_option
from kgfood.cli.output import terminal
from kgfood.errors import KgfoodError
from kgfood.examples import Examples
from kgfood.learners.informed.episodes import practise
from kgfood.learners.informed.learner import load_signals
from kgfood.learners.informed.network import Network
from kgfood.learners.informed.training import train
from kgfood.learners.knowledge import Knowledge
from kgfood.store import Store

_FEWEST = 200


def fit(knowledge: Knowledge, examples: Examples, seed: int = 0) -> Network:
    """Parameters for `Informed(knowledge, network)`, from some training examples."""
    if len(examples) < _FEWEST:
        raise KgfoodError(
            f"Fitting takes at least {_FEWEST} training examples, and there are {len(examples)}. "
            "The shipped parameters work on any data set."
        )
    rng = np.random.default_rng(seed)
    with threadpool_limits(1, "blas"):  # the products are small, and the result must not depend on the cores
        return train(practise(knowledge.shared(load_signals), examples, Coverage(knowledge).order, rng), rng)


@click.command()
@click.argument("output", type=FILE)
@store_option
def main(output: Path, store: Store) -> None:
    """Fit the informed learner's global parameters on the training split, and write them as JSON."""
    with terminal():
        output.write_text(fit(Knowledge(store), read_examples(store, "train")).to_json(), "utf-8")


if __name__ == "__main__":
    main()
