"""Named vectors: what every reader and trainer of embeddings gives."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class Vectors:
    """Distinct names, and a matrix with a row for each."""

    names: list[str]
    matrix: Matrix

    def frame(self) -> pl.DataFrame:
        """The columns name and vector."""
        return pl.DataFrame({"name": pl.Series(self.names, dtype=pl.String), "vector": self.matrix})
