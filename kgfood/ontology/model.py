"""An ontology as three tables."""

from dataclasses import dataclass, field

import polars as pl


@dataclass(frozen=True)
class Ontology:
    """The named classes of an ontology. Class ids are CURIEs, such as `FOODON:03301605`."""

    classes: pl.DataFrame
    """One row a class: class_id, label (the one shown), iri, deprecated, replaced_by (or null)."""

    labels: pl.DataFrame
    """One row a name of a class: class_id, label, kind, language (lower case, or null if untagged).

    `kind` is label (rdfs:label), exact, synonym (hasSynonym), narrow, broad, related or alternative.
    """

    parents: pl.DataFrame
    """One row an edge: class_id, parent_id, kind (asserted, definition or inferred). No owl:Thing."""

    version: str | None = None
    missing_imports: tuple[str, ...] = ()
    dropped: dict[str, int] = field(default_factory=dict)
    """How many things the reader left out, by reason."""
