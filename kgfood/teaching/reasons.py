"""The parts of a score, put into a sentence. It cites only parts that raised the score."""

import re
from collections.abc import Callable, Sequence

from kgfood.learners.informed.reasons import Reason
from kgfood.teaching.classes import Classes
from kgfood.teaching.doubts import ALIKE
from kgfood.teaching.lessons import spoken

Likeness = Callable[[int, int], float]

WEAK = "a weak guess"
"""How the reason begins when nothing ties a candidate to the source."""
_SLIGHT = 0.05
"""A part that adds less than this to a score, which is a log, is not worth naming."""
_FELT = 0.3
"""Lessons that add this much are the reason even if other parts add more, as the person can change them."""
_USED_ALIKE = 0.35
_LONG = 90
_SHARED = ("class", "name")
_FOR_ANY_SOURCE = ("common", "popular")
_FILING = re.compile(r"^\d+ +(- )?| \((efsa|gs1|ccpr|eurofir|us cfr)[^)]*\)$| \(?food product\)?$")


class Wording:
    """Writes reasons with a vocabulary's names and an ontology's labels."""

    def __init__(self, names: Sequence[str], classes: Classes) -> None:
        self._names, self._classes = names, classes

    def name(self, ingredient: int) -> str:
        """An ingredient as it is written in a sentence."""
        return spoken(self._names[ingredient])

    def cite(self, pair: tuple[int, int], *, own: bool, count: int) -> str:
        """A lesson, or else some of the data set's examples."""
        who = "you taught" if own else f"{count:,} examples have" if count > 1 else "an example has"
        return f"{who} {self._arrow(pair)}"

    def of(
        self, source: int, candidate: int, parts: Sequence[Reason], likeness: Likeness, *, weak: bool
    ) -> str:
        """The reason for a candidate, from the parts of its score, the largest first.

        It is a lesson if one counts, else examples of this very pair, else the largest parts.
        A `weak` candidate has no real tie to the source, and its reason says so.
        """
        raising = [part for part in parts if part.weight > _SLIGHT]
        clauses = [(part, self._clause(source, candidate, part, likeness)) for part in raising]
        felt = sum(part.weight for part, text in clauses if text and part.own) >= _FELT
        said = sorted(
            ((part, text) for part, text in clauses if text), key=lambda one: _precedence(one[0], felt)
        )
        if not said:
            return f"{WEAK}, with no strong evidence"
        (best, reason), rest = said[0], said[1:]
        if weak or best.kind in _FOR_ANY_SOURCE:
            return f"{WEAK}: {reason}"
        # "Both are classed as cheese; both names have the word cheese" would say one thing twice.
        unsaid = {*_FOR_ANY_SOURCE, *(_SHARED if best.kind in _SHARED else ())}
        more = [text for part, text in rest if not part.pairs and part.kind not in unsaid]
        return both if more and not best.pairs and len(both := f"{reason}; {more[0]}") <= _LONG else reason

    def _clause(self, source: int, candidate: int, part: Reason, likeness: Likeness) -> str | None:
        """What a part says, if its evidence bears it out."""
        match part.kind:
            case "taught" | "taste" | "like source" | "like target" if part.pairs:
                return self._analogy(source, candidate, part, likeness)
            case "reverse":
                return f"{self.cite(part.pairs[0], own=part.own, count=part.count)}, the other way round"
            case "chain":
                who = "you taught" if part.own else "examples or lessons have"
                return f"{who} {' and '.join(map(self._arrow, part.pairs))}"
            case "popular" if part.count > 1:
                return f"the substitute in {part.count:,} examples or lessons"
            case "name" if part.labels:
                return f"both names have the word {part.labels[0]}"
            case "class" if part.labels:
                return f"both are classed as {_FILING.sub('', self._classes.label(part.labels[0]))}"
            case "usage" if part.value >= _USED_ALIKE:
                return "used in similar recipes"
            case "embedding" if part.value > 0:
                return f"near {self.name(source)} in the loaded embeddings"
            case "recipe" if part.ingredient is not None:
                return f"goes with {self.name(part.ingredient)}"
            case "common" if part.count > 1:
                return f"it is in {part.count:,} recipes"
        return None

    def _analogy(self, source: int, candidate: int, part: Reason, likeness: Likeness) -> str | None:
        taught_source, taught_target = part.pairs[0]
        steps = [(a, b) for a, b in ((taught_source, source), (candidate, taught_target)) if a != b]
        faint = [step for step in steps if likeness(*step) < ALIKE]
        if faint and not part.own:
            return None
        likes = [f"{self.name(a)} is {'a little ' * ((a, b) in faint)}like {self.name(b)}" for a, b in steps]
        cited = self.cite(part.pairs[0], own=part.own, count=part.count)
        return ", ".join([cited, *likes[:-1], *(f"and {like}" for like in likes[-1:])])

    def _arrow(self, pair: tuple[int, int]) -> str:
        return f"{self.name(pair[0])} -> {self.name(pair[1])}"


def _precedence(part: Reason, felt: bool) -> int:
    if part.own and felt:
        return 1
    if part.kind == "taught":
        return 2
    # Being common or popular helps a candidate for any source, so it is the last thing worth saying.
    if part.kind in _FOR_ANY_SOURCE:
        return 5
    return 3 if part.pairs or part.kind == "class" else 4
