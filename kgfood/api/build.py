"""Building a store's links and features."""

from typing import Unpack

from kgfood.errors import KgfoodError
from kgfood.linking.settings import LinkSettings, link_settings
from kgfood.steps.graph import ensure
from kgfood.store import Store

MAX_HOPS = 50


def link_vocabulary(store: Store, **settings: Unpack[LinkSettings]) -> dict[str, int]:
    """Link the vocabulary to the ontology, and return counts.

    The settings are `threshold`, `method` and `root`. Later rebuilds keep them.
    """
    return dict(ensure(store, "links", settings={"matches": link_settings(**settings)})["links"].counts)


def build_features(store: Store, *, hops: int | None = None) -> dict[str, int]:
    """Build `features` and the informed learner's tables, and return counts.

    `hops` is the number last chosen unless it is given, and 5 at first.
    """
    if hops is not None and not 1 <= hops <= MAX_HOPS:
        raise KgfoodError(f"The number of hops must be from 1 to {MAX_HOPS}, not {hops}.")
    settings = {} if hops is None else {"features": {"hops": hops}}
    return dict(ensure(store, "features", "signals", settings=settings)["features"].counts)
