"""A file's RDF triples, whatever its syntax. The content tells which, as `.owl` may hold any."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree.ElementTree import fromstring
from xml.parsers.expat import ExpatError

from pyoxigraph import Quad, RdfFormat, parse

from kgfood.files.text import decode, file_error, read_bytes
from kgfood.ontology.limits import UnreadableError, check_json_depth, check_turtle_depth
from kgfood.ontology.terms import BASE, OWL
from kgfood.ontology.xml_check import checked_xml

_CONVERT = "save it as RDF/XML, Turtle, N-Triples, JSON-LD, OWL/XML or functional syntax."
_NOT_READ = {
    rb"\s*\Z": "it is empty. Download it again.",
    rb"(?i)\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*+<(!doctype html|html|head|body)[\s>]": (
        "it is a web page, not an ontology. Download the raw file."
    ),
    rb"version https://git-lfs": "it is a Git LFS pointer, not the ontology. Run `git lfs pull`.",
    rb"PK\x03\x04|BZh\d|\xfd7zXZ|.{257}ustar": "it is an archive. Unpack it; only gzip is read as it is.",
    rb"\s*(format-version:|\[Term\])": f"it is in OBO format. For kgfood, {_CONVERT}",
    rb'\s*\{\s*"graphs"\s*:': f"it is OBO Graph JSON. For kgfood, {_CONVERT}",
    rb"(\s|#[^\n]*)*+(Prefix|Ontology):\s": f"it is in Manchester syntax. For kgfood, {_CONVERT}",
}


@contextmanager
def read_quads(path: Path) -> Iterator[Iterable[Quad]]:
    """A file's triples. They are parsed as they are taken, so take them inside the context."""
    data = read_bytes(path)
    head = data[:4096].removeprefix(b"\xef\xbb\xbf")
    for start, problem in _NOT_READ.items():
        if re.match(start, head if head.strip() else data, re.DOTALL):
            raise file_error(path, problem)
    try:
        yield _parse(decode(path, data).lstrip("\ufeff \t\n"))
    except UnreadableError as error:
        raise file_error(path, str(error)) from error
    except MemoryError as error:
        if "buffer maximal size" not in str(error):  # how pyoxigraph reports its own limit
            raise
        raise file_error(path, "one text or IRI in it passes the limit of 16 MiB. Shorten it.") from error
    except (SyntaxError, ValueError, ExpatError) as error:
        cause = " ".join(str(error.msg if isinstance(error, SyntaxError) else error).split())[:300]
        problem = f"it is cut short, damaged or in another syntax ({cause})"
        raise file_error(path, f"{problem}. Download it again, or {_CONVERT}") from error


def _parse(text: str) -> Iterable[Quad]:
    if re.match(r"(\s|#[^\n]*)*+(Prefix|Ontology)\s*\(", text):
        from kgfood.ontology.functional import functional_tree
        from kgfood.ontology.owlxml import owlxml_quads

        return owlxml_quads(functional_tree(text))
    data = text.encode()
    # An IRI that opens a Turtle file holds no space, which an XML tag with a namespace must.
    if re.match(r"<[?!]|<[\w:.-]+\s", text):
        root, data = checked_xml(data)
        if root == OWL + "Ontology":
            from kgfood.ontology.owlxml import owlxml_quads

            return owlxml_quads(fromstring(data))
        syntax = RdfFormat.RDF_XML
    elif re.match(r"\{|\[\s*[{\[]", text):
        check_json_depth(data)
        syntax = RdfFormat.JSON_LD
    else:
        check_turtle_depth(data)
        syntax = RdfFormat.TRIG  # which includes Turtle and N-Triples
    # Lenient, because published ontologies have cross-references that are not valid IRIs.
    return parse(data, syntax, base_iri=BASE, lenient=True, rename_blank_nodes=True)
