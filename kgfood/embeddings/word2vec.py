"""word2vec's text and binary formats, and GloVe's, which is the text without its first line.

gensim's reader is not used: it names no row, and lets a row of one value or a repeated name pass.
"""

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

import numpy as np

from kgfood.embeddings.check import Row
from kgfood.files.tables import file_error

HEADER = r"\s*(\d{1,12})[ \t]+(\d{1,12})[ \t\r]*\n"
NUMBER = r"(?i:[-+]?(?:(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d++)?|nan|inf))"


def is_binary(path: Path, data: bytes) -> bool:
    """Whether the header is followed by raw floats, among which control characters are all but certain."""
    raw = path.suffix.lower() == ".bin" or re.search(rb"[\0-\x08\x0e-\x19]", data[:4096])
    return bool(raw and re.match(HEADER.encode(), data))


def is_text(text: str) -> bool:
    """Whether the text starts with the header, or with a name and numbers that spaces set apart."""
    # Nothing is matched twice, so that a huge first line costs no more than its length.
    word = rf" (?!{NUMBER}(?!\S))[^\s\d]++"
    row = rf"\s*+\S++(?:{word})*+(?: ++{NUMBER}){{2,}}+[^\S\n]*+(\n|$)"
    return bool(re.match(HEADER, text) or re.match(row, text))


def binary_rows(path: Path, data: bytes) -> Iterator[Row]:
    """After the header, each row is a name, a space and 32-bit floats."""
    header, _, _ = data[:100].lstrip().partition(b"\n")
    count, size = map(int, header.split())
    position = data.index(header) + len(header) + 1
    for number in range(1, count + 1):
        space = data.find(b" ", position)
        if space < 0 or space + 1 + 4 * size > len(data):
            raise file_error(path, f"the file ends before its {count:,} vectors do. Copy it again.", number)
        name = data[position:space].decode(errors="replace").strip()
        yield Row(number, name, np.frombuffer(data, "<f4", size, space + 1))
        position = space + 1 + 4 * size
    if data[position:].strip():
        raise file_error(path, f"it goes on after the {count:,} vectors of its first line. Write it again.")


def text_rows(path: Path, text: str) -> Iterator[Row]:
    """Each line is a name, which may have several words, and its numbers."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if header := re.match(HEADER, text):
        del lines[0]
        if int(header[1]) != len(lines):
            raise file_error(
                path,
                f"its first line announces {header[1]} vectors, and {len(lines)} follow. "
                "Copy it again if it was cut short, or else correct that line.",
            )
    for number, line in lines:
        first, *cells = line.split()
        words = list(takewhile(lambda cell: not re.fullmatch(NUMBER, cell), cells))
        values = cells[len(words) :]
        if not values:
            raise file_error(
                path, "it has no numbers. Write them with a decimal point, after the name.", number
            )
        if header and len(values) != int(header[2]):
            problem = f"it has {len(values)} values where the first line announces {header[2]}"
            raise file_error(path, f"{problem}. Correct or remove it.", number)
        yield Row(number, " ".join([first, *words]), values)
