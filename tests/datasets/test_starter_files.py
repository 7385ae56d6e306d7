"""The model-written starter files keep their promises. They are read here without kgfood's readers."""

import csv
import re
from collections import Counter
from importlib.resources import files

import networkx as nx
import pyoxigraph
import pytest

STARTER = "https://kgfood.example/obo/STARTER_"
ROOT = f"{STARTER}0000001"
NON_FOODS = {"skewer", "toothpick"}
PREFIXES = {
    "IAO": "http://purl.obolibrary.org/obo/IAO_",
    "dcterms": "http://purl.org/dc/terms/",
    "oboInOwl": "http://www.geneontology.org/formats/oboInOwl#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
}


def read_rows(name, header):
    text = (files("kgfood.datasets") / "starter" / name).read_text(encoding="utf-8")
    first, *rows = csv.reader(text.splitlines())
    assert first == header
    return [tuple(row) for row in rows]


def words(text):
    return frozenset(re.findall(r"[^\W_]+", text))


@pytest.fixture(scope="module")
def ingredients():
    rows = read_rows("ingredients.csv", ["name", "spellings"])
    return [(name, spellings.split(";") if spellings else []) for name, spellings in rows]


@pytest.fixture(scope="module")
def recipes():
    rows = read_rows("recipes.csv", ["recipe", "split", "ingredients"])
    return [(recipe, split, names.split(";")) for recipe, split, names in rows]


@pytest.fixture(scope="module")
def examples():
    return read_rows("examples.csv", ["recipe", "source", "target"])


@pytest.fixture(scope="module")
def select():
    """Ask the starter ontology a SPARQL query, and get rows of text."""
    store = pyoxigraph.Store()
    store.load((files("kgfood.ontologies") / "starter.ttl").read_bytes(), pyoxigraph.RdfFormat.TURTLE)
    return lambda query: [tuple(term.value for term in row) for row in store.query(query, prefixes=PREFIXES)]


@pytest.fixture(scope="module")
def hierarchy(select):
    """Edges lead from a class to its parents."""
    return nx.DiGraph(select("SELECT ?child ?parent { ?child rdfs:subClassOf ?parent }"))


def test_the_vocabulary_holds_the_staples(ingredients):
    names = {name for name, _ in ingredients}
    assert 240 <= len(names) <= 280
    assert names >= {"butter", "margarine", "olive_oil", "salt", "sugar", "flour", "egg", "milk", *NON_FOODS}


def test_each_spelling_is_plain_and_has_one_ingredient(ingredients):
    counts = Counter(spelling for name, others in ingredients for spelling in [name, *others])
    assert [spelling for spelling, count in counts.items() if count > 1] == []
    assert [spelling for spelling in counts if not re.fullmatch(r"[a-z]+(_[a-z]+)*", spelling)] == []


def test_recipes_are_distinct_sets_of_known_ingredients(ingredients, recipes):
    known = {name for name, _ in ingredients}
    assert len(recipes) >= 180
    assert len({recipe for recipe, _, _ in recipes}) == len(recipes)
    assert len({frozenset(names) for _, _, names in recipes}) == len(recipes)
    for recipe, _, names in recipes:
        assert re.fullmatch(r"[a-z]+(_[a-z]+)*", recipe)
        assert 5 <= len(names) == len(set(names)) <= 12, recipe
        assert set(names) <= known, recipe


def test_recipes_and_examples_are_split_70_15_15(recipes, examples):
    split_of = {recipe: split for recipe, split, _ in recipes}
    for splits in (list(split_of.values()), [split_of[recipe] for recipe, _, _ in examples]):
        shares = {split: count / len(splits) for split, count in Counter(splits).items()}
        assert shares == pytest.approx({"train": 0.7, "val": 0.15, "test": 0.15}, abs=0.02)


def test_nearly_every_ingredient_is_in_a_training_recipe(ingredients, recipes):
    seen = {name for _, split, names in recipes if split == "train" for name in names}
    assert len(seen) >= 0.95 * len(ingredients)


def test_the_source_is_in_the_recipe_and_the_target_is_not(ingredients, recipes, examples):
    known = {name for name, _ in ingredients}
    contents = {recipe: set(names) for recipe, _, names in recipes}
    assert len(set(examples)) == len(examples) >= 750
    for recipe, source, target in examples:
        assert source in contents[recipe], (recipe, source)
        assert target in known - contents[recipe], (recipe, target)


def test_common_pairs_recur_in_every_split_above_a_long_tail(recipes, examples):
    split_of = {recipe: split for recipe, split, _ in recipes}
    pairs = Counter((source, target) for _, source, target in examples)
    for pair, count in pairs.most_common(2):
        assert count >= 20
        assert {split_of[row[0]] for row in examples if row[1:] == pair} == {"train", "val", "test"}
    assert sum(count == 1 for count in pairs.values()) > len(pairs) / 2


def test_the_ontology_gives_its_version_licence_and_origin(select):
    [(version, licence, comment)] = select(
        "SELECT ?v ?l ?c { [] a owl:Ontology ; owl:versionInfo ?v ; dcterms:license ?l ; rdfs:comment ?c }"
    )
    assert version
    assert licence.endswith("MIT")
    assert "model-written" in comment


def test_every_class_has_a_starter_id_and_its_own_english_label(select):
    classes = [iri for (iri,) in select("SELECT ?c { ?c a owl:Class }")]
    labels = select("SELECT ?c ?l { ?c a owl:Class ; rdfs:label ?l FILTER (lang(?l) = 'en') }")
    assert all(re.fullmatch(re.escape(STARTER) + r"\d{7}", iri) for iri in classes)
    assert sorted(iri for iri, _ in labels) == sorted(classes)
    assert len({label for _, label in labels}) == len(classes)
    assert (ROOT, "food product") in labels


@pytest.mark.parametrize("kind", ["Exact", "Narrow", "Broad", "Related"])
def test_every_kind_of_synonym_occurs(select, kind):
    assert select(f"SELECT ?c {{ ?c a owl:Class ; oboInOwl:has{kind}Synonym [] }}")


def test_the_hierarchy_is_deep_has_diamonds_and_one_root(select, hierarchy):
    live = {iri for (iri,) in select("SELECT ?c { ?c a owl:Class MINUS { ?c owl:deprecated true } }")}
    assert nx.is_directed_acyclic_graph(hierarchy)
    assert set(hierarchy) == live == {ROOT} | nx.ancestors(hierarchy, ROOT)
    assert max(nx.shortest_path_length(hierarchy, target=ROOT).values()) >= 5
    assert sum(parents > 1 for _, parents in hierarchy.out_degree) >= 50


def test_deprecated_classes_name_a_live_replacement(select, hierarchy):
    deprecated = {iri for (iri,) in select("SELECT ?c { ?c owl:deprecated true }")}
    replacements = dict(select("SELECT ?c ?by { ?c IAO:0100001 ?by }"))
    assert deprecated
    assert set(replacements) == deprecated
    assert set(replacements.values()) <= set(hierarchy)


def test_the_ontology_names_the_foods_and_nothing_else(select, ingredients):
    rows = select("SELECT ?name { [] a owl:Class ; rdfs:label|oboInOwl:hasExactSynonym ?name }")
    class_names = {words(name.removesuffix(" food product")) for (name,) in rows}
    unnamed = {name for name, _ in ingredients if words(name) not in class_names}
    assert unnamed >= NON_FOODS
    assert len(unnamed) <= 0.05 * len(ingredients)
