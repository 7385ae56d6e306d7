"""The `evaluate` command."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from evaluator.registry import LEARNERS, TUTORS
from kgfood import __version__
from kgfood.cli.options import FILE, format_option, store_option
from kgfood.cli.output import show, terminal
from kgfood.files.write import TABLE_SUFFIXES, check_destination, write_table

if TYPE_CHECKING:
    from kgfood.store import Store


@click.command(
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100, "show_default": True}
)
@click.option("--dataset", metavar="NAME", help="recipe1msubs or starter.  [default: the store's]")
@click.option(
    "--learner", multiple=True, default=["accumulative"], help=f"{', '.join(LEARNERS)}, or module:Class."
)
@click.option("--tutor", multiple=True, default=["balanced"], help=f"{', '.join(TUTORS)}, or module:Class.")
@click.option(
    "--features", multiple=True, default=["foodon"], help="one-hot, foodon, or any loaded embeddings."
)
@click.option("--split", type=click.Choice(["val", "test"]), default="test", help="The examples to rank.")
@click.option("--at", metavar="N,...", help="Checkpoints, such as 0,100,all.  [default: the paper's 24]")
@click.option("--runs", default=4, help="Repeats, each with its own order of the examples.")
@click.option("--seed", default=0, help="The same seed gives the same result.")
@click.option("--output", type=FILE, help="Also write the results: .csv, .tsv, .json or .parquet.")
@format_option
@store_option
@click.version_option(__version__)
def main(dataset, learner, tutor, features, split, at, runs, seed, output, output_format, store) -> None:
    """Measure how quickly learners pick up substitutions."""
    with terminal():
        from evaluator.curves import evaluate

        results = evaluate(
            store,
            learner,
            tutor,
            features,
            split=split,
            at=at.split(",") if at else None,
            runs=runs,
            seed=seed,
        )
        show(results.table(), output_format, decimals=2)
