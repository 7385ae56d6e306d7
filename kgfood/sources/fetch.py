"""Finding a source file, and downloading it if it is missing."""

import os
import shutil
import tarfile
import tempfile
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from kgfood.errors import KgfoodError
from kgfood.files.write import replacing
from kgfood.progress import progress
from kgfood.sources.catalogue import SOURCES, Source, matches, source_folder

TIMEOUT = 30
MAX_BYTES = 1 << 30


def fetch(name: str) -> Path:
    """The path of a catalogued file. One that lies in the source folder is used as it is.

    A missing one is downloaded, from `KGFOOD_MIRROR` if that names a folder on a web server.
    """
    path = source_folder() / name
    if not path.exists():
        download(SOURCES[name], path)
    return path


def download(source: Source, path: Path) -> None:
    """Put a file at `path`, in one step, once it is whole and matches its pin."""
    mirror = os.environ.get("KGFOOD_MIRROR")
    url = f"{mirror.rstrip('/')}/{source.url.rpartition('/')[2]}" if mirror else source.url
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            _save(url, draft, f"Downloading {path.name}")
            if source.archive:
                _verify(draft, source.archive)
                _unpack(draft, source.member)
            _verify(draft, source.pin)
    except (OSError, HTTPException, ValueError, KgfoodError) as error:
        inside = f" (it is {source.member} in that archive)" if source.archive else ""
        raise KgfoodError(
            f"{path} is missing, and downloading it from {url} failed: {str(error).rstrip('.')}. "
            f"Try again, or put the file there yourself{inside}, or set KGFOOD_DATA to a folder that has it."
        ) from error


def _save(url: str, path: Path, task: str) -> None:
    with urlopen(url, timeout=TIMEOUT) as response, path.open("wb") as file:
        size = int(response.headers.get("Content-Length", 0))
        with progress(task, size or None) as advance:
            while chunk := response.read(1 << 16):
                advance(file.write(chunk))
                if file.tell() > MAX_BYTES:
                    raise ValueError("it is far larger than any source file")
        if file.tell() < size:
            raise ValueError("the connection closed early")


def _verify(path: Path, pin: str) -> None:
    if not matches(path, pin):
        raise ValueError(f"its checksum is not the pinned {pin}, so it was discarded")


def _unpack(path: Path, member: str) -> None:
    """Replace an archive with one of its members."""
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(path) as archive:
            archive.extract(member, folder, filter="data")
        shutil.copyfile(Path(folder, member), path)
