"""The step `names`: the index that finds an ingredient by its name as people type it."""

from kgfood.database import Connection, replace
from kgfood.linking.resolve import index_names
from kgfood.steps.dataset import read_spellings
from kgfood.steps.provenance import Settings


def build(db: Connection, settings: Settings) -> dict[str, int]:
    """Fill `name_index`."""
    index = index_names(read_spellings(db))
    replace(db, "name_index", index)
    return {"entries": len(index)}
