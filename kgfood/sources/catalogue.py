"""The source files that kgfood knows by name, where they lie, and their pins."""

import hashlib
import os
import tomllib
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import platformdirs


@dataclass(frozen=True)
class Source:
    """Where a file comes from. If `archive` pins a tar file at `url`, the file is its `member`."""

    url: str
    pin: str
    archive: str = ""
    member: str = ""


_CATALOGUE = tomllib.loads((files("kgfood.ontologies") / "catalogue.toml").read_text("utf-8"))
SOURCES = {name: Source(**entry) for name, entry in _CATALOGUE["files"].items()}
ONTOLOGIES: dict[str, str] = _CATALOGUE["ontologies"]


def cache_folder() -> Path:
    """The user's cache folder for kgfood."""
    return platformdirs.user_cache_path("kgfood")


def source_folder() -> Path:
    """The folder where the source files lie: `KGFOOD_DATA`, else the user's cache folder."""
    return Path(os.environ.get("KGFOOD_DATA") or cache_folder()).expanduser()


def digest(path: Path, kind: str = "sha256") -> str:
    """A file's hash in the form of a pin: `sha256:...`, or `blob:...` for its git blob id."""
    start = hashlib.sha1(b"blob %d\0" % path.stat().st_size) if kind == "blob" else hashlib.sha256()
    with path.open("rb") as file:
        return f"{kind}:{hashlib.file_digest(file, lambda: start).hexdigest()}"


def matches(path: Path, pin: str) -> bool:
    """Whether a file has exactly the pinned content."""
    return digest(path, pin.partition(":")[0]) == pin


def is_published(path: Path, name: str) -> bool:
    """Whether a file has exactly the content of the source file `name`."""
    return matches(path, SOURCES[name].pin)
