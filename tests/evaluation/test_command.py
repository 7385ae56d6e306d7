import io
import json
import os
import re
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from evaluator import evaluate, paired_differences, seen_and_unseen, write_report
from evaluator.analysis import paired_interval
from evaluator.metrics import METRICS
from kgfood import load_embeddings, load_ingredients
from kgfood.errors import KgfoodError
from kgfood.learners.paper import Baseline

FIELDS = ["dataset", "ontology", "linker", "split", "learner", "tutor", "features", "examples", "runs"]


def test_the_same_seed_gives_the_same_output_in_any_process(store, run):
    def output(seed, hash_seed):
        command = ("evaluate", "--tutor", "random", "--tutor", "balanced", "--format", "csv", "--seed", seed)
        return run(*command, env=os.environ | {"PYTHONHASHSEED": hash_seed}).stdout

    first = output(1, "1")
    assert first == output(1, "2")
    assert first != output(2, "1")
    rows = pl.read_csv(io.StringIO(first))
    assert rows.columns[:17] == [*FIELDS, *METRICS, *(f"{metric}_std" for metric in METRICS)]
    assert rows.filter(tutor="random")["examples"].to_list() == [
        10,
        20,
        30,
        40,
        50,
        60,
        80,
        100,
        200,
        300,
        400,
        500,
        808,
    ]


def test_files_hold_what_is_printed(store, run):
    files = ("--output", "rows.parquet", "--plot", "curves.svg", "--report", "report.html")
    done = run(
        "evaluate",
        "--learner",
        "baseline",
        "--learner",
        "accumulative",
        "--at",
        "0,50,all",
        "--format",
        "json",
        *files,
    )
    assert json.loads(done.stdout) == pl.read_parquet("rows.parquet").to_dicts()
    assert "<svg" in Path("curves.svg").read_text()
    page = Path("report.html").read_text()
    assert all(title in page for title in ("Paired differences", "Seen and unseen", "Provenance", "sha256:"))
    assert re.findall(r'(?:src|href)="(\w+):', page) == ["data"]


def test_another_data_set_gets_a_store_of_its_own(run, tmp_path):
    done = run("evaluate", "--dataset", "starter", "--at", "all", "--runs", 1, "--format", "json")
    assert json.loads(done.stdout)[0]["dataset"] == "starter"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--learner", "acumulative"], "Did you mean 'accumulative'"),
        (["--tutor", "nowhere:Tutor"], "Cannot load the tutor"),
        (["--learner", "json:JSONDecoder"], "must subclass Learner"),
        (["--dataset", "recipes"], "Unknown data set"),
        (["--at", "ten"], "Checkpoints are numbers"),
        (["--runs", "0"], "number of runs"),
        (["--plot", "curves.txt"], ".png"),
        (["--output", "nowhere/rows.csv"], "no folder"),
        (["--output", "kgfood.sssom.tsv"], "its verdicts"),
        (["--paper", "--learner", "baseline"], "takes no --learner"),
    ],
)
def test_a_bad_option_gets_one_message_and_makes_no_store(run, tmp_path, options, message):
    assert message in run("evaluate", *options, fails=True).stderr
    assert not list(tmp_path.iterdir())


def test_another_data_set_borrows_only_the_embeddings_asked_for(store):
    Path("taste.csv").write_text("name,v0,v1\nbutter,1,0\nmargarine,3,4\n")
    Path("names.csv").write_text("name\nquince\n")
    load_ingredients(store, "names.csv")
    load_embeddings(store, "taste", "taste.csv")
    rows = evaluate(store, features="taste", dataset="starter", at=100, runs=1).table()
    assert rows.select("dataset", "examples", "vectors").rows() == [("starter", 100, "file")]
    assert "vectors:taste" not in evaluate(store, dataset="starter", at="10", runs=1).provenance


def test_absent_embeddings_say_how_to_get_them(starter):
    with pytest.raises(KgfoodError, match=r"kgfood load embeddings foodbert$"):
        evaluate(starter, features="foodbert")


def test_scores_that_are_not_numbers_are_refused(starter):
    class Broken(Baseline):
        def score(self, queries):
            return super().score(queries) * np.nan

    with pytest.raises(KgfoodError, match="NaN"):
        evaluate(starter, Broken, at=[0])


def test_seen_and_unseen_pairs_add_up_to_the_whole(starter):
    results = evaluate(starter, "baseline", at=[100], runs=1)
    parts = seen_and_unseen(results)
    assert (parts["mrr"] * parts["share"]).sum() / 100 == pytest.approx(results.table()["mrr"].item())
    assert parts.filter(pairs="seen")["hit_at_10"].item() == 100


def test_a_clear_lead_has_an_interval_above_zero(starter):
    [row] = paired_differences(evaluate(starter, ["baseline", "accumulative"], "random", at=[100])).to_dicts()
    assert row["ahead"].startswith("accumulative")
    assert 0 < row["low"] < row["mrr_difference"] < row["high"]


def test_the_interval_covers_the_truth_about_19_times_in_20():
    rng, recipes = np.random.default_rng(0), np.repeat(np.arange(40), 5)
    samples = (
        rng.normal(size=40)[recipes] + rng.normal(size=(4, 1)) / 4 + rng.normal(size=(4, 200))
        for _ in range(600)
    )
    covered = [
        abs(mean) <= margin for mean, margin in (paired_interval(sample, recipes) for sample in samples)
    ]
    assert 0.92 < np.mean(covered) < 0.98


def test_names_stay_text_in_the_report(starter):
    write_report(evaluate(starter, type("<script>$x^$", (Baseline,), {}), at=[10]), Path("report.html"))
    assert "<script>" not in Path("report.html").read_text()
    assert "&lt;script&gt;" in Path("report.html").read_text()
