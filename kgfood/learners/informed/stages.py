"""From a shortlist to scores: the network's odds, and then the person's word on top of them."""

from collections.abc import Iterator

import numpy as np

from kgfood.examples import Queries
from kgfood.learners.informed.evidence import analogies
from kgfood.learners.informed.memory import Experience
from kgfood.learners.informed.network import Network
from kgfood.learners.informed.reasons import Kind
from kgfood.learners.informed.recall import recall
from kgfood.learners.informed.shortlist import Shortlist, present
from kgfood.signals.matrices import Floats
from kgfood.signals.model import Signals

RULED_OUT = -1000.0
"""The score of what must not be suggested: the source, the rest of the recipe and forbidden targets."""

_SWAY = 300
"""An analogy of strength x multiplies a candidate's odds by 1 + this x. A close one has x of about 0.03."""
_REACH = 20
"""However unlikely a lesson's target was, its chance for a like source is at least this x."""
_SHUNNED = 0.05
"""A ban hardly spreads to what is like its target, which is often the best answer that is left."""
_FEW = 50
"""With no background, taste fades out by this many lessons: the network then has enough to go on."""


def stages(
    signals: Signals,
    network: Network,
    told: Experience,
    queries: Queries,
    shortlist: Shortlist,
    scores: Floats,
) -> Iterator[Kind]:
    """Fill in `scores`, and name each stage once it has had its effect, so that it can be explained."""
    rows, sources = shortlist.rows, shortlist.evidence.sources
    odds = network(shortlist.inputs)
    odds -= odds.max(axis=1, keepdims=True)
    odds -= np.log(np.exp(odds).sum(axis=1, keepdims=True))
    np.take(shortlist.rest, rows, axis=0, out=scores, mode="clip")  # the default mode would copy
    scores += odds.min(axis=1, keepdims=True)
    np.put_along_axis(scores, shortlist.candidates, odds, 1)
    yield "base"

    weight = 1 if told.has_background else 1 - len(told.lessons) / _FEW
    if len(told.lessons) and weight > 0:
        like_source, like_target = analogies(signals, told.own, sources, shortlist.evidence.affinity.kinship)
        scores += np.log1p(_SWAY * weight * (like_source + like_target))[rows]
        np.maximum(scores, np.log(_REACH * weight * like_source + 1e-30)[rows], out=scores)
        yield "taste"

    if told.never.pairs.nnz:
        like_source, like_target = analogies(
            signals, told.never, sources, shortlist.evidence.affinity.kinship
        )
        scores -= np.log1p(_SWAY * (like_source + _SHUNNED * like_target))[rows]
        yield "never"

    scores[present(queries)] = RULED_OUT
    yield "ruled out"

    asking, targets, lifts = recall(signals, told, queries)
    np.maximum.at(scores, (asking, targets), scores.max(axis=1, initial=-20)[asking] + lifts)
    yield "lesson"

    scores[told.never.pairs[queries.sources].nonzero()] = RULED_OUT
    yield "never"
