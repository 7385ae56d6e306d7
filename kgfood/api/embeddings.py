"""Putting embeddings into a store: from published files, from the user's, or by training."""

import hashlib
import logging
import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import polars as pl

from kgfood.embeddings.match import match_ingredients
from kgfood.embeddings.settings import FlavorGraphSettings, FoodBertSettings
from kgfood.embeddings.vectors import Vectors
from kgfood.errors import KgfoodError, unknown
from kgfood.files.text import file_error
from kgfood.files.write import TABLE_SUFFIXES, check_destination, write_table
from kgfood.sources.catalogue import cache_folder, digest, is_published
from kgfood.sources.fetch import fetch
from kgfood.steps.dataset import read_spellings
from kgfood.steps.embeddings import check_name, write_vectors
from kgfood.steps.graph import changing, ensure
from kgfood.steps.provenance import Settings, records_of
from kgfood.store import Store

log = logging.getLogger(__name__)

File = str | os.PathLike[str]

PUBLISHED = {
    "flavorgraph": {"vectors": "FlavorGraph Node Embedding.pickle", "nodes": "nodes_191120.csv"},
    "foodbert": {"vectors": "foodbert_embeddings.pickle", "index": "foodbert_name_to_index.pickle"},
}
"""The catalogue's files for each published embeddings, by the part that they play."""


def load_embeddings(
    store: Store, name: str, path: File | None = None, *, nodes: File | None = None, index: File | None = None
) -> int:
    """Load the published `flavorgraph` or `foodbert`, or a file's vectors under any name.

    `nodes` names vectors that are keyed by node id, and `index` the rows of a bare matrix. Under the two
    published names they default to the published files. Returns how many ingredients got a vector.
    """
    from kgfood.embeddings.read import read_vectors

    published = PUBLISHED.get(name, {})
    if path is None and not published:
        raise unknown("published embeddings", name, PUBLISHED, "To load your own, add a FILE.")
    spellings = _prepare(store, name)
    given = {"vectors": path, "nodes": nodes, "index": index}
    used: dict[str, Path] = {}

    def file_for(part: str) -> Path:
        if given[part] is None and part not in published:
            companion = "table of node ids" if part == "nodes" else "pickled dict from name to row number"
            raise file_error(used["vectors"], f"it holds no names. Give its {companion} with --{part}.")
        if given[part] is None and path is not None:
            log.info("Taking the names from the published %s. For others, give --%s.", published[part], part)
        used[part] = _existing(given[part] or fetch(published[part]))
        return used[part]

    vectors = read_vectors(file_for("vectors"), file_for)
    for part in given.keys() - used.keys():
        if given[part] is not None:
            log.warning("--%s was not used: %s has no need of it.", part, used["vectors"])
    _check_overlap(used["vectors"], vectors.names, spellings)
    genuine = used.keys() == published.keys() and all(is_published(used[p], published[p]) for p in used)
    if path is None and not genuine:
        log.warning("The files' checksums are not the published ones, so results won't call them published.")
    settings = {"origin": "published" if genuine else "file", "file": used["vectors"].name}
    return _keep(store, name, vectors, {part: digest(file) for part, file in used.items()}, settings)


def embed_flavorgraph(
    store: Store,
    settings: FlavorGraphSettings | None = None,
    *,
    edges: File | None = None,
    nodes: File | None = None,
    name: str = "flavorgraph",
    output: File | None = None,
) -> int:
    """Train vectors on FlavorGraph's published tables, or on these. Returns how many ingredients got one.

    A copy of the vectors goes to `output`, or else into the cache folder.
    """
    if not find_spec("gensim"):
        raise KgfoodError(
            "Training FlavorGraph needs gensim, which installs on Python 3.11 to 3.13. "
            "The published vectors do not: kgfood load embeddings flavorgraph"
        )
    from kgfood.embeddings.graph import read_graph
    from kgfood.embeddings.skipgram import train_flavorgraph

    settings = settings or FlavorGraphSettings()
    spellings = _prepare(store, name)
    _prepare_copy(output)
    edges, nodes = (
        _existing(edges or fetch("edges_191120.csv")),
        _existing(nodes or fetch("nodes_191120.csv")),
    )
    graph = read_graph(nodes, edges)
    _check_overlap(nodes, [node["name"] for node in graph.nodes.values()], spellings)
    inputs = {"nodes": digest(nodes), "edges": digest(edges), "gensim": version("gensim")}
    return _keep_trained(store, name, train_flavorgraph(graph, settings), inputs, asdict(settings), output)


