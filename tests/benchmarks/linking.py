"""The linker against text2term, for speed and accuracy, and the resolver's accuracy.

python -m venv peer && peer/bin/pip install text2term
KGFOOD_DATA=FOLDER python tests/benchmarks/linking.py speed peer/bin/python
KGFOOD_DATA=FOLDER python tests/benchmarks/linking.py accuracy [peer/bin/python]
"""

import itertools
import os
import sys
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from harness import measure, print_head, print_row

from kgfood.datasets.recipe1msubs import FILES, read_recipe1msubs
from kgfood.linking.default import DefaultLinker
from kgfood.linking.linker import match_names, match_vocabulary
from kgfood.linking.resolve import Resolver, index_names
from kgfood.linking.settings import METHODS
from kgfood.linking.weights import Weights
from kgfood.ontology.read import read_ontology

DATA = Path(os.environ["KGFOOD_DATA"]).resolve()
OWL = DATA / "foodon-2020-01-29.owl"

# The settings that were fitted on the gold names, and the values that were tried.
FITTED = {
    "qualifier": (1, 0.8, 0.6),
    "narrower_precision": (0.6, 0.35, 0.2),
    "lost_state": (1, 0.92, 0.85),
    "bracketed": (0.3, 0.5, 0.7),
}

# Each program links names.txt to the ontology in its argument, and writes links.csv.
OURS = """
import pathlib, sys
from kgfood.linking.linker import match_names
from kgfood.ontology.read import read_ontology
names = pathlib.Path("names.txt").read_text().splitlines()
match_names(read_ontology([pathlib.Path(sys.argv[1])]), names).write_csv("links.csv")
"""
PEER = """
import pathlib, sys, text2term
names = pathlib.Path("names.txt").read_text().splitlines()
text2term.map_terms(
    names, sys.argv[1], source_terms_ids=[str(i) for i in range(len(names))], max_mappings=1, min_score=0,
    base_iris=("http://purl.obolibrary.org/obo/FOODON",), excl_deprecated=True,
).to_csv("links.csv")
"""


def read_spellings():
    return read_recipe1msubs({name: DATA / name for name in FILES}).spellings


def many_names(spellings, count):
    """Distinct names: real spellings, each behind the first word of another."""
    rng, names = np.random.default_rng(0), dict.fromkeys(spellings)
    while len(names) < count:
        first, second = rng.integers(len(spellings), size=2)
        names[f"{spellings[first].split()[0]} {spellings[second]}"] = None
    return list(names)


def speed(folder, peer):
    spellings = read_spellings()["name"].str.replace_all("_", " ").to_list()
    print_head("names", "program", "seconds", "MB", "times faster than text2term")
    for names in (spellings, many_names(spellings, 100_000)):
        (folder / "names.txt").write_text("\n".join(names))
        pl.DataFrame({"name": names}).write_csv(folder / "names.csv")
        commands = f"rm -f kgfood.duckdb; kgfood load ontology '{OWL}' && kgfood link names.csv --format csv"
        costs = {
            "text2term": measure(peer, "-c", PEER, OWL, repeats=2, cwd=folder),
            "kgfood, from Python": measure(sys.executable, "-c", OURS, OWL, repeats=3, cwd=folder),
            "`kgfood load ontology`, then `kgfood link`": measure(
                "sh", "-c", commands, repeats=3, cwd=folder, KGFOOD_DB="kgfood.duckdb"
            ),
        }
        for program, (seconds, megabytes) in costs.items():
            ratio = costs["text2term"].seconds / seconds
            print_row(f"{len(names):,}", program, f"{seconds:.1f}", f"{megabytes:.0f}", f"{ratio:.1f}")


def judged(gold, matches):
    """The gold names, each with its top match's score and whether that match is right."""
    return gold.join(matches, on="position", how="left", maintain_order="left").with_columns(
        right=pl.col("accepted").str.contains(pl.col("class_id"), literal=True).fill_null(False),
        linked=(pl.col("score") >= 0.6).fill_null(False),
    )


def peer_matches(folder, peer, names):
    (folder / "names.txt").write_text("\n".join(names))
    measure(peer, "-c", PEER, OWL, cwd=folder)
    return pl.read_csv(folder / "links.csv").select(
        position=pl.col("Source Term ID").cast(pl.UInt32),
        class_id=pl.col("Mapped Term CURIE").str.to_uppercase(),
        score="Mapping Score",
    )


def cross_validated(ontology, gold, folds=5, repeats=20):
    """The accuracy of the settings that are best on the other folds."""
    grid = [
        Weights(**dict(zip(FITTED, values, strict=True))) for values in itertools.product(*FITTED.values())
    ]
    right = np.array(
        [judged(gold, DefaultLinker(ontology, None, w).match(gold["name"], 1))["right"] for w in grid]
    )
    total = 0
    for seed in range(repeats):
        fold = np.random.default_rng(seed).permutation(len(gold)) % folds
        total += sum(right[right[:, fold != k].sum(axis=1).argmax(), fold == k].sum() for k in range(folds))
    return total / repeats / len(gold)


def accuracy(folder, peer=None):
    ontology, spellings = read_ontology([OWL]), read_spellings()
    gold = pl.read_csv(DATA / "links-gold.csv").with_row_index("position")
    names, origins = gold["name"].to_list(), sorted(gold["origin"].unique())
    found = {method: match_names(ontology, names, method=method) for method in METHODS}
    found |= {"text2term": peer_matches(folder, peer, names)} if peer else {}
    print_head("linker", "right", *origins, "precision at 0.6", "coverage at 0.6")
    for linker, matches in found.items():
        rows = judged(gold, matches)
        groups = [rows, *(rows.filter(origin=origin) for origin in origins)]
        shares = [f"{group['right'].mean():.1%} ({group['right'].sum()}/{len(group)})" for group in groups]
        print_row(
            linker, *shares, f"{rows.filter('linked')['right'].mean():.1%}", f"{rows['linked'].mean():.1%}"
        )
    print(f"\nCross-validated: {cross_validated(ontology, gold):.1%}")
    for method in METHODS:
        links = match_vocabulary(ontology, spellings, method=method).filter(pl.col("score") >= 0.6)
        print(f"Ingredients linked at 0.6, {method}: {links['ingredient_id'].n_unique():,}")

    lines = pl.read_csv(DATA / "recipe-lines.csv")
    wanted = lines["ingredient"].replace_strict(spellings["name"], spellings["ingredient_id"])
    resolved = Resolver(index_names(spellings)).lines(lines["line"].to_list())["ingredient_id"]
    right = (resolved == wanted).fill_null(False)
    print(
        f"Recipe lines right: {right.mean():.1%} (odd rows {right[::2].mean():.1%}, "
        f"even rows {right[1::2].mean():.1%}); unresolved: {resolved.null_count()} of {len(lines):,}"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        peers = [Path(python).absolute() for python in sys.argv[2:]]
        {"speed": speed, "accuracy": accuracy}[sys.argv[1]](Path(scratch), *peers)
