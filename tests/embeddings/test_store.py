"""Embeddings in the store, through the public functions and the commands."""

import csv
import pickle
import re
import shutil
import sys
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from kgfood.api import embeddings as api
from kgfood.embeddings.match import match_ingredients
from kgfood.embeddings.settings import FlavorGraphSettings, FoodBertSettings
from kgfood.errors import KgfoodError
from kgfood.files.pickles import NUMPY, read_pickle
from kgfood.sources.catalogue import SOURCES, cache_folder, digest
from kgfood.steps.dataset import read_dataset, write_dataset
from kgfood.steps.graph import changing
from kgfood.steps.provenance import records_of
from kgfood.store import Store

NODES = """node_id,name,node_type,is_hub
1,butter,ingredient,hub
2,margarine,ingredient,no_hub
3,Diacetyl,compound,food
"""


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "kgfood.duckdb")


@pytest.fixture
def files(tmp_path):
    (tmp_path / "mine.csv").write_text("name,v0,v1\nbutter,1,2\nOlive Oil,3,4\nit's unknown,5,6\n")
    (tmp_path / "nodes.csv").write_text(NODES)
    (tmp_path / "edges.csv").write_text("id_1,id_2\n1,2\n1,3\n")
    (tmp_path / "ids.pickle").write_bytes(pickle.dumps({"1": np.ones(3), "3": np.ones(3)}))
    return tmp_path


def stored(store, name):
    return dict(
        store.fetch(
            f"select name, vector from embeddings_{name} join ingredients using (ingredient_id)"
        ).rows()
    )


def origin(store, name):
    return records_of(store)[f"vectors:{name}"].settings["origin"]


def test_an_exact_spelling_wins_over_an_earlier_loose_one():
    spellings = pl.DataFrame({"ingredient_id": [0, 0, 0, 1, 2], "name": ["a_b", "c", "d", "é_f", "g"]})
    matches = match_ingredients(spellings, pl.Series(["A B", "d", "c", "E F", "e f"]))
    assert matches.rows() == [(0, "c", True), (1, "E F", False)]


def test_the_command_loads_a_table_and_reports_its_coverage(store, files, run):
    done = run("kgfood", "load", "embeddings", "mine", "mine.csv")
    assert re.search(r"2 of \d+ ingredients have a vector.*mean vector", done.stderr)
    assert stored(store, "mine") == {"butter": [1, 2], "olive_oil": [3, 4]}
    assert origin(store, "mine") == "file"
    columns = store.fetch(
        "select data_type, comment from duckdb_columns() where table_name like '%embeddings%' order by all"
    )
    assert "FLOAT[2]" in columns["data_type"]
    assert not columns["comment"].has_nulls()


def test_the_view_holds_every_table_and_a_name_is_replaced_with_a_warning(store, files, caplog):
    api.load_embeddings(store, "first", "mine.csv")
    api.load_embeddings(store, "second", "mine.csv")
    assert "Replacing" not in caplog.text
    assert api.load_embeddings(store, "first", "ids.pickle", nodes="nodes.csv") == 1
    assert "Replacing the vectors first (origin: file, in mine.csv)" in caplog.text
    sizes = store.fetch("select name, len(vector), count(*) from embeddings group by all order by name")
    assert sizes.rows() == [("first", 3, 1), ("second", 2, 2)]


def test_vectors_follow_a_change_of_vocabulary(store, files):
    api.load_embeddings(store, "mine", "mine.csv")
    with changing(store) as db:
        dataset = read_dataset(db)
        spellings = dataset.spellings.with_columns(pl.col("name").replace("butter", "it's unknown"))
        write_dataset(db, replace(dataset, spellings=spellings), {})
    assert stored(store, "mine") == {"it's unknown": [5, 6], "olive_oil": [3, 4]}


@pytest.mark.parametrize("name", ["foodon", "one-hot", "Mine", "a;drop table links", "", "a" * 41])
def test_a_bad_name_is_refused(starter, files, name):
    with pytest.raises(KgfoodError, match="can't name embeddings"):
        api.load_embeddings(starter, name, "mine.csv")


def test_a_users_table_is_never_replaced(store, files):
    api.load_embeddings(store, "mine", "mine.csv")
    with store.write() as db:
        db.execute("drop table embeddings_mine; create table Embeddings_Mine as select 7 as precious")
    for name in ("mine", "other"):
        with pytest.raises(KgfoodError, match="embeddings_mine that kgfood did not make"):
            api.load_embeddings(store, name, "mine.csv")
    assert store.fetch("from embeddings_mine").rows() == [(7,)]


def test_what_cannot_be_named_or_matched_is_refused(starter, files):
    with pytest.raises(KgfoodError, match="add a FILE"):
        api.load_embeddings(starter, "mine")
    with pytest.raises(KgfoodError, match="--nodes"):
        api.load_embeddings(starter, "mine", "ids.pickle")
    (files / "cars.txt").write_text("volvo 1 2\n")
    with pytest.raises(KgfoodError, match="none of its names"):
        api.load_embeddings(starter, "mine", "cars.txt")


