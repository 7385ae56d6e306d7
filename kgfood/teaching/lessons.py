"""What a person has taught, by ingredient name, and which of it is in force."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import TypeAlias


def now() -> str:
    """The time that new entries are stamped with."""
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def spoken(name: str) -> str:
    """A vocabulary name as it is written in a sentence."""
    return name.replace("_", " ")


@dataclass(frozen=True)
class Lesson:
    """`target` replaces `source` in a recipe with these other ingredients; or with `never`, in none."""

    source: str
    target: str
    recipe: tuple[str, ...] = ()
    never: bool = False
    at: str = ""
    number: int = field(default=0, compare=False)
    """Its place in the lessons file, from 1. Later teaching and undoing don't change it."""

    @property
    def names(self) -> tuple[str, ...]:
        """Every ingredient that it names."""
        return (self.source, self.target, *self.recipe)

    def __str__(self) -> str:
        pair = f"{spoken(self.source)} -> {spoken(self.target)}"
        if self.never:
            return f"never {pair}"
        return f"{pair} (with {', '.join(map(spoken, self.recipe))})" if self.recipe else pair


@dataclass(frozen=True)
class Addition:
    """An ingredient that the vocabulary lacks, with its class. The label finds that in another ontology."""

    name: str
    class_id: str = ""
    label: str = ""
    at: str = ""
    number: int = field(default=0, compare=False)

    def __str__(self) -> str:
        link = f"linked to {self.label or self.class_id} ({self.class_id})" if self.class_id else "unlinked"
        return f"new ingredient {spoken(self.name)}, {link}"


Entry: TypeAlias = Lesson | Addition


def overridden(lessons: Iterable[Lesson]) -> dict[int, int]:
    """For each lesson that a later one repeats or contradicts, its number and the number of that one.

    Two targets for one source don't contradict each other. `never` and any other lesson on its pair do.
    """
    later: dict[int, int] = {}
    standing: dict[tuple[str, str], dict[frozenset[str] | None, int]] = {}
    for lesson in lessons:
        on_pair = standing.setdefault((lesson.source, lesson.target), {})
        scope = None if lesson.never else frozenset(lesson.recipe)
        for beaten in list(on_pair) if lesson.never else [None, scope]:
            if beaten in on_pair:
                later[on_pair.pop(beaten)] = lesson.number
        on_pair[scope] = lesson.number
    return later
