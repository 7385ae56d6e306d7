"""The numbers that the network reads for a query and a candidate."""

import numpy as np

from kgfood.examples import Ids, Queries
from kgfood.learners.informed.affinity import Affinity
from kgfood.learners.informed.evidence import Evidence
from kgfood.learners.informed.memory import Memory
from kgfood.learners.informed.reasons import Kind
from kgfood.signals.matrices import Floats, recipe_matrix, unit
from kgfood.signals.model import Signals

INPUTS: dict[str, Kind | None] = {
    "shared words": "name",
    "same head": "name",
    "source's words kept": "name",
    "candidate's words kept": "name",
    "source's head qualifies": "name",
    "candidate's head qualifies": "name",
    "shared classes": "class",
    "classes and usage": "class",
    "usage": "usage",
    "embedding": "embedding",
    "company": "company",
    "share of recipes": "company",
    "commonness": "common",
    "name length": "common",
    "times a target": "popular",
    "times a source": "popular",
    "taught": "taught",
    "reverse": "reverse",
    "like source": "like source",
    "like target": "like target",
    "chain": "chain",
    "source's commonness": None,
    "source's name length": None,
    "source's examples": None,
    "examples": None,
    "recipe size": None,
    "cuisine": "recipe",
    "fit": "recipe",
    "double": "recipe",
}
"""Each input's kind of reason. Those with none are the same for all candidates, and only weigh the others."""


def inputs(signals: Signals, memory: Memory, evidence: Evidence, queries: Queries, candidates: Ids) -> Floats:
    """An array of inputs by queries by candidates. `candidates` has a row for each source of `evidence`."""
    rows = np.searchsorted(evidence.sources, queries.sources)
    by_source = _of_names(signals, evidence.affinity, candidates) | _of_pairs(
        signals, evidence.affinity, candidates
    )
    by_source |= _of_examples(memory, evidence, candidates)
    by_query = _of_recipes(signals, queries, candidates[rows])
    table = np.empty((len(INPUTS), len(queries), candidates.shape[1]), np.float32)
    for layer, name in zip(table, INPUTS, strict=True):
        layer[:] = by_query[name] if name in by_query else by_source[name][rows]
    return table


def _of_names(signals: Signals, affinity: Affinity, candidates: Ids) -> dict[str, Floats]:
    sources, pick = affinity.sources, (np.arange(len(candidates))[:, None], candidates)
    lengths = np.maximum(np.diff(signals.traits.words.vectors.indptr), 1).astype(np.float32)
    shared, has_head, lends_head = (counts.toarray()[pick] for counts in affinity.names)
    same_head = affinity.cosines.heads[pick]
    return {
        "shared words": affinity.cosines.words[pick],
        "same head": same_head,
        "source's words kept": shared / lengths[sources, None],
        "candidate's words kept": shared / lengths[candidates],
        "source's head qualifies": has_head - same_head,
        "candidate's head qualifies": lends_head - same_head,
        "name length": np.log(lengths[candidates]),
        "source's name length": np.log(lengths[sources, None]),
    }


def _of_pairs(signals: Signals, affinity: Affinity, candidates: Ids) -> dict[str, Floats]:
    sources, pick = affinity.sources, (np.arange(len(candidates))[:, None], candidates)
    classes, usage = affinity.cosines.classes[pick], affinity.cosines.usage[pick]
    together = affinity.together[pick]
    return {
        "shared classes": np.sqrt(classes),
        "classes and usage": classes * usage,
        "usage": usage,
        "embedding": _dot(signals.embedding[candidates], signals.embedding[sources]),
        "company": signals.company(sources, candidates, together),
        "share of recipes": np.sqrt(together / (signals.counts[sources, None] + 5)),
        "commonness": signals.commonness[candidates],
        "source's commonness": signals.commonness[sources, None],
    }


def _of_examples(memory: Memory, evidence: Evidence, candidates: Ids) -> dict[str, Floats]:
    pick = (np.arange(len(candidates))[:, None], candidates)
    amounts = {
        "times a target": memory.reversed.totals[candidates],
        "times a source": memory.totals[candidates],
        "taught": evidence.taught[pick],
        "reverse": evidence.reverse[pick],
        "like source": 300 * evidence.like_source[pick],
        "like target": 300 * evidence.like_target[pick],
        "chain": 300 * evidence.chain[pick],
        "source's examples": memory.totals[evidence.sources, None],
        "examples": np.full((len(candidates), 1), memory.totals.sum()),
    }
    return {name: np.log1p(amount) for name, amount in amounts.items()}


def _of_recipes(signals: Signals, queries: Queries, candidates: Ids) -> dict[str, Floats]:
    recipes = recipe_matrix(queries, signals.size)
    doubles, directions = (recipes @ signals.close).toarray(), signals.direction.take(candidates, axis=0)
    return {
        "recipe size": np.log1p(recipes.sum(axis=1))[:, None],
        "cuisine": _dot(directions, unit(recipes @ signals.direction)),
        "fit": _dot(directions, recipes @ signals.context) * signals.magnitude[candidates],
        "double": np.sqrt(np.take_along_axis(doubles, candidates, 1)),
    }


def _dot(matrices: Floats, vectors: Floats) -> Floats:
    """Each matrix times its vector."""
    return (matrices @ vectors[:, :, None])[:, :, 0]
