"""FlavorGraph's tables of nodes and edges."""

import logging
from pathlib import Path

import networkx as nx
import polars as pl

from kgfood.files.tables import ROW, file_error, read_table

log = logging.getLogger(__name__)


def read_nodes(path: Path) -> pl.DataFrame:
    """The columns node_id, name and kind: C for a compound, H for a hub ingredient and N for another."""
    table = read_table(path, {"node_id": [], "name": [], "node_type": [], "is_hub": []}, numbered=True)
    node_type, hub = pl.col("node_type").str.to_lowercase(), pl.col("is_hub").str.to_lowercase()
    nodes = table.with_columns(
        _node_id("node_id"),
        kind=pl.when(node_type == "compound")
        .then(pl.lit("C"))
        .when(node_type == "ingredient")
        .then(hub.replace_strict({"hub": "H", "no_hub": "N"}, default=None)),
    ).unique(["node_id", "name", "kind"], keep="first", maintain_order=True)
    node_id, name, is_ingredient = pl.col("node_id"), pl.col("name"), pl.col("kind") != "C"
    named = is_ingredient & (name != "")
    for broken, problem in (
        (node_id == "", "the node has no node_id. Fill it in."),
        (~node_type.is_in(["ingredient", "compound"]), "node_type must be ingredient or compound."),
        (pl.col("kind").is_null(), "an ingredient's is_hub must be hub or no_hub."),
        (~node_id.is_first_distinct(), "an earlier row has this node_id. Remove one."),
        (named & ~name.is_first_distinct().over(named), "this name is repeated. Remove one."),
    ):
        for row in nodes.filter(broken)[ROW].head(1):
            raise file_error(path, problem, row)
    # pandas takes the ingredient "nan" for a missing value, so tables that went through it have one such row.
    if nameless := nodes.filter(is_ingredient & ~named)[ROW].to_list():
        note = "%s: ingredients with no name get no vector. It has %d, from row %d."
        log.warning(note, path, len(nameless), nameless[0])
    return nodes.select("node_id", "name", "kind")


def read_graph(nodes_path: Path, edges_path: Path) -> nx.Graph:
    """The undirected graph, whose nodes have a name and a kind. The edges' scores play no part."""
    nodes = read_nodes(nodes_path)
    edges = read_table(edges_path, {"id_1": ["source"], "id_2": ["target"]}, numbered=True)
    graph = nx.Graph()
    graph.add_nodes_from((node, {"name": name, "kind": kind}) for node, name, kind in nodes.iter_rows())
    for row, *ends in edges.select(ROW, _node_id("id_1"), _node_id("id_2")).iter_rows():
        for node in ends:
            if node not in graph:
                problem = (
                    f"{node!r} is no node_id in {nodes_path}. Correct it, or name its table with --nodes."
                )
                raise file_error(edges_path, problem, row)
        graph.add_edge(*ends)
    if not graph.number_of_edges():
        raise file_error(edges_path, "it holds no edge. Give a row of id_1 and id_2 for each.")
    log.info("The graph has %s nodes and %s edges.", f"{len(graph):,}", f"{graph.number_of_edges():,}")
    return graph


def _node_id(column: str) -> pl.Expr:
    """A column of ids, which a data frame with a gap in it saves as 1.0, 2.0."""
    return pl.col(column).str.replace(r"\.0+$", "")
