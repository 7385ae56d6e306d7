"""How often FlavorGraph's hub ingredients lie near their own category, under several embeddings.

    KGFOOD_DATA=folder python tests/benchmarks/embeddings.py [VECTOR_FILE...]

With no file, it trains on flavorgraph-edges-partial.csv with the default settings, and times that.
"""

import os
import sys
import time
from pathlib import Path

import numpy as np

from kgfood.embeddings.graph import read_graph
from kgfood.embeddings.read import read_vectors
from kgfood.embeddings.settings import FlavorGraphSettings
from kgfood.embeddings.skipgram import train_flavorgraph
from kgfood.files.tables import read_table

DATA = Path(os.environ["KGFOOD_DATA"])


def report(label, vectors):
    """The share of a hub's nearest 1 and 5 hubs, by cosine, that have its category."""
    rows = {name: row for row, name in enumerate(vectors.names)}
    table = read_table(DATA / "node_classification_hub.csv")
    hubs = [(rows[name], column.name) for column in table for name in column if name in rows]
    matrix = vectors.matrix[[row for row, _ in hubs]]
    matrix /= np.linalg.norm(matrix, axis=1, keepdims=True)
    categories = np.array([category for _, category in hubs])
    similarity = matrix @ matrix.T
    np.fill_diagonal(similarity, -np.inf)
    same = categories[np.argsort(-similarity, axis=1)[:, :-1]] == categories[:, None]
    nearest, five, chance = same[:, 0].mean(), same[:, :5].mean(), same.mean()
    print(f"{label:40} {len(hubs):5} {nearest:8.1%} {five:10.1%} {chance:7.1%} {nearest / chance:9.1f}x")


def main():
    if sys.argv[1:]:
        embeddings = {
            name: read_vectors(Path(name), lambda _: DATA / "nodes_191120.csv") for name in sys.argv[1:]
        }
    else:
        start = time.process_time()
        graph = read_graph(DATA / "nodes_191120.csv", DATA / "flavorgraph-edges-partial.csv")
        embeddings = {"trained": train_flavorgraph(graph, FlavorGraphSettings())}
        print(f"Training took {time.process_time() - start:.0f} s of CPU.")
    embeddings["a third party's 100-d retraining"] = read_vectors(
        DATA / "flavorgraph-retrained-100d.pickle", lambda _: DATA / "flavorgraph-retrained-nodes.csv"
    )
    print(f"{'vectors':40} {'hubs':>5} {'nearest':>8} {'nearest 5':>10} {'chance':>7} {'of chance':>10}")
    for label, vectors in embeddings.items():
        report(Path(label).name, vectors)


if __name__ == "__main__":
    main()
