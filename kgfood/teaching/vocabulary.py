"""Names as people type them, looked up among a store's ingredients and those that the person added."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeAlias, TypeVar

import polars as pl

from kgfood.database import Connection, fetch
from kgfood.datasets.own_cells import MAX_NAME
from kgfood.errors import KgfoodError
from kgfood.linking.resolve import Resolver, index_names
from kgfood.linking.words import listed, plain_form, singular
from kgfood.teaching.lessons import Addition, spoken
from kgfood.teaching.typed import (
    MAX_LINE,
    MAX_LINES,
    MAX_PANTRY,
    checked,
    checked_name,
    split_recipe,
    without_quantity,
)
from kgfood.teaching.words import usual_name

log = logging.getLogger(__name__)

Recipe: TypeAlias = str | Sequence[str]
"""Its lines; or one text with line breaks between them, or else semicolons, or else commas."""

T = TypeVar("T")

_SURE = 0.9
_LETTERS = pl.col("stem").str.replace_all(" ", "", literal=True)
_REMEMBERED = 50_000


class UnknownIngredient(KgfoodError):
    """A name that is not surely any ingredient. `close` has those that it may have meant."""

    def __init__(self, name: str, close: Sequence[str]) -> None:
        self.name, self.close = name, list(close)
        guess = f" Did you mean {' or '.join(repr(spoken(other)) for other in close)}?" if close else ""
        super().__init__(f"There is no ingredient {name!r}.{guess}")


@dataclass(frozen=True)
class RecipeLine:
    """How a line of a recipe was read."""

    line: str
    ingredient: str | None
    """None if it names no known ingredient."""
    sure: bool


class Vocabulary:
    """Ingredients by id and by name. Added ones follow those of the store."""

    def __init__(
        self, names: list[str], index: pl.DataFrame, misnamed: set[int], added: Sequence[Addition] = ()
    ) -> None:
        self.names, self.added, self._index = names, tuple(added), index
        self.misnamed = misnamed
        """The ingredients that the data set has merged with another food, so their use is that food's."""
        self.ids = dict(zip(index["name"].to_list(), index["ingredient_id"].to_list(), strict=True))
        """The id of each spelling, as the vocabulary has it."""
        self._resolver = Resolver(index)
        self._found: dict[str, int | None] = {}
        self._read: dict[str, RecipeLine] = {}

    @classmethod
    def read(cls, db: Connection) -> Self:
        """The vocabulary of a store whose name index is built."""
        names = fetch(db, "select name from ingredients order by ingredient_id")["name"].to_list()
        index = fetch(db, "from name_index")
        mended, owners = _without_strays(index, names), index["ingredient_id"]
        return cls(names, mended, set(owners.filter(owners != mended["ingredient_id"])))

    def extended(self, additions: Iterable[Addition]) -> "Vocabulary":
        """With added ingredients, less those that it has already, as it may after a change of data set."""
        latest = {addition.name: addition for addition in additions}
        if not latest:
            return self
        index = index_names(pl.DataFrame({"ingredient_id": range(len(latest)), "name": list(latest)}))
        # Only these can be known already, and looking up none spares the start-up of a second resolver.
        alike = index.filter(_LETTERS.is_in(self._index.select(_LETTERS).to_series().implode()))["name"]
        known = [name for name, i in self.find_all(alike).items() if i is not None]
        if len(known) == len(latest):
            return self
        index = (
            index.filter(~pl.col("name").is_in(known))
            .unique("stem", keep="first", maintain_order=True)  # "pea drink" and "Pea drinks" are one
            .with_columns(ingredient_id=pl.int_range(pl.len()) + len(self.names))
        )
        names = index["name"].to_list()
        index = pl.concat([self._index, index.select(self._index.columns)], how="vertical_relaxed")
        return Vocabulary(self.names + names, index, self.misnamed, [latest[name] for name in names])

    def find(self, name: str) -> int | None:
        """The ingredient that a name surely means, if there is one."""
        return self.find_all([name])[name]

    def find_all(self, names: Iterable[str]) -> dict[str, int | None]:
        """The same for many names at once, which is far quicker."""
        found: dict[str, int | None] = {name: self.ids.get(name) for name in names}
        return found | _recalled(self._found, [name for name in found if found[name] is None], self._exact)

    def require(self, name: str) -> int:
        """The ingredient that a typed name surely means. Anything less raises `UnknownIngredient`."""
        found = self.find(checked_name(name))
        if found is None:
            [plain] = plain_form(pl.Series([name]))
            close = dict.fromkeys([self.find(usual_name(plain)), *self._resolver.close(name, 3)])
            raise UnknownIngredient(name.strip(), [self.names[i] for i in close if i is not None][:3])
        return found

    def tell_of_merger(self, typed: str, ingredient: int) -> None:
        """Say so if a typed name is one that the data set has merged into another, as "duck egg" into egg."""
        if typed != (name := self.names[ingredient]):
            first, second = map(_squeezed, plain_form(pl.Series([_bare(typed), name])))
            if first != second:
                log.info("This data set counts %r as %s.", typed.strip(), spoken(name))

    def words(self, ingredient: int) -> tuple[str, str | None]:
        """The words of an ingredient's name, and the same without those that go without saying."""
        name = self.names[ingredient]
        words, short = self._words[name]
        return words or name, short

    def complete(self, text: str, top: int = 8) -> list[str]:
        """The names that begin with some text, then those with a word that does, the shortest first."""
        [typed] = plain_form(pl.Series([checked(text, MAX_NAME)]))
        if not typed:
            return []
        plain = pl.col("plain")
        found = self._index.filter((" " + plain).str.contains(f" {typed}", literal=True))
        found = found.sort(~plain.str.starts_with(typed), plain.str.len_chars(), plain)
        return found.unique("ingredient_id", keep="first", maintain_order=True)["name"].head(top).to_list()

    def read_lines(self, lines: Sequence[str]) -> list[RecipeLine]:
        """The ingredient of each line, such as "2 large eggs, beaten"."""
        lines = [checked(line, MAX_LINE).strip() for line in lines if line.strip()]
        # Most lines are a quantity and a name, which spares them the resolver's start-up.
        known = {
            line: self.ids.get(line, self.ids.get(without_quantity(line).replace(" ", "_"))) for line in lines
        }
        read = {line: RecipeLine(line, self.names[i], True) for line, i in known.items() if i is not None}
        read |= _recalled(self._read, [line for line in lines if line not in read], self._resolve)
        return [read[line] for line in lines]

    def read_recipe(self, recipe: Recipe) -> list[RecipeLine]:
        """How each line of a recipe is read."""
        lines = self.split(recipe)
        if len(lines) > MAX_LINES:
            raise KgfoodError(f"A recipe may have at most {MAX_LINES} lines. Give only its ingredients.")
        return self.read_lines(lines)

    def recipe(self, recipe: Recipe) -> list[int]:
        """A recipe's distinct ingredients, with a note on each line that is read loosely or left out."""
        lines = self.read_recipe(recipe)
        for line in lines:
            if line.ingredient and not line.sure:
                log.info("In the recipe, read %r as %s.", line.line, spoken(line.ingredient))
        _warn_of([repr(line.line) for line in lines if not line.ingredient], "the recipe")
        return list(dict.fromkeys(self.ids[line.ingredient] for line in lines if line.ingredient))

    def pantry(self, pantry: Recipe) -> set[int]:
        """The ingredients that a pantry surely holds. Having "oat milk" must not be read as having milk."""
        if len(names := self.split(pantry)) > MAX_PANTRY:
            raise KgfoodError(f"A pantry may have at most {MAX_PANTRY:,} names. List only what you have.")
        lines = self.read_lines(names)
        doubts = [
            repr(line.line) + (f" (did you mean {spoken(line.ingredient)}?)" if line.ingredient else "")
            for line in lines
            if not line.sure
        ]
        _warn_of(doubts, "the pantry")
        return {self.ids[line.ingredient] for line in lines if line.ingredient and line.sure}

    def split(self, recipe: Recipe) -> Sequence[str]:
        """The lines of a recipe."""
        if not isinstance(recipe, str):
            return recipe
        if recipe.strip() in self.ids:
            return [recipe]
        return split_recipe(recipe, lambda text: self.find(text) is not None)

    def _exact(self, texts: list[str]) -> list[int | None]:
        """As the resolver finds them; else without a quantity, and wherever the spaces fall."""
        found = dict(zip(texts, self._resolver.exact_all(texts), strict=True))
        if rest := [text for text in texts if found[text] is None]:
            bare = list(map(_bare, rest))
            forms = zip(rest, self._resolver.exact_all(bare), plain_form(pl.Series(bare)), strict=True)
            found |= {
                text: self._by_letters.get(_squeezed(plain)) if i is None else i for text, i, plain in forms
            }
        return [found[text] for text in texts]

    @cached_property
    def _by_letters(self) -> dict[str, int]:
        letters = self._index.select(_LETTERS, "ingredient_id").unique()
        return dict(letters.filter(pl.col("stem").is_unique(), pl.col("stem") != "").iter_rows())

    @cached_property
    def _words(self) -> dict[str, tuple[str | None, str | None]]:
        names, words, short = (self._index[column].to_list() for column in ("name", "words", "short"))
        return dict(zip(names, zip(words, short, strict=True), strict=True))

    def _resolve(self, lines: list[str]) -> list[RecipeLine]:
        return [
            RecipeLine(line, None, False) if i is None else RecipeLine(line, self.names[i], score >= _SURE)
            for line, i, score in self._resolver.lines(lines).iter_rows()
        ]


