"""An ingredient's vector as the mean of its token's last-layer vectors over sentences."""

import logging
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import polars as pl
import torch
from sklearn.metrics import pairwise_distances_argmin

from kgfood.embeddings.bert import IngredientBert
from kgfood.embeddings.checkpoint import Checkpoint
from kgfood.embeddings.mentions import token
from kgfood.embeddings.vectors import Matrix
from kgfood.errors import KgfoodError
from kgfood.progress import progress

log = logging.getLogger(__name__)

BORROWED_SENTENCES = 2
BATCH_SIZE = 64


@dataclass(frozen=True)
class Context:
    """A sentence's token ids, and the position in it of each ingredient, by row, whose mean it counts in."""

    ids: list[int]
    positions: dict[int, int]


def own_contexts(bert: IngredientBert, mentions: pl.DataFrame, most: int) -> list[Context]:
    """The first `most` sentences of each ingredient. One sentence can serve several."""
    chosen = (
        mentions.with_row_index("sentence")
        .explode("ingredient_ids")
        .unique(["sentence", "ingredient_ids"], maintain_order=True)
        .filter(pl.int_range(pl.len()).over("ingredient_ids") < most)
        .group_by("sentence", maintain_order=True)
        .agg(pl.col("text").first(), "ingredient_ids")
    )
    row_of = {token_id: row for row, token_id in enumerate(bert.token_ids)}
    contexts = []
    for ids, wanted in zip(bert.encode(chosen["text"].to_list()), chosen["ingredient_ids"], strict=True):
        token_ids = bert.tokenizer.convert_tokens_to_ids([token(ingredient_id) for ingredient_id in wanted])
        if positions := {row_of[t]: ids.index(t) for t in token_ids if t in ids}:  # a long sentence was cut
            contexts.append(Context(ids, positions))
    if not contexts:
        raise KgfoodError("Every ingredient lies too far into its sentence. Give a corpus with punctuation.")
    return contexts


def borrowed_contexts(bert: IngredientBert, contexts: list[Context]) -> list[Context]:
    """Sentences for the ingredients that have none, from the one whose word pieces are most like theirs."""
    by_row = defaultdict(list)
    for context in contexts:
        for row in context.positions:
            by_row[row].append(context)
    lenders = sorted(by_row)
    borrowers = [row for row in range(len(bert.token_ids)) if row not in by_row]
    log.info(
        "The corpus mentions %s ingredients. The other %s borrow sentences from one with a like name.",
        f"{len(lenders):,}",
        f"{len(borrowers):,}",
    )
    if not borrowers:
        return []
    vectors = bert.input_vectors()
    nearest = pairwise_distances_argmin(vectors[borrowers], vectors[lenders], metric="cosine")
    borrowed = []
    for row, lender in zip(borrowers, np.take(lenders, nearest).tolist(), strict=True):
        for context in by_row[lender][:BORROWED_SENTENCES]:
            ids, position = context.ids.copy(), context.positions[lender]
            ids[position] = bert.token_ids[row]
            borrowed.append(Context(ids, {row: position}))
    return borrowed


def average(bert: IngredientBert, contexts: list[Context], checkpoint: Checkpoint) -> Matrix:
    """A row for each ingredient. Each must have a context."""
    contexts = sorted(contexts, key=lambda context: len(context.ids))  # like lengths need little padding
    shape = len(bert.token_ids), bert.model.config.hidden_size
    state = checkpoint.load() or {"done": 0, "sums": torch.zeros(shape)}
    sums = state["sums"].numpy()
    with progress("Averaging over sentences", len(contexts)) as advance, bert.precision():
        advance(state["done"])
        while batch := contexts[state["done"] : state["done"] + BATCH_SIZE]:
            for context, vectors in zip(batch, bert.last_layer([c.ids for c in batch]), strict=True):
                sums[list(context.positions)] += vectors[list(context.positions.values())]
            state["done"] += len(batch)
            checkpoint.save_if_due(lambda: state)
            advance(len(batch))
    counts = np.bincount([row for context in contexts for row in context.positions])
    return np.asarray(sums / counts[:, None], dtype=np.float32)
