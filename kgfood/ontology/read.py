"""Reading ontology files into tables. Nothing that a file names is ever fetched."""

from collections.abc import Sequence
from pathlib import Path

from pyoxigraph import RdfFormat, parse

from kgfood.ontology.extract import Statements
from kgfood.ontology.model import Ontology
from kgfood.ontology.terms import BASE


def read_ontology(paths: Sequence[Path], *, reason: bool = False) -> Ontology:
    """The classes, labels and parents of an ontology, given as one file or as several modules."""
    statements = Statements()
    for path in paths:
        data = path.read_bytes()
        syntax = RdfFormat.RDF_XML if b"<rdf:RDF" in data[:10_000] else RdfFormat.TURTLE
        statements.add(parse(data, syntax, base_iri=BASE, lenient=True, rename_blank_nodes=True))
    return statements.ontology()
