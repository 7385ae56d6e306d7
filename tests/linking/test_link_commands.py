import json
import os

import polars as pl
import pytest

from kgfood.api.names import find_ingredient, link_names, resolve_lines
from kgfood.errors import KgfoodError


def test_a_frame_keeps_its_rows_and_columns(starter):
    pantry = pl.DataFrame({"food": ["toothpick", "Apples", None, "Apples"], "score": [7, 8, 9, 10]})
    links = link_names(starter, pantry, column="food", top=2, threshold=0.3)
    assert links.columns == [
        "name",
        "rank",
        "class_id",
        "label",
        "score",
        "matched",
        "curated",
        "input_score",
    ]
    assert links["rank", "input_score"].rows() == [(None, 7), (1, 8), (2, 8), (None, 9), (1, 10), (2, 10)]
    assert links.filter(rank=1)["label"].to_list() == ["apple", "apple"]
    with pytest.raises(KgfoodError, match="Unknown column 'name'"):
        link_names(starter, pantry)


def test_lists_work_as_frames_do(starter):
    assert link_names(starter, ["butter"])["label", "score"].rows() == [("butter", 1)]
    assert link_names(starter, []).is_empty()
    assert resolve_lines(starter, ["2 eggs", "1 xyzzy"])["ingredient"].to_list() == ["egg", None]
    assert resolve_lines(starter, []).columns == ["line", "ingredient", "score"]
    assert find_ingredient(starter, "Agar Agar") == find_ingredient(starter, "agar")


def test_link_prints_a_row_for_every_name_in_any_process(store, run, tmp_path):
    (tmp_path / "pantry.csv").write_text(
        "Shelf;Food\n1;Spring Onions\n2;toothpick\n3;\n4;NA\n5;007\n6;buttter\n"
    )
    command = ("kgfood", "link", "pantry.csv", "--column", "food", "--format", "json")
    first, second = (run(*command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12")
    rows = json.loads(first.stdout)
    assert [row["name"] for row in rows] == ["Spring Onions", "toothpick", "", "NA", "007", "buttter"]
    assert [row["Shelf"] for row in rows if row["class_id"]] == ["1", "6"]
    assert "Linked 2 of 6 names" in first.stderr
    assert first.stdout == second.stdout


def test_verdicts_hold_for_a_list(store, run):
    first, second = link_names(store, ["butter"], top=2, threshold=0)["label"]
    run("kgfood", "curate", "reject", "butter", first)
    run("kgfood", "curate", "override", "xyzzy", "apple")
    links = link_names(store, ["Butter", "Xyzzy"], threshold=0)
    assert links["rank", "label", "curated"].rows() == [(1, second, False), (1, "apple", True)]


def test_link_without_a_file_fills_the_store(store, run):
    assert "ingredients linked" in run("kgfood", "link", "--threshold", 1).stderr
    assert store.fetch("select distinct score from links").item() == 1
    assert "need a FILE" in run("kgfood", "link", "--top", 3, fails=True).stderr


def test_link_without_a_file_prints_the_links_as_csv_or_json(store, run):
    rows = json.loads(run("kgfood", "link", "--threshold", 1, "--format", "json").stdout)
    assert list(rows[0]) == link_names(store, []).columns
    assert {row["name"] for row in rows} == set(store.fetch("from ingredients")["name"])
    assert {(row["rank"], row["score"]) for row in rows} == {(1, 1), (None, None)}


def test_resolve_reads_standard_input(store, run):
    done = run("kgfood", "resolve", "-", "--format", "csv", input="2 eggs, beaten\n1 xyzzy\n")
    assert done.stdout.splitlines() == ["line,ingredient,score", '"2 eggs, beaten",egg,1.0', "1 xyzzy,,"]
    assert "Resolved 1 of 2 lines" in done.stderr
