"""`kgfood serve`."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kgfood.cli.options import store_option
from kgfood.cli.output import note
from kgfood.cli.teach import examples_option, learner_option, lessons_option, without_numpy_threads
from kgfood.errors import KgfoodError

if TYPE_CHECKING:
    from kgfood.store import Store


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8765, show_default=True, help="0 takes a free one."
)
@examples_option
@learner_option
@lessons_option
@store_option
def serve(port: int, with_examples: bool, learner: str, lessons: Path | None, store: "Store") -> None:
    """Teach the agent in a browser, on a page that only this machine can reach."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise KgfoodError('The page needs the extra "web". In the project\'s folder: pip install ".[web]"')
    without_numpy_threads()
    from kgfood.teaching.agent import Agent
    from kgfood.web import server

    agent = Agent(store, lessons, learner, with_examples)
    server.serve(agent, port, lambda address: note(f"Open {address} in a browser. Ctrl-C stops the server."))
