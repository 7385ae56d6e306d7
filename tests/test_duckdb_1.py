"""The store in a DuckDB 1.x client. `DUCKDB_1` names a folder made by `pip install --target`."""

import json
import os
import sys
from pathlib import Path

import pytest

from kgfood import load_embeddings, query, schema

CLIENT = """
import json, sys, duckdb
assert duckdb.__version__.startswith("1.")
db = duckdb.connect("kgfood.duckdb", read_only=True, config={"autoload_known_extensions": False})
print(json.dumps([db.execute(text).fetchall() for text in json.load(sys.stdin)], default=str))
"""


@pytest.mark.skipif("DUCKDB_1" not in os.environ, reason="needs a DuckDB 1.x client: set DUCKDB_1")
def test_every_worked_query_and_view_gives_the_same_rows(store, run):
    Path("taste.csv").write_text("name,v0,v1\nbutter,1,0\nmargarine,3,4\n")
    load_embeddings(store, "taste", "taste.csv")
    queries = [
        *schema.definitions("queries").values(),
        *(f"select count(*) from {name}" for name in schema.definitions("tables", "views")),
        "from nearest('butter', representation := 'taste')",
    ]
    environment = os.environ | {"PYTHONPATH": os.environ["DUCKDB_1"]}
    old = json.loads(run(sys.executable, "-c", CLIENT, input=json.dumps(queries), env=environment).stdout)
    for text, rows in zip(queries, old, strict=True):
        assert rows == [pytest.approx(list(row)) for row in query(store, text).rows()], text
