"""A data set from a user's own rows, alone or on top of another data set."""

import polars as pl

from kgfood.datasets.model import Dataset
from kgfood.datasets.own_splits import most_held_out, seeded_splits
from kgfood.datasets.own_tally import Tally
from kgfood.datasets.own_vocabulary import SPELLINGS, Vocabulary

RECIPES = pl.Schema(
    {"recipe_id": pl.Int64(), "name": pl.String(), "split": pl.String(), "ingredients": pl.List(pl.Int64)}
)
EXAMPLES = pl.Schema(dict.fromkeys(("recipe_id", "source_id", "target_id"), pl.Int64))
NOTHING = Dataset("", SPELLINGS.to_frame(), RECIPES.to_frame(), EXAMPLES.to_frame())

PAIR = pl.format("{} -> {}", "source", "target")
INGREDIENTS = pl.col("ingredients")
HAS_SOURCE = INGREDIENTS.list.contains(pl.col("source_id"))


def assemble(name: str, base: Dataset, rows: pl.DataFrame, seed: int, tally: Tally) -> Dataset:
    """`base` followed by the rows of own_rows, which have the `kind` of their file. `base` keeps its ids."""
    ingredients, recipes, examples = (rows.filter(kind=k) for k in ("ingredients", "recipes", "examples"))
    known = base.recipes.select(RECIPES.names()).cast(RECIPES)
    vocabulary = Vocabulary(base.spellings, tally)
    vocabulary.extend(ingredients)

    # Sources and targets come first, so that a line that holds one is never resolved to a part of its name.
    listed = vocabulary.size()
    examples = _with_pairs(examples, vocabulary, tally)
    recipes = vocabulary.gather(recipes, grow=False)
    examples = _with_recipes(examples, _references(recipes, known), vocabulary, tally)
    if vocabulary.size() > listed:
        examples, recipes = _renumbered(examples, recipes, vocabulary.sort_from(listed))
    examples, recipes = _with_sources(examples, recipes, known, tally)

    lone = INGREDIENTS.list.len() < 2
    recipes = tally.drop("recipes dropped: fewer than two ingredients", recipes, lone, "title")
    examples = tally.drop("examples dropped: fewer than two ingredients", examples, lone, PAIR)
    numbered = _numbered(known, recipes, examples, tally)
    examples = _with_ids(examples, numbered)
    examples, numbered = _with_splits(examples, numbered, vocabulary.spellings, seed, tally)
    examples = _without_repeats(examples, base.examples.cast(EXAMPLES), tally)
    tally.note(
        "examples kept: the target is already in the recipe",
        examples.filter(INGREDIENTS.list.contains(pl.col("target_id"))),
        PAIR,
    )
    numbered = _held_out_too(numbered, recipes)
    every = pl.concat([base.examples.cast(EXAMPLES), examples.select(EXAMPLES.names())])
    return Dataset(name, vocabulary.spellings, numbered.select(RECIPES.names()), every, tally.counts)


def _with_pairs(examples: pl.DataFrame, vocabulary: Vocabulary, tally: Tally) -> pl.DataFrame:
    """Add source_id and target_id."""
    several = pl.concat_str("source", "target").str.contains(r"[;|\n]")
    examples = tally.drop("examples dropped: several sources or targets in one cell", examples, several, PAIR)
    commas = examples.filter(pl.concat_str("source", "target").str.contains(","))
    tally.note("examples kept: a source or target with a comma is one name", commas, PAIR)
    cells = examples.select("load_id", "file_row", text=pl.concat_list("source", "target")).explode("text")
    ids = vocabulary.name(cells)["ingredient_id"]
    examples = examples.with_columns(source_id=ids.gather_every(2), target_id=ids.gather_every(2, offset=1))
    source, target = pl.col("source_id"), pl.col("target_id")
    examples = tally.drop(
        "examples dropped: no source or no target", examples, source.is_null() | target.is_null(), PAIR
    )
    return tally.drop("examples dropped: the source is the target", examples, source == target, PAIR)


