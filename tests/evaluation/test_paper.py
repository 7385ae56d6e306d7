"""The paper's figures, on the real data."""

import json
import shutil

import numpy as np
import polars as pl
import pytest

from evaluator.paper import comparison, reproduce
from kgfood.api.cached import paper_store
from kgfood.api.datasets import load_dataset
from kgfood.api.embeddings import load_embeddings
from kgfood.store import Store

FIGURES = [  # tutor, learner, features, examples, the paper's MRR, tolerance
    ("random", "baseline", "foodon", 49015, 29.09, 0.1),
    ("random", "accumulative", "one-hot", 49015, 29.57, 0.1),
    ("random", "prototypical", "one-hot", 49015, 9.44, 0.1),
    ("random", "accumulative", "foodon", 49015, 29.59, 0.5),
    ("random", "prototypical", "foodon", 49015, 10.02, 0.5),
    ("random", "accumulative", "foodon", 100, 6.25, 1.2),
    ("random", "accumulative", "foodon", 10000, 26.43, 0.5),
    ("balanced", "baseline", "foodon", 100, 11.18, 0.5),
    ("balanced", "accumulative", "foodon", 100, 14.59, 0.5),
    ("balanced", "accumulative", "foodon", 10000, 29.67, 0.5),
]


@pytest.fixture(scope="module")
def no_store(tmp_path_factory):
    return Store(tmp_path_factory.mktemp("paper") / "none.duckdb")


@pytest.fixture(scope="module")
def rows(data, no_store):
    return comparison(reproduce(no_store))


def test_the_data_set_has_the_papers_size(data, no_store):
    store, _ = paper_store(no_store)
    assert store.fetch("select count(*), max(ingredient_id) from ingredients").row(0) == (6632, 6631)
    splits = dict(store.fetch("select split, count(*) from examples group by split").rows())
    assert splits == {"train": 49015, "val": 10726, "test": 10746}
    assert store.fetch("select count(distinct ingredient_id) from links").item() >= 6000
    assert not no_store.path.exists()


@pytest.mark.parametrize(("tutor", "learner", "features", "examples", "theirs", "tolerance"), FIGURES)
def test_figure(rows, tutor, learner, features, examples, theirs, tolerance):
    row = rows.filter(tutor=tutor, learner=learner, features=features, examples=examples).row(0, named=True)
    assert (row["linker"], row["paper_mrr"]) == ("paper", theirs)
    assert abs(row["mrr"] - theirs) <= tolerance


def test_absent_embeddings_say_how_to_get_them(rows):
    assert rows["table"].value_counts().sort("table").rows() == [(1, 27), (2, 12)]
    absent = rows.filter(pl.col("mrr").is_null())
    assert set(absent["note"]) == {
        f"no vectors; to get them: kgfood load embeddings {name}" for name in ("flavorgraph", "foodbert")
    }


def test_the_command_marks_other_vectors_and_draws_the_figure(data, run, tmp_path):
    store = Store()
    load_dataset(store, "starter")
    names = store.fetch("select name from ingredients")
    names.with_columns(vector=np.random.default_rng(0).normal(size=(len(names), 4))).write_parquet(
        "v.parquet"
    )
    load_embeddings(store, "foodbert", "v.parquet")
    before = shutil.copy(store.path, "before")
    run("evaluate", "--paper", "--runs", 1, "--output", "rows.json", "--report", "paper.html")
    rows = [row for row in json.loads((tmp_path / "rows.json").read_text()) if row["features"] == "foodbert"]
    assert all(row["note"].startswith("from your file, not the published vectors") for row in rows)
    assert all(row["mrr"] > 0 for row in rows)
    assert (tmp_path / "kgfood-figure-4.png").read_bytes().startswith(b"\x89PNG")
    assert "Table 2" in (tmp_path / "paper.html").read_text()
    assert store.path.read_bytes() == (tmp_path / before).read_bytes()