def test_only_the_pinned_files_count_as_published(store, files, monkeypatch):
    monkeypatch.setenv("KGFOOD_DATA", str(files))
    for name, path in zip(api.PUBLISHED["flavorgraph"].values(), ("ids.pickle", "nodes.csv"), strict=True):
        monkeypatch.setitem(
            SOURCES, name, replace(SOURCES[name], pin=digest(shutil.copy(path, files / name)))
        )
    api.load_embeddings(store, "flavorgraph")
    assert (origin(store, "flavorgraph"), list(stored(store, "flavorgraph"))) == ("published", ["butter"])
    (files / "nodes.csv").write_text(NODES.replace("butter", "milk"))
    api.load_embeddings(store, "flavorgraph", "ids.pickle", nodes="nodes.csv")
    assert origin(store, "flavorgraph") == "file"


@pytest.mark.parametrize("output", [None, "copy.csv"])
def test_trained_vectors_say_so_and_have_a_copy_that_loads(store, files, output):
    pytest.importorskip("gensim")
    settings = FlavorGraphSettings(dimensions=4, walks=2)
    assert api.embed_flavorgraph(store, settings, edges="edges.csv", nodes="nodes.csv", output=output) == 2
    assert origin(store, "flavorgraph") == "trained"
    copy = output or cache_folder() / records_of(store)["vectors:flavorgraph"].settings["file"]
    api.load_embeddings(store, "again", copy)
    assert stored(store, "again") == stored(store, "flavorgraph")


def test_the_command_trains_the_same_vectors_in_any_process(store, files, run, monkeypatch):
    pytest.importorskip("gensim")
    monkeypatch.setenv("PYTHONHASHSEED", "123")
    run("kgfood", "embed", "flavorgraph", "--edges", "edges.csv", "--nodes", "nodes.csv", "--walks", 2)
    api.embed_flavorgraph(
        store, FlavorGraphSettings(walks=2), edges="edges.csv", nodes="nodes.csv", name="here"
    )
    assert stored(store, "here") == stored(store, "flavorgraph")


def test_foodbert_gives_every_ingredient_a_vector(store, files, tiny_bert):
    (files / "steps.txt").write_text("Melt the butter and sugar.\n")
    covered = api.embed_foodbert(store, "steps.txt", FoodBertSettings(model=tiny_bert, steps=2))
    assert covered == len(store.fetch("from ingredients"))
    assert origin(store, "foodbert") == "trained"
    (files / "steps.txt").write_text("Change the tyre.\n")
    with pytest.raises(KgfoodError, match="no sentence mentions"):
        api.embed_foodbert(store, "steps.txt", FoodBertSettings(model=tiny_bert))


def test_foodbert_names_its_extra(starter, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(KgfoodError, match=re.escape('".[foodbert]"')):
        api.embed_foodbert(starter, "steps.txt")


def test_a_setting_out_of_range_is_refused():
    with pytest.raises(KgfoodError, match="--batch-size must be from 1"):
        FoodBertSettings(batch_size=0)


def test_real_files_load_with_their_own_values(store, data, real, files):
    shutil.copy(real.path, store.path)

    api.load_embeddings(store, "extract", data / "flavorgraph-vectors-246.csv")
    with (data / "flavorgraph-vectors-246.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    expected = {row["fg_name"]: np.float32([row[f"v{i}"] for i in range(300)]).tolist() for row in rows}
    assert stored(store, "extract") == expected

    nodes = data / "flavorgraph-retrained-nodes.csv"
    api.load_embeddings(store, "retrained", data / "flavorgraph-retrained-100d.pickle", nodes=nodes)
    by_id = read_pickle(data / "flavorgraph-retrained-100d.pickle", NUMPY)
    with nodes.open(encoding="utf-8") as file:
        ids = {
            row["name"]: row["node_id"] for row in csv.DictReader(file) if row["node_type"] == "ingredient"
        }
    names = [name for name in store.fetch("from ingredients")["name"] if ids.get(name) in by_id]
    loaded = stored(store, "retrained")
    assert "citric_acid" in names
    assert len(names) > 6500
    assert all(loaded[name] == by_id[ids[name]].tolist() for name in names)

    matrix = np.random.default_rng(0).standard_normal((10_098, 768), dtype=np.float32)
    (files / "matrix.pickle").write_bytes(pickle.dumps(matrix))
    index = read_pickle(data / "foodbert_name_to_index.pickle")
    assert api.load_embeddings(store, "foodbert", "matrix.pickle") == 6632 - 29
    assert origin(store, "foodbert") == "file"
    spellings = "select list(name order by position) as names from ingredient_names group by ingredient_id"
    loaded = stored(store, "foodbert")
    for names in store.fetch(spellings)["names"].to_list():
        if rows := [index[name] for name in names if name in index]:
            assert loaded[names[0]] == matrix[rows[0]].tolist()
