"""The checks that the rows of every vector file go through."""

import logging
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kgfood.embeddings.settings import MAX_DIMENSIONS
from kgfood.embeddings.vectors import Vectors
from kgfood.errors import KgfoodError
from kgfood.files.tables import file_error

log = logging.getLogger(__name__)

MAX_VALUE = 1e12  # sums of squares of larger values overflow in 32 bits


class Row(NamedTuple):
    """An entry of a vector file as found. The values are an array, or a list of numbers or their text."""

    number: int
    name: str
    values: Any


def checked(path: Path, rows: Iterable[Row]) -> Vectors:
    """The vectors of these rows. A row of nothing but zeros, NaN or blanks is left out, with a warning."""
    kept: dict[str, Row] = {}
    void: list[Row] = []
    for found in rows:
        row = found._replace(values=_numbers(path, found))
        if not row.values.any() or np.isnan(row.values).all():
            void.append(row)
        elif not (np.abs(row.values) < MAX_VALUE).all():
            problem = (
                f"has a value that is missing, NaN, infinite or past {MAX_VALUE:g}. Correct or remove it"
            )
            raise _refusal(path, row, problem)
        elif not row.name.strip():
            raise file_error(path, "the vector has no name. Name it, or remove the row.", row.number)
        else:
            row = row._replace(values=row.values.astype(np.float32))
            first = kept.setdefault(row.name, row)
            if not np.array_equal(first.values, row.values):
                raise _refusal(path, row, f"has another vector in row {first.number}. Remove one")
    if not kept:
        raise file_error(path, "it holds no vector. Give a name and its numbers in each row.")
    if void:
        note = "%s: left out %d rows with only zeros, NaN or blanks. The first is row %d, %r."
        log.warning(note, path, len(void), void[0].number, void[0].name[:60])
    [(size, _)] = Counter(len(row.values) for row in kept.values()).most_common(1)
    for row in kept.values():
        if len(row.values) != size:
            problem = f"has {len(row.values)} values where most rows have {size}. Correct or remove it"
            raise _refusal(path, row, problem)
    return Vectors(list(kept), np.stack([row.values for row in kept.values()]))


def _numbers(path: Path, row: Row) -> NDArray[np.float64]:
    values = row.values
    if isinstance(values, list | tuple):
        try:
            values = np.fromiter(values, dtype=np.float64, count=len(values))
        except (TypeError, ValueError, OverflowError) as error:
            problem = f"has a value that is no number ({str(error)[:80]}). Correct or remove it"
            raise _refusal(path, row, problem) from error
    if not isinstance(values, np.ndarray) or values.dtype.kind not in "fiu" or values.ndim not in (1, 2):
        raise _refusal(path, row, "has no list of numbers. Correct or remove it")
    if values.shape[-1] > MAX_DIMENSIONS:
        raise _refusal(path, row, f"has more values than the limit of {MAX_DIMENSIONS:,}. Reduce them")
    with np.errstate(all="ignore"):  # what is not finite is refused by the caller
        if values.ndim == 2:  # the original FoodBERT keeps a vector for each sentence
            return np.asarray(values.sum(axis=0, dtype=np.float64) / len(values))
        return values.astype(np.float64)


def _refusal(path: Path, row: Row, problem: str) -> KgfoodError:
    return file_error(path, f"{row.name[:60]!r} {problem}.", row.number)
