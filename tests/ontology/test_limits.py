import gzip
import json

import pytest

from kgfood.errors import KgfoodError
from kgfood.ontology.limits import MAX_DEPTH

RDF = (
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://www.w3.org/2002/07/owl#">'
)
CLASS = "http://www.w3.org/2002/07/owl#Class"


def with_entities(declarations, text="&e9;"):
    body = f'<Class rdf:about="a:a"><versionInfo>{text}</versionInfo></Class>'
    return f"<!DOCTYPE rdf:RDF [{declarations}]>{RDF}{body}</rdf:RDF>".encode()


def laughs():
    return '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 20}">' for n in range(1, 10))


def test_nested_entities_are_refused(read):
    with pytest.raises(KgfoodError, match="expands past the limit"):
        read(with_entities(laughs()))


def test_entities_in_a_comment_are_not_expanded(read):
    assert len(read(with_entities(f"<!-- {laughs()} -->", "text")).classes) == 1


def test_an_entity_used_too_often_is_refused(read):
    with pytest.raises(KgfoodError, match="could expand past the limit"):
        read(with_entities(f'<!ENTITY e "{"x" * 1000}">', "&e;" * 1_100_000))


@pytest.mark.parametrize("value", ['SYSTEM "secret.txt"', '"&e9;"', '"&later;"'])
def test_external_and_circular_entities_are_refused(read, value):
    with pytest.raises(KgfoodError, match="the entity 'e9'"):
        read(with_entities(f"<!ENTITY e9 {value}>"))


def test_the_size_limit_holds_after_gunzip(read, monkeypatch):
    monkeypatch.setattr("kgfood.files.text.MAX_BYTES", 100_000)
    with pytest.raises(KgfoodError, match="more than the limit"):
        read(gzip.compress(b"#" * 1_000_000))


NESTED = {
    "rdf/xml": lambda n: RDF + '<Class rdf:about="a:a"><p>' * n + "x" + "</p></Class>" * n + "</rdf:RDF>",
    "owl/xml": lambda n: (
        '<Ontology xmlns="http://www.w3.org/2002/07/owl#"><SubClassOf><Class IRI="a:a"/>'
        + f'{"<ObjectComplementOf>" * n}<Class IRI="a:b"/>{"</ObjectComplementOf>" * n}'
        + "</SubClassOf></Ontology>"
    ),
    "functional": lambda n: f"Ontology(SubClassOf(<a:a> {'ObjectComplementOf(' * n}<a:b>{')' * n}))",
    "triple terms": lambda n: f"<a:a> a <{CLASS}> ; <a:p> " + "<<( <a:a> <a:p> " * n + "1" + " )>>" * n + ".",
    "json": lambda n: f'{{"@id": "a:a", "@type": "{CLASS}", "a:p": ' + '{"a:p":' * n + "1" + "}" * (n + 1),
    "json-ld terms": lambda n: json.dumps(
        {"@context": {f"t{i}": f"t{i + 1}:x" for i in range(n)}, "@id": "a:a", "@type": CLASS}
    ),
}


@pytest.mark.parametrize("kind", NESTED)
def test_nesting_is_read_within_the_limit_and_refused_past_it(read, kind):
    assert len(read(NESTED[kind](MAX_DEPTH // 2 - 2).encode()).classes) == 1
    with pytest.raises(KgfoodError, match="nests deeper than the limit"):
        read(NESTED[kind](50_000).encode())


def test_deep_intersections_in_turtle_need_no_recursion(read):
    ontology = read(":1 rdfs:subClassOf " + "[ owl:intersectionOf (" * 20_000 + ":2" + ")]" * 20_000 + ".")
    assert ontology.parents.rows() == [("X:1", "X:2", "definition")]


def test_brackets_in_text_are_not_nesting(read):
    assert len(read(f':1 a owl:Class ; rdfs:comment """ " {"<<" * 999}""" . # {"<<" * 999}').classes) == 1
    assert len(read(json.dumps({"@id": "a:a", "@type": CLASS, "a:p": '"' + "[" * 999}).encode()).classes) == 1
