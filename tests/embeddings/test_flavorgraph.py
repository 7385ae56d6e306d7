"""The graph's tables, the walks, and the vectors trained on them."""

import re
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgfood.embeddings.graph import read_graph
from kgfood.embeddings.settings import FlavorGraphSettings
from kgfood.embeddings.walks import METAPATHS, STOPPED, WALK_LENGTH, Walks
from kgfood.errors import KgfoodError

pytest.importorskip("gensim")
from kgfood.embeddings.skipgram import train_flavorgraph

SMALL = FlavorGraphSettings(dimensions=16, walks=20, epochs=2)
NODES = "node_id,name,node_type,is_hub\n1,nan,ingredient,hub\n2,007,ingredient,no_hub\n3,nan,compound,food\n"
EDGES = "id_1,id_2,score\n1,2,0.5\n1,3,\n"


def cuisines():
    """Two groups that one edge joins, an ingredient far from any hub, and one with no edge."""
    graph = nx.Graph()
    for group in ("sweet", "savoury"):
        members = {kind: [f"{group}_{kind}{i}" for i in range(4)] for kind in "CHN"}
        for kind, names in members.items():
            graph.add_nodes_from((name, {"name": name, "kind": kind}) for name in names)
        graph.add_edges_from((hub, other) for hub in members["H"] for other in members["C"] + members["N"])
    graph.add_nodes_from((name, {"name": name, "kind": "N"}) for name in ("near", "far", "alone"))
    graph.add_edges_from(
        [("sweet_H0", "savoury_N0"), ("near", "sweet_N1"), ("near", "sweet_N2"), ("far", "near")]
    )
    return graph


@settings(max_examples=25)
@given(st.text("CHN", min_size=1, max_size=10), st.integers(0, 99))
def test_a_walk_follows_edges_in_the_order_of_a_metapath_until_it_cannot(kinds, seed):
    graph = nx.gnp_random_graph(len(kinds), 0.4, seed)
    nx.set_node_attributes(graph, dict(enumerate(kinds)), "kind")
    patterns = [(metapath[:-1] * WALK_LENGTH)[:WALK_LENGTH] for metapath in METAPATHS]
    [batch] = Walks(graph, 1, seed)
    beside_a_hub = [kinds[node] for node in graph if any(kinds[other] == "H" for other in graph[node])]
    assert len(batch) == 4 * beside_a_hub.count("C") + beside_a_hub.count("N")
    for row in batch:
        walk = row[row != STOPPED].tolist()
        assert all(graph.has_edge(*step) for step in pairwise(walk))
        met, onward = "".join(kinds[node] for node in walk), {kinds[node] for node in graph[walk[-1]]}
        assert any(p.startswith(met) and p[len(met) : len(met) + 1] not in onward for p in patterns)


def test_ingredients_lie_nearest_to_their_own_group():
    vectors = train_flavorgraph(cuisines(), SMALL)
    by_name = dict(zip(vectors.names, vectors.matrix, strict=True))
    grouped = [name for name in by_name if "_" in name]
    assert len(grouped) == 16
    unit = np.array([by_name[name] / np.linalg.norm(by_name[name]) for name in grouped])
    nearest = (unit @ unit.T - 2 * np.eye(16)).argmax(axis=1)
    assert [grouped[row][:2] for row in nearest] == [name[:2] for name in grouped]
    assert by_name["near"] == pytest.approx((by_name["sweet_N1"] + by_name["sweet_N2"]) / 2)
    assert by_name["far"] == pytest.approx(by_name["near"])
    assert "alone" not in by_name


def test_the_seed_fixes_the_vectors():
    first, again, other = (
        train_flavorgraph(cuisines(), FlavorGraphSettings(8, 2, 1, seed)).matrix for seed in (1, 1, 2)
    )
    assert np.array_equal(first, again)
    assert not np.allclose(first, other)


def test_a_graph_without_hubs_is_refused():
    graph = cuisines()
    with pytest.raises(KgfoodError, match="No walk can start"):
        train_flavorgraph(graph.subgraph(["near", "far"]), SMALL)


def read(folder, nodes=NODES, edges=EDGES):
    (folder / "nodes.csv").write_text(nodes)
    (folder / "edges.csv").write_text(edges)
    return read_graph(folder / "nodes.csv", folder / "edges.csv")


def test_names_stay_text_and_ids_may_be_saved_as_floats(tmp_path):
    graph = read(tmp_path, edges=EDGES.replace("1,3", "1.0,3.0"))
    assert [(node["name"], node["kind"]) for node in graph.nodes.values()] == [
        ("nan", "H"),
        ("007", "N"),
        ("nan", "C"),
    ]
    assert list(graph.edges) == [("1", "2"), ("1", "3")]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"edges": EDGES + "1,9,\n"}, "edges.csv, row 4: '9' is no node_id"),
        ({"edges": "id_1,id_2\n"}, "holds no edge"),
        ({"nodes": NODES + "1,rice,ingredient,hub\n"}, "row 5: an earlier row has this node_id"),
        ({"nodes": NODES + "4,007,ingredient,hub\n"}, "row 5: this name is repeated"),
        ({"nodes": NODES + "4,rice,grain,hub\n"}, "row 5: node_type must be"),
        ({"nodes": NODES + "4,rice,ingredient,maybe\n"}, "row 5: an ingredient's is_hub"),
        ({"nodes": NODES + ",rice,ingredient,hub\n"}, "row 5: the node has no node_id"),
    ],
)
def test_a_bad_table_is_refused_by_row(tmp_path, files, message):
    with pytest.raises(KgfoodError, match=re.escape(message)):
        read(tmp_path, **files)
