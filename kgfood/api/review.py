"""The links that need a curator's look: those of the vocabulary, or of a list of the user's own names."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from kgfood.database import fetch
from kgfood.linking.review import doubts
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


def docket(store: Store, names: Sequence[str] | None = None) -> Docket:
    """The docket of the vocabulary, or of other `names`, linked with the settings last chosen."""
    settings = dict(chosen(ensure(store, "links"), "matches"))
    threshold = settings.pop("threshold")
    with store.read() as db:
        if names is None:
            about = "select * rename (ingredient_id as subject) from"
            queries = [_INGREDIENTS, f"{about} link_candidates", f"{about} verdicts", "from classes"]
            subjects, candidates, verdicts, classes = (fetch(db, query) for query in queries)
            return Docket(subjects, candidates, verdicts, classes, threshold)
        ontology = stored_ontology(db)
        verdicts = fetch(db, "select distinct * exclude (ingredient_id) from verdicts")

    from kgfood.linking.linker import match_names

    subjects = (
        pl.DataFrame([pl.Series("name", names, pl.String), name_keys(names)])
        .filter(pl.col("key") != "")
        .group_by("key", maintain_order=True)
        .agg(pl.col("name").first(), uses=pl.len().cast(pl.Int64))
        .select("name", "uses", subject=pl.int_range(pl.len()))
    )
    matches = match_names(ontology, subjects["name"].to_list(), top=5, **settings)
    candidates = subjects[matches["position"]].select("subject", "name").hstack(matches.drop("position"))
    verdicts = verdicts_on(subjects["name"], verdicts).rename({"position": "subject"})
    return Docket(subjects, candidates, verdicts, ontology.classes, threshold)


def review(store: Store, names: Sequence[str] | None = None) -> pl.DataFrame:
    """The unlinked names and doubtful links of the vocabulary, or of other `names`, the most used first.

    Columns: name; uses, in recipes and examples or in `names`; reason, which is outdated verdict, unlinked,
    weak or close call; class_id, label and score of the best class; and runners_up.
    """
    case = docket(store, [names] if isinstance(names, str) else names)
    return doubts(case.subjects, case.candidates, case.verdicts, case.classes, case.threshold)
