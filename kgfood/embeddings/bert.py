"""A masked language model with one new token for each ingredient."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
import torch
import transformers

from kgfood.embeddings.mentions import token
from kgfood.embeddings.settings import FoodBertSettings
from kgfood.embeddings.vectors import Matrix
from kgfood.errors import KgfoodError

MAX_TOKENS = 128


class IngredientBert:
    """The model and its tokenizer, on a GPU if there is one. `ingredients` has ingredient_id and name."""

    def __init__(self, ingredients: pl.DataFrame, settings: FoodBertSettings) -> None:
        torch.manual_seed(settings.seed)
        self.tokenizer, self.model = _load(settings.model)
        self.token_ids = self._add_tokens(ingredients)
        self.device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
        self.model.to(self.device)
        self._bf16 = settings.bf16

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        """Each text's token ids, cut to the length that the model is trained on."""
        limit = min(MAX_TOKENS, getattr(self.model.config, "max_position_embeddings", MAX_TOKENS))
        return list(self.tokenizer(list(texts), truncation=True, max_length=limit)["input_ids"])

    def precision(self) -> Any:
        """The context in which the model computes."""
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self._bf16)

    def input_vectors(self) -> Matrix:
        """The ingredient tokens' own vectors, before any context."""
        return np.asarray(self.model.get_input_embeddings().weight.detach()[self.token_ids].cpu())

    def last_layer(self, sentences: list[list[int]]) -> Matrix:
        """The contextual vectors, by sentence and position."""
        batch = self.tokenizer.pad({"input_ids": sentences}, padding_side="right", return_tensors="pt")
        with torch.no_grad():
            output = self.model.eval().base_model(**batch.to(self.device))
        return np.asarray(output.last_hidden_state.float().cpu())

    def _add_tokens(self, ingredients: pl.DataFrame) -> list[int]:
        """Start each token as the mean of its name's word pieces: a random start needs far more training."""
        # The space in front gives the mid-sentence pieces, in tokenizers that tell them apart.
        words = [" " + name.replace("_", " ") for name in ingredients["name"]]
        pieces = self.tokenizer(words, add_special_tokens=False)["input_ids"]
        tokens = [token(ingredient_id) for ingredient_id in ingredients["ingredient_id"]]
        self.tokenizer.add_tokens([transformers.AddedToken(t, lstrip=True, normalized=False) for t in tokens])
        self.model.resize_token_embeddings(len(self.tokenizer), mean_resizing=False)
        token_ids = list(self.tokenizer.convert_tokens_to_ids(tokens))
        output = self.model.get_output_embeddings()
        tables = {self.model.get_input_embeddings().weight, *output.parameters()}  # a set, as two may be tied
        with torch.no_grad():
            for table in tables:
                for token_id, its_pieces in zip(token_ids, pieces, strict=True):
                    table[token_id] = table[its_pieces or [self.tokenizer.unk_token_id]].mean(dim=0)
        return token_ids


def _load(name: str) -> tuple[Any, Any]:
    # Its report on the weights that a masked language model does not use reads like a failure.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        model = transformers.AutoModelForMaskedLM.from_pretrained(name, trust_remote_code=False).float()
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        # From a folder without its files, transformers makes a tokenizer that knows no word.
        if tokenizer.mask_token is None or len(tokenizer) <= len(tokenizer.all_special_tokens):
            raise ValueError("its tokenizer is missing, or has no mask token.")
        return tokenizer, model
    except (OSError, ValueError) as error:
        raise KgfoodError(
            f"Can't load the model {name!r}: {str(error).strip().splitlines()[0]} "
            "Give --model a masked language model, by its name on Hugging Face or as a folder."
        ) from error
