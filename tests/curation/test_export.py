import json

import polars as pl
import pytest
import rdflib
from rdflib.compare import isomorphic

from kgfood.api import curation
from kgfood.api.build import link_vocabulary
from kgfood.api.export import export
from kgfood.api.rdf import rdf_graph
from kgfood.errors import KgfoodError
from kgfood.linking.sssom import read_sssom

ODD_NAMES = ['1% "milk" butter', "=salt", "nan", "crème\tbutter #2", "<b>butter</b>"]


def test_links_as_sssom(store):
    curation.reject(store, "margarine")
    curation.no_class_fits(store, "egg")
    curation.override(store, "milk", "X:fat")
    assert export(store, "links", "links.sssom.tsv") == store.fetch("select count(*) + 2 from links").item()
    mappings = read_sssom(store.path.parent / "links.sssom.tsv")
    fields = ["predicate_modifier", "object_id", "mapping_justification", "similarity_score"]
    rows = {row["subject_label"]: [row[field] for field in fields] for row in mappings.rows}
    assert rows["butter"] == ["", "X:butter", "semapv:LexicalSimilarityThresholdMatching", "1.0"]
    assert rows["margarine"] == ["Not", "X:margarine", "semapv:ManualMappingCuration", ""]
    assert rows["egg"] == ["", "sssom:NoTermFound", "semapv:ManualMappingCuration", ""]
    assert rows["milk"] == ["", "X:fat", "semapv:ManualMappingCuration", ""]
    assert mappings.iri("X:fat") == "http://purl.obolibrary.org/obo/X_fat"


def test_the_sssom_package_loses_no_row(store, sssom_rows):
    curation.reject(store, "margarine", comment='said "no",\nand meant it')
    curation.no_class_fits(store, "egg")
    for name in ODD_NAMES:
        curation.accept(store, name, "X:fat")
    written = [export(store, "links", "a.sssom.tsv"), export(store, "links", "b.sssom.tsv", names=ODD_NAMES)]
    assert written[1] == len(ODD_NAMES)
    assert sssom_rows("a.sssom.tsv", "b.sssom.tsv", store.verdicts) == [*written, len(ODD_NAMES) + 2]


def test_the_sssom_package_loses_no_row_of_the_real_links(real, sssom_rows):
    written = export(real, "links", "links.sssom.tsv")
    assert sssom_rows("links.sssom.tsv") == [written] == [real.fetch("select count(*) from links").item()]


def test_sparql_over_the_turtle_gives_the_tables(starter):
    triples = export(starter, "features", "graph.ttl")
    graph = rdflib.Graph().parse("graph.ttl")
    assert len(graph) == triples

    def ask(select):
        return sorted(tuple(value.toPython() for value in row) for row in graph.query(select))

    features = ask(
        """select ?name ?label ?weight { ?hop kgfood:weight ?weight . ?ingredient ?hop ?class .
        optional { ?ingredient rdfs:label ?name } optional { ?class rdfs:label ?label } }"""
    )
    assert features == sorted(starter.fetch("select ingredient, label, weight from named_features").rows())
    links = ask("select ?name ?label { ?i kgfood:link/kgfood:class/rdfs:label ?label ; rdfs:label ?name }")
    assert links == sorted(starter.fetch("select ingredient, label from named_links").rows())


def test_the_links_alone_and_an_iri_that_turtle_cannot_hold(store, release):
    release(old=":butter", new=r"<http://example.org/food#salted\u0020butter>")
    assert (
        export(store, "links", "links.ttl") == len(rdf_graph(store, features=False)) < len(rdf_graph(store))
    )
    assert (
        rdflib.URIRef("http://example.org/food#salted%20butter")
        in rdflib.Graph().parse("links.ttl").objects()
    )


def test_the_graph_is_the_turtle_even_with_a_malformed_iri_and_no_label(store, release):
    release(":butter rdfs:subClassOf <http://example.org/100%#a#b> .")
    export(store, "features", "graph.ttl")
    written = rdflib.Graph().parse("graph.ttl")
    assert isomorphic(written, rdf_graph(store))
    odd = rdflib.URIRef("urn:kgfood:iri:http%3A%2F%2Fexample.org%2F100%25%23a%23b")
    assert (odd, rdflib.RDF.type, rdflib.OWL.Class) in written
    assert rdflib.Literal("None") not in written.objects()


@pytest.mark.parametrize(
    ("options", "linked"),
    [([], ["butter", "shea butter"]), (["--threshold", "0.9"], ["butter"]), (["--root", "X:scallion"], [])],
)
def test_link_review_and_export_agree_on_a_list(store, run, tmp_path, options, linked):
    link_vocabulary(store, threshold=1, root="X:salt1")
    (tmp_path / "names.txt").write_text("butter\nshea butter\n")
    links, doubts = (
        json.loads(run("kgfood", command, "names.txt", *options, "--format", "json").stdout)
        for command in ("link", "review")
    )
    run("kgfood", "export", "links", "names.sssom.tsv", "--names", "names.txt", *options)
    assert [row["name"] for row in links if row["class_id"]] == linked
    assert {row["name"] for row in doubts if row["reason"] == "unlinked"} == {"butter", "shea butter"} - {
        *linked
    }
    assert [row["subject_label"] for row in read_sssom(tmp_path / "names.sssom.tsv").rows] == linked


def test_settings_need_a_list(store):
    with pytest.raises(KgfoodError, match="needs a list of names"):
        export(store, "links", "links.sssom.tsv", threshold=0.9)


@pytest.mark.parametrize("table", ["links", "named_features", "provenance", "verdicts"])
def test_tables_and_views_go_to_parquet_and_csv(store, table):
    stored = store.fetch(f"from {table} order by all")
    assert export(store, table, "t.parquet") == export(store, table, "t.csv") == len(stored)
    assert pl.read_parquet("t.parquet").sort(pl.all()).equals(stored)
    assert pl.read_csv("t.csv", infer_schema=False).shape == stored.shape


@pytest.mark.parametrize(
    ("table", "path", "message"),
    [
        ("link", "t.csv", "Did you mean 'links'"),
        ("links; drop table links", "t.csv", "Unknown table"),
        ("links", "t.docx", "Cannot tell a format"),
        ("links", "absent/t.csv", "no folder"),
        ("examples", "t.ttl", "Only links and features"),
        ("features", "t.sssom.tsv", "Only links"),
        ("links", "kgfood.sssom.tsv", "holds the store or its verdicts"),
    ],
)
def test_refusals_write_nothing(store, tmp_path, table, path, message):
    with pytest.raises(KgfoodError, match=message):
        export(store, table, path)
    assert not (tmp_path / path).exists()
