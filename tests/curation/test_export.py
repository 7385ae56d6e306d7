import polars as pl
import pytest
import rdflib

from kgfood.api import curation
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
