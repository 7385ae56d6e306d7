"""Teaching, undoing and adding ingredients. It takes the store's name index, and no learner."""

import logging
import os
from dataclasses import dataclass, replace
from threading import RLock
from typing import cast

import polars as pl

from kgfood.errors import KgfoodError
from kgfood.steps.graph import ensure
from kgfood.steps.provenance import Records
from kgfood.store import Store
from kgfood.teaching.classes import Classes
from kgfood.teaching.file import LessonsFile
from kgfood.teaching.format import Contents
from kgfood.teaching.lessons import Addition, Entry, Lesson, now, overridden, spoken
from kgfood.teaching.vocabulary import Recipe, RecipeLine, Vocabulary, checked_name

log = logging.getLogger(__name__)

LISTING = pl.Schema(
    {
        "number": pl.Int64,
        "kind": pl.String,
        "source": pl.String,
        "target": pl.String,
        "recipe": pl.List(pl.String),
        "class_id": pl.String,
        "at": pl.String,
        "note": pl.String,
    }
)


@dataclass(frozen=True, eq=False)
class Setting:
    """What was read from the store."""

    stamp: object
    records: Records
    vocabulary: Vocabulary
    classes: Classes


@dataclass(frozen=True, eq=False)
class Taught:
    """A lessons file, as it applies to a store."""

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


class Notebook:
    """A person's lessons on the vocabulary of a store. `Agent` is a notebook that also suggests.

    Every call sees what other processes have taught or loaded, and none leaves the store open.
    Threads can share one.
    """

    def __init__(
        self,
        store: Store | str | os.PathLike[str] | None = None,
        lessons: str | os.PathLike[str] | None = None,
    ) -> None:
        self.store = store if isinstance(store, Store) else Store(store)
        self.file = LessonsFile(lessons)
        self._lock = RLock()
        self._steps: tuple[str, ...] = ("names",)
        self._setting: Setting | None = None
        self._taught: Taught | None = None

    def teach(self, source: str, target: str, recipe: Recipe = (), *, never: bool = False) -> Lesson:
        """Teach that `target` replaces `source` in a recipe like this, or with `never`, in no recipe.

        The lesson is on disk when this returns. A doubtful name raises `UnknownIngredient`.
        """
        with self._lock:
            [lesson] = self.file.append([draft(self.taught().vocabulary, source, target, recipe, never)])
            return cast(Lesson, lesson)

    def add_ingredient(self, name: str, class_id: str | None = None) -> Addition:
        """Add an ingredient, linked to the class that its name matches unless `class_id` names one.

        Adding it again links it anew.
        """
        with self._lock:
            taught, name = self.taught(), new_name(name)
            if (known := taught.vocabulary.find(name)) is not None:
                name = taught.vocabulary.names[known]
                if known < len(taught.setting.vocabulary.names):
                    raise KgfoodError(
                        f"The vocabulary has {spoken(name)!r} already, so there is nothing to add."
                    )
            classes = taught.setting.classes
            [added] = self.file.append(
                classes.link([name]) if class_id is None else [classes.addition(name, class_id)]
            )
            return cast(Addition, added)

    def undo(self, *numbers: int) -> list[Entry]:
        """Take back the lessons or added ingredients with these numbers, or else the latest."""
        with self._lock:
            return self.file.undo(numbers)

    def lessons(self, last: int | None = None) -> pl.DataFrame:
        """All that was taught and not undone: number, kind, source, target, recipe, class_id, at, note.

        The kind is `use`, `never` or `add`, whose target is the added ingredient. `last` keeps to the latest.
        """
        taught = self.taught()
        entries = taught.contents.entries[-last if last else 0 :]
        rows = [(*_row(entry), entry.at or None, taught.notes.get(entry.number)) for entry in entries]
        return pl.DataFrame(rows, schema=LISTING, orient="row")

    def name(self, typed: str) -> str:
        """The vocabulary's name for a typed one. A doubtful name raises `UnknownIngredient`."""
        vocabulary = self.taught().vocabulary
        return vocabulary.names[vocabulary.require(typed)]

    def read_recipe(self, recipe: Recipe) -> list[RecipeLine]:
        """How each line of a recipe is read, for showing to the person."""
        return self.taught().vocabulary.read_recipe(recipe)

    def complete(self, text: str, top: int = 8) -> list[str]:
        """Ingredient names that complete some typed text."""
        return self.taught().vocabulary.complete(text, top)

    def taught(self) -> Taught:
        """The lessons and the vocabulary as they stand. While neither changes, it is the same object."""
        with self._lock:
            contents, before = self.file.read(), self._taught
            if self._setting is None or self._setting.stamp != self._stamp():
                self._setting = self._read_store()
            if before is None or before.setting is not self._setting or before.contents is not contents:
                before = self._taught = _apply(self._setting, contents, before)
            return before

    def _stamp(self) -> object:
        files = (path.stat() for path in (self.store.path, self.store.verdicts) if path.exists())
        return self._steps, [(file.st_ino, file.st_size, file.st_mtime_ns) for file in files]

    def _read_store(self) -> Setting:
        records = ensure(self.store, *self._steps)
        with self.store.read() as db:
            return Setting(self._stamp(), records, Vocabulary.read(db), Classes(self.store, records))


def draft(vocabulary: Vocabulary, source: str, target: str, recipe: Recipe, never: bool) -> Lesson:
    """A lesson by the vocabulary's own names, from names as they were typed."""
    source, target = (vocabulary.names[vocabulary.require(name)] for name in (source, target))
    if source == target:
        raise KgfoodError(f"The source and the target are both {spoken(source)!r}. Name two ingredients.")
    if never and recipe:
        log.info("A ban holds in every recipe, so the recipe is not kept.")
    others = (
        [] if never else [vocabulary.names[i] for i in vocabulary.ingredients(vocabulary.read_recipe(recipe))]
    )
    return Lesson(source, target, tuple(name for name in others if name != source), never, now())


def new_name(name: str) -> str:
    """A typed name as an added ingredient keeps it."""
    name = " ".join(checked_name(name).split())
    if not name.isprintable() or not any(map(str.isalnum, name)):
        raise KgfoodError(f"{name!r} cannot name an ingredient. Use letters or digits.")
    return name


def _apply(setting: Setting, contents: Contents, before: Taught | None) -> Taught:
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


def _row(entry: Entry) -> tuple[object, ...]:
    if isinstance(entry, Addition):
        return entry.number, "add", None, entry.name, [], entry.class_id or None
    return (
        entry.number,
        "never" if entry.never else "use",
        entry.source,
        entry.target,
        list(entry.recipe),
        None,
    )
