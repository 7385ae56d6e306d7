"""`kgfood suggest` and `kgfood teach`."""

import gc
import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kgfood.cli.options import FILE, format_option, store_option
from kgfood.cli.output import note, show
from kgfood.errors import KgfoodError

if TYPE_CHECKING:
    from kgfood.store import Store

lessons_option = click.option(
    "--lessons", type=FILE, help="Your lessons file.  [default: KGFOOD_LESSONS, else in your data folder]"
)
learner_option = click.option(
    "--learner", default="informed", show_default=True, help="Or accumulative, prototypical or baseline."
)
examples_option = click.option(
    "--with-examples",
    is_flag=True,
    help="Also learn the data set's training examples. Your lessons outrank them.",
)
recipe_option = click.option(
    "--recipe", default="", metavar="TEXT", help='The recipe\'s ingredients, such as "flour, 2 eggs, sugar".'
)


@click.command()
@click.argument("words", metavar="SOURCE", nargs=-1, required=True)
@recipe_option
@click.option("--top", default=10, show_default=True, help="How many to suggest.")
@click.option("--only", type=FILE, help="Keep to the ingredients in this list, such as a pantry.")
@click.option("--exclude", multiple=True, metavar="NAMES", help="Never suggest these. It can be repeated.")
@examples_option
@learner_option
@lessons_option
@store_option
@format_option
def suggest(
    words: tuple[str, ...],
    recipe: str,
    top: int,
    only: Path | None,
    exclude: tuple[str, ...],
    with_examples: bool,
    learner: str,
    lessons: Path | None,
    store: "Store",
    output_format: str,
) -> None:
    """Rank substitutes for an ingredient, each with its reason."""
    _for_a_short_process()
    import polars as pl

    from kgfood.teaching.agent import Agent
    from kgfood.teaching.reasons import WEAK

    source, pantry = " ".join(words), None
    if only:
        from kgfood.files.tables import read_list

        pantry = read_list(only)["name"].to_list()
    agent = Agent(store, lessons, learner, with_examples)
    if lessons and not agent.file.path.exists():
        note(f"There is no {lessons} yet, so no lessons are used.")
    with _offering_to_add(source):
        found = agent.suggest(source, recipe, top=top, only=pantry, exclude=exclude)
    if not found:
        note(
            "Nothing is left to suggest: the rest is in the recipe already, excluded or forbidden."
            if learner == "informed"
            else f"Nothing to suggest: {learner} proposes only what it was taught for like sources."
        )
    elif not with_examples and not only and any(one.reason.startswith(WEAK) for one in found[:3]):
        note("It knows little about this one. Give it a lesson, or try --with-examples.")
    fields = {"rank": pl.Int64, "ingredient": pl.String, "score": pl.Float64, "reason": pl.String}
    show(pl.DataFrame([vars(one) for one in found], schema=fields), output_format, decimals=2)


@click.command()
@click.argument("names", metavar="[SOURCE TARGET]", nargs=-1)
@recipe_option
@click.option("--never", is_flag=True, help="TARGET must never replace SOURCE, in any recipe.")
@click.option(
    "--add", is_flag=True, help="Add the last name given as a new ingredient. It may be the only one."
)
@click.option("--class", "class_id", metavar="ID", help="With --add: its class, in place of the best match.")
@examples_option
@learner_option
@lessons_option
@store_option
def teach(
    names: tuple[str, ...],
    recipe: str,
    never: bool,
    add: bool,
    class_id: str | None,
    with_examples: bool,
    learner: str,
    lessons: Path | None,
    store: "Store",
) -> None:
    """Teach that TARGET replaces SOURCE. With no names, the agent asks you its questions."""
    if class_id is not None and not add:
        raise click.UsageError("--class goes with --add.")
    if not names and not add and not never:
        from kgfood.cli.conversation import Conversation
        from kgfood.teaching.agent import Agent

        Conversation(Agent(store, lessons, learner, with_examples), recipe).run()
        return
    if len(names) != 2 and not (len(names) == 1 and add and not never and not recipe):
        raise click.UsageError(
            'Give a source and a target, with quotes around spaces: kgfood teach butter "olive oil"'
        )
    from kgfood.teaching.notebook import Notebook
    from kgfood.teaching.typed import checked_name

    notebook = Notebook(store, lessons)
    with _offering_to_add(*names):
        if len(names) == 2:
            notebook.name(names[0])  # so that a slip in it adds nothing
        is_new = notebook.taught().vocabulary.find(checked_name(names[-1])) is None
        if add and (is_new or len(names) == 1 or class_id is not None):
            added = notebook.add_ingredient(names[-1], class_id)
            say(f"Lesson {added.number}: {added}")
            if class_id is None:
                note(f"To choose another class: kgfood teach --add {shlex.quote(added.name)} --class ID")
        if len(names) == 2:
            lesson = notebook.teach(names[0], names[1], recipe, never=never)
            say(f"Lesson {lesson.number}: {lesson}")


def say(text: str) -> None:
    """Print a line that may hold text from a file, with no character that could steer a terminal."""
    click.echo("".join(char if char.isprintable() else " " for char in text))


def without_numpy_threads() -> None:
    """For one query at a time, they take longer to start and to wake than the work takes."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _for_a_short_process() -> None:
    """Spare it the garbage collector too."""
    without_numpy_threads()
    gc.disable()


@contextmanager
def _offering_to_add(*names: str) -> Iterator[None]:
    from kgfood.teaching.vocabulary import UnknownIngredient

    try:
        yield
    except UnknownIngredient as error:
        if error.name not in map(str.strip, names):
            raise
        raise KgfoodError(f"{error} To add it: kgfood teach --add {shlex.quote(error.name)}") from error
