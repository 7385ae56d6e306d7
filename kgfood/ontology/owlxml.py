"""OWL/XML as RDF triples, by owlready2's parser alone: loading an ontology there would fetch its imports."""

import io
from itertools import pairwise
from urllib.parse import urljoin
from xml.etree.ElementTree import Element, SubElement, tostring

from owlready2 import OwlReadyOntologyParsingError, owlxml_2_ntriples
from pyoxigraph import BlankNode, Literal, NamedNode, Quad

from kgfood.ontology.limits import UnreadableError
from kgfood.ontology.terms import BASE, OWL, RDF, RDFS, XSD

TAG = f"{{{OWL}}}"
"""How the tag of every OWL/XML element starts."""

XML = "{http://www.w3.org/XML/1998/namespace}"


def owlxml_quads(root: Element) -> list[Quad]:
    """The triples of an OWL/XML document."""
    _spell_out_iris(root)
    _pair_equivalents(root)
    quads = []

    def add_link(subject: str | BlankNode, predicate: str, value: str | BlankNode) -> None:
        quads.append(Quad(_node(subject), NamedNode(predicate), _node(value)))

    def add_literal(subject: str | BlankNode, predicate: str, value: object, kind: str) -> None:
        if kind.startswith("@"):
            literal = Literal(str(value), language=kind[1:])
        else:
            literal = Literal(str(value), datatype=NamedNode(kind or XSD + "string"))
        quads.append(Quad(_node(subject), NamedNode(predicate), literal))

    try:
        owlxml_2_ntriples.parse(io.BytesIO(tostring(root)), add_link, add_literal, BlankNode)
    except OwlReadyOntologyParsingError as error:
        raise UnreadableError(
            f"an OWL axiom is malformed ({error.__cause__}). Open it in an ontology editor to find it."
        ) from error
    return quads


def _node(value: str | BlankNode) -> NamedNode | BlankNode:
    return value if isinstance(value, BlankNode) else NamedNode(value)


def _spell_out_iris(root: Element) -> None:
    """Resolve every IRI here. owlready2 ignores xml:base, and treats attributes and elements differently."""
    base = root.get(XML + "base") or root.get("ontologyIRI") or BASE
    root.attrib.setdefault("ontologyIRI", base)
    prefixes = {"owl": OWL, "rdf": RDF, "rdfs": RDFS, "xsd": XSD}
    for prefix in root.findall(TAG + "Prefix"):
        prefixes[prefix.get("name", "")] = prefix.get("IRI", "")
    root[:] = [child for child in root if child.tag != TAG + "Prefix"]

    def resolve(iri: str) -> str:
        return iri if ":" in iri.partition("#")[0] else urljoin(base, iri)

    def expand(abbreviated: str) -> str:
        prefix, local = abbreviated.split(":", 1) if ":" in abbreviated else ("", abbreviated)
        if prefix not in prefixes:
            raise UnreadableError(f"the prefix of {abbreviated!r} is not declared. Declare it.")
        return prefixes[prefix] + local

    # Under an empty prefix that stands for nothing, owlready2 takes an IRI exactly as it is.
    for element in root.iter():
        if element.tag in (TAG + "IRI", TAG + "AbbreviatedIRI"):
            spell = resolve if element.tag == TAG + "IRI" else expand
            element.tag, element.text = TAG + "AbbreviatedIRI", ":" + spell((element.text or "").strip())
        elif "abbreviatedIRI" in element.attrib:
            element.set("abbreviatedIRI", ":" + expand(element.attrib["abbreviatedIRI"]))
        elif "IRI" in element.attrib:
            element.set("abbreviatedIRI", ":" + resolve(element.attrib.pop("IRI")))
    root.insert(0, Element(TAG + "Prefix", name="", IRI=""))


def _pair_equivalents(root: Element) -> None:
    """Chain equivalences of three or more classes in pairs, as owlready2 reads only the last two."""
    for axiom in root.findall(TAG + "EquivalentClasses"):
        members = [member for member in axiom if member.tag != TAG + "Annotation"]
        if len(members) > 2:
            for pair in pairwise(members):
                SubElement(root, axiom.tag).extend(pair)
