"""The paper's equations, as plainly as NumPy and SciPy allow. The fast path is tested and timed against it.

An example is (source, the recipe's other ingredients, target). `vectors` has a row for each ingredient.
"""

import math
from collections import Counter

import numpy as np
from scipy import sparse


def query_vectors(examples, vectors, recipe_counts):
    """q = 0.9 s + 0.1 r, where r is the mean of the other ingredients, weighted by 1 / n."""
    cells = []
    for row, (source, others, _) in enumerate(examples):
        weights = {i: 1 / recipe_counts[i] for i in others if recipe_counts[i]}
        total = sum(weights.values())
        cells.append((row, source, 0.9 if weights else 1.0))
        cells += [(row, i, 0.1 * weight / total) for i, weight in weights.items()]
    rows, columns, values = zip(*cells, strict=True) if cells else ([], [], [])
    mixtures = sparse.csr_array((values, (rows, columns)), shape=(len(examples), vectors.shape[0]))
    return mixtures @ sparse.csr_array(vectors)


def target_sums(taught, targets, size):
    """Each target's sum of the queries that it answered, and their number."""
    answered = sparse.csr_array(
        (np.ones(len(targets)), (targets, np.arange(len(targets)))), shape=(size, len(targets))
    )
    return answered @ taught, answered.sum(axis=1)


def accumulative(taught, targets, asked, size):
    sums, counts = target_sums(taught, targets, size)
    scores = (asked @ sums.T).toarray()
    scores[:, counts == 0] = -np.inf
    return scores


def prototypical(taught, targets, asked, size):
    sums, counts = target_sums(taught, targets, size)
    means, asked = sums.toarray() / np.maximum(counts, 1)[:, None], asked.toarray()
    lengths = np.outer(np.linalg.norm(asked, axis=1), np.linalg.norm(means, axis=1))
    scores = asked @ means.T / np.where(lengths > 0, lengths, 1)
    scores[:, counts == 0] = -np.inf
    return scores


def baseline(taught, asked, size):
    counts = Counter((source, target) for source, _, target in taught)
    return np.array(
        [[counts[source, candidate] for candidate in range(size)] for source, _, _ in asked], float
    )


def ranks(scores, targets, decimals=None):
    """How many candidates score above each target, and how many tie with it, itself included."""
    if decimals:
        scores = scores.round(decimals)
    own = scores[np.arange(len(targets)), targets][:, None]
    return (scores > own).sum(axis=1), (scores == own).sum(axis=1)


def metrics(above, tied):
    """Hit@1, Hit@3, Hit@10 and MRR in per cent, by trying every rank of each tie."""
    rows = []
    for first, count in zip(above + 1, tied, strict=True):
        possible = np.arange(first, first + count)
        rows.append([*((possible <= k).mean() for k in (1, 3, 10)), (1 / possible).mean()])
    return 100 * np.mean(rows, axis=0)


def balanced_pairs(pairs):
    """The (source, target) of each example, in the balanced tutor's order."""
    unused, order = Counter(pairs), []
    while unused := +unused:
        quotas = {pair: math.floor(math.log2(count)) + 1 for pair, count in unused.items()}
        while any(quotas.values()):
            pair = min(quotas, key=lambda pair: (-quotas[pair], pair))
            order.append(pair)
            quotas[pair] -= 1
            unused[pair] -= 1
    return order
