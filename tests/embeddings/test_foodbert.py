"""Training FoodBERT's vectors, on a tiny model."""

import logging
import re
import shutil
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

pytest.importorskip("torch")
pytest.importorskip("transformers")

from kgfood.embeddings import checkpoint
from kgfood.embeddings.bert import IngredientBert
from kgfood.embeddings.foodbert import train_foodbert
from kgfood.embeddings.mentions import mark_mentions
from kgfood.embeddings.settings import FoodBertSettings
from kgfood.errors import KgfoodError
from kgfood.progress import display

NAMES = ["butter", "lemon", "sugar", "salted_butter", "lemon_juice"]
INGREDIENTS = pl.DataFrame({"name": NAMES}).with_row_index("ingredient_id")
SENTENCES = ["melt the butter and sugar .", "stir the butter .", "squeeze a lemon over the fish ."]
MENTIONS = mark_mentions(pl.Series(SENTENCES), INGREDIENTS)


@pytest.fixture
def settings(tiny_bert):
    return FoodBertSettings(model=tiny_bert, steps=6, batch_size=2, learning_rate=1e-2)


def test_a_new_token_starts_as_the_mean_of_its_word_pieces(settings):
    bert = IngredientBert(INGREDIENTS, settings)
    pieces = bert.model.get_input_embeddings().weight[
        bert.tokenizer.convert_tokens_to_ids(["lemon", "juice"])
    ]
    assert bert.input_vectors()[4] == pytest.approx(pieces.mean(dim=0).detach().numpy())


def test_a_vector_is_the_mean_last_layer_over_the_ingredients_sentences(settings, tmp_path):
    bert = IngredientBert(INGREDIENTS, settings)
    each = [bert.last_layer([ids])[0, 3] for ids in bert.encode(MENTIONS["text"].head(2))]
    vectors = train_foodbert(INGREDIENTS, MENTIONS, replace(settings, steps=0), tmp_path)
    assert vectors.matrix[0] == pytest.approx(np.mean(each, axis=0), abs=1e-5)
    one = train_foodbert(INGREDIENTS, MENTIONS, replace(settings, steps=0, sentences=1), tmp_path)
    assert any(np.allclose(one.matrix[0], vector, atol=1e-5) for vector in each)


@pytest.mark.parametrize("bf16", [False, True])
def test_an_ingredient_in_no_sentence_lies_nearest_to_its_kin(settings, tmp_path, bf16):
    vectors = train_foodbert(INGREDIENTS, MENTIONS, replace(settings, bf16=bf16), tmp_path)
    assert vectors.names == NAMES
    unit = vectors.matrix / np.linalg.norm(vectors.matrix, axis=1, keepdims=True)
    similarity = unit[3:] @ unit[:3].T
    assert similarity.argmax(axis=1).tolist() == [0, 1]
    assert similarity.max() < 0.999


def test_training_lowers_the_loss(settings, tmp_path, caplog):
    caplog.set_level(logging.INFO, "kgfood")
    train_foodbert(INGREDIENTS, MENTIONS, replace(settings, steps=200), tmp_path)
    before, after = re.search(r"loss went from (\d+\.\d+) to (\d+\.\d+)", caplog.text).groups()
    assert float(after) < 0.8 * float(before)


@pytest.mark.parametrize("stop_in", ["Fine-tuning", "Averaging over sentences"])
def test_a_stopped_run_resumes_to_the_same_vectors(settings, tmp_path, monkeypatch, stop_in):
    unbroken = train_foodbert(INGREDIENTS, MENTIONS, settings, tmp_path)
    monkeypatch.setattr(checkpoint, "SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr("kgfood.embeddings.contexts.BATCH_SIZE", 1)
    advances = []

    @contextmanager
    def stop_once(task, total):
        def advance(amount):
            if task == stop_in:
                advances.append(amount)
                if len(advances) == 4:
                    raise KeyboardInterrupt

        yield advance

    token = display.set(stop_once)
    try:
        with pytest.raises(KeyboardInterrupt):
            train_foodbert(INGREDIENTS, MENTIONS, settings, tmp_path)
        resumed = train_foodbert(INGREDIENTS, MENTIONS, settings, tmp_path)
    finally:
        display.reset(token)
    assert advances[:5] == [0, 1, 1, 1, 3]
    assert resumed.matrix == pytest.approx(unbroken.matrix, abs=1e-5)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("missing", ["config.json", "model.safetensors", "vocab.txt"])
def test_a_folder_that_holds_no_whole_model_is_refused(tiny_bert, tmp_path, missing):
    shutil.copytree(tiny_bert, tmp_path, ignore=shutil.ignore_patterns(missing), dirs_exist_ok=True)
    with pytest.raises(KgfoodError, match="Can't load the model"):
        IngredientBert(INGREDIENTS, FoodBertSettings(model=str(tmp_path)))
