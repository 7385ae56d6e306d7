"""How long work reports its progress. The library is silent until a caller sets a display."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar

Advance = Callable[[float], None]
Display = Callable[[str, float | None], AbstractContextManager[Advance]]

display: ContextVar[Display | None] = ContextVar("display", default=None)


def progress(task: str, total: float | None = None) -> AbstractContextManager[Advance]:
    """A context for one task. Call what it yields with each amount of work done."""
    show = display.get()
    return show(task, total) if show else nullcontext(lambda _: None)
