"""How quickly `kgfood suggest` starts and the API answers, with 1,000 lessons on a store's vocabulary.

    python tests/benchmarks/teaching.py [STORE]

The lessons are a seeded sample of the training examples, with their recipes. They go to a scratch file.
"""

import json
import os
import random
import re
import resource
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

import numpy as np

from kgfood.api.build import build_features
from kgfood.api.examples import read_examples
from kgfood.examples import Queries
from kgfood.learners.informed.learner import Informed
from kgfood.learners.knowledge import Knowledge
from kgfood.store import Store
from kgfood.teaching.agent import Agent
from kgfood.teaching.file import LessonsFile
from kgfood.teaching.lessons import Lesson, now, spoken
from kgfood.teaching.notebook import Notebook

LESSONS, STARTS, REQUESTS, QUERIES = 1_000, 15, 300, 2_000
KGFOOD = str(Path(sys.executable).with_name("kgfood"))


def sample(store):
    names, examples = (
        Knowledge(store).names,
        [one for one in read_examples(store, "train") if one.source != one.target],
    )
    return [
        Lesson(names[source], names[target], tuple(names[i] for i in others), at=now())
        for source, others, target in random.Random(0).choices(examples, k=LESSONS + 2 * REQUESTS)
    ]


def timed(command):
    """The wall and CPU seconds of a process."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def starts(with_addition):
    suggest = [KGFOOD, "suggest", "butter"]
    in_recipe = [*suggest, "--recipe", "flour, 2 eggs, sugar"]
    commands = {
        'python -c "import duckdb, polars"': [sys.executable, "-c", "import duckdb, polars"],
        "suggest": suggest,
        "suggest --recipe": in_recipe,
        "the same, --with-examples": [*in_recipe, "--with-examples"],
        "the same, with an added ingredient": [*in_recipe, "--lessons", with_addition],
    }
    for command in commands.values():
        timed(command)
    runs = [
        [timed(command) for command in commands.values()] for _ in range(STARTS)
    ]  # in turn, to share the noise
    medians = [
        [statistics.median(part) for part in zip(*times, strict=True)] for times in zip(*runs, strict=True)
    ]
    print(f"{'process, median of ' + str(STARTS):36}  wall s  ratio   CPU s  ratio")
    for name, (wall, cpu) in zip(commands, medians, strict=True):
        print(f"{name:36}  {wall:6.2f}  {wall / medians[0][0]:5.1f}  {cpu:6.2f}  {cpu / medians[0][1]:5.1f}")


@contextmanager
def server(options):
    with subprocess.Popen(
        [KGFOOD, "serve", "--port", "0", *options], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            address = next(filter(None, (re.search(r"127\.0\.0\.1:\d+", line) for line in process.stderr)))
            threading.Thread(
                target=process.stderr.read, daemon=True
            ).start()  # or its notes would fill the pipe
            yield HTTPConnection(address[0])
        finally:
            process.send_signal(signal.SIGINT)


def requests(queries, *options):
    with server(options) as connection:

        def send(method, route, body=None):
            connection.request(
                method,
                f"/api/{route}",
                None if body is None else json.dumps(body),
                {"Content-Type": "application/json"},
            )
            answer = connection.getresponse()
            content = json.load(answer)
            assert answer.status < 300, content
            return content

        def measure(name, method, route, body=None):
            start = time.perf_counter()
            content = send(method, route, body)
            times.setdefault(name, []).append(1000 * (time.perf_counter() - start))
            return content

        times = {}
        for one in queries[:REQUESTS]:
            measure("status (the round trip alone)", "GET", "status")
            measure("suggestions", "POST", "suggestions", {"source": one.source, "recipe": one.recipe})
            lines = [f"2 cups {spoken(name)}" for name in one.recipe]
            measure(
                "suggestions, from new recipe lines",
                "POST",
                "suggestions",
                {"source": one.source, "recipe": lines},
            )
        for one in queries[REQUESTS:]:
            asked = {"source": one.source, "recipe": one.recipe}
            saved = measure("a lesson, with its fsync", "POST", "lessons", asked | {"target": one.target})
            measure("suggestions, just after a lesson", "POST", "suggestions", asked)
            measure("question", "POST", "question", {})
            measure("undo", "DELETE", f"lessons/{saved['number']}")
    title = " ".join([f"request, {REQUESTS} of each", *options])
    print(f"\n{title:36}  p50 ms  p95 ms")
    for name, taken in times.items():
        print(f"{name:36}  {statistics.median(taken):6.1f}  {statistics.quantiles(taken, n=20)[-1]:6.1f}")


def lists(store, no_lessons):
    """What tidying a list for a cook costs: it also drops or lowers some targets that reviewers named."""
    knowledge, examples = Knowledge(store), list(read_examples(store, "val"))
    names, asked = knowledge.names, random.Random(0).sample(examples, min(QUERIES, len(examples)))
    print(f"\n{f'target in the top five, of {len(asked):,} val':36}  learner  suggest")
    for title, with_examples in (("no lessons", False), ("--with-examples", True)):
        agent, learner = Agent(store, no_lessons, with_examples=with_examples), Informed(knowledge)
        if with_examples:
            learner.learn_background(read_examples(store, "train"))
        raw = shown = 0
        for source, others, target in asked:
            raw += target in np.argsort(-learner.score(Queries.of([(source, others)]))[0])[:5]
            found = agent.suggest(names[source], [names[i] for i in others], top=5)
            shown += names[target] in [one.ingredient for one in found]
        print(f"{title:36}  {raw / len(asked):7.1%}  {shown / len(asked):7.1%}")


def main():
    store = Store(*sys.argv[1:2])
    build_features(store)
    lessons = sample(store)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(KGFOOD_DB=str(store.path), KGFOOD_LESSONS=str(Path(folder, "lessons.jsonl")))
        # Both sides start from compiled modules, as they do after an ordinary install.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=folder)
        LessonsFile().append(lessons[:LESSONS])
        print(f"{Knowledge(store).size:,} ingredients, {LESSONS:,} lessons, load {os.getloadavg()[0]:.1f}\n")
        with_addition = shutil.copy(LessonsFile().path, Path(folder, "added.jsonl"))
        Notebook(store, with_addition).add_ingredient("barista soy milk")
        starts(with_addition)
        requests(lessons[LESSONS:])
        requests(lessons[LESSONS:], "--with-examples")
        lists(store, Path(folder, "none.jsonl"))


if __name__ == "__main__":
    main()
