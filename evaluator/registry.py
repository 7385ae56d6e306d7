"""Finding a learner or a tutor by its name, or as `module:Class`."""

import pkgutil
import sys
from inspect import isabstract
from typing import TypeVar

from kgfood.errors import KgfoodError, unknown

T = TypeVar("T")

LEARNERS = {
    "baseline": "kgfood.learners.paper:Baseline",
    "prototypical": "kgfood.learners.paper:Prototypical",
    "accumulative": "kgfood.learners.paper:Accumulative",
    "informed": "kgfood.learners.informed.learner:Informed",
}
TUTORS = {
    "random": "evaluator.tutors.paper:Random",
    "balanced": "evaluator.tutors.paper:Balanced",
    "coverage": "evaluator.tutors.coverage:Coverage",
    "active": "evaluator.tutors.active:Active",
}


def find(wanted: str | type[T], base: type, known: dict[str, str]) -> tuple[str, type[T]]:
    """The name to report, and the subclass of `base` that `wanted` is or names."""
    kind = base.__name__.lower()
    if not isinstance(wanted, str):
        name, found = getattr(wanted, "__name__", repr(wanted)), wanted
    elif wanted in known:
        return wanted, pkgutil.resolve_name(known[wanted])
    elif ":" in wanted:
        name, found = wanted, _import(wanted, kind)
    else:
        raise unknown(kind, wanted, known, "Or name your own as module:Class.")
    if not (isinstance(found, type) and issubclass(found, base)) or isabstract(found):
        methods = " and ".join(sorted(getattr(base, "__abstractmethods__", ())))
        raise KgfoodError(f"{name} is not a {kind}: it must subclass {base.__name__}, and define {methods}.")
    return name, found


def _import(name: str, kind: str) -> type:
    sys.path.append("")  # a script's path lacks the current folder, where a user's module usually lies
    try:
        found: type = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError, SyntaxError) as error:
        raise KgfoodError(
            f"Cannot load the {kind} {name!r}: {error}. Name it as module:Class, with the module installed "
            "or in the current folder."
        ) from error
    finally:
        sys.path.pop()
    return found
