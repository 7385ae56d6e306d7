"""A lessons file, as it applies to the vocabulary of a store."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kgfood.steps.provenance import Records
from kgfood.teaching.classes import Classes
from kgfood.teaching.format import Contents
from kgfood.teaching.lessons import Addition, Lesson, overridden
from kgfood.teaching.vocabulary import Vocabulary

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Setting:
    """What was read from the store."""

    stamp: object
    records: Records
    vocabulary: Vocabulary
    classes: Classes


@dataclass(frozen=True, eq=False)
class Taught:
    """What stands of a person's lessons."""

    setting: Setting
    contents: Contents
    vocabulary: Vocabulary
    """With the added ingredients."""
    lessons: list[Lesson]
    """Those in force, by the vocabulary's own names."""
    notes: dict[int, str]
    """By number, why a lesson is not used, or not all of it."""

    def targets(self, source: int, *, never: bool) -> set[int]:
        """What the person has taught for a source, or has ruled out."""
        name, ids = self.vocabulary.names[source], self.vocabulary.ids
        return {ids[one.target] for one in self.lessons if one.source == name and one.never == never}

    def answered(self, recipe: Sequence[int]) -> list[int]:
        """The sources that have a substitute for this very recipe, or with no recipe, for any."""
        ids, names = self.vocabulary.ids, {self.vocabulary.names[i] for i in recipe}
        return [
            ids[one.source]
            for one in self.lessons
            if not one.never and (not names or names == {one.source, *one.recipe})
        ]


def apply(setting: Setting, contents: Contents, before: Taught | None) -> Taught:
    """Look the lessons' names up, and settle which are in force. `before` lends what has not changed."""
    if before and before.setting is setting and _additions(before.contents) == _additions(contents):
        vocabulary = before.vocabulary
    else:
        vocabulary = setting.vocabulary.extended(_additions(contents))
    written = [entry for entry in contents.entries if isinstance(entry, Lesson)]
    found = vocabulary.find_all({name for lesson in written for name in lesson.names})
    own = {name: vocabulary.names[i] for name, i in found.items() if i is not None}
    as_written = {name for name in own if own[name] == name}
    usable, notes, lacking = [], {}, sorted(found.keys() - own.keys())
    for lesson in written:
        if as_written.issuperset(lesson.names):
            usable.append(lesson)
            continue
        source, target = own.get(lesson.source), own.get(lesson.target)
        missing = ", ".join(name for name in lesson.names if name not in own)
        if not source or not target:
            notes[lesson.number] = f"not used: this data set lacks {missing}"
        elif source == target:
            notes[lesson.number] = "not used: this data set has the two as one ingredient"
        else:
            recipe = tuple(own[name] for name in lesson.recipe if name in own)
            usable.append(replace(lesson, source=source, target=target, recipe=recipe))
            notes |= {lesson.number: f"used without {missing}"} if missing else {}
    if lacking and not (before and before.notes.items() >= notes.items()):
        named = ", ".join(map(repr, lacking[:5])) + (", ..." if lacking[5:] else "")
        log.warning("This data set lacks %s. The lessons that name them are kept: see kgfood lessons.", named)
    beaten = overridden(usable)
    notes |= {number: f"overridden by {later}" for number, later in beaten.items()}
    return Taught(setting, contents, vocabulary, [one for one in usable if one.number not in beaten], notes)


def _additions(contents: Contents) -> list[Addition]:
    return [entry for entry in contents.entries if isinstance(entry, Addition)]
