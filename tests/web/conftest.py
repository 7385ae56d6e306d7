import re
import shutil
import signal
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from kgfood.store import Store


@contextmanager
def serving(*options):
    """The address of a real `kgfood serve`, which must stop cleanly on Ctrl-C."""
    command = ["kgfood", "serve", "--port", "0", *map(str, options)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            while not (address := re.search(r"http://127\.0\.0\.1:\d+/", said)):
                line = process.stderr.readline()
                assert line, said
                said += line
            yield address[0]
        finally:
            process.send_signal(signal.SIGINT)
            said = process.communicate(timeout=30)[1]
    assert (process.returncode, "Traceback" in said) == (0, False), said


@pytest.fixture(scope="session")
def serve():
    pytest.importorskip("fastapi", reason='needs the extra "web"')
    return serving


@pytest.fixture(scope="session")
def _running(serve, starter, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    store = Store(shutil.copy(starter.path, folder / "kgfood.duckdb"))
    with serve("--db", store.path, "--lessons", folder / "lessons.jsonl") as address:
        yield SimpleNamespace(address=address, store=store, lessons=folder / "lessons.jsonl")


@pytest.fixture
def server(_running):
    """One server for all tests, with no lessons at the start of each."""
    _running.lessons.unlink(missing_ok=True)
    return _running
