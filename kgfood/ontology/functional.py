"""OWL's functional syntax, in which FoodOn keeps its modules. It is OWL/XML with brackets for tags."""

import re
from xml.etree.ElementTree import Element, SubElement

from kgfood.ontology.limits import UnreadableError, check_depth
from kgfood.ontology.owlxml import TAG, XML
from kgfood.ontology.terms import XSD

_TOKEN = re.compile(
    r"""(?:\s|\#[^\n]*)*+(?:
        Prefix\s*\(\s*(?P<prefix>[^\s:()]*+):\s*=\s*<(?P<namespace>[^<>]*+)>\s*\)
      | (?P<open>[A-Za-z]*+)\s*+\(
      | (?P<close>\))
      | "(?P<text>(?:[^"\\]++|\\.)*+)" (?:@(?P<language>[\w-]+) | \^\^(?P<datatype><[^<>]*+>|[^\s()]++))?
      | <(?P<iri>[^<>]*+)>
      | (?P<word>[^\s()"<]++)
      | (?P<broken>.)
      | \Z)""",
    re.VERBOSE | re.DOTALL,
)
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # XML cannot hold these


def functional_tree(text: str) -> Element:
    """The OWL/XML tree of a document in functional syntax."""
    document = Element("document")
    stack = [document]
    for token in _TOKEN.finditer(_CONTROL.sub(" ", text)):
        if token["open"] is not None:
            stack.append(SubElement(stack[-1], TAG + (token["open"] or "List")))
            check_depth(len(stack) - 1)
        elif token["close"] and len(stack) > 1:
            _finish(stack.pop())
        elif token["close"] or token["broken"]:
            line = text.count("\n", 0, token.end()) + 1
            raise SyntaxError(f"unmatched {token[0][-1]!r} on line {line}")
        else:
            _add_leaf(stack[-1], token)
    root = document.find(TAG + "Ontology")
    if len(stack) > 1 or root is None:
        raise SyntaxError("it ends before the ontology does")
    if any(child is not root and child.tag != TAG + "Prefix" for child in document):
        raise UnreadableError("there is text after the bracket that ends the ontology. Check the brackets.")
    root.extend(document.findall(TAG + "Prefix"))
    return root


def _add_leaf(parent: Element, token: re.Match[str]) -> None:
    if token["prefix"] is not None:
        SubElement(parent, TAG + "Prefix", name=token["prefix"], IRI=token["namespace"])
    elif token["text"] is not None:
        literal = SubElement(parent, TAG + "Literal")
        literal.text = re.sub(r'\\(["\\])', r"\1", token["text"])
        if token["language"]:
            literal.set(XML + "lang", token["language"])
        elif datatype := re.fullmatch(r"xsd:(\w+)|<(.+)>", token["datatype"] or ""):
            literal.set("datatypeIRI", datatype[2] or XSD + datatype[1])
    elif token["iri"] is not None:
        SubElement(parent, TAG + "IRI").text = token["iri"]
    elif word := token["word"]:
        if word.isdecimal():
            parent.set("cardinality", word)
        elif word.startswith("_:"):
            SubElement(parent, TAG + "AnonymousIndividual")
        else:
            SubElement(parent, TAG + "AbbreviatedIRI").text = word


def _finish(element: Element) -> None:
    """Move what OWL/XML keeps in attributes or in text out of a closed element's children."""
    name = element.tag.removeprefix(TAG)
    if name == "Ontology":
        for attribute in ("ontologyIRI", "versionIRI"):
            if len(element) and element[0].tag == TAG + "IRI":
                element.set(attribute, element[0].text or "")
                del element[0]
    elif name == "Import" and len(element):
        element.text = element[0].text
        del element[:]
    elif name == "Declaration" and len(element) and len(entity := element[-1]):
        entity.set("IRI" if entity[0].tag == TAG + "IRI" else "abbreviatedIRI", entity[0].text or "")
        del entity[:]
    elif name == "DatatypeRestriction":
        facets = list(zip(element[1::2], element[2::2], strict=False))
        del element[1:]
        for facet, value in facets:
            iri = re.sub("^xsd:", XSD, facet.text or "")
            SubElement(element, TAG + "FacetRestriction", facet=iri).append(value)
