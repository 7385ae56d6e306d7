"""Reading pickles without running what they name."""

import pickle
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy._core import multiarray, numeric

from kgfood.errors import KgfoodError

Admitted = Mapping[tuple[str, str], object]

NUMPY: Admitted = {
    ("numpy", "ndarray"): np.ndarray,
    ("numpy", "dtype"): np.dtype,
    ("_codecs", "encode"): str.encode,  # how protocol 2 spells bytes
    **{
        (f"{core}.{module.__name__.rpartition('.')[2]}", name): getattr(module, name)
        for core in ("numpy.core", "numpy._core")
        for module, name in ((multiarray, "_reconstruct"), (multiarray, "scalar"), (numeric, "_frombuffer"))
    },
}
"""What a pickled NumPy array names."""


class _Restricted(pickle.Unpickler):
    def __init__(self, file: IO[bytes], admit: Admitted) -> None:
        super().__init__(file)
        self._admit = admit

    def find_class(self, module: str, name: str) -> object:
        if (module, name) not in self._admit:
            raise PermissionError(f"{module}.{name}")
        return self._admit[module, name]


def read_pickle(path: Path, admit: Admitted | None = None) -> Any:
    """A pickle of plain containers, and of the (module, name) pairs that `admit` gives stand-ins for."""
    with path.open("rb") as file:
        try:
            return _Restricted(file, admit or {}).load()
        except PermissionError as error:
            raise KgfoodError(
                f"{path} names {str(error)!r}, which this kind of file has no use for. It was refused, and "
                "nothing in it was run. Get the file again from a source that you trust."
            ) from error
        except Exception as error:  # a damaged pickle can raise anything
            raise KgfoodError(
                f"{path} is not a whole pickle ({error}). It may be half a download, a web page or a "
                "Git LFS pointer: get the file again."
            ) from error
