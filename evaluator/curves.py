"""Learning curves: teach in a tutor's order, and rank the held-out examples at each checkpoint."""

import logging
import math
import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from threading import Event
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from evaluator.ranks import Ranks, rank
from evaluator.registry import LEARNERS, TUTORS, find
from evaluator.results import Curve, Results, Setup, with_vectors
from evaluator.tutors.base import Tutor
from kgfood.api.examples import read_examples
from kgfood.errors import KgfoodError, unknown
from kgfood.examples import Examples, Ids
from kgfood.learners.base import Learner
from kgfood.learners.knowledge import Knowledge, check_features
from kgfood.progress import Advance, progress
from kgfood.steps.graph import ensure
from kgfood.steps.provenance import Records
from kgfood.store import Store

log = logging.getLogger(__name__)

CHECKPOINTS = (10, 20, 30, 40, 50, 60, 80, 100, 200, 300, 400, 500, 1000, 2000, *range(5000, 45001, 5000))
MAX_RUNS = 1000
_EXAMPLES_A_BATCH = 10_000


def learning_curve(
    learner: Learner, lessons: Examples, held_out: Examples, at: Iterable[int]
) -> Iterator[Ranks]:
    """Stream `lessons` to a learner, and yield its ranks on `held_out` after each number of them in `at`."""
    taught = 0
    for checkpoint in at:
        for start in range(taught, checkpoint, _EXAMPLES_A_BATCH):
            learner.learn(lessons[start : min(start + _EXAMPLES_A_BATCH, checkpoint)])
        taught = checkpoint
        yield rank(learner, held_out)


def evaluate(
    store: Store,
    learners: str | type[Learner] | Sequence[str | type[Learner]] = "accumulative",
    tutors: str | type[Tutor] | Sequence[str | type[Tutor]] = "balanced",
    features: str | Sequence[str] = "foodon",
    *,
    dataset: str | None = None,
    split: str = "test",
    at: int | str | Iterable[int | str] | None = None,
    runs: int = 4,
    seed: int = 0,
) -> Results:
    """Measure every combination of learner, tutor and features, building what the store lacks.

    `at` has numbers of examples, or "all". Within a run, all learners get the same order from a tutor.
    A `dataset` other than the store's is evaluated in a store of its own, in the cache folder.
    """
    learner_types: dict[str, type[Learner]] = dict(
        find(each, Learner, LEARNERS) for each in _several(learners)
    )
    tutor_types: dict[str, type[Tutor]] = dict(find(each, Tutor, TUTORS) for each in _several(tutors))
    if split not in ("val", "test"):
        raise unknown("split", split, ("val", "test"))
    if not 1 <= runs <= MAX_RUNS or seed < 0:
        raise KgfoodError(f"The number of runs must be from 1 to {MAX_RUNS}, and the seed 0 or more.")
    counts = [_count(word) for word in ((*CHECKPOINTS, "all") if at is None else _several(at))]
    if dataset:
        from kgfood.api.cached import store_for

        store = store_for(dataset, store, _several(features))
    knowledge = {name: Knowledge(store, name) for name in _several(features)}
    for name in knowledge:
        check_features(store, name)
    _warn_of_gaps(ensure(store, "features"), knowledge)
    with store.read():  # while one connection is open, the others cost nothing
        train, held_out = read_examples(store, "train"), read_examples(store, split)
        if any(learner_type.reads_features for learner_type in learner_types.values()):
            for known in knowledge.values():
                known.load()
    if not len(held_out):
        raise KgfoodError(f"This data set has no {split} examples: kgfood load examples FILE --split {split}")
    if at is not None and any(len(train) < count < math.inf for count in counts):
        log.info("There are only %d training examples, so the last checkpoint is there.", len(train))
    checkpoints = sorted({int(min(count, len(train))) for count in counts})

    if not len(train) and any(counts):
        raise KgfoodError("This data set has no training examples: kgfood load examples FILE --split train")

    curves = []
    total = len(tutor_types) * len(learner_types) * len(knowledge) * runs * len(checkpoints)
    with progress("Evaluating", total) as advance:
        for tutor, tutor_type in tutor_types.items():
            known = next(iter(knowledge.values()))
            streams = (np.random.default_rng([seed, run]) for run in range(runs))
            orders = [_order(tutor_type(known), train, checkpoints[-1], rng) for rng in streams]
            for (learner, learner_type), known in product(learner_types.items(), knowledge.values()):
                ranks = _runs(
                    learner_type, known, [train[order] for order in orders], held_out, checkpoints, advance
                )
                setup = Setup(learner, tutor, known.features)
                curves.append(Curve(setup, checkpoints, orders, ranks, learner_type.reads_features))
    return Results(curves, train, held_out, split, seed, ensure(store))


def _runs(
    learner_type: type[Learner],
    knowledge: Knowledge,
    lessons: Sequence[Examples],
    held_out: Examples,
    checkpoints: Sequence[int],
    advance: Advance,
) -> list[list[Ranks]]:
    """One learning curve for each sequence of lessons, on several cores if the learner allows it."""
    stopped = Event()

    def run(taught: Examples) -> list[Ranks]:
        curve = []
        for ranks in learning_curve(learner_type(knowledge), taught, held_out, checkpoints):
            if stopped.is_set():
                break
            curve.append(ranks)
            advance(1)
        return curve

    if not learner_type.thread_safe or len(lessons) == 1:
        return list(map(run, lessons))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(cores) as pool:
        try:
            return list(pool.map(run, lessons))
        finally:
            stopped.set()  # after Ctrl-C or an error, the other runs end at their next checkpoint


def _order(tutor: Tutor, train: Examples, needed: int, rng: np.random.Generator) -> Ids:
    order = np.asarray(tutor.order(train, rng), np.int64)[:needed]
    if order.shape != (needed,) or np.isin(np.arange(len(train)), order).sum() != needed:
        raise KgfoodError(
            f"{type(tutor).__name__}.order must return at least {needed} different positions, "
            f"from 0 to {len(train) - 1}."
        )
    return order


def _warn_of_gaps(found: Records, features: Iterable[str]) -> None:
    size = found["vocabulary"].counts["ingredients"]
    for name in features:
        if name == "foodon" and 2 * (linked := found["links"].counts["ingredients linked"]) < size:
            log.warning(
                "Only %d of %d ingredients are linked, so foodon adds little to one-hot.", linked, size
            )
        elif (covered := with_vectors(found, name)) is not None and covered < size:
            log.info(
                "%s has vectors for %d of %d ingredients. The others get their mean.", name, covered, size
            )


def _count(word: int | str) -> float:
    text = str(word).strip().lower()
    if text != "all" and not text.isdecimal():
        raise KgfoodError(f"Checkpoints are numbers of examples or 'all', as in 0,100,all. {word!r} is not.")
    return math.inf if text == "all" else float(text)


def _several(given: object) -> list[Any]:
    several = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not several:
        raise KgfoodError("Give at least one learner, tutor, representation and checkpoint.")
    return several
