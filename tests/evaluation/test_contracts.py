"""What every learner, and every tutor, must do."""

import numpy as np
import pytest

from evaluator.metrics import percentages
from evaluator.ranks import rank
from evaluator.registry import LEARNERS, TUTORS, find
from evaluator.tutors.base import Tutor
from kgfood.api.examples import read_examples, stream_examples
from kgfood.examples import Examples, Queries
from kgfood.learners.base import Learner
from kgfood.learners.knowledge import Knowledge


@pytest.fixture(scope="module")
def splits(starter):
    return read_examples(starter, "train"), read_examples(starter, "val")


@pytest.mark.parametrize("name", LEARNERS)
def test_learner(name, starter, splits):
    train, val = splits
    knowledge = Knowledge(starter)
    at_once, singly = (find(name, Learner, LEARNERS)[1](knowledge) for _ in range(2))
    untaught = percentages(rank(at_once, val))[-1]
    at_once.learn(train[:0])
    at_once.learn(train[:200])
    for i in range(200):
        singly.learn(train[i : i + 1])
        if i % 50 == 0:
            singly.score(val.queries[:1])

    scores = at_once.score(val.queries)
    assert scores.shape == (len(val), knowledge.size)
    assert not np.isnan(scores).any()
    np.testing.assert_allclose(singly.score(val.queries), scores, rtol=1e-4, atol=1e-4)
    np.testing.assert_allclose(at_once.score(val.queries[7:8]), scores[7:8], rtol=1e-4, atol=1e-4)
    assert at_once.score(Queries.of([(0, [])])).shape == (1, knowledge.size)
    assert percentages(rank(at_once, val))[-1] > untaught


@pytest.mark.parametrize("name", TUTORS)
def test_tutor(name, starter, splits):
    train = splits[0][:150]
    tutor_type, knowledge = find(name, Tutor, TUTORS)[1], Knowledge(starter)
    first, again = (tutor_type(knowledge).order(train, np.random.default_rng(3)) for _ in range(2))
    assert sorted(first) == list(range(len(train)))
    assert list(first) == list(again)
    for few in (0, 1):
        assert list(tutor_type(knowledge).order(train[:few], np.random.default_rng(0))) == list(range(few))


def test_batches_of_any_size_stream_the_rows_of_the_store(starter):
    rows = starter.fetch("""
        select source_id, list(ingredient_id order by ingredient_id) filter (ingredient_id <> source_id),
            target_id
        from examples join recipe_ingredients using (recipe_id)
        where split = 'val' group by example_id, source_id, target_id order by example_id
    """).rows()
    batches = list(stream_examples(starter, "val", batch_size=64))
    assert [len(batch) for batch in batches[:-1]] == [64, 64]
    assert list(Examples.join(batches)) == rows
