"""The parts of a score, put into a sentence. It cites only parts that raised the score, the largest first."""

from collections.abc import Sequence

from kgfood.learners.informed.reasons import Reason
from kgfood.teaching.classes import Classes
from kgfood.teaching.lessons import spoken

_SLIGHT = 0.05
"""A part that adds less than this to a score, which is a log, is not worth naming."""
_LESSON_SHARE = 0.25
"""The person's own lesson is cited first if it adds at least this share of what the largest part does."""
_USED_ALIKE = 0.4
_LONG = 100


class Wording:
    """Writes reasons with a vocabulary's names and an ontology's labels."""

    def __init__(self, names: Sequence[str], classes: Classes) -> None:
        self._names, self._classes = names, classes

    def name(self, ingredient: int) -> str:
        """An ingredient as it is written in a sentence."""
        return spoken(self._names[ingredient])

    def cite(self, pair: tuple[int, int], *, own: bool, count: int) -> str:
        """A lesson, or else some of the data set's examples."""
        if own:
            return f"you taught {self._arrow(pair)}"
        return (
            f"{count:,} examples have {self._arrow(pair)}"
            if count > 1
            else f"an example has {self._arrow(pair)}"
        )

    def of(self, source: int, candidate: int, parts: Sequence[Reason]) -> str:
        """The reason for a candidate: a lesson or examples if they weigh most, else its two best traits."""
        said = [
            (part, text)
            for part in parts
            if part.weight > _SLIGHT and (text := self._clause(source, candidate, part))
        ]
        if not said:
            return f"nothing speaks for it in particular, as little is known that is like {self.name(source)}"
        for part, text in said:
            if part.kind == "lesson" or (part.own and part.pairs[0] == (source, candidate)):
                return text
        for part, text in said:
            if part.own and part.weight >= _LESSON_SHARE * said[0][0].weight:
                return text
        for part, text in said:
            if part.kind == "taught":
                return text
        if said[0][0].pairs:
            return said[0][1]
        # Being common helps any candidate of any source, so it is the last thing worth saying.
        traits = [
            text for part, text in sorted(said, key=lambda one: one[0].kind == "common") if not part.pairs
        ]
        both = "; ".join(traits[:2])
        return both if len(both) <= _LONG else traits[0]

    def _clause(self, source: int, candidate: int, part: Reason) -> str | None:
        """What a part says, if its evidence bears it out."""
        name = self.name(source)
        match part.kind:
            case "lesson" | "taught" | "taste" | "like source" | "like target":
                return self._analogy(source, candidate, part)
            case "reverse":
                return f"{self.cite(part.pairs[0], own=part.own, count=part.count)}, the other way round"
            case "chain":
                who = "you taught" if part.own else "examples have"
                return f"{who} {' and '.join(map(self._arrow, part.pairs))}"
            case "popular" if part.count > 1:
                return f"the substitute in {part.count:,} lessons or examples"
            case "name" if part.labels:
                return f'both names have "{" ".join(part.labels[:1])}"'
            case "class" if part.labels:
                return f"both are under {self._classes.labels.get(part.labels[0], part.labels[0])}"
            case "usage" if part.value >= _USED_ALIKE:
                return f"used in the same kinds of recipes as {name}"
            case "embedding" if part.value > 0:
                return f"near {name} in the loaded embeddings"
            case "recipe" if part.ingredient is not None:
                return f"goes with {self.name(part.ingredient)}"
            case "common" if part.count > 1:
                return f"in {part.count:,} recipes"
        return None

    def _analogy(self, source: int, candidate: int, part: Reason) -> str:
        cited = self.cite(part.pairs[0], own=part.own, count=part.count)
        taught_source, taught_target = part.pairs[0]
        likes = [
            f"{self.name(first)} is like {self.name(second)}"
            for first, second in ((taught_source, source), (candidate, taught_target))
            if first != second
        ]
        return ", ".join([cited, *likes[:-1], *(f"and {like}" for like in likes[-1:])])

    def _arrow(self, pair: tuple[int, int]) -> str:
        return f"{self.name(pair[0])} -> {self.name(pair[1])}"
