import json
import signal
import subprocess
import time
from functools import partial
from importlib.resources import files
from pathlib import Path

import duckdb
import pytest

import kgfood.store
from kgfood import schema
from kgfood.api.build import link_vocabulary
from kgfood.api.datasets import load_dataset
from kgfood.api.query import query
from kgfood.errors import KgfoodError
from kgfood.steps.graph import STEPS
from kgfood.store import Store

QUERIES = sorted(file for file in Path(str(files("kgfood.sql") / "queries")).glob("*.sql"))


def test_every_relation_column_and_macro_has_a_comment(starter):
    bare = """
        select table_name, column_name, comment from duckdb_columns() where not internal
        union all select table_name, null, comment from duckdb_tables()
        union all select view_name, null, comment from duckdb_views() where not internal
        union all select function_name, null, comment from duckdb_functions() where not internal
    """
    rows = starter.fetch(bare).rows()
    assert len(rows) > 100
    assert [row for row in rows if not row[2]] == []


def test_every_table_is_loaded_or_belongs_to_a_step():
    loaded = {"ingredients", "ingredient_names", "recipes", "recipe_ingredients", "examples", "named_vectors"}
    loaded |= {"classes", "class_labels", "class_parents", "provenance", "schema_version", "own_rows"}
    assert schema.definitions("tables").keys() - loaded <= {t for step in STEPS.values() for t in step.tables}


@pytest.mark.parametrize("dataset", ["starter", "real"])
@pytest.mark.parametrize("file", QUERIES, ids=lambda file: file.stem)
def test_a_worked_query_gives_rows(request, dataset, file):
    assert len(query(request.getfixturevalue(dataset), file.read_text())) > 0


def test_the_file_has_the_format_that_duckdb_1_reads(store):
    link_vocabulary(store, threshold=0.7)
    tags = store.fetch("select tags['storage_version'] from duckdb_databases() where not internal")
    assert tags.item() == "v1.2.0+"


def test_readers_work_beside_a_reader_and_a_writer_is_told(store, run):
    before = store.path.read_bytes()
    with duckdb.connect(store.path, read_only=True):
        assert json.loads(
            run("kgfood", "sql", "select count(*) > 0 as any from features", "--format", "json").stdout
        ) == [{"any": True}]
        assert "is locked" in run("kgfood", "link", "--threshold", "0.9", fails=True).stderr
    assert store.path.read_bytes() == before


def test_a_connection_in_the_same_process_gets_the_same_message(store, monkeypatch):
    monkeypatch.setattr(kgfood.store, "PATIENCE", 0)
    with duckdb.connect(store.path), pytest.raises(KgfoodError, match="is locked"):
        store.fetch("select 1")


def test_a_failed_write_changes_nothing_and_creates_nothing(store, tmp_path):
    for target in (store, Store("new.duckdb")):
        with pytest.raises(KeyboardInterrupt), target.write() as db:
            db.execute("delete from features")
            raise KeyboardInterrupt
    assert store.fetch("select count(*) from features").item() > 0
    assert list(tmp_path.iterdir()) == [store.path]


def test_the_users_own_tables_and_views_outlive_a_load(store):
    with duckdb.connect(store.path) as db:
        db.execute(
            "create table mine as select 42 as answer; create view heavy as from features where hops = 1"
        )
    load_dataset(store, "starter")
    link_vocabulary(store, method="paper")
    assert store.fetch("select distinct answer from mine, heavy").item() == 42


def test_a_newer_store_is_refused(store):
    with duckdb.connect(store.path) as db:
        db.execute("update schema_version set version = version + 1")
    with pytest.raises(KgfoodError, match="newer kgfood"):
        query(store, "select 1")


def test_other_files_are_refused_and_kept():
    Path("notes.csv").write_text("a,b\n1,2\n")
    with duckdb.connect("shop.duckdb") as db:
        db.execute("create table recipes as select 'mine' as name")
    for name, message in (("notes.csv", "not a DuckDB file"), ("shop.duckdb", "another program's")):
        with pytest.raises(KgfoodError, match=message):
            load_dataset(Store(name), "starter")
    assert Path("notes.csv").read_text() == "a,b\n1,2\n"
    assert Store("shop.duckdb").fetch("from recipes").item() == "mine"


def test_only_a_load_adds_to_the_users_own_database():
    with duckdb.connect("mine.duckdb") as db:
        db.execute("create table mine as select 42")
    with pytest.raises(KgfoodError, match="a database of your own"):
        query(Store("mine.duckdb"), "from mine")
    load_dataset(Store("mine.duckdb"), "starter")
    assert query(Store("mine.duckdb"), "from mine").item() == 42


def test_ctrl_c_stops_a_long_query(store):
    endless = "select count(*) from range(1000000000000) where range % 7 = 1"
    restore = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(["kgfood", "sql", endless], stderr=subprocess.PIPE, preexec_fn=restore) as process:
        try:
            assert b"Data set" in process.stderr.readline()
            time.sleep(0.5)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[1].split() == [b"Aborted!"]
        finally:
            process.kill()


def test_a_damaged_store_gets_a_message(store, run):
    store.path.write_bytes(store.path.read_bytes()[:20_000])
    assert "Could not use the store" in run("kgfood", "sql", "from links", fails=True).stderr


def test_ctrl_c_while_duckdb_reads_a_frame_stays_ctrl_c(store):
    class Interrupted:
        def __arrow_c_stream__(self, requested_schema=None):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), store.write() as db:
        db.register("frame", Interrupted())
