"""Where ingredients stand in the store's ontology, added ones too. Nothing here writes to the store."""

import logging
import shlex
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import polars as pl

from kgfood.database import fetch
from kgfood.errors import KgfoodError
from kgfood.features import expressiveness_weight
from kgfood.steps.graph import chosen
from kgfood.steps.provenance import Records
from kgfood.store import Store
from kgfood.teaching.lessons import Addition, now

log = logging.getLogger(__name__)

# The hops of `kgfood.features.expand`. Importing its graph library would take a sixth of `kgfood suggest`.
_FEATURES = """
    with recursive above(ingredient_id, class_id, hops) as (
        select unnest(range(len($classes::varchar[]))), unnest($classes::varchar[]), 1
        union
        select ingredient_id, parent_id, hops + 1 from above join class_parents using (class_id)
        where hops < $hops
    )
    select ingredient_id::int as ingredient_id, class_id, min(hops) as hops
    from above
    where class_id is not null
    group by all
    order by ingredient_id, hops, class_id
"""


class Classes:
    """A store's ontology and links, each part read when first used."""

    def __init__(self, store: Store, records: Records) -> None:
        self._store, self._records = store, records

    @cached_property
    def labels(self) -> dict[str, str]:
        """The label of each live class."""
        return self._pairs(
            "select class_id, coalesce(label, class_id) from classes where not deprecated order by 1"
        )

    @cached_property
    def links(self) -> dict[int, str]:
        """The best class of each linked ingredient of the store."""
        return self._pairs("select ingredient_id, class_id from links order by curated, score, class_id desc")

    def label(self, class_id: str) -> str:
        """A class's label. For the few that are features, it does not read all the others."""
        return self._feature_labels.get(class_id) or self.labels.get(class_id, class_id)

    def link(self, names: Sequence[str]) -> list[Addition]:
        """New ingredients, linked with the settings and verdicts that the vocabulary was linked with."""
        from kgfood.api.names import link_names

        links = link_names(self._store, names, **chosen(self._records, "matches"))
        return list(map(self.addition, names, links["class_id"].fill_null("")))

    def addition(self, name: str, class_id: str) -> Addition:
        """A new ingredient with a chosen class, or with "" for none."""
        if class_id and class_id not in self.labels:
            raise KgfoodError(
                f"The ontology has no live class {class_id!r}. To find one: kgfood link FILE --top 5"
            )
        return Addition(name, class_id, self.labels.get(class_id, ""), now())

    def class_of(self, addition: Addition) -> str | None:
        """An added ingredient's class in this ontology, which may not be the one that it was added under."""
        if addition.class_id in self.labels or not addition.class_id:
            return addition.class_id or None
        found = next((class_id for class_id, label in self.labels.items() if label == addition.label), None)
        if found is None:
            name = shlex.quote(addition.name)
            log.warning("This ontology has no class for %s. To link it: kgfood teach --add %s", name, name)
        return found

    def features(self, added: Sequence[Addition]) -> pl.DataFrame:
        """The features of added ingredients, as in the table `features`, with their positions for ids."""
        asked = {
            "classes": list(map(self.class_of, added)),
            "hops": chosen(self._records, "features")["hops"],
        }
        with self._store.read() as db:
            return fetch(db, _FEATURES, asked).with_columns(weight=expressiveness_weight(pl.col("hops")))

    def path(self, class_id: str | None) -> list[str]:
        """The labels from a class upwards, as far as its features reach, the most general first."""
        path: list[str] = []
        hops = chosen(self._records, "features")["hops"]
        while class_id in self.labels and class_id not in path and len(path) < hops:
            path.append(class_id)
            class_id = self._parent.get(class_id)
        return [self.labels[step] for step in reversed(path)]

    @cached_property
    def _parent(self) -> dict[str, str]:
        """Of a class's parents, the one that describes most ingredients, and so is the most familiar."""
        return self._pairs(
            """
            select class_id, first(parent_id order by described desc nulls last, parent_id)
            from class_parents
            left join (select class_id as parent_id, count(*) as described from features group by 1)
                using (parent_id)
            group by class_id
            """
        )

    @cached_property
    def _feature_labels(self) -> dict[str, str]:
        return self._pairs("select class_id, label from classes semi join features using (class_id)")

    def _pairs(self, query: str) -> dict[Any, str]:
        """A query's second column by its first. The last row of a key wins."""
        with self._store.read() as db:
            return dict(db.execute(query).fetchall())
