"""Matching names to the classes of an ontology, by either method."""

from collections.abc import Sequence
from typing import Unpack

import polars as pl

from kgfood.errors import KgfoodError
from kgfood.linking.default import DefaultLinker
from kgfood.linking.settings import WEAK, LinkSettings, link_settings
from kgfood.linking.words import LONGEST_TEXT
from kgfood.ontology.model import Ontology
from kgfood.progress import progress

BATCH = 200_000  # characters of names at a time, which bounds the memory


def match_names(
    ontology: Ontology,
    names: Sequence[str],
    *,
    method: str = "default",
    top: int = 1,
    threshold: float = 0.0,
    root: str | None = None,
) -> pl.DataFrame:
    """The `top` classes of each name that score at least `threshold`. An unmatched name has no row.

    Columns: position (the index in `names`), rank (from 1), class_id, score (0 to 1), and matched, the
    label or synonym that matched. `root` keeps to the classes under one.
    """
    texts = pl.Series(names, dtype=pl.String)
    owners = pl.int_range(len(texts), eager=True)
    settings = link_settings(method=method, threshold=threshold, root=root)
    return _match(ontology, texts, owners, top, settings).filter(pl.col("score") >= threshold)


def match_vocabulary(
    ontology: Ontology, spellings: pl.DataFrame, *, top: int = 5, **settings: Unpack[LinkSettings]
) -> pl.DataFrame:
    """The `top` candidates of each spelling (ingredient_id, name), those under the threshold too.

    Columns: ingredient_id, name, rank, class_id, score, matched. The links are the rows of rank 1 that
    score at least `threshold`. With the default method, an ingredient whose first spelling is surely matched
    has that one's candidates alone, since vocabularies file "duck egg" under egg and "fish oil" under oil.
    """
    settings = link_settings(**settings)
    matches = _match(ontology, spellings["name"], spellings["ingredient_id"], top, settings)
    first = pl.col("ingredient_id").is_first_distinct().alias("first")
    found = spellings.select("ingredient_id", "name", first)[matches["position"]].hstack(
        matches.drop("position")
    )
    if settings["method"] == "default":
        sure = pl.col("first") & (pl.col("score") >= max(WEAK, settings["threshold"]))
        found = found.filter(pl.col("first") | ~sure.any().over("ingredient_id"))
    return found.drop("first")


def _match(
    ontology: Ontology, names: pl.Series, owners: pl.Series, top: int, settings: LinkSettings
) -> pl.DataFrame:
    if top < 1:
        raise KgfoodError(f"The number of matches to keep must be 1 or more, and not {top}.")
    if settings["method"] == "paper":
        from kgfood.linking.paper import PaperLinker  # scikit-learn takes a second to import

        paper = PaperLinker(ontology, settings["root"])
        return paper.match_twice(names.fill_null(""), owners, top, settings["threshold"])
    linker, matches = DefaultLinker(ontology, settings["root"]), []
    lengths = names.str.len_chars().fill_null(0).clip(10, LONGEST_TEXT).cast(pl.Int64)
    start = 0
    with progress("Linking names", len(names)) as advance:
        for size in (lengths.cum_sum() // BATCH).unique_counts().to_list() or [0]:
            matches.append(
                linker.match(names.slice(start, size), top).with_columns(pl.col("position") + start)
            )
            start += size
            advance(size)
    return pl.concat(matches)
