"""Practice for the network: the training split, replayed as many short and long courses of lessons."""

from collections.abc import Callable, Iterator

import numpy as np

from kgfood.examples import Examples, Ids, Queries
from kgfood.learners.informed.memory import Memory
from kgfood.learners.informed.shortlist import Shortlist, batches, present
from kgfood.learners.informed.training import Cases
from kgfood.signals.matrices import recipe_matrix, tally
from kgfood.signals.model import Signals

Order = Callable[[Examples, np.random.Generator], Ids]

_FOLDS = 6
_COURSES = [  # whether the tutor is careful, the most examples (the fewest is a tenth), and the queries
    (False, 0, 8000),
    (False, 100, 1500),
    (False, 1000, 1500),
    (False, 10_000, 2500),
    (False, 10**9, 8000),
    (True, 300, 2000),
    (True, 15_000, 2000),
]
_WITHOUT_RECIPE = 0.15
_NOISE = 2
"""The odds of a mere mention are this many times an ingredient's share of all recipes' ingredients."""


def practise(signals: Signals, examples: Examples, careful_order: Order, rng: np.random.Generator) -> Cases:
    """Each fold of the recipes gives queries, while the other folds give the signals and the lessons."""
    recipe_ids = _recipe_ids(examples.queries)
    folds = rng.integers(_FOLDS, size=recipe_ids.max() + 1)[recipe_ids]
    parts: list[Cases] = []
    for fold in np.unique(folds):
        known, asked = examples[np.flatnonzero(folds != fold)], examples[np.flatnonzero(folds == fold)]
        recipes = known.queries[np.unique(recipe_ids[folds != fold], return_index=True)[1]]
        # Half of the folds go without embeddings, as most stores do.
        seen = _signals_from(signals, recipes, with_embedding=fold % 2 == 0)
        orders = {True: careful_order(known, rng), False: rng.permutation(len(known))}
        for careful, most, questions in _COURSES:
            memory = Memory.of(known[orders[careful][: int(most * 10 ** -rng.random())]], signals.size)
            parts += _cases(seen, memory, _sample(asked, questions, rng))
    return Cases(*map(np.concatenate, zip(*parts, strict=True)))


def _recipe_ids(queries: Queries) -> Ids:
    """Equal for queries whose whole recipes are equal."""
    ids: dict[frozenset[int], int] = {}
    return np.array([ids.setdefault(frozenset([source, *others]), len(ids)) for source, others in queries])


def _signals_from(signals: Signals, queries: Queries, *, with_embedding: bool) -> Signals:
    sources = tally(np.arange(len(queries)), queries.sources, (len(queries), signals.size))
    recipes = recipe_matrix(queries, signals.size) + sources
    return Signals.derive(signals.words, signals.features, recipes, signals.embedding * with_embedding)


def _sample(examples: Examples, count: int, rng: np.random.Generator) -> Examples:
    """Some examples in order of source, a few of them with no recipe.

    Common sources are drawn less than their share, or the network would learn to recognise them by heart.
    """
    weights = (np.bincount(examples.sources)[examples.sources] + 4.0) ** -0.7
    chosen = examples[rng.choice(len(examples), min(count, len(examples)), p=weights / weights.sum())]
    bare = Examples.of(
        (source, [], target) for source, _, target in chosen[: int(_WITHOUT_RECIPE * len(chosen))]
    )
    mixed = Examples.join([bare, chosen[len(bare) :]])
    return mixed[np.argsort(mixed.sources, kind="stable")]


def _cases(signals: Signals, memory: Memory, examples: Examples) -> Iterator[Cases]:
    for part in batches(len(examples), signals.size):
        batch = examples[part]
        shortlist = Shortlist.draw_up(signals, memory, batch.queries)
        allowed = np.ones((len(batch), signals.size), bool)
        allowed[present(batch.queries)] = False
        allowed = np.take_along_axis(allowed, shortlist.candidates, 1)
        rows, answers = np.nonzero(allowed & (shortlist.candidates == batch.targets[:, None]))
        noise = _NOISE * (signals.counts[batch.targets[rows]] + 1) / signals.counts.sum()
        yield Cases(
            shortlist.inputs.transpose(1, 0, 2)[rows].astype(np.float16), allowed[rows], answers, noise
        )
