import json

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgfood.api.features import explain, feature_matrix
from kgfood.api.query import query
from kgfood.features import expand, informative
from kgfood.learners.knowledge import Knowledge
from kgfood.ontology.hierarchy import Hierarchy

CLASSES = st.sampled_from("abcdefgh")


def expanded(links, edges, hops):
    parents = pl.DataFrame(edges, {"class_id": pl.String, "parent_id": pl.String}, orient="row")
    frame = pl.DataFrame(links, {"ingredient_id": pl.Int32, "class_id": pl.String}, orient="row")
    return expand(frame, Hierarchy(parents), hops)


@given(
    st.lists(st.tuples(st.integers(0, 3), CLASSES)), st.lists(st.tuples(CLASSES, CLASSES)), st.integers(1, 5)
)
def test_weights_follow_the_shortest_path_from_any_link(links, edges, hops):
    expected, level = {}, set(links)
    for hop in range(1, hops + 1):
        expected = dict.fromkeys(level, (hop, 2 ** -(hop + 1))) | expected
        level = {(i, parent) for i, child in level for below, parent in edges if below == child}
    assert {row[:2]: row[2:] for row in expanded(links, edges, hops).rows()} == expected


def test_classes_of_one_ingredient_or_of_all_are_dropped():
    edges = [("salt", "mineral"), ("soda", "mineral"), ("mineral", "food"), ("egg", "food")]
    features, counts = informative(expanded([(0, "salt"), (1, "soda"), (2, "egg")], edges, 5))
    assert features.rows() == [(0, "mineral", 2, 0.125), (1, "mineral", 2, 0.125)]
    assert (counts["classes reached"], counts["classes kept"]) == (5, 1)


def test_explain_and_the_matrix_agree_with_the_table(starter):
    table = dict(query(starter, "select class_id, weight from features_of('butter')").rows())
    assert dict(explain(starter, "Butter").filter("kept").select("class_id", "weight").rows()) == table
    matrix, ingredients, classes = feature_matrix(starter)
    row = matrix.toarray()[ingredients.index("butter")]
    assert {classes[i]: row[i] for i in row.nonzero()[0]} == table


def test_nearest_gives_the_cosines_of_the_learners_vectors(starter):
    knowledge = Knowledge(starter)
    vectors = knowledge.vectors.toarray()
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = np.sort(vectors @ vectors[knowledge.names.index("olive_oil")])[::-1]
    assert query(starter, "from nearest('Olive oil')")["cosine"].to_list() == pytest.approx(
        cosines[1:11], abs=1e-6
    )


def test_explain_draws_a_tree(store, run):
    tree = run("kgfood", "explain", "olive", "oil").stdout.splitlines()
    assert tree[0] == "olive_oil"
    assert tree[1].startswith("└── olive oil  STARTER:0000324  1/4")
    assert "1/8" in tree[2]
    assert "not linked" in run("kgfood", "explain", "toothpick").stdout
    assert json.loads(run("kgfood", "explain", "toothpick", "--format", "json").stdout) == []
    assert "butter" in run("kgfood", "explain", "buter", fails=True).stderr
