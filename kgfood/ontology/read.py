"""Reading ontology files into tables. Nothing that a file names is ever fetched."""

import logging
from collections.abc import Sequence
from pathlib import Path

from pyoxigraph import Quad

from kgfood.files.text import file_error
from kgfood.ontology.extract import Statements
from kgfood.ontology.model import Ontology
from kgfood.ontology.syntax import read_quads

log = logging.getLogger(__name__)


def read_ontology(paths: Sequence[Path], *, reason: bool = False) -> Ontology:
    """The classes, labels and parents of an ontology, given as one file or as several modules.

    A file may be RDF/XML, Turtle, N-Triples, JSON-LD, OWL/XML or OWL functional syntax, gzipped or not.
    `reason` adds the superclasses that a reasoner infers. It needs Java.
    """
    if reason:
        from kgfood.ontology.reason import infer_parents, require_java

        require_java()
    statements = Statements()
    axioms: list[Quad] = []
    for path in paths:
        with read_quads(path) as quads:
            if reason:
                quads = list(quads)
                axioms += quads
            statements.add(quads)
    ontology = statements.ontology(infer_parents(axioms) if reason else ())
    imports = ", ".join(ontology.missing_imports)
    hint = f"Imports are never fetched, and these were not supplied: {imports}. Name their files too."
    if ontology.classes.is_empty():
        remedy = hint if imports else "Check that it is an OWL ontology."
        raise file_error(", ".join(map(str, paths)), f"it declares no classes. {remedy}")
    if imports:
        log.warning(hint)
    return ontology
