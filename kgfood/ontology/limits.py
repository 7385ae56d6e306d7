"""Limits on nesting. Past them, the parsers take quadratic time or overflow their stack."""

import json
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

MAX_DEPTH = 200

_XML_ASIDES = re.compile(rb"<!--.*?-->|<!\[CDATA\[.*?\]\]>", re.DOTALL)
_JSON_STRINGS = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_TURTLE_TOKENS = re.compile(
    rb"""(<<)|(>>)|<[^<>]*+>|\#[^\n]*+|\\.|("{3}|'{3}|"|')(?:\\.|(?!\3).)*+\3?""", re.DOTALL
)


class UnreadableError(Exception):
    """What is wrong with a file and how to put it right. The reader adds the file's name."""


def check_depth(depth: int) -> None:
    """Refuse nesting past the limit."""
    if depth > MAX_DEPTH:
        raise UnreadableError(
            f"it nests deeper than the limit of {MAX_DEPTH} levels. Save it again from an ontology editor."
        )


def check_xml_depth(body: bytes) -> None:
    """Refuse well-formed XML whose elements nest too deep. A parser's callbacks cost ten times as much."""
    text = np.frombuffer(_XML_ASIDES.sub(b"", body), np.uint8)
    after_starts = np.flatnonzero(text == ord("<")) + 1
    ends = np.flatnonzero(text == ord(">"))
    closing = text[after_starts] == ord("/")
    closes = np.concatenate([after_starts[closing], ends[text[ends - 1] == ord("/")]])
    _check_nesting(after_starts[~closing], np.sort(closes))


def check_turtle_depth(data: bytes) -> None:
    """Refuse triple terms that nest too deep. Brackets and lists are read without recursion."""
    if data.count(b"<<") <= MAX_DEPTH:
        return
    depth = 0
    for token in _TURTLE_TOKENS.finditer(data):
        depth += bool(token[1]) - bool(token[2])
        check_depth(depth)


def check_json_depth(data: bytes) -> None:
    """Refuse JSON-LD whose brackets, or whose contexts' definitions, nest too deep."""
    text = np.frombuffer(_JSON_STRINGS.sub(b"", data), np.uint8)
    _check_nesting(np.flatnonzero(np.isin(text, list(b"[{"))), np.flatnonzero(np.isin(text, list(b"]}"))))
    json.loads(data, object_hook=_check_contexts)


def _check_nesting(opens: NDArray[np.intp], closes: NDArray[np.intp]) -> None:
    depths = np.arange(1, len(opens) + 1) - np.searchsorted(closes, opens)
    check_depth(int(depths.max(initial=0)))


def _check_contexts(node: dict[str, Any]) -> dict[str, Any]:
    """A term may be defined by another. No such chain is longer than the number of terms so used."""
    contexts = node.get("@context", [])
    for context in contexts if isinstance(contexts, list) else [contexts]:
        if isinstance(context, str) or (isinstance(context, dict) and "@import" in context):
            raise UnreadableError(
                "its JSON-LD context is in another document, and nothing is fetched. Put the context inline."
            )
        if isinstance(context, dict):
            texts = [term for term in context if ":" in term]
            for definition in context.values():
                texts += definition.values() if isinstance(definition, dict) else [definition]
            check_depth(len({text.split(":")[0] for text in texts if isinstance(text, str)} & context.keys()))
    return node
