"""Reading the 30 MB FoodOn into tables, against owlready2.

Run it as `python tests/benchmarks/ontology.py`. It compares CPU time in one process, without imports.
"""

import time

import owlready2

from kgfood.ontology.read import read_ontology
from kgfood.sources.fetch import fetch


def cpu_seconds(job):
    """The least of three runs."""
    times = []
    for _ in range(3):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def load(path):
    return owlready2.World().get_ontology(path.as_uri()).load()


def load_and_list(path):
    return [(c.iri, list(c.label), list(c.hasExactSynonym), list(c.is_a)) for c in load(path).classes()]


def main():
    path = fetch("foodon-2020-01-29.owl")
    ours = cpu_seconds(lambda: read_ontology([path]))
    print(f"kgfood: {ours:.2f} s")
    for task, job in {
        "loading only": load,
        "loading, then listing labels and parents": load_and_list,
    }.items():
        theirs = cpu_seconds(lambda job=job: job(path))
        print(f"owlready2, {task}: {theirs:.2f} s, {theirs / ours:.1f} times ours")


if __name__ == "__main__":
    main()
