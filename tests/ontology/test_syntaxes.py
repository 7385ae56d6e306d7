import contextlib
import gzip

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kgfood.errors import KgfoodError
from kgfood.ontology.read import read_ontology

SYNTAXES = ["rdf", "ttl", "nt", "json-ld", "owx", "ofn"]
SAVED = {
    "plain": lambda data: data,
    "gzipped": gzip.compress,
    "bom and crlf": lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
    "utf-16": lambda data: data.decode().encode("utf-16"),
    "latin-1": lambda data: data.decode().replace('"1.0"?', '"1.0" encoding="ISO-8859-1"?').encode("latin-1"),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("syntax", SYNTAXES)
def test_every_syntax_gives_the_same_tables(read, samples, syntax, saved):
    ontology = read(SAVED[saved](samples[syntax]))
    assert ontology.classes.drop("iri").rows() == [
        ("FOOD:1", "fruit", False, None),
        ("FOOD:2", "apple", False, None),
        ("FOOD:3", "old apple", True, "FOOD:2"),
        ("fruit:Red", "Red", False, None),
        ("fruit:RedFruit", "Red Fruit", False, None),
    ]
    assert ontology.classes["iri"][-1] == "http://example.org/2024/fruit.owl#RedFruit"
    assert ontology.labels.filter(class_id="FOOD:2").drop("class_id").rows() == [
        ("Malus", "label", "la"),
        ("apple", "label", "en-us"),
        ('pomme "d\'été" & co', "exact", None),
    ]
    assert ontology.parents.rows() == [
        ("FOOD:2", "FOOD:1", "asserted"),
        ("fruit:RedFruit", "FOOD:1", "definition"),
    ]
    assert ontology.version == "http://example.org/2024/05/fruit.owl"
    assert ontology.missing_imports == ("file:///absent/colours.owl",)


def test_modules_are_merged_and_keep_their_blank_nodes_apart(read):
    main = "<a:main> a owl:Ontology ; owl:versionInfo '2' ; owl:imports <a:part>, <a:absent> ."
    part = "<a:part> a owl:Ontology ; owl:versionInfo '9' . :1 rdfs:label 'one' ."
    defines = ":{} owl:equivalentClass _:b . _:b owl:intersectionOf (:{}) ."
    ontology = read(part + defines.format(3, 4), main + defines.format(1, 2))
    assert ontology.parents.rows() == [("X:1", "X:2", "definition"), ("X:3", "X:4", "definition")]
    assert (ontology.classes["label"][0], ontology.version) == ("one", "2")
    assert ontology.missing_imports == ("a:absent",)


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_imports_are_listed_and_never_opened(read, samples, syntax, tmp_path, caplog):
    other = tmp_path / "colours.owl"
    other.write_bytes(samples["rdf"].replace(b"FOOD_1", b"FOOD_9"))
    ontology = read(samples[syntax].replace(b"file:///absent/colours.owl", other.as_uri().encode()))
    assert "FOOD:9" not in ontology.classes["class_id"]
    assert other.as_uri() in caplog.text


def test_a_file_of_only_imports_says_what_to_supply(read):
    with pytest.raises(KgfoodError, match=r"declares no classes.*a:part"):
        read("<a:main> a owl:Ontology ; owl:imports <a:part> .")


def test_owl_axioms_that_owlready2_alone_would_misread(read):
    ontology = read(
        b"""Prefix(:=<urn:food:>) Ontology(Declaration(Class(:Aa)) EquivalentClasses(:Aa :Bb :Cc)
        AnnotationAssertion(rdfs:label :Aa "first") HasKey(:Aa (:p) ())
        SubClassOf(:Dd ObjectMinCardinality(2 :p))
        SubClassOf(:Dd DataSomeValuesFrom(:d
        DatatypeRestriction(xsd:integer xsd:minInclusive "1"^^xsd:integer))))"""
    )
    assert ontology.classes["label"].to_list() == ["first", "Bb", "Cc", "Dd"]
    assert ontology.parents.filter(class_id="food:Bb")["parent_id"].to_list() == ["food:Aa", "food:Cc"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\n<!DOCTYPE html>\n<html lang='en'><body>404</body></html>", "a web page"),
        (b'<?xml version="1.0"?><!-- x --><html xmlns="http://www.w3.org/1999/xhtml"/>', "a web page"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 3\n", "Git LFS pointer"),
        (b"", "empty"),
        (b"404: Not Found", "another syntax"),
        (b"PK\x03\x04rest", "archive"),
        (b"format-version: 1.2\n\n[Term]\nid: X:1\n", "OBO format"),
        (b'{"graphs": [{"nodes": []}]}', "OBO Graph JSON"),
        (b"Prefix: : <http://example.org/>\nOntology: <http://example.org/o>\n", "Manchester"),
        (b'{"name": "not linked data"}', "declares no classes"),
        (b'{"@context": "context.jsonld", "@id": "a:b"}', "nothing is fetched"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "binary"),
    ],
)
def test_what_is_no_readable_ontology_is_named(read, content, cause):
    with pytest.raises(KgfoodError, match=f"module0.owl: .*{cause}"):
        read(content)


@pytest.mark.parametrize("syntax", ["rdf", "json-ld", "owx", "ofn"])
def test_half_a_download_is_refused_wherever_it_is_cut(read, samples, syntax):
    lines = samples[syntax].strip().splitlines(keepends=True)
    for kept in range(2, len(lines)):
        with pytest.raises(KgfoodError, match="cut short"):
            read(b"".join(lines[:kept]))


def test_half_of_turtle_or_gzip_is_refused(read, samples):
    for content in (samples["ttl"][:-30], gzip.compress(samples["nt"])[:-30]):
        with pytest.raises(KgfoodError, match="cut short"):
            read(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(KgfoodError, match=r"absent\.owl: cannot read"):
        read_ontology([tmp_path / "absent.owl"])


@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(SYNTAXES),
    st.integers(0, 3000),
    st.integers(0, 40),
    st.text('<>()[]{}"&;:#@\\ a1', max_size=4),
)
def test_a_damaged_file_gives_sound_tables_or_one_clear_error(read, samples, syntax, at, length, text):
    data = samples[syntax]
    at %= len(data)
    with contextlib.suppress(KgfoodError):
        ontology = read(data[:at] + text.encode() + data[at + length :])
        ids = ontology.classes["class_id"]
        assert ids.is_unique().all()
        assert {*ontology.parents["class_id"], *ontology.parents["parent_id"]} <= {*ids}


def test_the_real_foodon(data):
    ontology = read_ontology([data / "foodon-2020-01-29.owl"])
    assert len(ontology.classes) == 28_182
    assert "2020-01-29" in ontology.version
    assert ontology.classes.filter(class_id="FOODON:00001002")["label"].item() == "foodon product type"


def test_a_real_module_in_functional_syntax(data):
    path = data / "foodon-2025-general-import.owl"
    assert len(read_ontology([path]).classes) == path.read_text().count("Declaration(Class(")
