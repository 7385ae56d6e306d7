"""Fitting the network by gradient descent on shortlists with known answers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from kgfood.examples import Ids
from kgfood.learners.informed.network import Network
from kgfood.signals.matrices import Floats

_EPOCHS = 6
_BATCH = 128
_RATE = 0.02
_DECAY = 0.2


class Cases(NamedTuple):
    """Shortlists that hold their query's target."""

    inputs: NDArray[np.float16]
    """Queries by inputs by candidates."""
    open: NDArray[np.bool_]
    """Which candidates are not in the recipe already."""
    answers: Ids
    """Where each target is in its shortlist."""
    noise: Floats
    """The odds of each target as a mere mention. The data come from comments, which name other things too."""


def train(cases: Cases, rng: np.random.Generator, hidden: int = 48) -> Network:
    """Make the targets likely, with AdamW and so many `hidden` units."""
    sample = cases.inputs[:: len(cases.answers) // 5000 + 1].astype(np.float32)
    mean, spread = sample.mean(axis=(0, 2)), sample.std(axis=(0, 2))
    # An input that never varied gets no weight.
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-4)
    parameters: list[Floats] = [
        rng.standard_normal((hidden, len(mean)), np.float32) / np.float32(len(mean) ** 0.5),
        np.zeros(hidden, np.float32),
        rng.standard_normal(hidden, np.float32) / np.float32(20),
    ]
    network = Network(*parameters)
    moments = [(np.zeros_like(part), np.zeros_like(part)) for part in parameters]
    order = np.concatenate([rng.permutation(len(cases.answers)) for _ in range(_EPOCHS)])
    batches = np.array_split(order, len(order) // _BATCH + 1)
    for step, batch in enumerate(batches, 1):
        inputs = cases.inputs[batch].transpose(1, 0, 2).astype(np.float32, order="C")
        standard = (inputs - mean[:, None, None]) * scale[:, None, None]
        slopes = gradients(network, standard, cases.open[batch], cases.answers[batch], cases.noise[batch])
        rate = _RATE * min(step / 30, 1 - (step - 1) / len(batches))
        for part, slope, (first, second) in zip(parameters, slopes, moments, strict=True):
            first += 0.1 * (slope - first)
            second += 0.01 * (slope**2 - second)
            part -= rate * (first / (np.sqrt(second / (1 - 0.99**step)) + 1e-8) + _DECAY * part)
    weights = network.weights * scale
    return Network(weights, network.bias - weights @ mean, network.output)


def gradients(
    network: Network, inputs: Floats, open: NDArray[np.bool_], answers: Ids, noise: Floats
) -> list[Floats]:
    """The gradient of the mean of `-log(chance of the answer + noise)`, for the weights, bias and output."""
    hidden = np.maximum(network.excitation(inputs), 0)
    errors = softmax(np.where(open, (network.output @ hidden).reshape(open.shape), -np.inf), axis=1)
    right = errors[np.arange(len(answers)), answers]
    errors[np.arange(len(answers)), answers] -= 1
    errors *= (right / (right + noise))[:, None]
    errors = errors.ravel() / len(answers)
    back = np.outer(network.output, errors) * (hidden > 0)
    return [back @ inputs.reshape(len(inputs), -1).T, back.sum(axis=1), hidden @ errors]
