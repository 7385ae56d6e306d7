"""A check of XML before it is read. pyoxigraph accepts half a file, and expands entities without bound."""

import re
from xml.parsers import expat

from kgfood.files.text import MAX_BYTES
from kgfood.ontology.limits import UnreadableError, check_xml_depth

MAX_ENTITY_LENGTH = 1_000

_REFERENCE = re.compile(r"&([^#;&]+);")
_PREDEFINED = {name: f"&{name};" for name in ("amp", "lt", "gt", "quot", "apos")}


def checked_xml(data: bytes) -> tuple[str, bytes]:
    """The root's name (namespace, then tag) and the document with a plain head of its own entities.

    The head is written anew so that the next parser sees just what was checked. `data` is UTF-8.
    """
    parser = expat.ParserCreate("utf-8", "")
    entities: dict[str, str] = {}
    root, start = "", 0

    def declare(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None or is_parameter or "<" in value:
            raise _refusal(f"the entity {name!r} is not plain text, and nothing is fetched")
        entities[name] = _expand(name, value, entities)

    def check_growth() -> None:
        if entities and data.count(b"&") * max(map(len, entities.values())) > MAX_BYTES:
            raise _refusal(f"its entities could expand past the limit of {MAX_BYTES >> 20:,} MiB")

    def note_root(name: str, _: object) -> None:
        nonlocal root, start
        root, start = name, parser.CurrentByteIndex
        parser.StartElementHandler = None

    parser.EntityDeclHandler = declare
    parser.EndDoctypeDeclHandler = check_growth
    parser.StartElementHandler = note_root
    parser.Parse(data, True)
    body = data[start:]
    check_xml_depth(body)
    head = "".join(f'<!ENTITY {name} "{value}">' for name, value in entities.items())
    return root, f"<!DOCTYPE root [{head}]>".encode() + body


def _expand(name: str, value: str, entities: dict[str, str]) -> str:
    known = [_PREDEFINED.get(used, entities.get(used)) for used in _REFERENCE.findall(value)]
    parts = [part for part in known if part is not None]
    if len(parts) < len(known):
        raise _refusal(f"the entity {name!r} uses one that is not yet declared")
    if len(value) + sum(map(len, parts)) > MAX_ENTITY_LENGTH:
        raise _refusal(f"the entity {name!r} expands past the limit of {MAX_ENTITY_LENGTH:,} characters")
    return _REFERENCE.sub(lambda _: parts.pop(0), value).replace('"', "&quot;")


def _refusal(problem: str) -> UnreadableError:
    return UnreadableError(f"{problem}. Save it without XML entities.")
