"""Links and features as an RDF graph, for Turtle and SPARQL."""

import re
from decimal import Decimal
from urllib.parse import quote

from rdflib import BNode, Graph, Literal, Namespace, URIRef
from rdflib.namespace import OWL, RDF, RDFS

from kgfood.database import fetch
from kgfood.linking.sssom import NAMES, MappingSet, name_id
from kgfood.steps.graph import ensure
from kgfood.store import Store

KGFOOD = Namespace("urn:kgfood:")


def rdf_graph(store: Store, *, features: bool = True) -> Graph:
    """The ingredients and their links, and with `features`, those too. The classes come with their labels.

    An ingredient has `kgfood:link [ kgfood:class C ; kgfood:score S ; kgfood:curated B ]` for each link, and
    `kgfood:hopN C` for each feature. The property `kgfood:hopN` carries `kgfood:hops` and `kgfood:weight`.
    """
    ensure(store, "features" if features else "links")
    used = "select class_id from links" + (" union select class_id from features" if features else "")
    with store.read() as db:
        names = fetch(db, "select name from ingredients order by ingredient_id")["name"]
        classes = fetch(db, f"select class_id, iri, label from classes where class_id in ({used})")
        links = fetch(db, "select ingredient_id, class_id, score, curated from links order by all")
        described = fetch(
            db, "select ingredient_id, class_id, hops, weight from features where ?", [features]
        )

    graph, prefixes = Graph(), MappingSet(prefixes={"kgfood": str(KGFOOD), "name": NAMES})
    prefixes.declare(classes.select("class_id", "iri").iter_rows())
    for prefix, namespace in prefixes.prefixes.items():
        graph.bind(prefix, _iri(namespace))
    ingredients = [URIRef(prefixes.iri(name_id(name))) for name in names]
    for ingredient, name in zip(ingredients, names, strict=True):
        graph.add((ingredient, RDF.type, KGFOOD.Ingredient))
        graph.add((ingredient, RDFS.label, Literal(name)))
    nodes = {class_id: _iri(iri) for class_id, iri, _ in classes.iter_rows()}
    for class_id, _, label in classes.iter_rows():
        graph.add((nodes[class_id], RDF.type, OWL.Class))
        graph.add((nodes[class_id], RDFS.label, Literal(label)))
    for number, (ingredient_id, class_id, score, curated) in enumerate(links.iter_rows()):
        link = BNode(f"link{number}")
        graph.add((ingredients[ingredient_id], KGFOOD.link, link))
        graph.add((link, KGFOOD["class"], nodes[class_id]))
        graph.add((link, KGFOOD.score, _decimal(round(score, 4))))
        graph.add((link, KGFOOD.curated, Literal(curated)))
    # One property a hop keeps a feature to one triple, where a node for each would take four.
    properties = {}
    for hops, weight in described.select("hops", "weight").unique().iter_rows():
        properties[hops] = KGFOOD[f"hop{hops}"]
        graph.add((properties[hops], KGFOOD.hops, Literal(hops)))
        graph.add((properties[hops], KGFOOD.weight, _decimal(weight)))
    for ingredient_id, class_id, hops, _ in described.iter_rows():
        graph.add((ingredients[ingredient_id], properties[hops], nodes[class_id]))
    return graph


def _iri(text: str) -> URIRef:
    """An IRI that Turtle can hold. Ontologies are read leniently, so theirs may have spaces or brackets."""
    return URIRef(re.sub(r'[\x00- <>"{}|\\^`]', lambda match: quote(match[0]), text))


def _decimal(number: float) -> Literal:
    """rdflib writes a double with seven digits, and a decimal whole."""
    return Literal(Decimal(str(number)))
