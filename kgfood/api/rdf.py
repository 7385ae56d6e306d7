"""Links and features as RDF, for Turtle and SPARQL."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import quote

import polars as pl
from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, serialize

from kgfood.database import fetch
from kgfood.linking.sssom import NAMES, MappingSet, name_id
from kgfood.steps.graph import ensure
from kgfood.store import Store

if TYPE_CHECKING:
    import rdflib

_OWN = MappingSet(
    prefixes={
        "kgfood": "urn:kgfood:",
        "name": NAMES,
        "owl": "http://www.w3.org/2002/07/owl#",
        "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
        "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
        "xsd": "http://www.w3.org/2001/XMLSchema#",
    }
)


def rdf_graph(store: Store, *, features: bool = True) -> "rdflib.Graph":
    """The ingredients and their links, and with `features`, those too. The classes come with their labels.

    An ingredient has `kgfood:link [ kgfood:class C ; kgfood:score S ; kgfood:curated B ]` for each link, and
    `kgfood:hopN C` for each feature. The property `kgfood:hopN` carries `kgfood:hops` and `kgfood:weight`.
    """
    import rdflib

    @cache
    def term(node: NamedNode | BlankNode | Literal) -> rdflib.term.Identifier:
        if isinstance(node, Literal):
            datatype = None if node.datatype == _term("xsd:string") else node.datatype.value
            return rdflib.Literal(node.value, datatype=datatype)
        return (rdflib.BNode if isinstance(node, BlankNode) else rdflib.URIRef)(node.value)

    graph, (triples, prefixes) = rdflib.Graph(), _described(store, features)
    for prefix, namespace in prefixes.items():
        graph.bind(prefix, namespace)
    for subject, predicate, value in triples:
        graph.add((term(subject), term(predicate), term(value)))
    return graph


def turtle(store: Store, *, features: bool) -> tuple[bytes, int]:
    """The triples of `rdf_graph` as Turtle, and their number. rdflib would take seconds to write them."""
    triples, prefixes = _described(store, features)
    text = serialize((Triple(*triple) for triple in triples), format=RdfFormat.TURTLE, prefixes=prefixes)
    return text or b"", len(triples)


_Statement = tuple[NamedNode | BlankNode, NamedNode, NamedNode | BlankNode | Literal]


def _described(store: Store, features: bool) -> tuple[list[_Statement], dict[str, str]]:
    """The triples, with those of a subject together, and the prefixes that shorten them."""
    ensure(store, "features" if features else "links")
    used = "select class_id from links" + (" union select class_id from features" if features else "")
    with store.read() as db:
        names = fetch(db, "select name from ingredients order by ingredient_id")["name"]
        classes = fetch(db, f"select class_id, iri, label from classes where class_id in ({used}) order by 1")
        links = fetch(db, "select ingredient_id, class_id, score, curated from links order by all")
        hops = fetch(
            db, "select ingredient_id, hops, class_id, weight from features where ? order by all", [features]
        )
    declared = MappingSet(prefixes=dict(_OWN.prefixes))
    declared.declare(classes.select("class_id", "iri").iter_rows())
    prefixes = {
        prefix: _node(namespace).value
        for prefix, namespace in declared.prefixes.items()
        if re.fullmatch(r"[A-Za-z][\w-]*", prefix, re.ASCII)
    }
    return sorted(_statements(names, classes, links, hops), key=lambda triple: triple[0].value), prefixes


def _statements(
    names: pl.Series, classes: pl.DataFrame, links: pl.DataFrame, features: pl.DataFrame
) -> Iterator[_Statement]:
    ingredients = [NamedNode(_OWN.iri(name_id(name))) for name in names]
    for ingredient, name in zip(ingredients, names, strict=True):
        yield ingredient, _term("rdf:type"), _term("kgfood:Ingredient")
        yield ingredient, _term("rdfs:label"), Literal(name)
    nodes = {class_id: _node(iri) for class_id, iri, _ in classes.iter_rows()}
    for class_id, _, label in classes.iter_rows():
        yield nodes[class_id], _term("rdf:type"), _term("owl:Class")
        if label is not None:
            yield nodes[class_id], _term("rdfs:label"), Literal(label)
    for number, (ingredient_id, class_id, score, curated) in enumerate(links.iter_rows()):
        link = BlankNode(f"link{number}")
        yield ingredients[ingredient_id], _term("kgfood:link"), link
        yield link, _term("kgfood:class"), nodes[class_id]
        yield link, _term("kgfood:score"), _decimal(round(score, 4))
        yield link, _term("kgfood:curated"), Literal(curated)
    # One property a hop keeps a feature to one triple, where a node for each would take four.
    for hops, weight in features.select("hops", "weight").unique().iter_rows():
        yield _term(f"kgfood:hop{hops}"), _term("kgfood:hops"), Literal(hops)
        yield _term(f"kgfood:hop{hops}"), _term("kgfood:weight"), _decimal(weight)
    for ingredient_id, hops, class_id, _ in features.iter_rows():
        yield ingredients[ingredient_id], _term(f"kgfood:hop{hops}"), nodes[class_id]


@cache
def _term(curie: str) -> NamedNode:
    return NamedNode(_OWN.iri(curie))


def _node(iri: str) -> NamedNode:
    """Ontologies are read leniently, so an IRI of theirs may need escapes before Turtle can hold it."""
    try:
        return NamedNode(re.sub(r'[\x00- <>"{}|\\^`]', lambda match: quote(match[0]), iri))
    except ValueError:  # a stray per cent sign, bracket or second hash
        return NamedNode(_OWN.iri("kgfood:iri:" + quote(iri, safe="")))


def _decimal(number: float) -> Literal:
    """A decimal, which Turtle writes bare and with all its digits."""
    return Literal(f"{Decimal(str(number)):f}", datatype=_term("xsd:decimal"))
