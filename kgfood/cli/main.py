"""The `kgfood` command.

A command's module imports only click and this package at the top, so that `--help` is instant.
"""

from importlib import import_module
from pathlib import Path
from typing import Any

import click

from kgfood import __version__
from kgfood.cli.options import FILE
from kgfood.cli.output import terminal


class LazyGroup(click.Group):
    """A group whose commands, given as `module:attribute` in this package, are imported on use."""

    def __init__(self, *arguments: Any, lazy: dict[str, str], **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._lazy = lazy

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._lazy)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._lazy:
            return None
        module, attribute = self._lazy[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"kgfood.cli.{module}"), attribute)
        return command


@click.group(
    cls=LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    lazy={
        "load": "main:load",
        "unload": "build:unload",
        "embed": "embed:embed",
        "link": "link:link",
        "resolve": "link:resolve",
        "build-features": "build:build_features",
        "explain": "look:explain",
        "review": "curate:review",
        "curate": "curate:curate",
        "export": "export:export",
        "status": "look:status",
        "sql": "look:sql",
        "suggest": "teach:suggest",
        "teach": "teach:teach",
        "lessons": "lessons:lessons",
        "serve": "serve:serve",
    },
)
@click.version_option(__version__)
@click.option("--db", type=FILE, help="The store.  [default: KGFOOD_DB, else kgfood.duckdb]")
@click.pass_context
def main(context: click.Context, db: Path | None) -> None:
    """Link ingredients to FoodOn, build features in DuckDB, and teach an agent your substitutions."""
    context.meta["db"] = db
    context.with_resource(terminal())


@click.group(
    cls=LazyGroup,
    lazy={
        "dataset": "build:dataset",
        "ontology": "build:ontology",
        "ingredients": "load_own:ingredients",
        "recipes": "load_own:recipes",
        "examples": "load_own:examples",
        "embeddings": "embed:embeddings",
    },
)
def load() -> None:
    """Put a data set, an ontology, your own data or embeddings into the store."""
