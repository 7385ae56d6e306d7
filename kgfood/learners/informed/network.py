"""The small network that weighs a candidate's inputs: one hidden layer of rectifiers."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Self

import numpy as np

from kgfood.learners.informed.inputs import INPUTS
from kgfood.signals.matrices import Floats


@dataclass(frozen=True, eq=False)
class Network:
    """Global parameters. They name inputs, and no ingredient or pair."""

    weights: Floats
    """Hidden units by inputs."""
    bias: Floats
    output: Floats

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Read what `to_json` wrote."""
        rows = {name: np.array(row, np.float32) for name, row in json.loads(text).items()}
        return cls(np.stack([rows[name] for name in INPUTS], axis=1), rows["bias"], rows["output"])

    def to_json(self) -> str:
        """One line for each input, with its weight in each hidden unit."""
        rows = {**dict(zip(INPUTS, self.weights.T, strict=True)), "bias": self.bias, "output": self.output}
        lines = [f"  {json.dumps(name)}: {[round(x, 4) for x in row.tolist()]}" for name, row in rows.items()]
        return "{\n" + ",\n".join(lines) + "\n}\n"

    def excitation(self, inputs: Floats) -> Floats:
        """What reaches each hidden unit (row) for each query and candidate (column)."""
        excitation: Floats = self.weights @ inputs.reshape(len(inputs), -1)
        excitation += self.bias[:, None]
        return excitation

    def __call__(self, inputs: Floats) -> Floats:
        """The log-odds of each candidate of each query."""
        hidden = self.excitation(inputs)
        odds: Floats = self.output @ np.maximum(hidden, 0, out=hidden)
        return odds.reshape(inputs.shape[1:])

    def attribute(self, inputs: Floats, baseline: Floats) -> Floats:
        """Split `self(inputs) - self(baseline)` among the inputs, by integrated gradients.

        With one hidden layer the integral is exact: a unit passes on the share of the way that it is active.
        """
        end, start = self.excitation(inputs), self.excitation(baseline)
        way = np.abs(end) + np.abs(start)
        active = (np.maximum(end, 0) + np.maximum(start, 0)) / np.maximum(way, 1e-12)
        slopes = self.weights.T @ (self.output[:, None] * active)
        parts: Floats = slopes.reshape(inputs.shape) * (inputs - baseline)
        return parts


@cache
def shipped() -> Network:
    """The parameters that come with kgfood, fitted on Recipe1MSubs' training split."""
    return Network.from_json(files("kgfood.learners.informed").joinpath("network.json").read_text("utf-8"))
