"""`kgfood load embeddings`, and `kgfood embed`, which trains them."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kgfood.cli.options import FILE, store_option
from kgfood.embeddings.settings import FlavorGraphSettings, FoodBertSettings

if TYPE_CHECKING:
    from kgfood.store import Store

_output_option = click.option(
    "--output", type=FILE, help="Where to save a copy, as Parquet or CSV.  [default: in the cache folder]"
)


def _option(name: str, default: object, text: str) -> Callable[[Any], Any]:
    return click.option(name, default=default, show_default=True, help=text)


@click.command()
@click.argument("name")
@click.argument("file", type=FILE, required=False)
@click.option("--nodes", type=FILE, help="FlavorGraph's node table, for vectors that are keyed by node id.")
@click.option("--index", type=FILE, help="A pickled dict from name to row, for a bare matrix.")
@store_option
def embeddings(name: str, file: Path | None, nodes: Path | None, index: Path | None, store: "Store") -> None:
    """Load the published flavorgraph or foodbert vectors, or FILE under any NAME.

    FILE is a pickle in a published layout, word2vec text or binary, gensim's KeyedVectors, CSV or Parquet.
    """
    from kgfood.api.embeddings import load_embeddings

    load_embeddings(store, name, file, nodes=nodes, index=index)


@click.group()
def embed() -> None:
    """Train FlavorGraph or FoodBERT vectors, in place of loading the published ones."""


@embed.command()
@click.option("--edges", type=FILE, help="A table of id_1 and id_2.  [default: the published one]")
@click.option(
    "--nodes", type=FILE, help="A table of node_id, name, node_type and is_hub.  [default: likewise]"
)
@_option("--dimensions", FlavorGraphSettings.dimensions, "The length of a vector.")
@_option("--walks", FlavorGraphSettings.walks, "Walks along each metapath from each node.")
@_option("--epochs", FlavorGraphSettings.epochs, "Passes over the walks. The published vectors had 10.")
@_option("--seed", FlavorGraphSettings.seed, "The same seed gives the same vectors.")
@_option("--name", "flavorgraph", "The name in the store. Vectors of that name are replaced.")
@_output_option
@store_option
def flavorgraph(
    edges: Path | None, nodes: Path | None, name: str, output: Path | None, store: "Store", **settings: Any
) -> None:
    """Train skip-gram on metapath walks over the graph, without the chemical-structure layer."""
    from kgfood.api.embeddings import embed_flavorgraph

    embed_flavorgraph(
        store, FlavorGraphSettings(**settings), edges=edges, nodes=nodes, name=name, output=output
    )


@embed.command()
@click.option(
    "--corpus", type=FILE, required=True, help="A .txt file, or a table of recipes with directions."
)
@_option("--model", FoodBertSettings.model, "A masked language model on Hugging Face, or its folder.")
@_option("--steps", FoodBertSettings.steps, "Batches of masked-language training.")
@_option("--batch-size", FoodBertSettings.batch_size, "Sentences in a batch.")
@_option("--learning-rate", FoodBertSettings.learning_rate, "Its peak, a tenth of the way in.")
@_option("--sentences", FoodBertSettings.sentences, "The most that are averaged for an ingredient.")
@click.option("--bf16", is_flag=True, help="Compute in bfloat16, for a GPU or CPU that has it.")
@_option("--seed", FoodBertSettings.seed, "Fixes the sentences, the masks and the dropout.")
@_option("--name", "foodbert", "The name in the store. Vectors of that name are replaced.")
@_output_option
@store_option
def foodbert(corpus: Path, name: str, output: Path | None, store: "Store", **settings: Any) -> None:
    """Fine-tune BERT on recipe instructions, and average each ingredient's contextual vectors.

    It uses a GPU if there is one. After a stop, the same command resumes. Needs the foodbert extra.
    """
    from kgfood.api.embeddings import embed_foodbert

    embed_foodbert(store, corpus, FoodBertSettings(**settings), name=name, output=output)
