"""Finding the classes that people name, and checking them against the loaded release of an ontology."""

from collections.abc import Collection

import polars as pl

from kgfood.linking.sssom import MappingSet


class Release:
    """The classes of the loaded ontology, which verdicts are checked against."""

    def __init__(self, classes: pl.DataFrame) -> None:
        self._classes = classes
        self._labels: dict[str, str] = dict(classes.select("class_id", "label").iter_rows())
        self._ids = dict(zip(classes["class_id"].str.to_lowercase(), classes["class_id"], strict=True))
        self._ids |= {iri: class_id for class_id, iri in classes.select("class_id", "iri").iter_rows()}
        self._live = set(classes.filter(~pl.col("deprecated"))["class_id"])
        self._successors = dict(classes.filter("deprecated").select("class_id", "replaced_by").iter_rows())

    def class_id(self, text: str, mappings: MappingSet | None = None) -> str:
        """The id of the class that a CURIE, an IRI or `FOODON_03301605` names, or else the text itself."""
        forms = [mappings.iri(text) if mappings else text, text.lower(), text.lower().replace("_", ":", 1)]
        return next((self._ids[form] for form in forms if form in self._ids), text)

    def named(self, text: str) -> list[str]:
        """The class with this id or IRI, or else those with this label, the live ones if there are any."""
        if (class_id := self.class_id(text.strip())) in self._labels:
            return [class_id]
        found = self._classes.filter(pl.col("label").str.to_lowercase() == " ".join(text.lower().split()))
        return found.filter(pl.col("deprecated") == pl.col("deprecated").all())["class_id"].to_list()

    def label(self, class_id: str) -> str | None:
        """The label of a class, if the release has that class."""
        return self._labels.get(class_id)

    def iris(self, class_ids: Collection[str]) -> list[tuple[str, str]]:
        """The id and the IRI of each of these classes that the release has."""
        return self._classes.filter(pl.col("class_id").is_in(class_ids)).select("class_id", "iri").rows()

    def status(self, class_id: str) -> str:
        """One of applied, deprecated and missing."""
        if class_id in self._live:
            return "applied"
        return "deprecated" if class_id in self._successors else "missing"

    def replacement(self, class_id: str) -> str | None:
        """The class that succeeds a deprecated one, through any chain of replacements."""
        chain = [class_id]
        while (successor := self._successors.get(chain[-1])) and successor not in chain:
            chain.append(successor)
        return None if chain[-1] == class_id or chain[-1] in self._successors else chain[-1]
