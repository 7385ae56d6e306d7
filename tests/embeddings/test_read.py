"""Reading vector files."""

import csv
import gzip
import pickle
import re

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from kgfood.embeddings.read import read_vectors
from kgfood.errors import KgfoodError

NAMES = ["nan", "007", "jalapeño", "olive_oil"]
MATRIX = np.random.default_rng(0).normal(size=(4, 3)).astype(np.float32)


def dump(path, content):
    path.write_bytes(pickle.dumps(content))


def keyed(names, matrix):
    vectors = pytest.importorskip("gensim.models").KeyedVectors(matrix.shape[1])
    vectors.add_vectors(names, matrix)
    for name in names:
        vectors.set_vecattr(name, "count", 1)
    return vectors


def wide(names, matrix):
    return pl.DataFrame({"Name": names, "node_id": range(len(names))}).hstack(pl.DataFrame(matrix))


def flavorgraph(path, names, matrix):
    dump(path, {str(node): vector for node, vector in enumerate([*matrix, -matrix[0]])})
    nodes = [(node, name, "ingredient", "hub") for node, name in enumerate(names)]
    with (path.parent / "nodes").open("w", encoding="utf-8") as file:
        header, compound = (
            ("node_id", "name", "node_type", "is_hub"),
            (len(names), names[0], "compound", "food"),
        )
        csv.writer(file).writerows([header, compound, *nodes])


def foodbert(path, names, matrix, save=dump):
    save(path, matrix[::-1])
    dump(path.parent / "index", {name: len(names) - 1 - row for row, name in enumerate(names)})


def printed(names, matrix):
    return pl.DataFrame({"word": names, "embedding": [str(row.tolist()) for row in matrix]})


WRITERS = {
    "flavorgraph.pickle": flavorgraph,
    "foodbert.pickle": foodbert,
    "matrix.npy": lambda p, n, m: foodbert(p, n, m, np.save),
    "by_sentence.pkl": lambda p, n, m: dump(
        p, {k: np.stack([2 * v, 0 * v]) for k, v in zip(n, m, strict=True)}
    ),
    "lists.pkl": lambda p, n, m: dump(p, dict(zip(n, m.tolist(), strict=True))),
    "word2vec.txt": lambda p, n, m: keyed(n, m).save_word2vec_format(str(p)),
    "glove.txt": lambda p, n, m: keyed(n, m).save_word2vec_format(str(p), write_header=False),
    "word2vec.bin": lambda p, n, m: keyed(n, m).save_word2vec_format(str(p), binary=True),
    "word2vec.bin.gz": lambda p, n, m: keyed(n, m).save_word2vec_format(str(p), binary=True),
    "whole.kv": lambda p, n, m: keyed(n, m).save(str(p)),
    "split.kv": lambda p, n, m: keyed(n, m).save(str(p), sep_limit=1),
    "wide.csv": lambda p, n, m: wide(n, m).write_csv(p),
    "commas.csv": lambda p, n, m: wide(n, m).write_csv(p, separator=";", decimal_comma=True),
    "headless.tsv": lambda p, n, m: (
        wide(n, m).drop("node_id").write_csv(p, separator="\t", include_header=False)
    ),
    "printed.csv": lambda p, n, m: printed(n, m).write_csv(p),
    "lists.jsonl": lambda p, n, m: pl.DataFrame({"name": n, "vector": m.tolist()}).write_ndjson(p),
    "wide.parquet": lambda p, n, m: wide(n, m).write_parquet(p),
    "arrays.parquet": lambda p, n, m: pl.DataFrame({"name": n, "bert": m}).write_parquet(p),
}


def read(path):
    vectors = read_vectors(path, lambda companion: path.parent / companion)
    assert vectors.matrix.dtype == np.float32
    return dict(zip(vectors.names, vectors.matrix.tolist(), strict=True))


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=4)
@given(arrays(np.float32, (4, 5), elements=st.floats(-1024, 1024, width=32).filter(bool)))
def test_every_format_gives_back_its_values_exactly(tmp_path_factory, name, matrix):
    path = tmp_path_factory.mktemp("vectors") / name
    WRITERS[name](path, NAMES, matrix)
    assert read(path) == dict(zip(NAMES, matrix.tolist(), strict=True))


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_refuses_nan_by_row_and_reports_a_row_of_zeros(tmp_path, caplog, name):
    matrix = MATRIX.copy()
    matrix[2] = 0
    WRITERS[name](tmp_path / name, NAMES, matrix)
    assert list(read(tmp_path / name)) == ["nan", "007", "olive_oil"]
    assert "only zeros" in caplog.text
    matrix[2, 1] = np.nan
    matrix[2, 0] = 1
    WRITERS[name](tmp_path / name, NAMES, matrix)
    with pytest.raises(KgfoodError, match=r"row \d: .*NaN"):
        read(tmp_path / name)


