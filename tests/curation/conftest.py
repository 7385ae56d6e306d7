import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest

from kgfood.api.build import build_features
from kgfood.api.datasets import load_dataset, load_ontology
from kgfood.store import Store

# A small ontology under the starter vocabulary, so that the tests do not hang on the linker's finer scores.
RELEASE = """
@prefix : <http://purl.obolibrary.org/obo/X_> .
@prefix obo: <http://purl.obolibrary.org/obo/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:food rdfs:label "food" .
:fat rdfs:label "fat" ; rdfs:subClassOf :food .
:butter rdfs:label "butter" ; rdfs:subClassOf :fat .
:margarine rdfs:label "margarine" ; rdfs:subClassOf :fat .
:salt1 rdfs:label "salt" ; rdfs:subClassOf :food .
:salt2 rdfs:label "salt" ; rdfs:subClassOf :food .
:scallion rdfs:label "scallion" ; rdfs:subClassOf :food .
:old a owl:Class ; rdfs:label "old fat" ; owl:deprecated true ; obo:IAO_0100001 :fat .
"""


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    (folder / "x.ttl").write_text(RELEASE)
    store = Store(folder / "kgfood.duckdb")
    load_dataset(store, "starter")
    load_ontology(store, str(folder / "x.ttl"))
    build_features(store)
    return store


@pytest.fixture
def store(small, tmp_path):
    return Store(shutil.copy(small.path, tmp_path / "kgfood.duckdb"))


@pytest.fixture
def release(store, tmp_path):
    """Load the small ontology again, with more Turtle, and with some of its text replaced."""

    def release(more="", old="", new=""):
        (tmp_path / "next.ttl").write_text(RELEASE.replace(old, new) + more)
        load_ontology(store, str(tmp_path / "next.ttl"))

    return release


@pytest.fixture
def links(store):
    """The classes that an ingredient is linked to, in the store as it stands."""
    query = "select class_id from named_links where ingredient = ? order by all"
    return lambda name: store.fetch(query, [name])["class_id"].to_list()


@pytest.fixture
def sssom_rows():
    """How many rows the `sssom` package reads in each file. It brings pandas, so it may live apart."""
    python = os.environ.get("SSSOM_PYTHON") or (find_spec("sssom") and sys.executable)
    if not python:
        pytest.skip("needs the sssom package: install it, or set SSSOM_PYTHON to a Python that has it")
    script = """if True:
        import sys
        from sssom.parsers import parse_sssom_table
        from sssom.validators import validate
        for path in sys.argv[1:]:
            mappings = parse_sssom_table(path)
            validate(mappings, fail_on_error=True)  # against the schema, and every CURIE and prefix
            print(len(mappings.df))
    """

    def rows(*paths):
        done = subprocess.run([python, "-c", script, *paths], capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return [int(count) for count in done.stdout.split()]

    return rows
