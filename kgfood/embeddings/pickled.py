"""Vectors in pickles: a dict of arrays, gensim's KeyedVectors, or a bare matrix and its index."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from kgfood.embeddings.check import Row
from kgfood.files.pickles import NUMPY, read_pickle
from kgfood.files.tables import file_error


class _KeyedVectors:
    """Takes the attributes of gensim's class, so that no code of gensim's runs on a stranger's file."""


def pickle_rows(path: Path, index: Callable[[], Path]) -> Iterator[Row]:
    """The rows of any of the three layouts. `index` is asked for its file only if the names are elsewhere."""
    content = read_pickle(path, {**NUMPY, ("gensim.models.keyedvectors", "KeyedVectors"): _KeyedVectors})
    if isinstance(content, dict):
        return _rows(path, list(content), list(content.values()))
    if isinstance(content, _KeyedVectors):
        return _keyed_rows(path, vars(content))
    return indexed_rows(path, content, index)


def indexed_rows(path: Path, matrix: Any, index: Callable[[], Path]) -> Iterator[Row]:
    """The rows of a matrix, named by a pickled dict from name to row number."""
    if not _is_matrix(matrix):
        raise file_error(
            path, "it holds no vectors. Give a dict of arrays, a matrix or gensim's KeyedVectors."
        )
    index_path = index()
    rows = read_pickle(index_path)
    if not isinstance(rows, dict) or not all(type(row) is int for row in rows.values()):
        raise file_error(index_path, "it is no index. Give --index a pickled dict from name to row number.")
    if set(rows.values()) != set(range(len(matrix))):
        raise file_error(
            path,
            f"it has {len(matrix):,} rows, which are not the {len(set(rows.values())):,} that {index_path} "
            "numbers from 0. Name the index that belongs to it with --index.",
        )
    return (Row(row + 1, _name(index_path, name, row + 1), matrix[row]) for name, row in rows.items())


def read_npy(path: Path) -> Any:
    """An array that NumPy saved. It is mapped, so a header that claims too much is refused at no cost."""
    try:
        return np.lib.format.open_memmap(path, mode="r")
    except Exception as error:  # a damaged header can raise nearly anything
        raise file_error(path, f"can't read it as an array of numbers ({error}). Copy it again.") from error


def _keyed_rows(path: Path, attributes: dict[str, Any]) -> Iterator[Row]:
    names, matrix = attributes.get("index_to_key"), attributes.get("vectors")
    if matrix is None:  # gensim saves a large matrix beside the pickle
        side = path.with_name(f"{path.name}.vectors.npy")
        if not side.exists():
            raise file_error(path, f"gensim saved its numbers as {side.name}. Put that file beside it.")
        matrix = read_npy(side)
    if not isinstance(names, list) or not _is_matrix(matrix) or len(names) != len(matrix):
        raise file_error(path, "its keys and vectors don't fit together. Save it again with gensim 4.")
    # Room that was reserved and never filled has the key None.
    return _rows(path, ["" if name is None else name for name in names], matrix)


def _is_matrix(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.ndim == 2


def _rows(path: Path, names: list[Any], vectors: Sequence[Any]) -> Iterator[Row]:
    for number, (name, values) in enumerate(zip(names, vectors, strict=True), 1):
        yield Row(number, _name(path, name, number), values)


def _name(path: Path, key: Any, row: int) -> str:
    if not isinstance(key, str | int | np.integer):
        raise file_error(path, f"its key is a {type(key).__name__}. Use names or node ids as keys.", row)
    return str(key).encode(errors="replace").decode()  # a pickle can hold half a character
