import polars as pl

from kgfood.ontology.hierarchy import Hierarchy


def hierarchy(edges):
    return Hierarchy(pl.DataFrame([tuple(e) for e in edges.split()], ["class_id", "parent_id"], orient="row"))


def test_a_diamond_takes_the_shortest_path():
    diamond = hierarchy("ab bc cd ad de")
    assert diamond.ancestors("a", 5) == {"a": 1, "b": 2, "d": 2, "c": 3, "e": 3}
    assert diamond.ancestors("a", 2) == {"a": 1, "b": 2, "d": 2}
    assert diamond.ancestors("a", 1) == {"a": 1}


def test_equal_paths_do_not_depend_on_row_order():
    for edges in ("ab ac bd cd", "cd bd ac ab"):
        assert hierarchy(edges).paths("a", 3)["d"] == ["a", "b", "d"]


def test_a_cycle_ends():
    assert hierarchy("ab bc ca").ancestors("a", 99) == {"a": 1, "b": 2, "c": 3}


def test_a_class_with_no_edges_stands_alone():
    assert hierarchy("ab").ancestors("z", 5) == {"z": 1}
