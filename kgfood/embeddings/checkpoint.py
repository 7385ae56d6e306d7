"""Saved states, from which a long run goes on after it was stopped."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

from kgfood.errors import KgfoodError
from kgfood.files.write import replacing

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
        try:
            return dict(torch.load(self.path, map_location="cpu", weights_only=True))
        except Exception as error:  # a damaged file can raise anything
            raise KgfoodError(f"{self.path} is damaged. Delete its folder to start the run anew.") from error

    def save(self, state: dict[str, Any]) -> None:
        """Replace the saved state."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(self.path) as draft:
                torch.save(state, draft)
        except (OSError, RuntimeError) as error:  # torch reports a full disk as a RuntimeError
            raise KgfoodError(f"Can't save {self.path}: {error}. Make room there, and run again.") from error
        self._saved_at = time.monotonic()

    def save_if_due(self, state: Callable[[], dict[str, Any]]) -> None:
        """Save, unless the last save is recent."""
        if time.monotonic() - self._saved_at >= SECONDS_BETWEEN_SAVES:
            self.save(state())
