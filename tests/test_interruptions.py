"""Every writing command, killed at random moments, stopped with Ctrl-C, and on a full disk.

Afterwards the store, the verdicts, the lessons and any output are each as before or as after a whole run.
`INTERRUPTIONS=30 pytest tests/test_interruptions.py` tries that many moments of each kind, in place of one.
"""

import os
import random
import re
import resource
import shutil
import signal
import subprocess
import time
from functools import partial
from pathlib import Path

import pytest

import kgfood
from kgfood.datasets.bundled import ONTOLOGY

TIMES = int(os.environ.get("INTERRUPTIONS", "1"))
INPUTS = {
    "examples.csv": 'recipe,source,target\n"flour, butter, quince",butter,margarine\n',
    "recipes.csv": 'recipe,ingredients\ntoast,"bread, butter"\n',
    "ingredients.csv": "name\nquince\n",
    "taste.csv": "name,v0,v1\nbutter,1,0\nmargarine,3,4\n",
    "nodes.csv": "node_id,name,node_type,is_hub\n1,butter,ingredient,hub\n2,milk,ingredient,no_hub\n"
    "3,diacetyl,compound,food\n",
    "edges.csv": "id_1,id_2\n1,2\n1,3\n",
    "filled.csv": "name,class_id,verdict\nhoney,,none\n",
    "taught.csv": "source,target\nsugar,honey\n",
    "out.csv": "an older export\n",
}
COMMANDS = [
    "kgfood load dataset starter",
    "kgfood load ontology other.ttl",
    "kgfood load examples examples.csv --split train",
    "kgfood load recipes recipes.csv",
    "kgfood load ingredients ingredients.csv",
    "kgfood load embeddings taste taste.csv",
    "kgfood unload first.csv",
    "kgfood embed flavorgraph --nodes nodes.csv --edges edges.csv --dimensions 4",
    "kgfood link --threshold 0.95",
    "kgfood build-features --hops 2",
    "kgfood curate reject butter",
    "kgfood curate import filled.csv",
    "kgfood export features out.csv",
    "kgfood teach butter margarine",
    "kgfood lessons undo",
    "kgfood lessons import taught.csv",
    "evaluate --at 10 --output out.csv",
]


@pytest.fixture(scope="module")
def prepared(starter, tmp_path_factory):
    """A folder with a store, a verdict, a lesson and the commands' inputs."""
    folder = tmp_path_factory.mktemp("prepared")
    store = kgfood.Store(shutil.copy(starter.path, folder))
    kgfood.no_class_fits(store, "skewer")
    kgfood.load_ingredients(store, _written(folder / "first.csv", "name\nsorrel\n"))
    kgfood.Agent(store, lessons=folder / "lessons.txt").teach("milk", "oat milk")
    for name, text in INPUTS.items():
        _written(folder / name, text)
    _written(folder / "other.ttl", ONTOLOGY.read_text("utf-8").replace("margarine", "spread"))
    return folder


def _written(path, text):
    path.write_text(text, "utf-8")
    return path


def contents(folder):
    with kgfood.Store(folder / "kgfood.duckdb").read() as db:
        names = [name for (name,) in db.execute("select table_name from duckdb_tables()").fetchall()]
        tables = {name: db.execute(f"from {name} order by all").fetchall() for name in names}
    tables["provenance"] = [row[0] for row in tables["provenance"]]
    texts = ((folder / name).read_text("utf-8") for name in ("kgfood.sssom.tsv", "lessons.txt", "out.csv"))
    return [tables, *(re.sub(r"\d{4}-\d\d-\d\d(T[\d:.]+Z)?", "", text) for text in texts)]


@pytest.mark.parametrize("command", COMMANDS)
def test_nothing_is_left_half_written(command, prepared, tmp_path):
    if "embed flavorgraph" in command:
        pytest.importorskip("gensim")
    folder, rng = tmp_path / "work", random.Random(command)

    def start(**options):
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(prepared, folder)
        environment = os.environ | {"KGFOOD_LESSONS": "lessons.txt"}
        streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(command.split(), cwd=folder, env=environment, **streams, **options)

    def check(process):
        errors = process.communicate()[1]
        assert "Traceback" not in errors
        left = contents(folder)
        assert all(now in (old, new) for now, old, new in zip(left, before, after, strict=True)), errors
        if process.returncode == 0 and left != after:  # a verdict is saved, and the next command applies it
            kgfood.query(kgfood.Store(folder / "kgfood.duckdb"), "select 1")
            assert contents(folder) == after

    began, whole = time.monotonic(), start()
    errors = whole.communicate()[1]
    assert whole.returncode == 0, errors
    seconds, before, after = time.monotonic() - began, contents(prepared), contents(folder)
    assert before != after
    largest = max(file.stat().st_size for file in folder.iterdir() if _differs(file, prepared))

    for _ in range(TIMES):
        for stop in (signal.SIGKILL, signal.SIGINT):
            process = start(preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL))
            time.sleep(seconds * rng.uniform(0.3, 1))
            process.send_signal(stop)
            check(process)
        room = int(largest * rng.random() ** 2)  # no file can grow past this, as on a full disk
        check(start(preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room))))


def _differs(file: Path, prepared: Path):
    return not (prepared / file.name).exists() or file.read_bytes() != (prepared / file.name).read_bytes()
