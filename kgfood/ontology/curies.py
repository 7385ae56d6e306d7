"""Short class ids, such as `FOODON:03301605`, made from IRIs alone so that every syntax gives the same."""

import re
from collections import Counter
from collections.abc import Collection

from kgfood.ontology.terms import OBO

_OBO_STYLE = re.compile(r"(.*/obo/[A-Za-z][A-Za-z0-9]*_|.*/[A-Za-z][A-Za-z0-9]*_(?=\d{5,}$))([^/#]+)")
_LAST_PART = re.compile(r"(.*[/#:=])(.+)", re.DOTALL)
_SAYS_NOTHING = re.compile(
    r"(?i)www|com|org|net|owl|rdf|ttl|xml|ns|id|core|def|class(es)?|terms?|vocab|ontology|ontologies|v?\d.*"
)
# SSSOM and the exports give these prefixes a meaning of their own.
_RESERVED = {"owl", "rdf", "rdfs", "xsd", "skos", "semapv", "sssom", "kgfood", "name"}


def make_curies(iris: Collection[str]) -> dict[str, str]:
    """A distinct CURIE for each IRI. Every prefix stands for one namespace, so an IRI can be rebuilt."""
    parts = {iri: _split(iri) for iri in iris}
    sizes = Counter(namespace for namespace, _ in parts.values())
    prefixes: dict[str, str] = {}
    taken = set(_RESERVED)
    clashes: Counter[str] = Counter()
    # Where namespaces want one prefix, OBO's keeps it, or else the largest. The others get a number.
    for namespace in sorted(sizes, key=lambda name: (not name.startswith(OBO), -sizes[name], name)):
        prefix = wanted = _prefix(namespace)
        while prefix in taken:
            clashes[wanted] += 1
            prefix = f"{wanted}{clashes[wanted] + 1}"
        taken.add(prefix)
        prefixes[namespace] = prefix
    return {iri: f"{prefixes[namespace]}:{local}" for iri, (namespace, local) in parts.items()}


def _split(iri: str) -> tuple[str, str]:
    match = _OBO_STYLE.fullmatch(iri) or _LAST_PART.fullmatch(iri)
    return (match[1], match[2]) if match else ("", iri)


def _prefix(namespace: str) -> str:
    """The last word of a namespace that says something: `pizza` in http://x.org/2005/pizza.owl#."""
    words = re.findall(r"[A-Za-z0-9][A-Za-z0-9_-]*", namespace.split(":", 1)[-1])
    return next((word.rstrip("_-") for word in reversed(words) if not _SAYS_NOTHING.fullmatch(word)), "ns")