def _key(column: str) -> pl.Expr:
    """An id or title, whatever its case and spacing, and whether or not a spreadsheet made 12 into 12.0."""
    plain = pl.col(column).str.normalize("NFKC").str.to_lowercase().str.replace_all(r"[\s_]+", " ")
    return plain.str.replace(r"^(\d+)\.0$", "$1").alias("key")


def _references(recipes: pl.DataFrame, known: pl.DataFrame) -> pl.DataFrame:
    """What each id and title refers to: the user's ids first, then their titles, then the base's names."""
    named = [(recipes, "reference"), (recipes, "title"), (known, "name")]
    keys = pl.concat(
        frame.select(_key(column), "ingredients", "split").with_columns(rank=rank)
        for rank, (frame, column) in enumerate(named)
    )
    best = keys.filter(pl.col("key") != "", pl.col("rank") == pl.col("rank").min().over("key"))
    return (
        best.unique(["key", "ingredients"], maintain_order=True)
        .group_by("key")
        .agg(INGREDIENTS.first(), meanings=pl.len(), recipe_split=pl.col("split").first())
    )


def _with_recipes(
    examples: pl.DataFrame, references: pl.DataFrame, vocabulary: Vocabulary, tally: Tally
) -> pl.DataFrame:
    """Add the ingredients of the recipe that each example names or lists."""
    examples = examples.with_row_index("order").with_columns(_key("reference"))
    examples = examples.join(references, on="key", how="left", maintain_order="left")
    examples = examples.with_columns(split=pl.coalesce("split", "recipe_split"))
    examples = tally.drop(
        "examples dropped: several recipes have that id or title",
        examples,
        pl.col("meanings") > 1,
        "reference",
    )

    # Where most cells name a recipe, "Beans, baked" is one more title, unless it holds the source.
    found = pl.col("meanings").is_not_null()
    single = (pl.col("items").list.len() == 1) & (pl.col("key") != _key("source"))
    among_titles = (found | single).mean().over("load_id") > 0.5
    title = single | (among_titles & ~pl.col("key").str.contains(_key("source"), literal=True))
    rule = "examples dropped: the recipe is no list, and no loaded recipe's id or title"
    examples = tally.drop(rule, examples, title & ~found & (pl.col("key") != ""), "reference")
    listed = vocabulary.gather(examples.filter(~found).drop("ingredients"), grow=True)
    return pl.concat([examples.filter(found).select(listed.columns), listed]).sort("order")


