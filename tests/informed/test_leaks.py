"""Nothing reaches a score or an order but the training recipes and the examples taught so far."""

import shutil

import numpy as np
import pytest

from evaluator.registry import TUTORS, find
from evaluator.tutors.active import Active
from evaluator.tutors.base import Tutor
from evaluator.tutors.coverage import Coverage
from kgfood.api.examples import read_examples
from kgfood.api.own_data import load_examples
from kgfood.examples import Examples
from kgfood.learners.informed.learner import Informed
from kgfood.learners.knowledge import Knowledge
from kgfood.steps import signals
from kgfood.steps.graph import ensure
from kgfood.store import Store

TAUGHT = 50
SHUFFLE = f"""
    update examples set target_id = other.target_id
    from (select example_id, lead(target_id, 1, 0) over turn as target_id
          from examples where example_id not in (
              select example_id from examples where split = 'train' order by 1 limit {TAUGHT})
          window turn as (order by hash(example_id))) as other
    where examples.example_id = other.example_id
"""
DELETE = """
    delete from examples where split <> 'train';
    delete from recipe_ingredients where recipe_id in (select recipe_id from recipes where split <> 'train');
    delete from recipes where split <> 'train';
"""


def rebuilt(store, change):
    """A copy of a store, with its signals built again after a change to its tables."""
    ensure(store, "signals")
    copy = Store(shutil.copy(store.path, "changed.duckdb"))
    with copy.write() as db:
        db.execute(change)
        signals.build(db, {})
    return copy


def scores(store, queries):
    learner = Informed(Knowledge(store))
    untaught = learner.score(queries)
    learner.learn(read_examples(store, "train")[:TAUGHT])
    return untaught, learner.score(queries)


def test_shuffling_the_targets_of_all_other_examples_changes_no_score(any_kitchen):
    store, queries = any_kitchen.knowledge.store, any_kitchen.val.queries[:200]
    shuffled = rebuilt(store, SHUFFLE)
    assert (read_examples(shuffled, "train").targets != any_kitchen.train.targets).mean() > 0.8
    np.testing.assert_array_equal(scores(shuffled, queries), scores(store, queries))


def test_deleting_val_and_test_changes_no_score(any_kitchen):
    store, queries = any_kitchen.knowledge.store, any_kitchen.val.queries[:200]
    np.testing.assert_array_equal(scores(rebuilt(store, DELETE), queries), scores(store, queries))


def test_deleting_val_and_test_changes_no_order(starter):
    stores = starter, rebuilt(starter, DELETE)
    assert not len(read_examples(stores[1], "test"))
    for name in TUTORS:
        tutor = find(name, Tutor, TUTORS)[1]
        orders = [
            tutor(Knowledge(s)).order(read_examples(s, "train"), np.random.default_rng(0)) for s in stores
        ]
        np.testing.assert_array_equal(*orders, err_msg=name)


def test_the_held_out_targets_of_a_user_s_table_change_no_id_score_or_order(starter):
    table = starter.fetch("""
        select string_agg(ingredient, ';' order by ingredient) as recipe, source, target, named_examples.split
        from named_examples join named_recipe_ingredients using (recipe_id)
        group by example_id, source, target, named_examples.split order by named_examples.split, example_id
    """)
    test, rest = table.filter(split="test"), table.remove(split="test")
    seen = []
    for name, held_out in (("plain", test), ("turned", test.with_columns(test["target"].reverse()))):
        held_out.vstack(rest).write_csv(f"{name}.csv")
        load_examples(store := Store(f"{name}.duckdb"), f"{name}.csv")
        knowledge, train = Knowledge(store), read_examples(store, "train")
        order = Coverage(knowledge).order(train, np.random.default_rng(0))
        seen.append([knowledge.names, order, scores(store, train.queries[:100])])
    np.testing.assert_equal(*seen)


def test_training_recipes_do_change_scores(kitchen):
    """So the tests above could fail."""
    store, queries = kitchen.knowledge.store, kitchen.val.queries
    leaky = rebuilt(store, "update recipes set split = null where split = 'val'")
    assert not np.array_equal(scores(leaky, queries), scores(store, queries))


@pytest.mark.parametrize("known", [0, 1, 40])
def test_the_active_tutor_picks_a_query_without_seeing_its_answer(kitchen, known):
    train, tutor = kitchen.train, Active(kitchen.knowledge)
    order = tutor.order(train, np.random.default_rng(0))
    targets = train.targets.copy()
    targets[order[known:]] = np.random.default_rng(1).permutation(targets[order[known:]])
    again = tutor.order(Examples(train.queries, targets), np.random.default_rng(0))
    np.testing.assert_array_equal(again[: known + 1], order[: known + 1])
