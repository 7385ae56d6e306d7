"""Misspelt words: character n-grams find the likely word, and the edit distance confirms it."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from rapidfuzz.distance import OSA
from scipy.sparse import csr_matrix

from kgfood.linking.search import nearest

SHORTEST = 5  # a shorter word is one letter away from too many others
LONG = 9  # from here, two letters may be wrong


def respell(unknown: Sequence[str], known: Sequence[str]) -> dict[str, str]:
    """The known word that each unknown one misspells, if any. Ties go to the earlier known word."""
    unknown = [word for word in unknown if len(word) >= SHORTEST and word.isalpha()]
    if not unknown or not known:
        return {}
    found: dict[str, tuple[int, int]] = {}
    for position, candidate, _ in nearest(_letter_pairs(unknown), _letter_pairs(known), 12).iter_rows():
        word, other = unknown[position], known[candidate]
        edits = OSA.distance(word, other)
        if word[0] == other[0] and len(other) >= SHORTEST and edits <= 1 + (len(word) >= LONG):
            found[word] = min((edits, candidate), found.get(word, (edits, candidate)))
    return {word: known[candidate] for word, (_, candidate) in found.items()}


def _letter_pairs(words: Sequence[str]) -> csr_matrix:
    """Unit vectors of the words' character bigrams, each in a column that its first letter also decides."""
    padded = pl.Series(words).str.replace("^(.*)$", " $1 ")
    codes = np.frombuffer("".join(padded).encode("utf-32-le"), np.uint32) % 32
    lengths = padded.str.len_chars().to_numpy()
    rows = np.repeat(np.arange(len(words)), lengths)[:-1]
    initials = codes[np.cumsum(lengths) - lengths + 1][rows]
    columns = (initials * 32 + codes[:-1]) * 32 + codes[1:]
    inside = (codes[:-1] + codes[1:]) > 0  # not the two spaces between words
    weights = (lengths[rows] - 1.0) ** -0.5
    return csr_matrix((weights[inside], (rows[inside], columns[inside])), shape=(len(words), 32**3))
