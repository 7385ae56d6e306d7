"""The informed learner follows the person who teaches it, and says why it scores as it does."""

import subprocess
import sys

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgfood.examples import Examples, Queries, Query
from kgfood.learners.informed.learner import RULED_OUT

CAKE, OTHER_CAKE = "flour sugar egg baking_powder milk", "flour brown_sugar egg cocoa_powder baking_soda"
PIZZA, OTHER_PIZZA = "flour yeast tomato mozzarella_cheese basil", "mozzarella_cheese mushroom garlic oregano"

ingredients = st.integers(0, 249)
lessons = st.tuples(ingredients, st.lists(ingredients, max_size=8), ingredients).filter(
    lambda e: e[0] != e[2]
)


@given(lessons, st.lists(lessons, max_size=5), st.sampled_from([0, 30, 10_000]), st.booleans())
def test_the_last_lesson_comes_first_for_its_query(kitchen, lesson, earlier, crowd, background):
    learner, taught = kitchen.learner(background=background), Examples.of([lesson])
    learner.learn(kitchen.train[:crowd])
    learner.learn(Examples.of([*earlier, *((*lesson[:2], other[2]) for other in earlier)]))
    learner.learn(taught)
    scores = learner.score(taught.queries)[0]
    assert np.flatnonzero(scores == scores.max()).tolist() == [lesson[2]]


def test_an_odd_lesson_beats_a_whole_data_set_for_its_query(any_kitchen):
    learner = any_kitchen.learner()
    learner.learn(any_kitchen.train)
    learner.learn(any_kitchen.examples(("butter", "garlic", CAKE)))
    assert any_kitchen.ranking(learner, "butter", CAKE)[0] == "garlic"
    assert "garlic" not in any_kitchen.ranking(learner, "butter", "shrimp rice")[:5]


@pytest.mark.parametrize("background", [False, True])
@pytest.mark.parametrize(("sweet", "savoury"), [("applesauce", "olive_oil"), ("olive_oil", "applesauce")])
def test_two_lessons_each_win_in_their_own_kind_of_recipe(any_kitchen, background, sweet, savoury):
    learner = any_kitchen.learner(("butter", sweet, CAKE), ("butter", savoury, PIZZA), background=background)
    winners = [any_kitchen.ranking(learner, "butter", r)[0] for r in (CAKE, OTHER_CAKE, PIZZA, OTHER_PIZZA)]
    assert winners == [sweet, sweet, savoury, savoury]


def test_a_person_s_lessons_for_other_sources_do_not_weaken_those_two(any_kitchen):
    learner = any_kitchen.learner(("butter", "banana", CAKE), ("butter", "garlic", PIZZA), personal=True)
    train = any_kitchen.train
    learner.learn(train[np.flatnonzero(train.sources != any_kitchen.ids["butter"])[:1000]])
    winners = [any_kitchen.ranking(learner, "butter", r)[0] for r in (OTHER_CAKE, OTHER_PIZZA)]
    assert winners == ["banana", "garlic"]


def test_a_lesson_with_no_recipe_holds_in_all_but_gives_way_to_a_closer_one(any_kitchen):
    learner = any_kitchen.learner(("butter", "banana", CAKE), ("butter", "avocado"))
    winners = [any_kitchen.ranking(learner, "butter", recipe)[0] for recipe in ("", OTHER_PIZZA, OTHER_CAKE)]
    assert winners == ["avocado", "avocado", "banana"]


@pytest.mark.parametrize("background", [False, True])
def test_a_lesson_carries_over_to_like_sources_alone(any_kitchen, background):
    before = any_kitchen.learner(background=background)
    after = any_kitchen.learner(("chicken_breast", "chickpea"), background=background)

    def places(source):
        return [any_kitchen.ranking(learner, source).index("chickpea") for learner in (before, after)]

    was, now = places("chicken_thigh")
    assert now < min(was, 3)
    assert min(places("basil")[1], places("milk")[1]) > 20


def test_what_is_in_the_recipe_is_ruled_out(kitchen):
    scores = kitchen.scores(kitchen.learner(), "butter", "margarine flour")
    assert {kitchen.knowledge.names[i] for i in np.flatnonzero(scores == RULED_OUT)} == {
        "butter",
        "margarine",
        "flour",
    }
    assert np.isfinite(scores).all()


