"""Sentences, and the ingredients in them."""

import gzip
import json

import polars as pl
import pytest

from kgfood.embeddings.corpus import read_sentences
from kgfood.embeddings.mentions import mark_mentions

STEPS = ["Melt 2 tbsp. butter. Stir, then wait!", "Serve."]
NAMES = ["oil", "olive", "olive_oil", "all_purpose_flour", "egg", "eggs", "tomato", "1%_milk", "jalapeño"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("steps.txt", "\r\n".join(STEPS)),
        ("steps.txt.gz", "\n".join(STEPS)),
        ("recipes.jsonl.gz", json.dumps({"ingredients": ["butter"], "directions": STEPS})),
        ("recipes.json", json.dumps([{"instructions": [{"text": step} for step in STEPS]}])),
        ("recipes.csv", f'title,Instructions\nToast,"{" ".join(STEPS)}"\n'),
        ("listed.csv", 'title,directions\nToast,"{}"\n'.format(json.dumps(STEPS).replace('"', '""'))),
    ],
)
def test_every_form_of_corpus_gives_the_same_sentences(tmp_path, name, text):
    (tmp_path / name).write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
    assert read_sentences(tmp_path / name).to_list() == ["Melt 2 tbsp. butter.", "Stir, then wait!", "Serve."]


@pytest.mark.parametrize(
    ("sentence", "found"),
    [
        ("Boil the eggplant.", []),
        ("Olive  Oil, oil and an olive", ["olive_oil", "oil", "olive"]),
        ("Sift all-purpose flour.", ["all_purpose_flour"]),
        ("Add tomatoes and eggs.", ["tomato", "eggs"]),
        ("Pour 1% milk on the jalapeño.", ["1%_milk", "jalapeño"]),
        ("Add <ingredient:99> to the oil.", ["oil"]),
    ],
)
def test_mentions_are_whole_words_and_the_longest_spelling(sentence, found):
    spellings = pl.DataFrame({"name": NAMES}).with_row_index("ingredient_id")
    mentions = mark_mentions(pl.Series([sentence]), spellings)
    assert [NAMES[i] for ids in mentions["ingredient_ids"] for i in ids] == found


def test_the_rest_of_the_sentence_is_kept():
    spellings = pl.DataFrame({"ingredient_id": [7], "name": ["olive_oil"]})
    mentions = mark_mentions(pl.Series(["Heat the Olive oil (2 tbsp.), Slowly."] * 2), spellings)
    assert mentions["text"].to_list() == ["Heat the <ingredient:7> (2 tbsp.), Slowly."]
