import shutil
from dataclasses import replace
from pathlib import Path

from kgfood.api.build import build_features, link_vocabulary
from kgfood.api.curation import accept
from kgfood.api.datasets import load_dataset, load_ontology
from kgfood.api.query import query
from kgfood.api.status import status
from kgfood.steps.graph import STEPS
from kgfood.steps.provenance import records_of
from kgfood.store import Store

TINY = """
@prefix : <http://purl.obolibrary.org/obo/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:T_1 a owl:Class ; rdfs:label "grease"@en .
:T_2 a owl:Class ; rdfs:label "butter"@en ; rdfs:subClassOf :T_1 .
:T_3 a owl:Class ; rdfs:label "margarine"@en ; rdfs:subClassOf :T_1 .
:T_4 a owl:Class ; rdfs:label "honey"@en .
"""


def states(store):
    return {step: state for step, state, _ in status(store)}


def test_a_query_builds_only_what_it_reads():
    store = Store()
    assert set(states(store).values()) == {"not built"}
    assert not store.path.exists()
    assert query(store, "select count(*) from ingredients").item() > 200
    assert states(store)["links"] == "not built"
    assert len(query(store, "from features_of('butter')")) > 0
    assert (states(store)["features"], states(store)["signals"]) == ("up to date", "not built")


def test_a_change_rebuilds_what_follows_with_the_settings_last_chosen(store):
    link_vocabulary(store, threshold=0.9, root="STARTER:0000001")
    build_features(store, hops=2)
    Path("tiny.ttl").write_text(TINY)
    load_ontology(store, "tiny.ttl")
    features = "select ingredient, hops from named_features where label = 'grease' order by 1"
    assert store.fetch(features).rows() == [("butter", 2), ("margarine", 2)]
    assert records_of(store)["matches"].settings == {"method": "default", "threshold": 0.9, "root": None}
    load_dataset(store, "starter")
    assert store.fetch("select max(hops) from features").item() == 2
    assert set(states(store).values()) == {"up to date"}


def test_a_copy_without_the_verdict_file_keeps_its_links_until_it_is_linked_again(store):
    accept(store, "sugar")
    copy, curated = Store(shutil.copy(store.path, "copy.duckdb")), "select count(*) from links where curated"
    assert query(copy, curated).item() == 1
    link_vocabulary(copy)
    assert query(copy, curated).item() == 0


def test_a_fresh_store_is_not_written_again(store):
    before = store.path.read_bytes()
    link_vocabulary(store)
    build_features(store)
    assert store.path.read_bytes() == before


def test_a_new_version_of_a_step_outdates_it_and_all_after_it(store, monkeypatch):
    monkeypatch.setitem(STEPS, "links", replace(STEPS["links"], version=99))
    assert [step for step, state in states(store).items() if state == "stale"] == [
        "links",
        "features",
        "signals",
    ]
    query(store, "select 1")
    assert set(states(store).values()) == {"up to date"}
