"""The tables behind the informed learner, on whole and on threadbare data sets."""

import numpy as np
import polars as pl
import pytest

from kgfood.api.embeddings import load_embeddings
from kgfood.examples import Examples, Queries
from kgfood.learners.informed.learner import Informed
from kgfood.learners.knowledge import Knowledge
from kgfood.signals.matrices import tally
from kgfood.signals.model import Signals
from kgfood.signals.traits import words_of
from kgfood.signals.usage import condense
from kgfood.steps.graph import ensure

NO_FEATURES = pl.DataFrame(schema={"ingredient_id": pl.Int32, "class_id": pl.String, "weight": pl.Float64})


def test_words_are_folded_and_the_head_says_what_the_thing_is():
    words = words_of(["Crème_Fraîche", "tomatoes in olive oil", "half_and_half", "?"])
    assert words.filter(ingredient_id=1)["word"].to_list() == ["tomato", "in", "olive", "oil"]
    assert words.filter("head").select("ingredient_id", "word").rows() == [
        (0, "fraiche"),
        (1, "tomato"),
        (2, "half"),
    ]


def test_neighbours_can_be_queried_and_are_the_most_alike(kitchen):
    learner, source = kitchen.learner(), kitchen.ids["lemon_juice"]
    rows = kitchen.knowledge.store.fetch(
        "from named_neighbours where ingredient = 'lemon_juice' order by likeness desc"
    )
    likeness = np.delete(learner.likeness([source], range(kitchen.knowledge.size))[0], source)
    assert "lime_juice" in rows["neighbour"][:3]
    np.testing.assert_allclose(rows["likeness"], np.sort(likeness)[::-1][:20], atol=1e-5)


def test_stored_signals_score_as_those_in_memory(kitchen):
    stored = kitchen.learner()
    signals = stored.signals
    fresh = Signals.derive(signals.words, signals.features, signals.recipes, signals.embedding)
    scores = Informed(kitchen.knowledge, signals=fresh).score(kitchen.val.queries)
    np.testing.assert_allclose(scores, stored.score(kitchen.val.queries), atol=1e-3)


def test_loading_embeddings_rebuilds_the_signals_and_moves_scores(kitchen, store, tmp_path):
    ensure(store, "signals")
    names = kitchen.knowledge.names[:100]
    vectors = np.random.default_rng(0).normal(size=(len(names), 60)).astype(np.float32)
    pl.DataFrame({"name": names, "vector": vectors}).write_parquet(tmp_path / "mine.parquet")
    load_embeddings(store, "mine", tmp_path / "mine.parquet")
    learner = Informed(Knowledge(store))
    assert np.flatnonzero(learner.signals.embedding.any(axis=1)).tolist() == list(range(100))
    assert not np.allclose(learner.score(kitchen.val.queries), kitchen.learner().score(kitchen.val.queries))


@pytest.mark.parametrize("names", [["a"], ["?", "!"], ["red onion", "onion", "leek"]])
@pytest.mark.parametrize("recipes", [0, 1])
def test_it_works_with_next_to_no_names_classes_or_recipes(kitchen, names, recipes):
    size = len(names)
    held = tally([0] * size * recipes, list(range(size)) * recipes, (recipes, size))
    signals = Signals.derive(words_of(names), NO_FEATURES, held, condense([], size))
    learner = Informed(kitchen.knowledge, signals=signals)
    queries = Queries.of([(0, []), (0, range(size))])
    assert np.isfinite(learner.score(queries)).all()
    learner.learn(Examples.of([(0, [], size - 1)]))
    assert learner.score(queries).argmax(axis=1).tolist() == [size - 1] * 2


def test_very_wide_embeddings_keep_their_cosines():
    rng = np.random.default_rng(0)
    vectors = (rng.normal(size=(60, 5)) @ rng.normal(size=(5, 16_384))).astype(np.float32)
    narrow, wide = condense([vectors[:, :1000]], 60), condense([vectors], 60)
    np.testing.assert_allclose(wide @ wide.T, narrow @ narrow.T, atol=0.2)
