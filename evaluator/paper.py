"""The paper's experiments, with our figures beside its own."""

from dataclasses import replace
from importlib.resources import files

import polars as pl

from evaluator.curves import CHECKPOINTS, evaluate
from evaluator.results import ORIGINS, Results, Setup
from kgfood.api.paper import paper_store
from kgfood.store import Store

TABLES = {
    1: "Table 1. Learners and ingredient representations, with examples in random order",
    2: "Table 2. The random and the balanced tutor",
}
_METRICS = {"hit_at_1": "Hit@1", "hit_at_10": "Hit@10", "mrr": "MRR"}
_TABLE_2 = [
    Setup(learner, tutor, "foodon")
    for learner in ("baseline", "accumulative")
    for tutor in ("random", "balanced")
]


def reproduce(store: Store, *, runs: int = 4, seed: int = 0) -> Results:
    """Run the paper's experiments. `store` only lends its `flavorgraph` and `foodbert` embeddings."""
    own, embeddings = paper_store(store)
    at: list[int | str] = [100, 10_000, "all"]
    few = [count for count in CHECKPOINTS if count < 100]
    tutors = evaluate(
        own, ["baseline", "accumulative"], ["random", "balanced"], at=[*few, *at], runs=runs, seed=seed
    )
    features = ["foodon", "one-hot", *embeddings]
    learners = evaluate(
        own, ["prototypical", "accumulative"], "random", features, at=at, runs=runs, seed=seed
    )
    return replace(learners, curves=tutors.curves + [c for c in learners.curves if c.setup not in _TABLE_2])


def figure_4(results: Results) -> Results:
    """The curves of the paper's Figure 4: the first 100 examples, from both tutors."""
    return replace(results, curves=[curve.up_to(100) for curve in results.curves if curve.setup in _TABLE_2])


def comparison(results: Results) -> pl.DataFrame:
    """One row a cell of the paper's tables: our result row, the paper's figures and a note."""
    published = pl.read_csv((files("evaluator") / "published.csv").read_bytes(), comment_prefix="#")
    in_table_2 = (pl.col("features") == "foodon") & (pl.col("learner") != "prototypical")
    rows = pl.concat(
        [
            published.filter(tutor="random").with_columns(table=1),
            published.filter(in_table_2)
            .sort("learner", descending=True, maintain_order=True)
            .with_columns(table=2),
        ]
    ).with_columns(pl.col("examples").replace(published["examples"].max(), len(results.train)))
    ours = results.table()
    absent = pl.format("no vectors; to get them: kgfood load embeddings {}", "features")
    other = pl.format(
        "{}, not the published vectors", pl.col("vectors").replace_strict(ORIGINS, default=None)
    )
    return (
        rows.join(ours, on=[*Setup._fields, "examples"], how="left", maintain_order="left")
        .with_columns(pl.col("dataset", "ontology", "linker", "split").fill_null(strategy="forward"))
        .select(
            "table",
            *ours.columns,
            "^paper_.*$",
            note=pl.when(pl.col("mrr").is_null()).then(absent).otherwise(other),
        )
    )


def side_by_side(rows: pl.DataFrame, table: int) -> pl.DataFrame:
    """One of the tables as the paper lays it out, from `comparison`: each cell is "ours (the paper's)"."""
    lines = []
    for setup, group in rows.filter(table=table).group_by(Setup._fields, maintain_order=True):
        line = dict(zip(Setup._fields, setup, strict=True))
        line["features"] = "-" if line["learner"] == "baseline" else line["features"]
        line["features"] += " *" if group["note"][0] else ""  # the note itself is far off to the right
        for size, row in zip(("100", "10k", "all"), group.iter_rows(named=True), strict=True):
            for metric, title in _METRICS.items():
                ours = "-" if row[metric] is None else f"{row[metric]:.2f}"
                line[f"{title} {size}"] = f"{ours:>5} ({row[f'paper_{metric}']:5.2f})"
        lines.append(line | {"* note": group["note"][0] or ""})
    return pl.DataFrame(lines).drop(["tutor"] if table == 1 else ["* note"])
