import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from kgfood.api.build import build_features
from kgfood.api.datasets import load_dataset
from kgfood.store import Store

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=HealthCheck,
)
settings.load_profile("seeded")

DATA = os.environ.get("KGFOOD_DATA") and Path(os.environ["KGFOOD_DATA"]).resolve()


@pytest.fixture(scope="session", autouse=True)
def _sealed(tmp_path_factory):
    """Keep every test away from the user's files and from the network."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("KGFOOD_")]:
            patch.delenv(name)
        patch.setenv("XDG_CACHE_HOME", str(home / "cache"))
        patch.setenv("XDG_DATA_HOME", str(home / "data"))
        patch.setenv("KGFOOD_DATA", str(DATA or home / "sources"))
        patch.setenv("KGFOOD_MIRROR", (home / "no-mirror").as_uri())
        patch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
        yield


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def data():
    """The folder of real data."""
    if not DATA:
        pytest.skip("needs the real data: set KGFOOD_DATA")
    return DATA


def _built(folder, dataset):
    store = Store(folder / "kgfood.duckdb")
    load_dataset(store, dataset)
    build_features(store)
    return store


@pytest.fixture(scope="session")
def starter(tmp_path_factory):
    """A built `starter` store, shared by all tests: read it only."""
    return _built(tmp_path_factory.mktemp("starter"), "starter")


@pytest.fixture(scope="session")
def real(data, tmp_path_factory):
    """A built Recipe1MSubs store with the default linker, shared by all tests: read it only."""
    return _built(tmp_path_factory.mktemp("real"), "recipe1msubs")


@pytest.fixture
def store(starter, tmp_path):
    """A built `starter` store of the test's own, where the commands look by default."""
    return Store(shutil.copy(starter.path, tmp_path / "kgfood.duckdb"))


@pytest.fixture
def run():
    """Run a command as a real process. It must succeed, or with `fails=True`, fail with one clear message."""

    def run(*command, fails=False, **options):
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert (done.returncode != 0) == fails, done.stderr
        assert not fails or done.stderr.count("Error: ") >= 1
        return done

    return run
