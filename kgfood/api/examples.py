"""Streaming a split's examples out of the store."""

from collections.abc import Iterator

import numpy as np

from kgfood.datasets.model import SPLITS
from kgfood.errors import unknown
from kgfood.examples import Examples, Queries
from kgfood.steps.graph import ensure
from kgfood.store import Store

_BATCH = """
    select example_id, source_id, target_id, ingredient_id
    from examples join recipe_ingredients using (recipe_id)
    where split = $split and example_id between $first and $last
    order by example_id, ingredient_id
"""


def stream_examples(store: Store, split: str, batch_size: int = 100_000) -> Iterator[Examples]:
    """The examples of `train`, `val` or `test`, in batches, in the order of `example_id`."""
    if split not in SPLITS:
        raise unknown("split", split, SPLITS)
    ensure(store)
    with store.read() as db:
        ids = db.execute("select example_id from examples where split = ? order by 1", [split]).fetchnumpy()
        for start in range(0, len(ids["example_id"]), batch_size):
            batch = ids["example_id"][start : start + batch_size]
            found = db.execute(_BATCH, {"split": split, "first": int(batch[0]), "last": int(batch[-1])})
            owners, sources, targets, members = (np.asarray(c, np.int64) for c in found.fetchnumpy().values())
            firsts, others = np.searchsorted(owners, batch), members != sources
            starts = np.append(np.searchsorted(owners[others], batch), others.sum())
            yield Examples(Queries(sources[firsts], starts, members[others]), targets[firsts])


def read_examples(store: Store, split: str) -> Examples:
    """All the examples of a split as one batch."""
    return Examples.join(stream_examples(store, split))
