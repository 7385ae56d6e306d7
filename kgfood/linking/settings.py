"""The settings of linking. This module is light, so that the command line can import it."""

from typing import TypedDict

from kgfood.errors import KgfoodError, unknown

METHODS = ("default", "paper")

WEAK = 0.85
"""A link that scores less is doubtful."""


class LinkSettings(TypedDict, total=False):
    """How names are linked. Whatever is left out has the default of `link_settings`."""

    method: str
    """One of METHODS."""
    threshold: float
    """The least similarity of a link, from 0 to 1."""
    root: str | None
    """Only the classes under this one count."""


def link_settings(
    *, method: str = "default", threshold: float = 0.6, root: str | None = None
) -> LinkSettings:
    """The whole settings, checked."""
    if method not in METHODS:
        raise unknown("linking method", method, METHODS)
    if not 0 <= threshold <= 1:
        raise KgfoodError(f"The threshold is a similarity from 0 to 1, and not {threshold}.")
    return {"method": method, "threshold": float(threshold), "root": root}