def _renumbered(
    examples: pl.DataFrame, recipes: pl.DataFrame, ids: pl.Series
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """With `ids[i]` for each ingredient i."""
    members = INGREDIENTS.list.eval(pl.element().replace_strict(range(len(ids)), ids)).list.sort()
    pairs = (ids.gather(examples[column]).alias(column) for column in ("source_id", "target_id"))
    return examples.with_columns(members, *pairs), recipes.with_columns(members)


def _with_sources(
    examples: pl.DataFrame, recipes: pl.DataFrame, known: pl.DataFrame, tally: Tally
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Put each source into its recipe. All examples of a recipe go on sharing it, and so its split."""
    fixed = known.select("ingredients", fixed=True).unique()
    examples = examples.join(fixed, on="ingredients", how="left", maintain_order="left")
    rule = "examples dropped: the source is not in the data set's recipe"
    examples = tally.drop(rule, examples, pl.col("fixed") & ~HAS_SOURCE, PAIR)
    lacking = examples.filter(~HAS_SOURCE, INGREDIENTS.list.len() > 0)
    tally.note("examples kept: the source was added to the recipe", lacking, PAIR)
    mended = lacking.group_by("ingredients").agg("source_id")
    mended = mended.select(
        "ingredients", whole=INGREDIENTS.list.concat("source_id").list.unique().list.sort()
    )
    examples, recipes = (
        frame.join(mended, on="ingredients", how="left", maintain_order="left")
        .with_columns(ingredients=pl.coalesce("whole", "ingredients"))
        .drop("whole")
        for frame in (examples, recipes)
    )
    return examples, recipes


def _numbered(
    known: pl.DataFrame, recipes: pl.DataFrame, examples: pl.DataFrame, tally: Tally
) -> pl.DataFrame:
    """The base's recipes, then the user's. A set of ingredients is one recipe, whatever it is called."""
    distinct = recipes.join(
        known.select("ingredients", seen=True).unique(), on="ingredients", how="left", maintain_order="left"
    )
    repeated = pl.col("seen").is_not_null() | ~INGREDIENTS.is_first_distinct()
    distinct = tally.drop("recipes merged: the same ingredients as another", distinct, repeated, "title")
    title, reference = (pl.col(column).replace("", None) for column in ("title", "reference"))
    own = pl.concat(
        [
            distinct.select("ingredients", name=pl.coalesce(title, reference)),
            examples.select("ingredients", name=title),
        ]
    )
    own = own.unique("ingredients", keep="first", maintain_order=True)
    own = own.join(known, on="ingredients", how="anti", maintain_order="left")
    own = own.with_row_index("recipe_id", next_recipe_id(known)).cast({"recipe_id": pl.Int64})
    own = own.with_columns(pl.col("name").fill_null(pl.format("recipe {}", "recipe_id")))
    return pl.concat([known, own], how="diagonal")


def next_recipe_id(recipes: pl.DataFrame) -> int:
    """The first id that is free after these recipes."""
    return int(recipes["recipe_id"][-1]) + 1 if len(recipes) else 0


def _with_ids(examples: pl.DataFrame, recipes: pl.DataFrame) -> pl.DataFrame:
    """Add recipe_id, and the base's split. Among its equal recipes, the most held out counts."""
    split = pl.col("split")
    held_out = recipes.filter(split.eq_missing(most_held_out(split).over("ingredients")))
    ids = held_out.unique("ingredients", keep="first").select("ingredients", "recipe_id", base_split="split")
    return examples.join(ids, on="ingredients", maintain_order="left")


def _with_splits(
    examples: pl.DataFrame, recipes: pl.DataFrame, spellings: pl.DataFrame, seed: int, tally: Tally
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Give each recipe that has examples one split: the base's, else the user's, else a seeded one."""
    given = pl.coalesce("base_split", most_held_out(pl.col("split")).over("recipe_id"))
    examples = examples.with_columns(given=given)
    examples = tally.drop(
        "examples dropped: the recipe is in another split", examples, pl.col("split") != pl.col("given"), PAIR
    )
    splits = examples.unique("recipe_id", maintain_order=True).select("recipe_id", "given", "ingredients")
    free = splits.filter(pl.col("given").is_null())
    if len(free):
        names = spellings.unique("ingredient_id", keep="first")
        named = pl.element().replace_strict(names["ingredient_id"], names["name"].str.to_lowercase())
        texts = free["ingredients"].list.eval(named).list.sort().list.join(";").to_list()
        splits.vstack(free.with_columns(given=pl.Series(seeded_splits(texts, seed))), in_place=True)
        tally.counts[f"recipes split by seed {seed}"] = len(free)
    recipes = recipes.join(
        splits.drop("ingredients").drop_nulls(), on="recipe_id", how="left", maintain_order="left"
    )
    return examples, recipes.with_columns(split=pl.coalesce("given", "split"))


def _held_out_too(numbered: pl.DataFrame, recipes: pl.DataFrame) -> pl.DataFrame:
    """A recipe that the user put in val or test stays there with no example, out of the learners' sight."""
    held_out = recipes.filter(pl.col("split").is_in(["val", "test"]))
    splits = held_out.group_by("ingredients").agg(held_out=most_held_out(pl.col("split")))
    numbered = numbered.join(splits, on="ingredients", how="left", maintain_order="left")
    return numbered.with_columns(split=pl.coalesce("split", "held_out"))


def _without_repeats(examples: pl.DataFrame, known: pl.DataFrame, tally: Tally) -> pl.DataFrame:
    columns = EXAMPLES.names()
    examples = examples.join(
        known.unique().with_columns(seen=True), on=columns, how="left", maintain_order="left"
    )
    repeated = pl.col("seen").is_not_null() | ~pl.struct(columns).is_first_distinct()
    return tally.drop("examples dropped: repeated", examples, repeated, PAIR)