def _bare(typed: str) -> str:
    return without_quantity(typed).replace("&", " and ")


def _squeezed(plain: str) -> str:
    return "".join(map(singular, plain.split()))


def _without_strays(index: pl.DataFrame, names: list[str]) -> pl.DataFrame:
    """The index, with each spelling that plainly names another ingredient given to that one.

    Recipe1MSubs lists "chives" as a spelling of chip, and "fresh mushrooms" as one of dry parsley flake.
    """
    words = pl.col("stem").str.split(" ")
    is_first = pl.col("name") == pl.lit(pl.Series(names)).gather(pl.col("ingredient_id"))
    firsts = index.filter(is_first).select("ingredient_id", "stem")
    strays = (
        index.filter(~is_first)
        .join(firsts.select("ingredient_id", own=words), on="ingredient_id")
        .filter(words.list.set_intersection("own").list.len() == 0)
        .select("name", stem=pl.col("stem").str.replace(f"^({'|'.join(listed('roles', 'plain'))}) ", ""))
        .join(firsts.unique("stem", keep="first"), on="stem")
    )
    owner = pl.col("name").replace_strict(
        strays["name"], strays["ingredient_id"], default=pl.col("ingredient_id")
    )
    return index.with_columns(ingredient_id=owner) if len(strays) else index


def _warn_of(lost: list[str], where: str) -> None:
    if lost:
        named = ", ".join(lost[:20]) + (f" and {len(lost) - 20:,} more" if lost[20:] else "")
        log.warning("Left out of %s, as no known ingredient: %s.", where, named)


def _recalled(
    memory: dict[str, T], texts: list[str], look_up: Callable[[list[str]], list[T]]
) -> dict[str, T]:
    """Look texts up in one batch, less those that were before: a page sends its recipe with each request."""
    found = {text: memory[text] for text in texts if text in memory}
    if new := [text for text in dict.fromkeys(texts) if text not in found]:
        found |= zip(new, look_up(new), strict=True)
        if len(memory) > _REMEMBERED:
            memory.clear()
        memory |= found
    return found
