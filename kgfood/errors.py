"""The errors that a user can put right."""

from collections.abc import Iterable
from difflib import get_close_matches


class KgfoodError(Exception):
    """A failure whose message gives the cause and the remedy. The commands show it with no traceback."""


def unknown(kind: str, name: str, known: Iterable[str], remedy: str = "") -> KgfoodError:
    """The error for a name that is not among a few known ones."""
    choices = list(known)
    guess = "".join(f" Did you mean {close!r}?" for close in get_close_matches(name, choices, n=1))
    return KgfoodError(f"Unknown {kind} {name!r}.{guess} Choose from: {', '.join(choices)}. {remedy}".strip())
