"""The links that need a curator's look: those of the vocabulary, or of a list of the user's own names."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Unpack

import polars as pl

from kgfood.database import fetch
from kgfood.errors import KgfoodError
from kgfood.linking.review import doubts
from kgfood.linking.settings import LinkSettings, link_settings
from kgfood.linking.verdicts import name_keys, verdicts_on
from kgfood.steps.graph import chosen, ensure
from kgfood.steps.ontology import stored_ontology
from kgfood.store import Store

_INGREDIENTS = """
select ingredient_id as subject, name, count(mentions.ingredient_id) as uses
from ingredients
left join (
    select ingredient_id from recipe_ingredients
    union all select source_id from examples
    union all select target_id from examples
) as mentions using (ingredient_id)
group by all
"""


@dataclass(frozen=True)
class Docket:
    """What a curator rules on. Its frames share a column `subject`: an ingredient, or one of some names."""

    subjects: pl.DataFrame
    """subject, name, and uses: how often it occurs."""
    candidates: pl.DataFrame
    """The linker's best classes for each spelling, before any verdict."""
    verdicts: pl.DataFrame
    classes: pl.DataFrame
    threshold: float


def docket(store: Store, names: Sequence[str] | None = None, **settings: Unpack[LinkSettings]) -> Docket:
    """The docket of the vocabulary as it was last linked, or of other `names` as `link_names` links them."""
    if settings and names is None:
        raise KgfoodError(
            "A threshold, method or root needs a list of names. For the vocabulary, use `kgfood link`."
        )
    settings, last = link_settings(**settings), chosen(ensure(store, "links"), "matches")
    with store.read() as db:
        if names is None:
            about = "select * rename (ingredient_id as subject) from"
            queries = [_INGREDIENTS, f"{about} link_candidates", f"{about} verdicts", "from classes"]
            subjects, candidates, verdicts, classes = (fetch(db, query) for query in queries)
            return Docket(subjects, candidates, verdicts, classes, last["threshold"])
        ontology = stored_ontology(db)
        verdicts = fetch(db, "select distinct * exclude (ingredient_id) from verdicts")

    from kgfood.linking.linker import match_vocabulary

    subjects = (
        pl.DataFrame([pl.Series("name", names, pl.String), name_keys(names)])
        .filter(pl.col("key") != "")
        .group_by("key", maintain_order=True)
        .agg(pl.col("name").first(), uses=pl.len().cast(pl.Int64))
        .select("name", "uses", subject=pl.int_range(pl.len()))
    )
    spellings = subjects.select("name", ingredient_id="subject")
    candidates = match_vocabulary(ontology, spellings, **settings).rename({"ingredient_id": "subject"})
    verdicts = verdicts_on(subjects["name"], verdicts).rename({"position": "subject"})
    return Docket(subjects, candidates, verdicts, ontology.classes, settings["threshold"])


def review(
    store: Store, names: Sequence[str] | None = None, **settings: Unpack[LinkSettings]
) -> pl.DataFrame:
    """The unlinked names and doubtful links of the vocabulary, or of other `names`, the most used first.

    Columns: name; uses, in recipes and examples or in `names`; reason, which is outdated verdict, unlinked,
    weak or close call; class_id, label and score of the best class; and runners_up. `names` take
    the settings of `link_names`.
    """
    case = docket(store, [names] if isinstance(names, str) else names, **settings)
    return doubts(case.subjects, case.candidates, case.verdicts, case.classes, case.threshold)
