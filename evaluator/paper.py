"""The paper's experiments, with our figures beside its own."""

from dataclasses import replace
from importlib.resources import files

import polars as pl

from evaluator.curves import CHECKPOINTS, evaluate
from evaluator.results import ORIGINS, Results, Setup, with_vectors
from kgfood.api.cached import paper_store
from kgfood.api.embeddings import PUBLISHED
from kgfood.store import Store

_TABLES = {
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
    notes = {name: _note(results, name) for name in PUBLISHED}
    return (
        rows.join(ours, on=[*Setup._fields, "examples"], how="left", maintain_order="left")
        .with_columns(pl.col("dataset", "ontology", "linker", "split").fill_null(strategy="forward"))
        .select("table", *ours.columns, "^paper_.*$")
        .with_columns(note=pl.col("features").replace_strict(notes, default=None, return_dtype=pl.String))
    )


def side_by_side(rows: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The tables of `comparison` for reading, by title, with their notes. A cell is "ours (the paper's)"."""
    lines = pl.DataFrame(
        {
            **{field: row[field] for field in ("table", "examples", "tutor", "learner")},
            "features": "-" if row["learner"] == "baseline" else row["features"] + " *" * bool(row["note"]),
            **{title: _cell(row[metric], row[f"paper_{metric}"]) for metric, title in _METRICS.items()},
        }
        for row in rows.sort("examples", maintain_order=True).iter_rows(named=True)
    )
    tables = {title: lines.filter(table=number).drop("table") for number, title in _TABLES.items()}
    notes = rows.select("features", "note").drop_nulls().unique(maintain_order=True)
    return tables | ({"* Notes": notes} if len(notes) else {})


def _cell(ours: float | None, theirs: float) -> str:
    return f"{'-' if ours is None else f'{ours:.2f}':>5} ({theirs:5.2f})"


def _note(results: Results, embeddings: str) -> str | None:
    origin, covered = results.origin(embeddings), with_vectors(results.provenance, embeddings)
    if origin is None:
        return f"no vectors; to get them: kgfood load embeddings {embeddings}"
    if origin == "published":
        return None
    return f"{ORIGINS[origin]}, not the published vectors; {covered:,} ingredients have one"
