"""What the signals say of some sources and each ingredient, whatever the examples."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self
from weakref import WeakKeyDictionary

import numpy as np

from kgfood.examples import Ids
from kgfood.signals.likeness import Cosines, closeness
from kgfood.signals.matrices import Floats, Sparse
from kgfood.signals.model import Signals

_ROOM = 1 << 24
"""How many (source, ingredient) cells are kept for one vocabulary, at about 30 bytes each."""
_kept: "WeakKeyDictionary[Signals, dict[bytes, Affinity]]" = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Affinity:
    """Arrays with one row for each of `sources`, and one column for each ingredient.

    They are column-major, as products with a sparse matrix come out, since mixing layouts is slow.
    """

    sources: Ids
    cosines: Cosines
    close: Floats
    """How far each other source's examples carry over."""
    prior: Floats
    """A rough chance before any example."""
    together: Floats
    """The number of recipes that hold both."""
    names: tuple[Sparse, Sparse, Sparse]
    """The words that they share; whether its name has the source's head; and the reverse."""

    @classmethod
    def of(cls, signals: Signals, sources: Ids) -> "Affinity":
        """Kept while there is room, because a learning curve asks the same batches at every checkpoint."""
        kept, key = _kept.setdefault(signals, {}), sources.tobytes()
        found = kept.get(key) or cls._measure(signals, sources)
        if key not in kept and sum(map(len, [key, *kept])) // sources.itemsize * signals.size <= _ROOM:
            kept[key] = found
        return found

    @classmethod
    def _measure(cls, signals: Signals, sources: Ids) -> Self:
        cosines = signals.cosines(sources)
        likeness = cosines.likeness()
        likeness[np.arange(len(sources)), sources] = 0
        prior = np.exp(9 * likeness + 0.7 * signals.commonness)
        prior /= prior.sum(axis=1, keepdims=True)
        words, heads = signals.traits.words.vectors.sign(), signals.traits.heads.vectors
        names = words[sources] @ words.T, heads[sources] @ words.T, words[sources] @ heads.T
        return cls(sources, cosines, closeness(likeness), prior, signals.together(sources), names)

    @cached_property
    def kinship(self) -> Floats:
        """How far a person's taste carries over: as `close`, but further along the ontology."""
        return np.maximum(self.close, np.sqrt(self.close) * self.cosines.classes)
