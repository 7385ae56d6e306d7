"""Runs the docs: each page's `console` and `python` blocks, in order, in an empty folder."""

import re
import sys
from pathlib import Path

import pytest

from docs import generate

PAGES = [generate.DOCS.parent / "README.md", *sorted(generate.DOCS.glob("*.md"))]
BLOCK = re.compile(r"^```(console|python)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# A command, with its continued lines or its here-document, and then the output that the page shows.
COMMAND = re.compile(
    r"^\$ ([^\n]*<<'END'\n.*?^END|(?:[^\n]*\\\n)*[^\n]*)\n(.*?)(?=^\$ |\Z)", re.MULTILINE | re.DOTALL
)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_examples_run_and_print_what_is_shown(page, run, tmp_path, monkeypatch):
    if "$ kgfood embed flavorgraph" in page.read_text("utf-8"):
        pytest.importorskip("gensim")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path)])
    names = {}
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if file := re.match(r"# (\w+\.py)\n", text):
            Path(file[1]).write_text(text, "utf-8")
        elif language == "python":
            exec(compile(text, page.name, "exec"), names)
        else:
            for command, shown in COMMAND.findall(text):
                done = run("bash", "-o", "pipefail", "-c", command)
                printed = " ".join((done.stdout + done.stderr).split())
                for line in shown.splitlines():
                    assert line.strip("- .") == "" or " ".join(line.split()) in printed, done.stdout


def test_the_references_are_up_to_date(starter):
    remedy = "run: python tests/docs/generate.py"
    assert (generate.DOCS / "commands.md").read_text("utf-8") == generate.commands(), remedy
    assert (generate.DOCS / "schema.md").read_text("utf-8") == generate.schema(starter), remedy


def test_every_link_leads_somewhere_and_every_page_is_in_the_readme():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)[^)]*\)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text("utf-8")] == []
