"""The step `matches`: the classes that each spelling resembles most."""

from kgfood.database import Connection, replace
from kgfood.linking.linker import match_vocabulary
from kgfood.linking.settings import LinkSettings
from kgfood.steps.dataset import read_spellings
from kgfood.steps.ontology import stored_ontology
from kgfood.steps.provenance import Settings


def build(db: Connection, settings: Settings) -> dict[str, int]:
    """Fill `link_candidates`."""
    own = {name: settings[name] for name in LinkSettings.__annotations__}
    candidates = match_vocabulary(stored_ontology(db), read_spellings(db), **own)
    replace(db, "link_candidates", candidates)
    return {"candidates": len(candidates)}
