"""The `evaluate` command."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from evaluator.registry import LEARNERS, TUTORS
from kgfood import __version__
from kgfood.cli.options import FILE, format_option, store_option
from kgfood.cli.output import note, show, terminal
from kgfood.files.write import TABLE_SUFFIXES, check_destination, write_table

if TYPE_CHECKING:
    from kgfood.store import Store

FIGURE_4 = Path("kgfood-figure-4.png")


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
@click.option("--paper", is_flag=True, help=f"The paper's tables, ours beside theirs, and {FIGURE_4}.")
@click.option("--output", type=FILE, help="Also write the results: .csv, .tsv, .json or .parquet.")
@click.option("--plot", type=FILE, help="Draw the learning curves: .png, .svg or .pdf.")
@click.option("--report", type=FILE, help="Write one self-contained .html page.")
@format_option
@store_option
@click.version_option(__version__)
@click.pass_context
def main(
    context: click.Context,
    dataset: str | None,
    learner: tuple[str, ...],
    tutor: tuple[str, ...],
    features: tuple[str, ...],
    split: str,
    at: str | None,
    runs: int,
    seed: int,
    paper: bool,
    output: Path | None,
    plot: Path | None,
    report: Path | None,
    output_format: str,
    store: "Store",
) -> None:
    """Measure how quickly learners pick up substitutions, building whatever the store lacks.

    Repeat --learner, --tutor or --features to compare every combination. The baseline and informed learners
    give the same result for any --features.
    """
    context.with_resource(terminal())
    for path, suffixes in (
        (output, TABLE_SUFFIXES),
        (plot, (".png", ".svg", ".pdf")),
        (report, (".html", ".htm")),
    ):
        if path:
            check_destination(path, suffixes)
            store.protect(path)
    if paper:
        from evaluator.paper import comparison, figure_4, reproduce, side_by_side

        _refuse_settings(context)
        results = reproduce(store, runs=runs, seed=seed)
        rows, pictured, plot = comparison(results), figure_4(results), plot or FIGURE_4
        tables = side_by_side(rows)
    else:
        from evaluator.curves import evaluate

        checkpoints = None if at is None else at.split(",")
        results = pictured = evaluate(
            store,
            learner,
            tutor,
            features,
            dataset=dataset,
            split=split,
            at=checkpoints,
            runs=runs,
            seed=seed,
        )
        rows, tables = results.table(), {}

    # Files first: a closed pipe must not cost the run.
    if output:
        write_table(rows, output)
    if plot:
        from evaluator.plot import write_plot

        write_plot(pictured, plot)
    if report:
        from evaluator.report import write_report

        write_report(results, report, tables)
    if output_format != "table":
        show(rows, output_format)
    else:
        click.echo(results.context() + ("; the paper's figures are in brackets" if paper else ""))
        for title, table in (tables or {"": results.summary()}).items():
            click.echo(title and f"\n{title}")
            show(table, "table")
    for path in filter(None, (output, plot, report)):
        note(f"Wrote {path}")


def _refuse_settings(context: click.Context) -> None:
    for option in ("learner", "tutor", "features", "split", "at", "dataset"):
        given = context.get_parameter_source(option) is not ParameterSource.DEFAULT
        if given and context.params[option] not in ("recipe1msubs", "test"):
            raise click.UsageError(f"--paper always uses the paper's settings, so it takes no --{option}.")
