"""How ingredients are used: low-rank factors of the company that each keeps in recipes."""

from collections.abc import Sequence

import numpy as np

from kgfood.signals.likeness import closeness, commonest
from kgfood.signals.matrices import Floats, Sparse, principal_axes, unit

DIMENSIONS = 48
_CONTEXTS = 500
_WIDEST = 1200
_BORROWED = 45
"""An ingredient borrows this many companions (about five recipes) from its kin. It matters to rare ones."""


def pmi(observed: Floats, expected: Floats) -> Floats:
    """Pointwise mutual information, shrunk towards 0 where the counts are small."""
    shrunk: Floats = np.log((observed + 1) / (expected + 1))
    return shrunk


def borrow(kin: Sparse, counts: Floats, vectors: Floats) -> Floats:
    """For each row of likenesses in `kin`, the mean vector of those ingredients."""
    weights = kin.copy()
    weights.data = closeness(kin.data) * np.sqrt(counts[kin.indices])
    mean: Floats = weights @ vectors / np.maximum(weights.sum(axis=1), 1e-12)[:, None]
    return mean


def factorise(recipes: Sparse, kin: Sparse) -> tuple[Floats, Floats]:
    """Usage and context vectors. `usage[a] @ context[b]` estimates the PMI of a and b in recipes."""
    counts = recipes.sum(axis=0)
    contexts = commonest(counts, _CONTEXTS)
    company = (recipes.T @ recipes[:, contexts]).toarray()
    company[contexts, np.arange(len(contexts))] = 0
    company += _BORROWED * borrow(kin, counts, company / np.maximum(company.sum(axis=1, keepdims=True), 1))
    information = pmi(company, np.outer(company.sum(axis=1), company.sum(axis=0) / max(company.sum(), 1)))
    strengths, axes = principal_axes(information, DIMENSIONS)
    # Whitened, so that the first few axes (sweet or savoury) do not decide every cosine.
    scale = np.maximum(strengths, 1e-3) / len(counts) ** 0.5
    context = np.zeros((len(counts), DIMENSIONS), np.float32)
    context[contexts] = axes * scale
    return information @ axes / scale, context


def condense(embeddings: Sequence[Floats], size: int) -> Floats:
    """Any number of embeddings, with zero rows where they have no vector, as one short vector of length 1."""
    centred = [np.zeros((size, 1), np.float32)]
    for vectors in map(unit, embeddings):
        known = vectors.any(axis=1, keepdims=True)
        centred.append(unit(known * (vectors - vectors.sum(axis=0) / max(int(known.sum()), 1))))
    joined = np.hstack(centred)
    if joined.shape[1] > _WIDEST:  # a random projection keeps the cosines, and spares a cubic step
        joined = joined @ np.random.default_rng(0).standard_normal((joined.shape[1], _WIDEST), np.float32)
    return unit(joined @ principal_axes(joined, DIMENSIONS)[1])