@pytest.mark.parametrize(
    "text",
    [
        "2 2\r\nolive oil 1 2\r\n\r\nsalt 3 4 \r\n",
        "\ufeffolive oil 1 2\nsalt 3 4",
        ",name,0,1\n0,olive oil,1,2\n1,salt,3,4\n",
        ",0,1\nolive oil,1,2\nsalt,3,4\n",
        "id,food,note,x,y\n7,olive oil,fat,1,2\n8,salt,,3,4\n",
        "name,v1,v0,score\nolive oil,2,1,9\nsalt,4,3,9\nsalt,4,3,8\npepper,,,\n",
        "name,vector\nolive oil,[1. 2.]\nsalt,[3. 4.]\n",
    ],
)
def test_files_as_people_write_them(tmp_path, text):
    (tmp_path / "vectors").write_bytes(text.encode())
    assert read(tmp_path / "vectors") == {"olive oil": [1, 2], "salt": [3, 4]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a 1 2\nb 1\nc 3 4\n", "row 2: 'b' has 1 values where most rows have 2"),
        (b"2 2\na 1 2\na 3 4\n", "row 3: 'a' has another vector in row 2"),
        (b"3 2\na 1 2\nb 3 4\n", "announces 3 vectors, and 2 follow"),
        (b"1 3\na 1 2\n", "row 2: it has 2 values where the first line announces 3"),
        (b"1 2\na 1 x\n", "row 2: 'a' has a value that is no number"),
        (b"1 2\na 1,5 2,5\n", "row 2: it has no numbers"),
        (b"999999999999 2\na \0\0\x80?\0\0\x80?", "row 2: the file ends before"),
        (b"name,v0,v1\na,1,2\nb,1,two\n", "row 3: 'two' in column v1 is no number"),
        (b"name,v0,v1\na,1,2\nb,1,\n", "row 3: 'b' has a value that is missing"),
        (b"name,v0,v1\na,1,2\nb,1,1e300\n", "row 3: 'b' has a value that is"),
        (b"name,v0,v1\n,1,2\n", "row 2: the vector has no name"),
        (b"name,vector\na,[1 ... 2]\n", "row 2: 'a' has a value that is no number"),
        (b"name,v0,v1\n", "holds no vector"),
        (b"v0,v1\n1,2\n", "no column holds names"),
        (b"name,kind\na,b\n", "no one column holds the vectors"),
        (gzip.compress(b"<html>"), "a web page"),
        (pickle.dumps({"a": "12"}), "row 1: 'a' has no list of numbers"),
        (pickle.dumps({("a",): [1]}), "row 1: its key is a tuple"),
        (pickle.dumps({"a": [1] * 20_000}), "limit of 16,384"),
        (pickle.dumps([1, 2]), "holds no vectors"),
        (pickle.dumps({"a": print}), "builtins.print"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, message):
    (tmp_path / "vectors").write_bytes(content)
    with pytest.raises(KgfoodError, match=re.escape(message)):
        read(tmp_path / "vectors")


@pytest.mark.parametrize(
    ("name", "option"), [("flavorgraph.pickle", "--nodes"), ("foodbert.pickle", "--index")]
)
def test_another_files_companion_is_refused(tmp_path, name, option):
    WRITERS[name](tmp_path / name, NAMES, MATRIX)
    WRITERS[name](tmp_path / "other", NAMES[:2], MATRIX[:2])
    with pytest.raises(KgfoodError, match=option):
        read(tmp_path / name)


def test_keyed_vectors_without_their_side_file_say_so(tmp_path):
    WRITERS["split.kv"](tmp_path / "split.kv", NAMES, MATRIX)
    (tmp_path / "split.kv.vectors.npy").unlink()
    with pytest.raises(KgfoodError, match=r"split\.kv\.vectors\.npy"):
        read(tmp_path / "split.kv")


def test_a_whole_gensim_model_is_refused(tmp_path):
    dump(tmp_path / "model", pytest.importorskip("gensim.models").Word2Vec())
    with pytest.raises(KgfoodError, match="a whole gensim model"):
        read(tmp_path / "model")
