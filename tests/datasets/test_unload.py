import shutil
from pathlib import Path

import pytest

from kgfood import KgfoodError, Store, load_embeddings, load_examples, load_recipes, query, unload
from kgfood.steps.provenance import records_of

SWAPS = 'recipe,source,target\n"bread, butter, quince",butter,{}\n'


def written(name, text):
    Path(name).write_text(text)
    return name


def test_unloading_restores_the_data_set_and_the_tables(store):
    before = {step: record.fingerprint for step, record in records_of(store).items()}
    load_examples(store, written("swaps.csv", SWAPS.format("lard")))
    load_embeddings(store, "taste", written("taste.csv", "name,v0\nbutter,1\n"))
    with pytest.raises(KgfoodError, match=r"taste, swaps\.csv"):
        unload(store, "swap.csv")
    unload(store, "swaps.csv")
    unload(store, "taste")
    assert {step: records_of(store)[step].fingerprint for step in before} == before
    assert "embeddings_taste" not in query(store, "show tables")["name"]


def test_unloading_one_file_keeps_the_others_and_the_last_leaves_starter():
    store = Store()
    for name in ("lard", "ghee"):
        load_examples(store, written(f"{name}.csv", SWAPS.format(name)), split="train")
    unload(store, "lard.csv")
    assert query(store, "select target from named_examples").item() == "ghee"
    unload(store, "ghee.csv")
    assert records_of(store)["dataset"].settings == {"name": "starter", "default": True}


def test_a_corrected_file_replaces_itself_after_its_folder_has_moved():
    Path("here").mkdir()
    load_examples(Store("here/s.duckdb"), written("here/swaps.csv", SWAPS.format("lard")))
    moved = Store(Path(shutil.move("here", "there"), "s.duckdb"))
    load_examples(moved, written("there/swaps.csv", SWAPS.format("ghee") + '"egg, milk",milk,"soy; oat"\n'))
    assert query(moved, "select target from named_examples").item() == "ghee"


def test_a_held_out_recipe_with_no_example_is_hidden_from_learners(store):
    load_recipes(store, written("r.csv", 'title,ingredients,split\nA,"egg, honey",test\nB,"egg, tofu",\n'))
    seen = "select distinct name from known_recipe_ingredients join recipes using (recipe_id)"
    assert {"A", "B"} & set(query(store, seen)["name"]) == {"B"}
