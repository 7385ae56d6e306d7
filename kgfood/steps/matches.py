"""The step `matches`: the classes that each spelling resembles most."""

from kgfood.database import Connection, replace
from kgfood.linking.linker import match_vocabulary
from kgfood.steps.dataset import read_spellings
from kgfood.steps.ontology import stored_ontology
from kgfood.steps.provenance import Settings


def build(db: Connection, settings: Settings) -> dict[str, int]:
    """Fill `link_candidates`."""
    candidates = match_vocabulary(
        stored_ontology(db),
        read_spellings(db),
        method=settings["method"],
        threshold=settings["threshold"],
        root=settings["root"],
    )
    replace(db, "link_candidates", candidates)
    return {"candidates": len(candidates)}
