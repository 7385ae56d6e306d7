"""Saved states, from which a long run goes on after it was stopped."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

from kgfood.errors import KgfoodError

SECONDS_BETWEEN_SAVES = 120.0


class Checkpoint:
    """One file, which a kill at any moment leaves whole."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._saved_at = time.monotonic()

    def load(self) -> dict[str, Any] | None:
        """The last state saved, if any."""
        if not self.path.exists():
            return None
        return dict(torch.load(self.path, map_location="cpu", weights_only=True))

    def save(self, state: dict[str, Any]) -> None:
        """Replace the saved state."""
        partial = self.path.with_suffix(".partial")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            torch.save(state, partial)
        except (OSError, RuntimeError) as error:  # torch reports a full disk as a RuntimeError
            partial.unlink(missing_ok=True)
            raise KgfoodError(f"Can't save {self.path}: {error}. Make room there, and run again.") from error
        partial.replace(self.path)
        self._saved_at = time.monotonic()

    def save_if_due(self, state: Callable[[], dict[str, Any]]) -> None:
        """Save, unless the last save is recent."""
        if time.monotonic() - self._saved_at >= SECONDS_BETWEEN_SAVES:
            self.save(state())
