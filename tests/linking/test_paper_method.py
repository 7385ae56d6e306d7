from dataclasses import replace

import polars as pl
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from kgfood.linking.linker import match_names, match_vocabulary

FOODON = """
00001002
apple food product < 00001002
green apple pie < apple food product | related: tart
pome < 00001002 | synonym: pear
deep < 00001002
pear < deep
plum < deep
drupe < deep | exact: peach
stone fruit < 00001002 | exact: peach
large egg < 00001002
quince
"""


@pytest.fixture(scope="module")
def foodon(ontology_of):
    return ontology_of(FOODON, "FOODON")


def best(ontology, names, **settings):
    found = match_names(ontology, names, method="paper", **settings)
    return {
        names[position]: class_id.split(":")[1] for position, class_id in found["position", "class_id"].rows()
    }


def test_scores_are_cosines_of_the_default_tfidf(ontology_of):
    labels, names = ["apple pie", "green apple", "pear pie filling"], ["green_apple_pie", "xyzzy pear"]
    tfidf = TfidfVectorizer().fit(labels)
    cosines = (
        tfidf.transform([name.replace("_", " ") for name in names]) @ tfidf.transform(labels).T
    ).toarray()
    found = match_names(ontology_of("\n".join(labels)), names, method="paper", top=3)
    assert len(found) == (cosines > 0).sum()
    for position, score, matched in found["position", "score", "matched"].rows():
        assert score == pytest.approx(cosines[position, labels.index(matched)], abs=1e-6)


def test_candidates_are_names_under_food_product(foodon):
    assert best(foodon, ["apple", "quince", "tart", "plums"], threshold=1) == {"apple": "apple food product"}


def test_ties_go_to_a_label_then_to_the_class_nearer_the_root(foodon):
    assert best(foodon, ["pear", "peach"]) == {"pear": "pear", "peach": "stone fruit"}


def test_untagged_labels_count_only_outside_foodon(foodon, ontology_of):
    untagged = pl.when(pl.col("label") != "plum").then("language").alias("language")
    assert best(replace(foodon, labels=foodon.labels.with_columns(untagged)), ["plum"]) == {}
    assert best(ontology_of("plum", language=None), ["plum"]) == {"plum": "plum"}


def test_only_an_unlinked_ingredient_is_tried_again_without_sizes(foodon):
    spellings = pl.DataFrame({"ingredient_id": [0, 1, 1], "name": ["large_plum", "large_pear", "pear"]})
    links = match_vocabulary(foodon, spellings, method="paper", threshold=0.9).filter(pl.col("score") >= 0.9)
    assert links.filter(rank=1)["name"].to_list() == ["large_plum", "pear"]
