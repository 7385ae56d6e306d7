"""Masked-language training on recipe instructions."""

import logging
from functools import partial
from statistics import fmean
from typing import Any

import numpy as np
import polars as pl
import torch
from transformers import DataCollatorForLanguageModeling

from kgfood.embeddings.bert import IngredientBert
from kgfood.embeddings.checkpoint import Checkpoint
from kgfood.embeddings.settings import FoodBertSettings
from kgfood.errors import KgfoodError
from kgfood.progress import progress

log = logging.getLogger(__name__)

MASKED_SHARE = 0.15
NOT_MASKED = -100  # transformers' label for a token that is not to be predicted


def fine_tune(
    bert: IngredientBert, texts: pl.Series, settings: FoodBertSettings, checkpoint: Checkpoint
) -> None:
    """Train for `settings.steps` batches. A resumed run takes the very steps of an unbroken one."""
    model = bert.model.train()
    optimizer = torch.optim.AdamW(model.parameters(), fused=True)
    losses: list[float] = []

    def state(step: int) -> dict[str, Any]:
        unfinished = {"optimizer": optimizer.state_dict()} if step < settings.steps else {}
        return {"step": step, "model": model.state_dict(), "losses": losses, **unfinished}

    done = 0
    if saved := checkpoint.load():
        done, losses = saved["step"], saved["losses"]
        model.load_state_dict(saved["model"])
        log.info("Resuming after step %s of %s.", f"{done:,}", f"{settings.steps:,}")
        if "optimizer" in saved:
            optimizer.load_state_dict(saved["optimizer"])
    if done == settings.steps:
        return

    mask = DataCollatorForLanguageModeling(bert.tokenizer, mlm_probability=MASKED_SHARE)
    batches = _batches(texts, settings)
    with progress("Fine-tuning", settings.steps) as advance:
        advance(done)
        for step in range(done, settings.steps):
            torch.manual_seed(hash((settings.seed, step)))  # fixes the masks and the dropout
            batch = mask([{"input_ids": ids} for ids in bert.encode(batches[step % len(batches)].to_list())])
            if (batch["labels"] != NOT_MASKED).any():
                with bert.precision():
                    loss = model(**batch.to(bert.device)).loss
                if not loss.isfinite():
                    raise KgfoodError(f"The training diverged at step {step + 1}. Lower --learning-rate.")
                loss.backward()
                torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
                optimizer.param_groups[0]["lr"] = _learning_rate(step, settings)
                optimizer.step()
                optimizer.zero_grad()
                losses.append(loss.item())
            checkpoint.save_if_due(partial(state, step + 1))
            advance(1)
    checkpoint.save(state(settings.steps))
    if tenth := len(losses) // 10:
        log.info("The training loss went from %.2f to %.2f.", fmean(losses[:tenth]), fmean(losses[-tenth:]))


def _batches(texts: pl.Series, settings: FoodBertSettings) -> list[pl.Series]:
    """Batches in random order, each of sentences of like length, so that little work goes into padding."""
    used = texts.head(settings.steps * settings.batch_size).to_frame("text")
    by_length = used.sort(pl.col("text").str.count_matches(r"\w+|[^\w\s]"), maintain_order=True)["text"]
    starts = np.random.default_rng(settings.seed).permutation(range(0, len(used), settings.batch_size))
    return [by_length.slice(start, settings.batch_size) for start in starts.tolist()]


def _learning_rate(step: int, settings: FoodBertSettings) -> float:
    """Up over the first tenth of the steps, then down towards zero."""
    share = (step + 0.5) / settings.steps
    return settings.learning_rate * min(share / 0.1, (1 - share) / 0.9)
