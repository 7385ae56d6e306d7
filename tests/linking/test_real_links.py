"""The figures of docs/linking.md, on the real data."""

import polars as pl

from kgfood.api.names import link_names, resolve_lines
from kgfood.linking.linker import match_names, match_vocabulary
from kgfood.ontology.model import Ontology
from kgfood.steps.dataset import read_spellings
from kgfood.steps.ontology import stored_ontology


def test_gold_names(real, data):
    links = link_names(real, pl.read_csv(data / "links-gold.csv"), threshold=0)
    assert links["accepted"].str.contains(links["class_id"], literal=True).sum() >= 0.86 * len(links)


def test_the_default_linker_covers_the_vocabulary(real):
    assert real.fetch("select count(distinct ingredient_id) from links").item() >= 6000


def test_the_paper_method_agrees_with_the_papers_links(real, data):
    with real.read() as db:
        ontology, spellings = stored_ontology(db), read_spellings(db)
    ours = match_vocabulary(ontology, spellings, method="paper", top=1).filter(pl.col("score") >= 0.6)
    theirs = pl.read_csv(data / "paper-links.csv").join(spellings, left_on="ingredient", right_on="name")
    both = set(ours["ingredient_id"]) & set(theirs["ingredient_id"])
    assert ours["ingredient_id"].n_unique() >= 6000
    assert ours.join(theirs, on=["ingredient_id", "class_id"])["ingredient_id"].n_unique() >= 0.85 * len(both)


def test_the_labels_of_2025(data):
    rows = [line.split("|", 1) for line in (data / "foodon-2025-labels.psv").read_text().splitlines()]
    classes = pl.DataFrame(rows, ["class_id", "label"], orient="row").unique("class_id", maintain_order=True)
    ontology = Ontology(
        classes.with_columns(deprecated=False),
        classes.with_columns(kind=pl.lit("label"), language=pl.lit("en")),
        classes.select("class_id", parent_id="class_id").clear(),
    )
    wanted = {"apples": "apple", "egg yolks": "chicken egg yolk", "Beef, ground, lean": "beef (ground, lean)"}
    assert match_names(ontology, list(wanted), threshold=0.9)["matched"].to_list() == list(wanted.values())


def test_recipe_lines(real, data):
    resolved = resolve_lines(real, pl.read_csv(data / "recipe-lines.csv"))
    assert (resolved["ingredient"] == resolved["input_ingredient"]).sum() >= 0.95 * len(resolved)
