"""The step `features`: the linked classes and their superclasses."""

from kgfood.database import Connection, fetch, replace
from kgfood.features import expand, informative
from kgfood.ontology.hierarchy import Hierarchy
from kgfood.steps.provenance import Settings


def build(db: Connection, settings: Settings) -> dict[str, int]:
    """Fill `features`."""
    hierarchy = Hierarchy(fetch(db, "from class_parents"))
    features, counts = informative(expand(fetch(db, "from links"), hierarchy, settings["hops"]))
    replace(db, "features", features)
    return counts
