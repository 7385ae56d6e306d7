"""Every command, with its Python and SQL counterparts, on `starter`, the real data and ten times that.

    KGFOOD_DATA=FOLDER python tests/benchmarks/scale.py [FOLDER TO KEEP THE FILES IN]

A command is timed as a whole process. Python and SQL are timed in this process, whose imports are done.
"""

import logging
import os
import shlex
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import grown
import polars as pl
from harness import measure, print_head, print_row

import kgfood
from evaluator import evaluate
from kgfood.datasets import bundled
from kgfood.sources.fetch import fetch
from kgfood.teaching.exchange import import_lessons

SHORT_TRAINING = kgfood.FlavorGraphSettings(walks=2, epochs=1)


def agent(store, **options):
    return kgfood.Agent(store, "python.jsonl", **options)


JOBS = [  # the command, the same from Python, and the same in SQL
    ("kgfood load ontology ontology.owl", lambda s: kgfood.load_ontology(s, "ontology.owl"), None),
    (
        "kgfood load ingredients ingredients.csv",
        lambda s: kgfood.load_ingredients(s, "ingredients.csv"),
        None,
    ),
    ("kgfood load examples examples.csv", lambda s: kgfood.load_examples(s, "examples.csv"), None),
    ("kgfood load recipes recipes.csv", lambda s: kgfood.load_recipes(s, "recipes.csv"), None),
    (
        "kgfood load embeddings v vectors.parquet",
        lambda s: kgfood.load_embeddings(s, "v", "vectors.parquet"),
        None,
    ),
    (
        "kgfood embed flavorgraph --nodes nodes.csv --edges edges.csv --walks 2 --epochs 1",
        lambda s: kgfood.embed_flavorgraph(s, SHORT_TRAINING, nodes="nodes.csv", edges="edges.csv"),
        None,
    ),
    ("kgfood link", kgfood.link_vocabulary, None),
    ("kgfood build-features", kgfood.build_features, None),
    ("kgfood link names.csv", lambda s: kgfood.link_names(s, pl.read_csv("names.csv")), None),
    ("kgfood resolve lines.csv", lambda s: kgfood.resolve_lines(s, pl.read_csv("lines.csv")), None),
    ("kgfood status", kgfood.status, "from provenance"),
    ("kgfood explain butter", lambda s: kgfood.explain(s, "butter"), "from features_of('butter')"),
    *(
        (f'kgfood sql "{sql}"', lambda s, sql=sql: kgfood.query(s, sql), sql)
        for sql in ("from nearest('butter')", "from nearest('butter', 'v')", "from substitutes_of('butter')")
    ),
    ("kgfood review", kgfood.review, None),
    ("kgfood curate none toothpick", lambda s: kgfood.no_class_fits(s, "toothpick"), None),
    ("kgfood export links l.sssom.tsv", lambda s: kgfood.export(s, "links", "l.sssom.tsv"), None),
    ("kgfood export features f.ttl", lambda s: kgfood.export(s, "features", "f.ttl"), None),
    (
        "kgfood export named_features f.parquet",
        lambda s: kgfood.export(s, "named_features", "f.parquet"),
        "copy named_features to 'g.parquet'",
    ),
    ("kgfood lessons import lessons.csv", lambda s: import_lessons(agent(s), Path("lessons.csv")), None),
    ("kgfood teach butter margarine", lambda s: agent(s).teach("butter", "margarine"), None),
    ("kgfood lessons", lambda s: agent(s).lessons(), None),
    ("kgfood suggest milk", lambda s: agent(s).suggest("milk"), None),
    ("kgfood suggest milk --with-examples", lambda s: agent(s, with_examples=True).suggest("milk"), None),
    ("evaluate --at 100,all --runs 2", lambda s: evaluate(s, at=[100, "all"], runs=2), None),
    (
        "evaluate --learner informed --tutor coverage --at 100 --runs 1",
        lambda s: evaluate(s, "informed", "coverage", at=[100], runs=1),
        None,
    ),
]


def seconds(job, *arguments):
    start = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - start


def run_all(folder, dataset, owl, copies):
    """Each job's costs: the command's, then Python's and SQL's seconds."""
    folder.mkdir(parents=True)
    costs = {}
    with chdir(folder):
        source, store = kgfood.Store("source.duckdb"), kgfood.Store("python.duckdb")
        if copies == 1:
            costs["kgfood load dataset NAME"] = (
                measure("kgfood", "load", "dataset", dataset, "--db", "timed.duckdb"),
                seconds(kgfood.load_dataset, source, dataset),
                None,
            )
        kgfood.load_dataset(source, dataset)
        grown.write_ontology(owl, folder, copies)
        grown.write_tables(source, folder, copies)
        for command, function, sql in JOBS:
            cost = measure(*shlex.split(command), KGFOOD_DB="kgfood.duckdb", KGFOOD_LESSONS="lessons.jsonl")
            python = seconds(function, store)
            with store.read() as db:
                costs[command] = (
                    cost,
                    python,
                    sql and seconds(lambda text: db.execute(text).fetchall(), sql),
                )
            print(folder.name, command, costs[command], file=sys.stderr)
    return costs


def main(folder):
    logging.disable()
    os.environ["XDG_CACHE_HOME"] = str(folder)
    foodon = fetch("foodon-2020-01-29.owl").resolve()
    os.environ["KGFOOD_DATA"] = str(foodon.parent)
    run_all(folder / "warm-up", "starter", bundled.ONTOLOGY, 1)
    sizes = {"starter": ("starter", bundled.ONTOLOGY, 1), "real": ("recipe1msubs", foodon, 1)}
    sizes["ten"] = ("recipe1msubs", foodon, 10)
    small, real, ten = (run_all(folder / name, *size) for name, size in sizes.items())

    print_head(
        "command", "starter", "real", "ten times", "time ratio", "real MB", "memory ratio", "Python", "SQL"
    )
    for command, (cost, *_) in real.items():
        rows = [size[command] for size in (small, real, ten) if command in size]
        large = ten[command][0] if command in ten else None
        print_row(
            f"`{command}`",
            f"{small[command][0].seconds:.1f}",
            f"{cost.seconds:.1f}",
            *((f"{large.seconds:.1f}", f"{large.seconds / cost.seconds:.1f}") if large else ("", "")),
            f"{cost.megabytes:.0f}",
            f"{large.megabytes / cost.megabytes:.1f}" if large else "",
            " / ".join(f"{row[1]:.2f}" for row in rows),
            " / ".join(f"{row[2]:.3f}" for row in rows if row[2]),
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch).absolute())
