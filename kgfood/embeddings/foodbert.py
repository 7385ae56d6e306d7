"""FoodBERT's vectors, trained: new tokens, masked-language training, then a mean over sentences."""

import hashlib
import logging
import shutil
from pathlib import Path

import polars as pl

from kgfood.embeddings.bert import IngredientBert
from kgfood.embeddings.checkpoint import Checkpoint
from kgfood.embeddings.contexts import average, borrowed_contexts, own_contexts
from kgfood.embeddings.finetune import fine_tune
from kgfood.embeddings.settings import FoodBertSettings
from kgfood.embeddings.vectors import Vectors

log = logging.getLogger(__name__)


def train_foodbert(
    ingredients: pl.DataFrame, mentions: pl.DataFrame, settings: FoodBertSettings, checkpoints: Path
) -> Vectors:
    """A vector for every row of `ingredients` (ingredient_id, name), from the sentences of `mark_mentions`.

    The run saves its state under `checkpoints`. A call with the same inputs and settings goes on from there.
    """
    folder = checkpoints / _fingerprint(ingredients["name"], mentions["text"], pl.Series([repr(settings)]))
    mentions = mentions.sample(fraction=1, shuffle=True, seed=settings.seed)
    bert = IngredientBert(ingredients, settings)
    log.info("Training on the %s. If it stops, the same command resumes from %s.", bert.device, folder)
    contexts = own_contexts(bert, mentions, settings.sentences)
    # Lenders are chosen before training, while the tokens still stand for their names alone.
    contexts += borrowed_contexts(bert, contexts)
    fine_tune(bert, mentions["text"], settings, Checkpoint(folder / "model.pt"))
    matrix = average(bert, contexts, Checkpoint(folder / "sums.pt"))
    shutil.rmtree(folder, ignore_errors=True)
    return Vectors(ingredients["name"].to_list(), matrix)


def _fingerprint(*texts: pl.Series) -> str:
    return hashlib.sha256("\0".join(text.str.join("\n").item() for text in texts).encode()).hexdigest()[:16]
