import json
import os
from pathlib import Path

import pytest

from kgfood.api.query import query
from kgfood.errors import KgfoodError

HEAVY = {
    "numpy",
    "scipy",
    "polars",
    "sklearn",
    "numba",
    "networkx",
    "gensim",
    "rdflib",
    "matplotlib",
    "torch",
}


def test_the_three_formats(store, run):
    Path("q.sql").write_text(
        "select 'jalapeño' as name, 1.5 as n union all select '=1' || chr(27), 20", "utf-8-sig"
    )

    def printed(output_format):
        return run("kgfood", "sql", "-f", "q.sql", "--format", output_format).stdout

    assert printed("table").splitlines() == [
        "name         n",
        "--------  ----",
        "jalapeño   1.5",
        "=1        20.0",
    ]
    assert printed("csv") == "name,n\njalapeño,1.5\n'=1\x1b,20.0\n"
    assert json.loads(printed("json")) == [{"name": "jalapeño", "n": 1.5}, {"name": "=1\x1b", "n": 20}]


def test_odd_types_and_repeated_names_come_through(starter):
    result = query(
        starter, "select sum(1) as a, 2 as a, interval 1 day as i, map {1: 2} as m, ? as p", ["it's"]
    )
    assert result.to_dicts() == [{"a": 1, "a_2": 2, "i": "1 day", "m": "{1=2}", "p": "it's"}]


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("selec 1", "syntax error"),
        ("-- nothing", "empty"),
        ("delete from examples", "Only kgfood load"),
        ("from features_of('buttr')", "No ingredient is spelled buttr"),
        ("from ingredients_under('diary')", "No class has the id or label diary"),
        ("from nearest('butter', representation := 'foodbert')", "no vector in embeddings named"),
    ],
)
def test_a_bad_query_gets_a_message(starter, sql, message):
    with pytest.raises(KgfoodError, match=message):
        query(starter, sql)


def test_the_store_is_named_before_or_after_the_command_or_in_the_environment(starter, run):
    for done in (
        run("kgfood", "--db", starter.path, "status"),
        run("kgfood", "status", "--db", starter.path),
        run("kgfood", "status", env=os.environ | {"KGFOOD_DB": str(starter.path)}),
    ):
        assert "name: starter" in done.stdout


@pytest.mark.parametrize(
    "command", ["kgfood --help", "kgfood load --help", "evaluate --help", "kgfood status"]
)
def test_help_and_status_import_no_heavy_library(store, run, command):
    log = run(*command.split(), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not imported & HEAVY
