import os
import pickle
from pathlib import Path

import numpy as np
import pytest

from kgfood.errors import KgfoodError
from kgfood.files.pickles import NUMPY, read_pickle


def saved(content):
    Path("file.pkl").write_bytes(content)
    return Path("file.pkl")


@pytest.mark.parametrize("protocol", [2, 3, 4, 5])
def test_arrays_are_read_only_where_they_are_admitted(protocol):
    path = saved(pickle.dumps({"a": np.arange(3, dtype=np.float32)}, protocol))
    assert read_pickle(path, NUMPY)["a"].tolist() == [0, 1, 2]
    with pytest.raises(KgfoodError, match="names 'numpy"):
        read_pickle(path)


def test_a_foreign_name_is_refused_and_never_run():
    class Foreign:
        def __reduce__(self):
            return os.mkdir, ("ran",)

    with pytest.raises(KgfoodError, match="mkdir"):
        read_pickle(saved(pickle.dumps(Foreign())), NUMPY)
    assert not Path("ran").exists()


@pytest.mark.parametrize("content", [b"", b"<!DOCTYPE html>", pickle.dumps(list(range(99)))[:50]])
def test_what_is_not_a_whole_pickle_is_called_so(content):
    with pytest.raises(KgfoodError, match="not a whole pickle"):
        read_pickle(saved(content))
