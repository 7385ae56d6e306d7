from pathlib import Path

import pytest
import rdflib

from kgfood.ontology.read import read_ontology

PREFIXES = """
@prefix : <http://purl.obolibrary.org/obo/X_> .
@prefix obo: <http://purl.obolibrary.org/obo/> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""


@pytest.fixture(scope="session")
def samples():
    """One ontology in each syntax, as bytes."""
    found = {path.suffix[1:]: path.read_bytes() for path in (Path(__file__).parent / "samples").iterdir()}
    graph = rdflib.Graph().parse(data=found["ttl"], format="turtle")
    return found | {syntax: graph.serialize(format=syntax, encoding="utf-8") for syntax in ("nt", "json-ld")}


@pytest.fixture
def read(tmp_path):
    """Read modules given as bytes, or as Turtle text that may use the usual prefixes."""

    def read(*modules, **options):
        paths = [tmp_path / f"module{number}.owl" for number in range(len(modules))]
        for path, module in zip(paths, modules, strict=True):
            path.write_bytes(module if isinstance(module, bytes) else (PREFIXES + module).encode())
        return read_ontology(paths, **options)

    return read
