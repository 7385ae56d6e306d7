"""The labels and synonyms that a name can match, and what each is worth."""

import polars as pl

from kgfood.linking.scope import Taxonomy
from kgfood.linking.words import word_lists
from kgfood.ontology.model import Ontology

# What a perfect match with a class is worth, where the class is not simply a food.
FOOD_AND_ORGANISM = 0.99
ORGANISM = 0.88
CODED = 0.75
NOT_FOOD = 0.55
IMPORTED = 0.9  # a class whose prefix is not the one that most foods have

# What a name is worth, beside its kind in ontologies/labels.toml.
OTHER_LANGUAGE = 0.95
NOISY = 0.96  # it matches only without some of its wording, as "piece(s) of"
ONE_OF_TWO = 0.95  # it is half of "icing or frosting"


def label_candidates(ontology: Ontology, taxonomy: Taxonomy) -> pl.DataFrame:
    """One row a usable name of a live class, in the order that breaks ties.

    Columns: class_id, number (in the taxonomy), matched (the name), text (without its codes), worth, synonym
    (whether it is no label), ambiguous (whether another class has that synonym too) and raw (whether the
    class is a raw food or a plant). Ties go to the shorter label.
    """
    habits, label = word_lists("labels"), pl.col("label").str.to_lowercase()
    english = pl.col("language").str.contains(r"^en\b").fill_null(True)
    names = (
        ontology.labels.filter((pl.col("kind") == "label") | ~label.str.contains(habits["junk"]))
        .join(taxonomy.live_classes(None).join(_class_worth(taxonomy), on="class_id"), on="class_id")
        .select(
            "class_id",
            "number",
            "depth",
            "length",
            matched="label",
            text=label.str.replace_all(habits["coded"], "").str.replace_all(habits["noise"], ""),
            worth=pl.col("worth")
            * pl.col("kind").replace_strict(habits["kinds"], return_dtype=pl.Float64)
            * _unless(~english, OTHER_LANGUAGE)
            * _unless(label.str.contains(habits["noise"]), NOISY),
            raw="raw",
            synonym=pl.col("kind") != "label",
        )
    )
    either = names.filter(pl.col("text").str.contains(" or ")).with_columns(pl.col("worth") * ONE_OF_TWO)
    halves = (
        either.with_columns(pl.col("text").str.replace(r"([\w-]+) or ([\w-]+)", half))
        for half in ("$1", "$2")
    )
    return (
        pl.concat([names, *halves])
        .sort(-pl.col("worth"), "length", "depth", "class_id", "matched")
        .unique(["class_id", "text"], keep="first", maintain_order=True)
        .with_columns(ambiguous=pl.col("synonym") & pl.struct("text", "synonym").is_duplicated())
    )


def _class_worth(taxonomy: Taxonomy) -> pl.DataFrame:
    """A food comes before the organism that gives it, a coded list's entry, or a thing that is no food.

    Branches only ever lower a class, so a release that moves its foods elsewhere still links.
    """
    habits = word_lists("labels")
    labels = taxonomy.classes["label"].str.to_lowercase().fill_null("")
    food, organism, other = (
        pl.lit(pl.Series(taxonomy.depths(labels.str.contains(habits["branches"][branch]).to_numpy()) >= 0))
        for branch in ("food", "organism", "other")
    )
    alive = pl.lit(labels.str.contains(habits["branches"]["organism"]))  # a plant, even among the foods
    prefix = pl.col("class_id").str.extract(r"^([^:]*):")
    own_prefix = prefix.filter(food | ~food.any()).mode().min()
    return taxonomy.classes.select(
        "class_id",
        length=100 * labels.str.replace(r" ?\(.*", "").str.len_chars() + labels.str.len_chars(),
        raw=labels.str.contains(r"\b(?:raw|uncooked)\b| plant$"),
        worth=_unless(organism & food & ~alive, FOOD_AND_ORGANISM)
        * _unless(alive | (organism & ~food), ORGANISM)
        * _unless(other & ~food, NOT_FOOD)
        * _unless(pl.lit(labels.str.contains(habits["coded"])), CODED)
        * _unless(prefix != own_prefix, IMPORTED),
    )


def _unless(condition: pl.Expr, factor: float) -> pl.Expr:
    """One, unless the condition holds."""
    return pl.when(condition).then(factor).otherwise(1.0)
