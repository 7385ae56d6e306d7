"""Whole `evaluate` processes on the real data, against a plain SciPy baseline in the same run.

    KGFOOD_DATA=FOLDER python tests/benchmarks/curves.py

At each checkpoint, the baseline rebuilds the matrix of the targets seen so far, and does one sparse product
and one comparison. It is timed for one run, without imports or loading, and counted four times.
"""

import shutil
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from harness import measure, print_head, print_row

sys.path.append(str(Path(__file__).parents[1]))
import reference

from evaluator.curves import CHECKPOINTS
from evaluator.tutors.paper import Balanced
from kgfood.api.examples import read_examples
from kgfood.learners.informed.learner import Informed
from kgfood.learners.knowledge import Knowledge
from kgfood.store import Store


def plain_curve(store):
    knowledge, train, test = Knowledge(store), read_examples(store, "train"), read_examples(store, "test")
    train = train[Balanced(knowledge).order(train, np.random.default_rng(0))]
    taught, asked = (
        reference.query_vectors(list(part), knowledge.vectors, knowledge.recipe_counts)
        for part in (train, test)
    )
    start = time.perf_counter()
    for count in (*CHECKPOINTS, len(train)):
        seen, columns = np.unique(train.targets[:count], return_inverse=True)
        scores = reference.accumulative(taught[:count], columns, asked, len(seen))
        reference.ranks(scores, np.searchsorted(seen, test.targets) % len(seen))
    return 4 * (time.perf_counter() - start)


def lesson_and_suggestion(store):
    """The median seconds for the informed learner to take one more lesson and rank for one query."""
    learner, train = Informed(Knowledge(store)), read_examples(store, "train")
    learner.learn(train[:1000])
    seconds = []
    for turn in range(1000, 1200):
        start = time.perf_counter()
        learner.learn(train[turn : turn + 1])
        np.argpartition(-learner.score(train.queries[turn + 1 : turn + 2])[0], 10)
        seconds.append(time.perf_counter() - start)
    return np.median(seconds)


def main(folder):
    def timed(*command, repeats=1):
        caches = {"XDG_CACHE_HOME": folder, "NUMBA_CACHE_DIR": folder / "numba"}
        return measure(*command, repeats=repeats, cwd=folder, KGFOOD_DB=folder / "kgfood.duckdb", **caches)

    costs = {"source files to the first curve, compiling too": timed("evaluate", "--dataset", "recipe1msubs")}
    timed("kgfood", "load", "dataset", "recipe1msubs")
    timed("kgfood", "build-features")
    for learner in ("accumulative", "prototypical", "baseline"):
        costs[f"a curve: {learner}"] = timed("evaluate", "--learner", learner, repeats=3)
    for tutor in ("balanced", "coverage", "active"):
        costs[f"a curve: informed, {tutor}"] = timed("evaluate", "--learner", "informed", "--tutor", tutor)

    # Random vectors of the published sizes cost the same time as the published ones.
    store = Store(shutil.copy(folder / "kgfood.duckdb", folder / "plain.duckdb"))
    names = store.fetch("select name from ingredients")
    for name, size in (("flavorgraph", 300), ("foodbert", 768)):
        vectors = np.random.default_rng(0).normal(size=(len(names), size)).astype(np.float32)
        names.with_columns(vector=vectors).write_parquet(folder / "vectors.parquet")
        timed("kgfood", "load", "embeddings", name, "vectors.parquet")
    costs["a curve: accumulative, 300 dimensions"] = timed("evaluate", "--features", "flavorgraph")
    costs["`--paper`, four representations, from source files"] = timed("evaluate", "--paper")

    baseline = plain_curve(store)
    print_head("job", "seconds", "peak MB", "times faster than the baseline")
    print_row("plain SciPy baseline: one accumulative curve", f"{baseline:.1f}", "", "1")
    for job, cost in costs.items():
        print_row(job, f"{cost.seconds:.1f}", f"{cost.megabytes:.0f}", f"{baseline / cost.seconds:.1f}")
    turn, checkpoint = lesson_and_suggestion(store), baseline / 4 / (len(CHECKPOINTS) + 1)
    print(
        f"\nOne lesson and one suggestion of informed: {1000 * turn:.1f} ms. "
        f"A checkpoint of the baseline takes {checkpoint / turn:.0f} times that."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
