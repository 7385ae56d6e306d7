import pytest

from kgfood.teaching.agent import Agent


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    """The test's own lessons file, where the commands look by default."""
    monkeypatch.setenv("KGFOOD_LESSONS", str(tmp_path / "lessons.jsonl"))
    return tmp_path / "lessons.jsonl"


@pytest.fixture
def agent(starter):
    return Agent(starter)
