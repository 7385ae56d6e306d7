"""The one reader of vector files. The format is told from the content."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal

from kgfood.embeddings import word2vec
from kgfood.embeddings.check import Row, checked
from kgfood.embeddings.graph import read_nodes
from kgfood.embeddings.pickled import indexed_rows, pickle_rows, read_npy
from kgfood.embeddings.tabular import table_rows
from kgfood.embeddings.vectors import Vectors
from kgfood.files.tables import PARQUET, WORKBOOK
from kgfood.files.text import decode, file_error, read_bytes

Companion = Literal["nodes", "index"]


def read_vectors(path: Path, companion: Callable[[Companion], Path]) -> Vectors:
    """The checked vectors of a pickle, a .npy, word2vec or KeyedVectors file, or a table.

    Some files hold no names. `companion` is then asked for the file that does: the "nodes" table for vectors
    that are keyed by node id, or the "index" for a bare matrix.
    """
    vectors = checked(path, _rows(path, lambda: companion("index")))
    if all(name.isdecimal() for name in vectors.names):
        return _of_ingredients(path, vectors, companion("nodes"))
    return vectors


def _rows(path: Path, index: Callable[[], Path]) -> Iterator[Row]:
    data = read_bytes(path)
    if data.startswith(b"\x80") or path.suffix.lower() in (".pickle", ".pkl"):
        if path.suffix.lower() == ".gz":
            raise file_error(path, "it is a gzipped pickle. Unpack it first.")
        if re.search(rb"gensim\.models\.(word2vec|fasttext|doc2vec)", data[:100]):
            raise file_error(
                path, "it is a whole gensim model. Save its vectors: model.wv.save_word2vec_format"
            )
        return pickle_rows(path, index)
    if data.startswith(b"\x93NUMPY"):
        return indexed_rows(path, read_npy(path), index)
    if word2vec.is_binary(path, data):
        return word2vec.binary_rows(path, data)
    if not data.startswith((PARQUET, WORKBOOK)) and word2vec.is_text(text := decode(path, data)):
        return word2vec.text_rows(path, text)
    return table_rows(path)


def _of_ingredients(path: Path, by_id: Vectors, nodes_path: Path) -> Vectors:
    """Put names in the place of node ids. Compounds are left out: citric_acid is both."""
    names = {node: "" if kind == "C" else name for node, name, kind in read_nodes(nodes_path).iter_rows()}
    if strangers := [node_id for node_id in by_id.names if node_id not in names]:
        raise file_error(
            path,
            f"{len(strangers):,} of its keys, such as {strangers[0]}, are no node_id in {nodes_path}. "
            "Name the node table that belongs to it with --nodes.",
        )
    rows = [row for row, node_id in enumerate(by_id.names) if names[node_id]]
    return Vectors([names[by_id.names[row]] for row in rows], by_id.matrix[rows])
