"""Which links deserve a curator's look."""

import polars as pl

from kgfood.linking.settings import WEAK
from kgfood.linking.verdicts import OUTDATED, choose_links, in_force, overrule

MARGIN = 0.03
"""A link is a close call if another class scores within this much of it."""

RUNNERS_UP = 3


def ranked(candidates: pl.DataFrame) -> pl.DataFrame:
    """Each subject's classes once each, the best first, whichever spelling found them."""
    return candidates.sort("subject", "rank", -pl.col("score"), "class_id").unique(
        ["subject", "class_id"], keep="first", maintain_order=True
    )


def doubts(
    subjects: pl.DataFrame,
    candidates: pl.DataFrame,
    verdicts: pl.DataFrame,
    classes: pl.DataFrame,
    threshold: float,
) -> pl.DataFrame:
    """The subjects (subject, name, uses) that no verdict settles and whose link is in doubt, most used first.

    `candidates` and `verdicts` have a column `subject`. The result is that of `kgfood.api.review.review`.
    """
    candidates = overrule(candidates, verdicts, "subject")
    score, subject = pl.col("score"), pl.col("subject")
    links = choose_links(candidates, "subject", threshold).select(
        "subject", "class_id", mark=pl.lit(", linked")
    )
    shown = pl.format("{} {} ({}{})", "class_id", "label", score.round(3), pl.col("mark").fill_null(""))
    best = (
        ranked(candidates)
        .join(classes.select("class_id", "label"), on="class_id", maintain_order="left")
        .join(links, on=["subject", "class_id"], how="left", maintain_order="left")
        .group_by("subject")
        .agg(
            pl.col("class_id", "label", "score").first(),
            rival=score.slice(1).max(),
            runners_up=shown.slice(1, RUNNERS_UP).str.join("; "),
        )
    )
    settled = in_force(verdicts, "subject").filter(pl.col("verdict") != "reject")["subject"]
    outdated = verdicts.filter(pl.col("status").is_in(OUTDATED), verdict="accept")["subject"]
    reason = pl.coalesce(
        pl.when(subject.is_in(outdated.implode())).then(pl.lit("outdated verdict")),
        pl.when(~subject.is_in(links["subject"].implode())).then(pl.lit("unlinked")),
        pl.when(score < WEAK).then(pl.lit("weak")),
        pl.when(score - pl.col("rival") < MARGIN).then(pl.lit("close call")),
    )
    return (
        subjects.filter(~subject.is_in(settled.implode()))
        .join(best, on="subject", how="left")
        .with_columns(reason=reason)
        .drop_nulls("reason")
        .sort(-pl.col("uses"), score, "subject")
        .select("name", "uses", "reason", "class_id", "label", score.round(3), "runners_up")
    )
