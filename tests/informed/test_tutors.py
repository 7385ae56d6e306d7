"""The tutors `coverage` and `active`, and the figures that the informed learner must reach."""

from collections import Counter

import numpy as np
import pytest

from evaluator.curves import evaluate
from evaluator.metrics import percentages
from evaluator.ranks import rank
from evaluator.tutors.active import Active
from evaluator.tutors.coverage import claims
from evaluator.tutors.student import Parrot, Student
from kgfood.learners.paper import Accumulative, Baseline


def test_the_student_s_gains_are_those_of_the_accumulative_learner(kitchen):
    knowledge, train = kitchen.knowledge, kitchen.train
    student, learner = (
        Student(knowledge.vectors, knowledge.recipe_counts, train, train),
        Accumulative(knowledge),
    )
    gained = 0
    for lesson in np.random.default_rng(0).permutation(len(train))[:60]:
        gained += student.gain(lesson)
        student.learn(lesson)
        learner.learn(train[lesson : lesson + 1])
    ranks = rank(learner, train)
    seen = np.isfinite(learner.score(train.queries)[np.arange(len(train)), train.targets])
    assert gained == pytest.approx((seen / (ranks.above + ranks.tied)).sum(), rel=0.01)


def test_the_parrot_s_gains_are_those_of_a_baseline_that_hears_each_pair_once(kitchen):
    train, learner = kitchen.train, Baseline(kitchen.knowledge)
    _, firsts, pairs = np.unique([train.sources, train.targets], True, True, axis=1)
    parrot, gained = Parrot(train, np.bincount(pairs)[pairs]), 0
    for lesson in firsts[:80]:
        gained += parrot.gain(lesson)
        parrot.learn(lesson)
        assert parrot.gain(lesson) == 0
    learner.learn(train[firsts[:80]])
    taught = train[np.flatnonzero(pairs < 80)]
    assert 100 * gained / len(taught) == pytest.approx(percentages(rank(learner, taught))[-1])


def test_common_pairs_go_first_and_new_pairs_before_repeats():
    pairs = np.array([2, 1, 1, *[0] * 9])
    assert pairs[np.argsort(-claims(pairs), kind="stable")][:6].tolist() == [0, 1, 0, 0, 2, 0]


def test_the_active_agent_asks_about_the_commonest_sources_first(kitchen):
    sources = kitchen.train.sources
    asked = sources[Active(kitchen.knowledge).order(kitchen.train, np.random.default_rng(0))[:20]]
    assert asked[0] == np.bincount(sources).argmax()
    assert set(asked) <= {source for source, _ in Counter(sources).most_common(25)}
    assert len(set(asked)) > 8


def mrr(store, learners, tutors, **options):
    rows = evaluate(store, learners, tutors, split="val", **options).table()
    return {row[:3]: row[3] for row in rows.select("learner", "tutor", "examples", "mrr").rows()}


def test_coverage_teaches_more_than_the_paper_s_tutors_and_informed_learns_more(starter):
    found = mrr(starter, ["accumulative", "informed"], ["random", "balanced", "coverage"], at=[30])
    for tutor in ("random", "balanced"):
        assert found["accumulative", "coverage", 30] > found["accumulative", tutor, 30]
        assert found["informed", tutor, 30] > found["accumulative", tutor, 30] + 10


def test_the_figures_on_recipe1msubs(real):
    found = mrr(real, ["accumulative", "informed"], "coverage", at=[0, 100, 10_000, "all"], runs=1)
    assert found["accumulative", "coverage", 100] > 17
    for examples, least in {0: 14, 100: 24, 10_000: 31, 49_015: 32.5}.items():
        assert found["informed", "coverage", examples] > least
    found = mrr(real, "informed", ["random", "active"], at=[100])
    assert found["informed", "active", 100] > found["informed", "random", 100] > 18
