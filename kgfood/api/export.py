"""Taking links, features and any table out of the store."""

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack
from uuid import NAMESPACE_URL, uuid5

import polars as pl

from kgfood import __version__
from kgfood.api.query import query
from kgfood.api.review import docket
from kgfood.database import quoted
from kgfood.errors import KgfoodError, unknown
from kgfood.files.write import TABLE_SUFFIXES, check_destination, replacing, write_table
from kgfood.linking import sssom
from kgfood.linking.settings import LinkSettings
from kgfood.linking.verdicts import choose_links, in_force, overrule
from kgfood.steps.provenance import records_of
from kgfood.store import Store


def export(
    store: Store,
    table: str,
    path: str | Path,
    *,
    names: Sequence[str] | None = None,
    **settings: Unpack[LinkSettings],
) -> int:
    """Write a table or view in the format that the file's name gives, and return its rows or triples.

    Any goes to .parquet, .csv, .tsv or .json; `links` to .sssom.tsv; `links` and `features` to .ttl.
    `names` makes the SSSOM file hold the links of those names, not of the vocabulary. They take the
    settings of `link_names`.
    """
    path, table = Path(path), table.lower()
    check_destination(path, (".sssom.tsv", ".ttl", *TABLE_SUFFIXES))
    store.protect(path)
    is_sssom = path.name.lower().endswith(".sssom.tsv")
    if (names is not None or settings) and not is_sssom:
        raise KgfoodError("A list's links go to a .sssom.tsv file. For a table, use `kgfood link FILE`.")
    if is_sssom:
        if table != "links":
            raise KgfoodError(f"Only links can be SSSOM. Write {table} to .parquet, .csv, .tsv or .json.")
        mappings = link_mappings(store, names, **settings)
        sssom.write_sssom(mappings, path)
        return len(mappings.rows)
    if path.suffix.lower() == ".ttl":
        if table not in ("links", "features"):
            raise KgfoodError(f"Only links and features can be Turtle. Write {table} to .parquet or .csv.")
        from kgfood.api.rdf import turtle

        text, triples = turtle(store, features=table == "features")
        with replacing(path) as draft:
            draft.write_bytes(text)
        return triples
    frame = _relation(store, table)
    write_table(frame, path)
    return len(frame)


def link_mappings(
    store: Store, names: Sequence[str] | None = None, **settings: Unpack[LinkSettings]
) -> sssom.MappingSet:
    """The links of the vocabulary or of other `names` as SSSOM, with the rejections and "no class fits"."""
    case = docket(store, names, **settings)
    links = choose_links(overrule(case.candidates, case.verdicts, "subject"), "subject", case.threshold)
    table = (
        pl.concat(
            [in_force(case.verdicts, "subject"), links.filter(~pl.col("curated"))], how="diagonal_relaxed"
        )
        .drop("name")
        .join(case.subjects, on="subject")
        .join(case.classes.select("class_id", "label", "iri"), on="class_id", how="left")
        .sort("subject", "class_id")
    )
    by_hand = pl.col("verdict").is_not_null()
    rows = table.select(
        subject_id=pl.Series(list(map(sssom.name_id, table["name"])), dtype=pl.String),
        subject_label="name",
        predicate_id=pl.when(by_hand).then(pl.lit(sssom.EXACT_MATCH)).otherwise(pl.lit(sssom.CLOSE_MATCH)),
        predicate_modifier=pl.when(verdict="reject").then(pl.lit("Not")),
        object_id=pl.col("class_id").fill_null(sssom.NO_TERM),
        object_label="label",
        mapping_justification=pl.when(by_hand).then(pl.lit(sssom.MANUAL)).otherwise(pl.lit(sssom.LEXICAL)),
        match_string="matched",
        similarity_score=pl.col("score").cast(pl.Float64).round(4).cast(pl.String),
        comment="comment",
    )
    ontology = records_of(store)["ontology"]
    metadata = {
        "mapping_set_id": uuid5(NAMESPACE_URL, rows.write_csv()).urn,  # the same for the same mappings
        "mapping_tool": "kgfood",
        "mapping_tool_version": __version__,
        "object_source_version": ontology.inputs.get("version", ontology.settings["name"]),
    }
    mappings = sssom.MappingSet(rows.to_dicts(), rows.columns, metadata)
    mappings.declare(table.select("class_id", "iri").drop_nulls().iter_rows())
    return mappings


def _relation(store: Store, name: str) -> pl.DataFrame:
    known = query(store, "select lower(name) as name from (show tables) order by name")["name"]
    if name not in known:
        raise unknown("table", name, known)
    return query(store, f"from {quoted(name)}")
