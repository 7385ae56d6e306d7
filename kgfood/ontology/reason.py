"""Inferred superclasses, from the HermiT reasoner that owlready2 ships."""

import io
import logging
import shutil
from collections.abc import Iterable, Iterator

import owlready2
from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, parse, serialize

from kgfood.errors import KgfoodError
from kgfood.ontology import terms
from kgfood.progress import progress

log = logging.getLogger(__name__)

_LOGIC = (terms.OWL, terms.RDF, terms.XSD)
_OWLREADY = "http://www.lesfleursdunormal.fr/"
_REMEDY = "Load it without --reason."


def require_java() -> None:
    """Fail early where the reasoner could not run."""
    if shutil.which(owlready2.JAVA_EXE) is None:
        raise KgfoodError("Reasoning needs Java, and none is on the PATH. Install it, or leave out --reason.")


def infer_parents(quads: Iterable[Quad]) -> list[tuple[str, str]]:
    """The direct superclasses that follow from an ontology's axioms, as pairs of IRIs."""
    axioms = serialize((quad.triple for quad in quads if _is_axiom(quad)), format=RdfFormat.N_TRIPLES)
    world = owlready2.World()
    try:
        with progress("Reasoning"):
            world.get_ontology(terms.BASE).load(fileobj=io.BytesIO(axioms or b""), format="ntriples")
            with (inferences := world.get_ontology(terms.BASE + "/inferred")):
                owlready2.sync_reasoner_hermit(world, debug=0, ignore_unsupported_datatypes=True)
        found = io.BytesIO()
        inferences.save(found, format="ntriples")
    except owlready2.OwlReadyInconsistentOntologyError as error:
        raise KgfoodError(
            f"The ontology contradicts itself, so nothing can be inferred. {_REMEDY}"
        ) from error
    except owlready2.OwlReadyError as error:
        cause = " ".join(str(error).split())[:300]
        raise KgfoodError(f"The reasoner failed ({cause}). {_REMEDY}") from error
    finally:
        world.close()
    edges = list(_edges(parse(found.getvalue(), RdfFormat.N_TRIPLES, lenient=True)))
    if impossible := sorted({child for child, parent in edges if parent == terms.OWL + "Nothing"}):
        log.warning("%d classes can have no members, such as %s.", len(impossible), impossible[0])
    return edges


def _is_axiom(quad: Quad) -> bool:
    """Leave out annotations, and whatever would make owlready2 fetch an import or run a Python module."""
    predicate = quad.predicate.value
    if predicate == terms.IMPORTS or predicate.startswith(_OWLREADY):
        return False
    if isinstance(quad.object, Literal):
        return predicate.startswith(_LOGIC)
    return quad.object != NamedNode(terms.OWL + "Ontology")


def _edges(quads: Iterable[Quad]) -> Iterator[tuple[str, str]]:
    for quad in quads:
        if isinstance(quad.subject, NamedNode) and isinstance(quad.object, NamedNode):
            if quad.predicate.value in (terms.SUBCLASS_OF, terms.EQUIVALENT_CLASS):
                yield quad.subject.value, quad.object.value
            if quad.predicate.value == terms.EQUIVALENT_CLASS:
                yield quad.object.value, quad.subject.value
