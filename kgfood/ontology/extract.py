"""The one extraction that every reader feeds: RDF triples in, classes, labels and parents out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import polars as pl
from pyoxigraph import BlankNode, Literal, NamedNode, Quad

from kgfood.ontology import terms
from kgfood.ontology.curies import make_curies
from kgfood.ontology.labels import class_labels
from kgfood.ontology.model import Ontology
from kgfood.ontology.terms import OWL

Edge = tuple[str, str]

_ANNOTATIONS = {terms.DEPRECATED, terms.VERSION_INFO, *terms.REPLACED_BY}
_STRUCTURE = {
    *(terms.TYPE, terms.SUBCLASS_OF, terms.EQUIVALENT_CLASS, terms.INTERSECTION_OF),
    *(terms.FIRST, terms.REST, terms.IMPORTS, terms.VERSION_IRI),
}
_CLASS_TYPES = {OWL + "Class", terms.RDFS + "Class", OWL + "DeprecatedClass"}
_NO_CLASSES = {OWL + "Thing", OWL + "Nothing", terms.RDFS + "Resource"}
_BLANK = "_:"


class Statements:
    """What an ontology's triples say about its classes. Add each module, then call `ontology`."""

    def __init__(self) -> None:
        self._pairs: defaultdict[str, list[Edge]] = defaultdict(list)
        self._names: list[tuple[str, str, str, str | None]] = []
        self._dropped: Counter[str] = Counter()

    def add(self, quads: Iterable[Quad]) -> None:
        """Keep the triples that matter. Blank nodes must differ from those of other modules."""
        wanted = {NamedNode(iri): iri for iri in (*_STRUCTURE, *_ANNOTATIONS, *terms.LABEL_KINDS)}
        for quad in quads:
            if (predicate := wanted.get(quad.predicate)) is None:
                continue
            subject, value = _node(quad.subject), quad.object
            if not isinstance(value, Literal):
                if predicate in terms.LABEL_KINDS:
                    self._dropped["names that are IRIs"] += 1
                else:
                    self._pairs[predicate].append((subject, _node(value)))
            elif predicate in terms.LABEL_KINDS:
                self._names.append((subject, predicate, value.value, value.language))
            elif predicate in _ANNOTATIONS:
                self._pairs[predicate].append((subject, value.value.strip()))

    def ontology(self, inferred: Iterable[Edge] = ()) -> Ontology:
        """The tables, sorted. `inferred` holds a reasoner's edges, as IRIs."""
        dropped = self._dropped.copy()
        edges = dict.fromkeys(inferred, "inferred") | self._edges(dropped)
        iris = {*self._typed(_CLASS_TYPES), *(iri for iri, _ in self._pairs[terms.SUBCLASS_OF])}
        iris.update(*edges)
        iris -= _NO_CLASSES | self._typed({terms.RDFS + "Datatype"})
        ids = make_curies([iri for iri in iris if not iri.startswith(_BLANK)])
        parents = pl.DataFrame(
            [(ids[a], ids[b], kind) for (a, b), kind in edges.items() if a != b and a in ids and b in ids],
            schema=dict.fromkeys(["class_id", "parent_id", "kind"], pl.String),
            orient="row",
        )
        classes, labels = class_labels(ids, self._names, dropped)
        classes = classes.select(
            "class_id",
            "label",
            "iri",
            deprecated=pl.col("iri").replace_strict(
                self._deprecations(), default=pl.col("obsolete"), return_dtype=pl.Boolean
            ),
            replaced_by=pl.col("iri").replace_strict(
                self._replacements(ids), default=None, return_dtype=pl.String
            ),
        )
        return Ontology(
            classes, labels, parents.sort(pl.all()), self._version(), self._missing_imports(), dict(+dropped)
        )

    def _typed(self, types: set[str]) -> set[str]:
        return {subject for subject, kind in self._pairs[terms.TYPE] if kind in types}

    def _edges(self, dropped: Counter[str]) -> dict[Edge, str]:
        """Each class with its named parents: asserted, or found in what defines it."""
        first, rest = dict(self._pairs[terms.FIRST]), dict(self._pairs[terms.REST])
        lists = dict(self._pairs[terms.INTERSECTION_OF])

        def named_parts(start: str) -> Iterator[str]:
            """The named classes of an intersection, at any depth. A restriction or union has none."""
            todo, seen = [start], set()
            while todo:
                if (node := todo.pop()) in seen:
                    continue
                seen.add(node)
                if node in first:
                    todo += first[node], rest.get(node, node)
                elif not node.startswith(_BLANK):
                    yield from [] if node == terms.RDF + "nil" else [node]
                elif node in lists:
                    todo.append(lists[node])

        subclasses, equivalents = self._pairs[terms.SUBCLASS_OF], self._pairs[terms.EQUIVALENT_CLASS]
        asserted = [(child, parent) for child, parent in subclasses if not parent.startswith(_BLANK)]
        expressions = [(child, parent) for child, parent in subclasses if parent.startswith(_BLANK)]
        dropped["parents that are restrictions or unions"] += sum(b not in lists for _, b in expressions)
        defined = [*expressions, *equivalents, *((b, a) for a, b in equivalents), *lists.items()]
        return {
            (child, parent): "definition"
            for child, expression in defined
            if not child.startswith(_BLANK)
            for parent in named_parts(expression)
        } | dict.fromkeys(asserted, "asserted")

    def _deprecations(self) -> dict[str, bool]:
        """What is said outright about deprecation. Where modules disagree, deprecated wins."""
        said = self._pairs[terms.DEPRECATED]
        graveyard = terms.OBO_IN_OWL + "ObsoleteClass"
        deprecated = {
            *(iri for iri, text in said if text.lower() in ("true", "1")),
            *(iri for iri, parent in self._pairs[terms.SUBCLASS_OF] if parent == graveyard),
            *self._typed({OWL + "DeprecatedClass"}),
        }
        live = (iri for iri, text in said if text.lower() in ("false", "0"))
        return dict.fromkeys(live, False) | dict.fromkeys(deprecated, True)

    def _replacements(self, ids: dict[str, str]) -> dict[str, str]:
        """The id that replaces a class. Editors write it as an IRI, a CURIE or `FOODON_03301605`."""
        found = []
        for predicate in terms.REPLACED_BY:
            for iri, text in self._pairs[predicate]:
                if text in ids:
                    found.append((iri, True, ids[text]))
                elif match := re.fullmatch(r"(?:.*/)?([A-Za-z]\w*)[_:](\w+)", text):
                    found.append((iri, False, f"{match[1]}:{match[2]}"))
        return {iri: class_id for iri, _, class_id in sorted(found)}

    def _version(self) -> str | None:
        """The version of the main module: the first that no other imports."""
        imported = {iri for _, iri in self._pairs[terms.IMPORTS]}
        modules = [iri for iri, kind in self._pairs[terms.TYPE] if kind == OWL + "Ontology"]
        versions = dict(self._pairs[terms.VERSION_INFO]) | dict(self._pairs[terms.VERSION_IRI])
        return next((versions.get(iri) for iri in modules if not {iri, versions.get(iri)} & imported), None)

    def _missing_imports(self) -> tuple[str, ...]:
        supplied = self._typed({OWL + "Ontology"}) | {iri for _, iri in self._pairs[terms.VERSION_IRI]}
        stems = {iri.rstrip("/#") for iri in supplied}
        return tuple(sorted({iri for _, iri in self._pairs[terms.IMPORTS] if iri.rstrip("/#") not in stems}))


def _node(term: object) -> str:
    """An IRI as it is, and a blank node with a mark that no IRI starts with."""
    if isinstance(term, NamedNode):
        return term.value
    return _BLANK + (term.value if isinstance(term, BlankNode) else "")
