"""`kgfood load dataset`, `load ontology`, `unload` and `build-features`."""

from typing import TYPE_CHECKING

import click

from kgfood.cli.options import store_option
from kgfood.cli.output import note, note_counts

if TYPE_CHECKING:
    from kgfood.store import Store


@click.command()
@click.argument("name")
@store_option
def dataset(name: str, store: "Store") -> None:
    """Load recipe1msubs or starter: its vocabulary, splits and ontology.

    It replaces the store's data set. Missing source files are downloaded.
    """
    from kgfood.api.datasets import load_dataset

    load_dataset(store, name)
    _report(store, "vocabulary", "dataset", "ontology")


@click.command()
@click.argument("sources", metavar="NAME|FILE...", nargs=-1, required=True)
@click.option("--reason", is_flag=True, help="Add inferred superclasses. Needs Java.")
@store_option
def ontology(sources: tuple[str, ...], reason: bool, store: "Store") -> None:
    """Load foodon, foodon-2020, foodon-paper, or any OWL ontology from its files."""
    from kgfood.api.datasets import load_ontology

    load_ontology(store, *sources, reason=reason)
    _report(store, "ontology")


@click.command()
@click.argument("name", metavar="NAME|FILE")
@store_option
def unload(name: str, store: "Store") -> None:
    """Remove some embeddings, or all that came from one of your own files."""
    from kgfood.api import unload as api

    api.unload(store, name)
    note(f"Unloaded {name}.")


@click.command("build-features")
@click.option(
    "--hops", type=int, help="How far to expand. The link is hop 1.  [default: as last chosen, else 5]"
)
@store_option
def build_features(hops: int | None, store: "Store") -> None:
    """Expand the links into weighted superclass features, and prepare the informed learner."""
    from kgfood.api import build

    note_counts("Features:", build.build_features(store, hops=hops))


def _report(store: "Store", *steps: str) -> None:
    from kgfood.steps.provenance import records_of

    found = records_of(store)
    for step in steps:
        note_counts(
            f"Loaded the {step} {found[step].settings.get('name', '')}".strip() + ":", found[step].counts
        )
