"""A user's own names and recipe lines, against the store's ontology and vocabulary."""

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

import polars as pl

from kgfood.errors import KgfoodError, unknown
from kgfood.linking.settings import LinkSettings, link_settings
from kgfood.steps.graph import ensure
from kgfood.steps.provenance import records_of
from kgfood.store import Store

if TYPE_CHECKING:
    from kgfood.linking.resolve import Resolver

log = logging.getLogger(__name__)

_SPARE = 5  # runners-up that can take the place of rejected classes

Texts = Sequence[str] | pl.Series | pl.DataFrame


def link_names(
    store: Store,
    names: Texts,
    *,
    column: str = "name",
    top: int = 1,
    **settings: Unpack[LinkSettings],
) -> pl.DataFrame:
    """The `top` classes of each name, from a list or from the `column` of a frame. The store is not changed.

    Columns: name, rank, class_id, label, score, matched (the label or synonym that matched), curated
    (whether a verdict chose the class), then the frame's others. A name with no class at the threshold keeps
    one row, with nulls. The settings are `threshold`, `method` and `root`, which keeps to one branch.
    """
    from kgfood.linking.linker import match_names
    from kgfood.linking.verdicts import apply_verdicts, read_verdicts, report_outdated
    from kgfood.steps.ontology import stored_ontology

    texts, others = _apart(names, column)
    loaded = (records_of(store).get("ontology") or ensure(store)["ontology"]).settings["name"]
    log.info("Ontology: %s%s", loaded, ". For FoodOn: kgfood load ontology foodon" * (loaded == "starter"))
    with store.read() as db:
        ontology = stored_ontology(db)
    verdicts, listed = read_verdicts(store.verdicts, ontology.classes), texts.to_list()
    report_outdated(verdicts)
    spare = _SPARE * (top >= 1 and "reject" in verdicts["verdict"])
    matches = match_names(ontology, listed, top=top + spare, **link_settings(**settings))
    matches = apply_verdicts(matches, listed, verdicts).filter(pl.col("rank") <= top)
    links = (
        texts.to_frame("name")
        .with_row_index("position")
        .join(matches, on="position", how="left")
        .join(ontology.classes.select("class_id", "label"), on="class_id", how="left")
        .sort("position", "rank")
    )
    result = links.select("name", "rank", "class_id", "label", "score", "matched", "curated")
    return _beside(result, [other.gather(links["position"]) for other in others])


def vocabulary_links(store: Store) -> pl.DataFrame:
    """The stored links of the ingredients, in the columns of `link_names`. An unlinked one keeps its row."""
    ensure(store, "links")
    return store.fetch(
        """
        select
            name,
            if(class_id is null, null, row_number() over best_first) as rank,
            class_id, label, score, matched, curated
        from ingredients left join links using (ingredient_id) left join classes using (class_id)
        window best_first as (partition by ingredient_id order by score desc, class_id)
        order by ingredient_id, rank
        """
    )


def resolve_lines(
    store: Store, lines: Texts, *, column: str = "line", threshold: float | None = None
) -> pl.DataFrame:
    """The ingredient of each recipe line, from a list or from the `column` of a frame.

    Columns: line, ingredient, score, then the frame's others. Ingredient and score are null where nothing
    reaches the threshold, which is `kgfood.linking.resolve.THRESHOLD` unless it is given.
    """
    from kgfood.linking.resolve import THRESHOLD

    texts, others = _apart(lines, column)
    found = stored_resolver(store).lines(texts.to_list(), THRESHOLD if threshold is None else threshold)
    names = store.fetch("select ingredient_id, name as ingredient from ingredients")
    named = found.join(names, on="ingredient_id", how="left", maintain_order="left")
    return _beside(named.select("line", "ingredient", "score"), others)


def stored_resolver(store: Store) -> "Resolver":
    """A resolver over the store's vocabulary."""
    from kgfood.linking.resolve import Resolver

    ensure(store, "names")
    return Resolver(store.fetch("from name_index"))


def find_ingredient(vocabulary: "Store | Resolver", text: str) -> int:
    """The id of the ingredient that `text` surely names. Anything less is a "did you mean" error."""
    resolver = stored_resolver(vocabulary) if isinstance(vocabulary, Store) else vocabulary
    found = resolver.exact(text)
    if found is not None:
        return found
    close = [repr(resolver.name(ingredient)) for ingredient in resolver.close(text)]
    remedy = (
        f"Did you mean {', '.join(close[:-1])}{' or ' * (len(close) > 1)}{close[-1]}?"
        if close
        else 'To list them: kgfood sql "select name from ingredients"'
    )
    raise KgfoodError(f"Unknown ingredient {text[:80]!r}. {remedy}")


def _apart(texts: Texts, column: str) -> tuple[pl.Series, list[pl.Series]]:
    """The texts, and the columns that came with them."""
    if isinstance(texts, pl.DataFrame):
        if column not in texts.columns:
            raise unknown("column", column, texts.columns)
        return texts[column].cast(pl.String), texts.drop(column).get_columns()
    return pl.Series([texts] if isinstance(texts, str) else texts, dtype=pl.String, strict=False), []


def _beside(result: pl.DataFrame, others: list[pl.Series]) -> pl.DataFrame:
    """The result and the user's columns. One that has a result's heading gets `input_` before its own."""
    taken, columns = set(map(str.lower, result.columns)), []
    for other in others:
        heading = other.name
        while heading.lower() in taken:
            heading = f"input_{heading}"
        taken.add(heading.lower())
        columns.append(other.alias(heading))
    return result.hstack(columns)
