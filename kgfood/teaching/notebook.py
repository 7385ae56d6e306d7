"""Teaching, undoing and adding ingredients. It takes the store's name index, and no learner."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from threading import RLock
from typing import cast

import polars as pl

from kgfood import schema
from kgfood.database import Connection
from kgfood.errors import KgfoodError
from kgfood.steps.graph import ensure, plan
from kgfood.steps.provenance import Records, records
from kgfood.store import Store
from kgfood.teaching.classes import Classes
from kgfood.teaching.file import LessonsFile
from kgfood.teaching.lessons import Addition, Entry, Lesson, now, spoken
from kgfood.teaching.taught import Setting, Taught, apply
from kgfood.teaching.typed import checked_name
from kgfood.teaching.vocabulary import Recipe, RecipeLine, Vocabulary

log = logging.getLogger(__name__)

LISTING = pl.Schema(
    {
        "number": pl.Int64(),
        "kind": pl.String(),
        "source": pl.String(),
        "target": pl.String(),
        "recipe": pl.List(pl.String),
        "class_id": pl.String(),
        "at": pl.String(),
        "note": pl.String(),
    }
)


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
        self._taught: Taught | None = None

    def teach(self, source: str, target: str, recipe: Recipe = (), *, never: bool = False) -> Lesson:
        """Teach that `target` replaces `source` in a recipe like this, or with `never`, in no recipe.

        The lesson is on disk when this returns. A doubtful name raises `UnknownIngredient`.
        """
        with self._lock:
            vocabulary = self.taught().vocabulary
            [lesson] = self.file.append([draft(vocabulary, source, target, recipe, never)])
            for typed in (source, target):
                vocabulary.tell_of_merger(typed, vocabulary.require(typed))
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
        with self._current() as taught:
            return taught

    @contextmanager
    def _current(self) -> Iterator[Taught]:
        """The same, under the lock. A store that had to be read stays open, which makes more reads cheap."""
        with self._lock, ExitStack() as held:
            contents, taught = self.file.read(), self._taught
            if taught and taught.setting.stamp == self._stamp():
                setting = taught.setting
            else:
                db, found = held.enter_context(_up_to_date(self.store, self._steps))
                setting = Setting(self._stamp(), found, Vocabulary.read(db), Classes(self.store, found))
            if not taught or taught.setting is not setting or taught.contents is not contents:
                taught = self._taught = apply(setting, contents, taught)
            yield taught

    def _stamp(self) -> object:
        files = (path.stat() for path in (self.store.path, self.store.verdicts) if path.exists())
        return self._steps, [(file.st_ino, file.st_size, file.st_mtime_ns) for file in files]


@contextmanager
def _up_to_date(store: Store, steps: Sequence[str]) -> Iterator[tuple[Connection, Records]]:
    """A read-only connection, once `steps` are built. If they are already, the file is opened only once."""
    with ExitStack() as held:
        if store.path.exists():
            db = held.enter_context(store.read())
            found = records(db) if schema.version(db) else {}
            if not {"dataset", "ontology"} <= found.keys() or plan(store, found, steps):
                held.close()
        found = ensure(store, *steps)
        yield held.enter_context(store.read()), found


def draft(vocabulary: Vocabulary, source: str, target: str, recipe: Recipe, never: bool) -> Lesson:
    """A lesson by the vocabulary's own names, from names as they were typed."""
    source, target = (vocabulary.names[vocabulary.require(name)] for name in (source, target))
    if source == target:
        raise KgfoodError(f"The source and the target are both {spoken(source)!r}. Name two ingredients.")
    if never and recipe:
        log.info("A ban holds in every recipe, so the recipe is not kept.")
    others = [] if never else [vocabulary.names[i] for i in vocabulary.recipe(recipe)]
    return Lesson(source, target, tuple(name for name in others if name != source), never, now())


def new_name(name: str) -> str:
    """A typed name as an added ingredient keeps it."""
    name = " ".join(checked_name(name).split())
    if not name.isprintable() or not any(map(str.isalnum, name)):
        raise KgfoodError(f"{name!r} cannot name an ingredient. Use letters or digits.")
    return name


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
