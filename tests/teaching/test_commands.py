"""`suggest`, `teach` and `lessons` as real processes, and the conversation in a real terminal."""

import json
import os
import re
from pathlib import Path

import pexpect

from kgfood.api.datasets import load_dataset
from kgfood.store import Store
from kgfood.teaching.notebook import Notebook


def test_teach_suggest_list_and_undo_beside_a_read_only_client(run, store, path):
    Path("pantry.txt").write_text("Tahini\nolive oil\nlard\nbarista soy milk\n")
    with store.read():
        said = run(
            "kgfood", "teach", "Butter", "barista soy milk", "--add", "--recipe", "flour, 2 eggs"
        ).stdout
        assert said.splitlines()[1] == "Lesson 2: butter -> barista soy milk (with flour, egg)"
        asked = ["suggest", "butter", "--only", "pantry.txt", "--exclude", "lard", "--format", "json"]
        found = json.loads(run("kgfood", *asked).stdout)
    assert list(found[0]) == ["rank", "ingredient", "score", "reason"]
    assert found[0]["ingredient"] == "barista soy milk"
    assert {row["ingredient"] for row in found[1:]} == {"tahini", "olive_oil"}

    moved = path.rename("moved.jsonl")
    assert run("kgfood", "lessons", "--lessons", moved, "undo").stdout.startswith("Undid lesson 2")
    listed = json.loads(run("kgfood", "lessons", "--lessons", moved, "--format", "json", "list").stdout)
    assert [(row["number"], row["kind"]) for row in listed] == [(1, "add")]


def test_one_lesson_needs_only_a_loaded_store(run):
    load_dataset(Store(), "starter")
    with Store().read():
        assert run("kgfood", "teach", "salt", "sugar", "--never").stdout == "Lesson 1: never salt -> sugar\n"


def test_mistakes_get_a_remedy(run, store, path):
    said = run("kgfood", "teach", "buter", "lard", fails=True).stderr
    assert "Did you mean 'butter'" in said
    assert "kgfood teach --add buter" in said
    assert "quotes" in run("kgfood", "teach", "butter", "olive", "oil", fails=True).stderr
    assert not path.exists()


def test_suggest_reports_damage_and_imports_nothing_heavy(run, store, path):
    Notebook().teach("butter", "tahini")
    path.write_text(path.read_text() + '{"source": "mi')
    done = run(
        "kgfood", "suggest", "butter", "--recipe", "2 eggs", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    )
    assert f"Warning: {path}, line 3: it is cut short" in done.stderr
    assert "you taught butter -> tahini" in done.stdout
    imported = set(re.findall(r"\| +(\w+)$", done.stderr, re.MULTILINE))
    assert "duckdb" in imported
    assert not imported & {"sklearn", "numba", "networkx", "prompt_toolkit", "fastapi", "filelock"}


def test_the_conversation_in_a_terminal(store):
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    terminal = pexpect.spawn(
        "kgfood teach", env=environment, encoding="utf-8", timeout=60, dimensions=(40, 160)
    )
    terminal.delaybeforesend = None

    def question():
        terminal.expect(r"instead of ([\w ]+)\?\s+1  (\w+(?: \w+)*)  +\w")
        return terminal.match.groups()

    def answer(keys):
        terminal.expect_exact("\x1b[?2004h")  # the prompt has taken over the terminal
        terminal.send(keys)

    source, guess = question()
    answer("1\r")
    terminal.expect_exact(f"Lesson 1: {source} -> {guess}")
    assert question()[0] != source

    answer("ask salt\r")
    _, banned = question()
    answer("never 1\r")
    assert question()[1] != banned
    answer("undo\r")
    assert question() == ("salt", banned)

    answer("worc")
    terminal.expect_exact("worcestershire sauce")  # offered, and not yet typed
    terminal.send("\t\r")
    terminal.expect_exact("Lesson 3: salt -> worcestershire sauce")

    answer("ask buter\r")
    terminal.expect(r"Did you mean:\s+1  butter")
    answer("1\r")
    assert question()[0] == "butter"
    answer("xyzzy spread\r")
    answer("add\r")
    terminal.expect_exact("Lesson 5: butter -> xyzzy spread")
    answer("\x04")
    terminal.expect_exact("Saved 4 lessons")
    terminal.expect(pexpect.EOF)
    assert terminal.wait() == 0
    assert Notebook().lessons()["number"].to_list() == [1, 3, 4, 5]


def test_the_conversation_about_a_recipe_from_a_pipe(run, store):
    said = run("kgfood", "teach", "--recipe", "butter, flour", input="undo\n7\nxyzzy\n\ntahini\n\n").stdout
    for part in ("nothing in this conversation", "no guess 7", "Nothing was taught", "nothing more to ask"):
        assert part in said
    assert Notebook().lessons().select("source", "target", "recipe").rows() == [
        ("butter", "tahini", ["flour"])
    ]