def test_a_ban_rules_a_pair_out_and_lowers_its_like_until_it_is_taught(kitchen):
    learner, honey = kitchen.learner(("sugar", "honey", CAKE), background=True), kitchen.ids["honey"]
    before = {source: kitchen.scores(learner, source)[honey] for source in ("brown_sugar", "basil")}
    learner.forbid(kitchen.examples(("sugar", "honey")))
    assert kitchen.scores(learner, "sugar", CAKE)[honey] == RULED_OUT
    assert RULED_OUT < kitchen.scores(learner, "brown_sugar")[honey] < before["brown_sugar"] - 0.5
    assert kitchen.scores(learner, "basil")[honey] == pytest.approx(before["basil"], abs=0.05)
    learner.learn(kitchen.examples(("sugar", "honey")))
    assert kitchen.ranking(learner, "sugar")[0] == "honey"


@given(lessons, st.lists(lessons, max_size=4), st.lists(lessons, max_size=2), st.booleans())
def test_reasons_add_up_to_the_score_and_cite_real_evidence(kitchen, asked, taught, banned, background):
    learner, query = kitchen.learner(background=background), Query(*asked[:2])
    learner.learn(Examples.of(taught))
    learner.forbid(Examples.of(banned))
    scores = learner.score(Queries.of([query]))[0]
    candidates = [*np.argsort(-scores)[:3].tolist(), *(example[2] for example in [asked, *taught, *banned])]
    own, bans = ({(source, target) for source, _, target in rows} for rows in (taught, banned))
    known = own | ({(source, target) for source, _, target in kitchen.train} if background else set())
    for candidate, reasons in zip(candidates, learner.explain(query, candidates), strict=True):
        assert sum(reason.weight for reason in reasons) == pytest.approx(scores[candidate], abs=1e-3)
        for reason in reasons:
            assert set(reason.pairs) <= (bans if reason.kind == "never" else own if reason.own else known)
            if reason.kind in ("lesson", "taught"):
                assert reason.pairs == ((query.source, candidate),)
            if reason.kind == "like source":
                assert reason.pairs[0][1] == candidate
            if reason.kind in ("name", "class"):
                assert reason.labels
            assert reason.ingredient in (None, *query.others)


def test_an_analogy_cites_the_lesson_that_it_comes_from(kitchen):
    learner = kitchen.learner(("onion", "olive_oil"), ("margarine", "olive_oil"), ("milk", "water"))
    [reasons] = learner.explain(Query(*kitchen.query("butter")), [kitchen.ids["olive_oil"]])
    cited = {reason.pairs for reason in reasons if reason.kind in ("taste", "like source")}
    assert cited == {((kitchen.ids["margarine"], kitchen.ids["olive_oil"]),)}


def test_an_added_ingredient_has_kin_and_can_be_taught_without_touching_other_learners(kitchen):
    learner, milk = kitchen.learner(("butter", "olive_oil")), kitchen.ids["soy_milk"]
    classes = learner.signals.features.filter(ingredient_id=milk).with_columns(ingredient_id=pl.lit(0))
    hemp, odd = learner.add_ingredients(["hemp_milk", "???"], classes)
    assert learner.likeness([hemp], range(hemp)).argmax() == milk
    scores = learner.score(Queries.of([(hemp, []), (odd, [hemp]), kitchen.query("butter")]))
    assert np.isfinite(scores).all()
    assert "milk" in kitchen.knowledge.names[scores[0].argmax()]
    assert scores[2].argmax() == kitchen.ids["olive_oil"]
    learner.learn(Examples.of([(milk, [], hemp)]))
    assert learner.score(Queries.of([(milk, [])])).argmax() == hemp
    assert len(kitchen.scores(kitchen.learner(), "butter")) == hemp


def test_it_is_curious_about_common_sources_that_it_has_not_been_taught(kitchen):
    sources = np.array([kitchen.ids[name] for name in ("butter", "egg", "agar")])
    fresh = kitchen.learner().curiosity(sources)
    assert min(fresh[:2]) > fresh[2]
    taught = kitchen.learner(("butter", "olive_oil"), background=True).curiosity(sources)
    assert (taught < fresh).tolist() == [True, False, False]


def test_a_large_batch_scores_as_its_queries_do_alone(kitchen):
    learner, queries = kitchen.learner(), kitchen.train.queries
    learner.learn(kitchen.train[:40])
    scores = learner.score(queries)
    for row in (0, 511, 512, len(queries) - 1):
        np.testing.assert_allclose(learner.score(queries[row : row + 1])[0], scores[row], atol=1e-3)
    assert learner.score(queries[:0]).shape == (0, kitchen.knowledge.size)


def test_suggesting_imports_no_heavy_library(kitchen):
    kitchen.learner()
    script = f"""
import sys
from kgfood.examples import Query
from kgfood.learners.informed.learner import Informed
from kgfood.learners.knowledge import Knowledge
from kgfood.store import Store
Informed(Knowledge(Store({str(kitchen.knowledge.store.path)!r}))).explain(Query(0), [1])
print(*sorted({{"sklearn", "numba", "networkx"}} & sys.modules.keys()), end="")
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout == b""
