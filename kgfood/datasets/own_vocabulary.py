"""The vocabulary of own data: it grows by what the files name, and never takes one food for another."""

import unicodedata

import polars as pl

from kgfood.datasets.own_cells import MAX_NAME, has_amount, name_in
from kgfood.datasets.own_tally import Tally
from kgfood.linking.resolve import Resolver, index_names

SPELLINGS = pl.Schema({"ingredient_id": pl.Int64, "name": pl.String})


class Vocabulary:
    """Ingredients and their spellings. Its methods take rows of own_rows, and add ids to them."""

    def __init__(self, spellings: pl.DataFrame, tally: Tally) -> None:
        self.spellings = spellings.cast(SPELLINGS)
        self._tally = tally
        self._chosen = not spellings.is_empty()
        self._indexed: tuple[int, Resolver] | None = None

    def extend(self, ingredients: pl.DataFrame) -> None:
        """Add the rows of ingredient files. A spelling stays with the first ingredient that has it."""
        rows = ingredients.with_columns(text=pl.col("items").list.first())
        rows = self._tally.drop("ingredients dropped: no name", rows, ~_is_name("text"), "text")
        known = self.size()
        rows = rows.with_columns(self._ids(rows["text"], add=True))
        repeated = (pl.col("ingredient_id") < known) | ~pl.col("ingredient_id").is_first_distinct()
        self._tally.note("ingredients merged: already in the vocabulary", rows.filter(repeated), "text")

        others = (
            rows.with_columns(text=pl.col("items").list.slice(1)).explode("text").filter(_is_name("text"))
        )
        others = others.with_columns(owner=self._ids(others["text"], add=False), stem=_stems(others["text"]))
        taken = pl.coalesce("owner", pl.col("ingredient_id").first().over("stem")) != pl.col("ingredient_id")
        others = self._tally.drop("spellings dropped: they name another ingredient", others, taken, "text")
        spellings = pl.concat([self.spellings, others.select("ingredient_id", name="text")])
        self.spellings = spellings.unique("name", keep="first", maintain_order=True)
        self._chosen = self.size() > 0

    def name(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Read each text as one whole name, less any amount, and add it if it is new."""
        amounts = rows["text"].filter(_have_amounts(rows["text"])).unique()
        amounts = amounts.filter(self._ids(amounts, add=False).is_null())
        self._tally.note(
            "names read without their amount", rows.filter(pl.col("text").is_in(amounts.implode())), "text"
        )
        return self._added(rows, rows["text"].replace(amounts, _names_in(amounts)))

    def gather(self, recipes: pl.DataFrame, *, grow: bool) -> pl.DataFrame:
        """Add `ingredients`, the sorted ids of each recipe's items.

        In a recipe with amounts the items are lines, and else names. A vocabulary that the user chose
        gains no line, and new names only if it may `grow`.
        """
        items = recipes.with_row_index("place").select("place", "load_id", "file_row", text="items")
        items = items.explode("text").filter(_is_name("text"))
        items = items.with_columns(is_line=_have_amounts(items["text"]))
        is_line = pl.col("is_line").any().over("place")
        names, lines = items.filter(~is_line), items.filter(is_line)
        if grow or not self._chosen:
            names = self._added(names, names["text"])
        else:
            names = names.with_columns(self._ids(names["text"], add=False))
        lines = self._resolved(lines) if self._chosen else self._added(lines, _names_in(lines["text"]))
        unknown = pl.col("ingredient_id").is_null()
        items = self._tally.drop(
            "recipe items left out: not in the vocabulary",
            pl.concat([names, lines]).sort("place", maintain_order=True),
            unknown,
            "text",
        )
        sets = items.group_by("place").agg(ingredients=pl.col("ingredient_id").unique().sort())
        gathered = recipes.with_row_index("place").join(sets, on="place", how="left", maintain_order="left")
        return gathered.drop("place", "items").with_columns(pl.col("ingredients").fill_null([]))

    def size(self) -> int:
        """The number of ingredients."""
        return self.spellings["ingredient_id"].n_unique()

    def sort_from(self, first: int) -> pl.Series:
        """Number the ingredients from `first` on by name, and return each old id's new one.

        Ids break ties. In the order of the rows, they would let held-out targets move scores and orders.
        """
        names = self.spellings.unique("ingredient_id", keep="first").sort("ingredient_id")["name"]
        places = _stems(names[first:]).rank("ordinal").cast(pl.Int64) + first - 1
        ids = pl.concat([pl.int_range(first, eager=True), places])
        self.spellings = self.spellings.with_columns(
            ingredient_id=ids.gather(self.spellings["ingredient_id"])
        )
        self._indexed = None
        return ids

    def _resolved(self, lines: pl.DataFrame) -> pl.DataFrame:
        texts = lines["text"].unique(maintain_order=True)
        found = self._resolver().lines(texts.to_list())["ingredient_id"]
        lines = lines.with_columns(
            ingredient_id=pl.col("text").replace_strict(texts, found, default=None, return_dtype=pl.Int64)
        )
        # "2 tbsp shea butter" is no butter, so the user is told where more than the amount was passed over.
        spelled = self.spellings.filter(pl.col("ingredient_id").is_in(found.implode()))
        spelled = spelled.select("ingredient_id", stem=_stems(spelled["name"]))
        partial = (
            lines.with_columns(stem=_stems(_names_in(lines["text"])))
            .join(spelled, on=["ingredient_id", "stem"], how="anti", maintain_order="left")
            .join(
                self.spellings.unique("ingredient_id", keep="first"),
                on="ingredient_id",
                maintain_order="left",
            )
        )
        reading = pl.format("{} -> {}", "text", "name")
        self._tally.note("recipe lines matched by a part of their words", partial, reading)
        return lines

    def _added(self, rows: pl.DataFrame, names: pl.Series) -> pl.DataFrame:
        known = self.size()
        rows = rows.with_columns(self._ids(names, add=True))
        if self._chosen:
            new = rows.filter(
                (pl.col("ingredient_id") >= known) & pl.col("ingredient_id").is_first_distinct()
            )
            self._tally.note("ingredients added: not in the vocabulary", new, "text")
        return rows

    def _ids(self, texts: pl.Series, *, add: bool) -> pl.Series:
        """The ingredient that each text surely names. With `add`, each new name becomes one."""
        distinct = texts.unique(maintain_order=True).to_frame("text").filter(_is_name("text"))["text"]
        if distinct.is_empty():
            return pl.repeat(None, len(texts), dtype=pl.Int64, eager=True).alias("ingredient_id")
        size = self.size()
        ids: list[int | None] = (
            self._resolver().exact_all(distinct.to_list()) if size else [None] * len(distinct)
        )
        unknown = [i for i, found in enumerate(ids) if add and found is None and len(distinct[i]) <= MAX_NAME]
        new: dict[str, tuple[int, str]] = {}
        for i, stem in zip(unknown, _stems(distinct.gather(unknown)), strict=True):
            spelling = unicodedata.normalize("NFC", " ".join(distinct[i].split()))
            ids[i], _ = new.setdefault(stem, (size + len(new), spelling))
        self.spellings = pl.concat(
            [self.spellings, pl.DataFrame(list(new.values()), SPELLINGS, orient="row")]
        )
        ids_of = pl.Series(ids, dtype=pl.Int64)
        return texts.replace_strict(distinct, ids_of, default=None, return_dtype=pl.Int64).alias(
            "ingredient_id"
        )

    def _resolver(self) -> Resolver:
        if self._indexed is None or self._indexed[0] != len(self.spellings):
            self._indexed = len(self.spellings), Resolver(index_names(self.spellings))
        return self._indexed[1]


def _is_name(column: str) -> pl.Expr:
    return pl.col(column).str.contains(r"[\p{L}\d]")


def _stems(names: pl.Series) -> pl.Series:
    """Equal for the names that the resolver takes for one."""
    index = index_names(names.unique().to_frame("name").with_row_index("ingredient_id"))
    return names.replace(index["name"], index["stem"])


def _have_amounts(texts: pl.Series) -> pl.Series:
    numbered = texts.filter(texts.str.contains(r"^\p{N}")).unique()
    return texts.is_in(pl.Series(list(filter(has_amount, numbered)), dtype=pl.String).implode())


def _names_in(lines: pl.Series) -> pl.Series:
    distinct = lines.unique()
    return lines.replace(distinct, pl.Series(list(map(name_in, distinct)), dtype=pl.String))
