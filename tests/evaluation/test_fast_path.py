"""The fast path against the plain equations of `reference`."""

from types import SimpleNamespace

import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from evaluator.metrics import percentages
from evaluator.ranks import Ranks, rank, rank_scores
from evaluator.tutors.paper import Balanced
from kgfood.api.examples import read_examples
from kgfood.examples import Examples
from kgfood.learners.knowledge import Knowledge
from kgfood.learners.paper import Accumulative, Baseline, Prototypical

LEARNERS = [Baseline, Prototypical, Accumulative]


def random_examples(rng, size, count):
    """Short recipes over few sources, so that repeats and ties are common."""
    rows = [
        (rng.integers(min(size, 6)), rng.integers(size, size=rng.integers(4)).tolist(), rng.integers(size))
        for _ in range(count)
    ]
    return Examples.of(rows)


@st.composite
def worlds(draw):
    size = draw(st.sampled_from([2, 5, 12, 70, 200]))  # the last two take several blocks of targets
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    classes = rng.choice([0, 0, 0, 1 / 4, 1 / 8, 1 / 64], (size, 5))
    dense = rng.normal(size=(4, 6))[rng.integers(4, size=size)] * rng.integers(2, size=(size, 1))
    vectors = draw(st.sampled_from(["one-hot", "foodon", "dense"]))
    knowledge = SimpleNamespace(
        size=size,
        recipe_counts=rng.integers(4, size=size),
        vectors={
            "one-hot": sparse.eye_array(size, format="csr"),
            "foodon": sparse.csr_array(np.hstack([np.eye(size), classes])),
            "dense": dense,
        }[vectors],
    )
    taught = random_examples(rng, size, draw(st.sampled_from([0, 1, 4, 30, 300])))
    return knowledge, taught, random_examples(rng, size, 25)


def plain_scores(learner, knowledge, taught, asked):
    if learner is Baseline:
        return reference.baseline(list(taught), list(asked), knowledge.size)
    old, new = (
        reference.query_vectors(list(e), knowledge.vectors, knowledge.recipe_counts) for e in (taught, asked)
    )
    equation = reference.accumulative if learner is Accumulative else reference.prototypical
    return equation(old, taught.targets, new, knowledge.size)


def assert_same_as_plain(learner_type, knowledge, taught, asked):
    learner = learner_type(knowledge)
    learner.learn(taught)
    plain = plain_scores(learner_type, knowledge, taught, asked)
    scores = learner.score(asked.queries)
    np.testing.assert_allclose(scores, plain, atol=1e-10)
    expected = reference.ranks(plain, asked.targets, decimals=11)
    np.testing.assert_array_equal(rank(learner, asked), expected)
    np.testing.assert_array_equal(rank_scores(scores, asked.targets), expected)


@pytest.mark.parametrize("learner", LEARNERS)
@given(world=worlds())
def test_the_ranks_and_ties_are_those_of_the_plain_equations(learner, world):
    assert_same_as_plain(learner, *world)


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("features", ["one-hot", "foodon"])
def test_and_so_they_are_on_starter(starter, learner, features):
    splits = (read_examples(starter, split) for split in ("train", "test"))
    assert_same_as_plain(learner, Knowledge(starter, features), *splits)


@pytest.mark.parametrize("learner", LEARNERS)
@given(world=worlds())
def test_one_batch_equals_one_by_one_in_any_order(learner, world):
    knowledge, taught, asked = world
    taught = taught[:30]
    at_once, singly = learner(knowledge), learner(knowledge)
    at_once.learn(taught)
    for i in reversed(range(len(taught))):
        singly.learn(taught[i : i + 1])
        singly.products(asked.queries)
    np.testing.assert_array_equal(rank(singly, asked), rank(at_once, asked))


def test_a_subclass_that_changes_the_scores_is_ranked_by_them(starter):
    class Contrary(Baseline):
        def score(self, queries):
            return -super().score(queries)

    learner, train = Contrary(Knowledge(starter)), read_examples(starter, "train")
    learner.learn(train)
    assert rank(learner, train).above.min() > 200


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(1, 30)), min_size=1))
def test_metrics_are_the_expectation_over_the_tied_ranks(pairs):
    above, tied = np.array(pairs).T
    np.testing.assert_allclose(percentages(Ranks(above, tied)), reference.metrics(above, tied))


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), max_size=120), st.integers(0, 99))
def test_the_balanced_order_is_that_of_the_plain_loops(pairs, seed):
    examples = Examples.of((source, [], target) for source, target in pairs)
    order = Balanced(SimpleNamespace(size=3)).order(examples, np.random.default_rng(seed))
    assert sorted(order) == list(range(len(pairs)))
    assert [pairs[i] for i in order] == reference.balanced_pairs(pairs)
