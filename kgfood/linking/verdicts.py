"""A curator's verdicts: what the rows of an SSSOM file say, and what that does to the linker's matches."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal
from urllib.parse import unquote

import polars as pl

from kgfood.files.tables import ROW, file_error
from kgfood.linking.release import Release
from kgfood.linking.sssom import MappingSet, Row, read_sssom
from kgfood.linking.words import fold

log = logging.getLogger(__name__)

Verdict = Literal["accept", "reject", "none"]

OUTDATED = ("deprecated", "missing")
"""The statuses of a verdict whose class the loaded release has retired, or lacks."""

# A narrower or merely related class would give a name features that are not its own.
_LINKS = re.compile(r"(?i)(exact|close|broad)Match$|equivalentClass$|sameAs$|subClassOf$|^$")
_SCHEMA = {
    "file_row": pl.Int64,
    **dict.fromkeys(["name", "verdict", "class_id", "status", "replaced_by", "comment"], pl.String),
}


def name_keys(names: Sequence[str] | pl.Series) -> pl.Series:
    """What verdicts are filed under: names without their case, accents, underscores and extra spaces."""
    return pl.select(key=fold(pl.lit(pl.Series(names, dtype=pl.String))).str.strip_chars()).to_series()


def name_of(path: Path, row: Row) -> str:
    """The name that a row is about: its label, or else its id if that is words."""
    if label := row.get("subject_label"):
        return str(label)
    prefix, _, local = row.get("subject_id", "").rpartition(":")
    if not local or (prefix != "name" and re.search(r"\d{3}|^\d+$", local)):
        raise file_error(path, "it names no food. Put the name in a column subject_label.", row.get(ROW))
    return unquote(local)


def verdict_of(path: Path, row: Row) -> Verdict:
    """What a row says."""
    modifier, target = row.get("predicate_modifier", ""), row["object_id"]
    if modifier.lower() not in ("", "not"):
        problem = f"the predicate_modifier is {modifier!r}. Write Not for a rejection, or leave it empty."
        raise file_error(path, problem, row.get(ROW))
    if not target:
        problem = "it has no object_id. Give a class, or sssom:NoTermFound if no class fits."
        raise file_error(path, problem, row.get(ROW))
    return "none" if target.lower().endswith("notermfound") else "reject" if modifier else "accept"


def is_about_a_link(row: Row) -> bool:
    """Whether a row counts. Those with another predicate, or commented out, are only kept."""
    return bool(_LINKS.search(row.get("predicate_id", ""))) and not row.get("subject_id", "").startswith("#")


def read_verdicts(path: Path, classes: pl.DataFrame) -> pl.DataFrame:
    """The verdicts of a file, which need not exist, checked against an ontology's classes.

    Columns: file_row, name, verdict, class_id, status, replaced_by and comment, as in the table `verdicts`.
    """
    mappings = read_sssom(path) if path.exists() else MappingSet()
    release = Release(classes if mappings.rows else classes.clear())
    rows = []
    for row in mappings.rows:
        verdict = verdict_of(path, row)
        class_id = None if verdict == "none" else release.class_id(row["object_id"], mappings)
        status = (
            "ignored" if not is_about_a_link(row) else release.status(class_id) if class_id else "applied"
        )
        replacement = class_id and release.replacement(class_id)
        comment = row.get("comment") or None
        rows.append((row[ROW], name_of(path, row), verdict, class_id, status, replacement, comment))
    return _ignore_moot_rejections(pl.DataFrame(rows, schema=_SCHEMA, orient="row"))


def _ignore_moot_rejections(verdicts: pl.DataFrame) -> pl.DataFrame:
    """Overriding an outdated verdict turns it into a rejection, which must not be reported for ever."""
    status, rejects = pl.col("status"), pl.col("verdict") == "reject"
    moot = rejects & status.is_in(OUTDATED) & (~rejects & (status == "applied")).any().over("key")
    keyed = verdicts.with_columns(name_keys(verdicts["name"]))
    return keyed.with_columns(status=pl.when(moot).then(pl.lit("ignored")).otherwise(status)).drop("key")


def report_outdated(verdicts: pl.DataFrame) -> int:
    """Warn of the verdicts that the loaded release has outdated, and return how many there are."""
    outdated = verdicts.filter(pl.col("status").is_in(OUTDATED))
    lines = [
        f"\n  {name}: {class_id} is {status}" + (f", replaced by {successor}" if successor else "")
        for name, class_id, status, successor in outdated["name", "class_id", "status", "replaced_by"][
            :5
        ].rows()
    ]
    if lines:
        problem = "Verdicts on classes that this ontology does not offer are kept, but not applied"
        log.warning(
            "%s. `kgfood curate list --outdated` shows all %d.%s", problem, len(outdated), "".join(lines)
        )
    return len(outdated)


def in_force(verdicts: pl.DataFrame, subject: str) -> pl.DataFrame:
    """The verdicts that apply. Of two on the same class for the same `subject`, the later one does."""
    applied = verdicts.filter(pl.col("status") == "applied").drop_nulls(subject).sort("file_row")
    return applied.unique([subject, "class_id"], keep="last", maintain_order=True)


def overrule(matches: pl.DataFrame, verdicts: pl.DataFrame, subject: str) -> pl.DataFrame:
    """Matches with the verdicts on their `subject` column applied, and a column `curated`.

    A rejected class goes. A subject with accepted classes has those alone, at score 1, and one that no class
    fits has nothing. The matches that stay keep their order, but not a gapless rank.
    """
    verdicts = in_force(verdicts, subject)
    rejected, accepted = pl.col("verdict") == "reject", pl.col("verdict") == "accept"
    kept = matches.join(verdicts.filter(~rejected), on=subject, how="anti", maintain_order="left").join(
        verdicts.filter(rejected), on=[subject, "class_id"], how="anti", maintain_order="left"
    )
    chosen = verdicts.filter(accepted).select(subject, "class_id", score=1.0, curated=True)
    return pl.concat([kept.with_columns(curated=False), chosen], how="diagonal_relaxed")


def choose_links(candidates: pl.DataFrame, subject: str, threshold: float) -> pl.DataFrame:
    """The links among overruled candidates: the accepted classes, and each spelling's best if good enough."""
    best = pl.col("rank") == pl.col("rank").min().over(subject, "name")
    return (
        candidates.filter(pl.col("curated") | (best & (pl.col("score") >= threshold)))
        .sort(subject, "class_id", -pl.col("score"), "name")
        .unique([subject, "class_id"], keep="first", maintain_order=True)
    )


def verdicts_on(names: Sequence[str] | pl.Series, verdicts: pl.DataFrame) -> pl.DataFrame:
    """The verdicts on a list of names, each with the position of its name in the list."""
    listed = name_keys(names).to_frame().with_row_index("position").cast({"position": pl.Int64})
    return verdicts.with_columns(name_keys(verdicts["name"])).join(listed, on="key").drop("key")


def apply_verdicts(matches: pl.DataFrame, names: Sequence[str], verdicts: pl.DataFrame) -> pl.DataFrame:
    """What `match_names` found for `names`, with verdicts applied, ranked anew and marked `curated`.

    The names need not be in any vocabulary. For a rejected class to have a successor, match with a `top`
    that is larger than the number of rows wanted.
    """
    ruled = overrule(matches.cast({"position": pl.Int64}), verdicts_on(names, verdicts), "position")
    return ruled.sort("position", maintain_order=True).with_columns(
        rank=pl.int_range(1, pl.len() + 1).over("position").cast(matches.schema["rank"]),
        position=pl.col("position").cast(matches.schema["position"]),
    )