def embed_foodbert(
    store: Store,
    corpus: File,
    settings: FoodBertSettings | None = None,
    *,
    name: str = "foodbert",
    output: File | None = None,
) -> int:
    """Train a vector for every ingredient on the recipe instructions in `corpus`. Returns how many.

    A stopped run resumes when it is called again. A copy goes to `output`, or else into the cache folder.
    """
    if not (find_spec("torch") and find_spec("transformers")):
        raise KgfoodError(
            "Training FoodBERT needs torch and transformers. Install them from a clone of kgfood with: "
            'pip install ".[foodbert]". The published vectors need neither: kgfood load embeddings foodbert'
        )
    from kgfood.embeddings.corpus import read_sentences
    from kgfood.embeddings.mentions import mark_mentions

    settings = settings or FoodBertSettings()
    spellings = _prepare(store, name)
    _prepare_copy(output)
    corpus = _existing(corpus)
    mentions = mark_mentions(read_sentences(corpus), spellings)
    if mentions.is_empty():
        raise file_error(corpus, "no sentence mentions an ingredient of the store. Give recipe instructions.")
    log.info("Sentences that mention an ingredient: %s.", f"{len(mentions):,}")
    inputs = {
        "corpus": digest(corpus),
        **{package: version(package) for package in ("torch", "transformers")},
    }

    from kgfood.embeddings.foodbert import train_foodbert  # slow to import, so after the checks

    ingredients = spellings.unique("ingredient_id", keep="first", maintain_order=True)
    vectors = train_foodbert(ingredients, mentions, settings, cache_folder() / "checkpoints")
    return _keep_trained(store, name, vectors, inputs, asdict(settings), output)


def _existing(file: File) -> Path:
    if not Path(file).is_file():
        raise KgfoodError(f"There is no file {file}. Check the path.")
    return Path(file)


def _prepare(store: Store, name: str) -> pl.DataFrame:
    """The vocabulary's spellings, once `name` is known to be free."""
    ensure(store)
    with store.read() as db:
        check_name(db, name)
        return read_spellings(db)


def _prepare_copy(output: File | None) -> None:
    """Fail before the training, not after it, if its result could not be written."""
    if output is None:
        cache_folder().mkdir(parents=True, exist_ok=True)
    else:
        check_destination(Path(output), TABLE_SUFFIXES)


def _check_overlap(path: Path, names: Sequence[str], spellings: pl.DataFrame) -> None:
    if match_ingredients(spellings, pl.Series(names, dtype=pl.String)).is_empty():
        raise file_error(
            path,
            f"none of its names, such as {[name[:40] for name in names[:3]]}, is an ingredient of the store, "
            f"such as {spellings['name'][:3].to_list()}. Check its names, or load their data set first.",
        )


def _keep_trained(
    store: Store,
    name: str,
    vectors: Vectors,
    inputs: Mapping[str, str],
    settings: Settings,
    output: File | None,
) -> int:
    """The copy is written first, so that a store that is locked by now costs no training."""
    content = hashlib.sha256(vectors.matrix.tobytes()).hexdigest()
    copy = Path(output or cache_folder() / f"{name}-trained-{content[:8]}.parquet")
    write_table(vectors.frame(), copy)
    log.info("Saved a copy. To put it into a store: kgfood load embeddings %s %s", name, copy)
    settings = {"origin": "trained", "file": copy.name, **settings}
    return _keep(store, name, vectors, {**inputs, "content": f"sha256:{content}"}, settings)


def _keep(store: Store, name: str, vectors: Vectors, inputs: Mapping[str, str], settings: Settings) -> int:
    with changing(store, "embeddings") as db:
        write_vectors(db, name, vectors, inputs, settings)
    return records_of(store)["embeddings"].counts[f"{name}: ingredients with a vector"]
