import gzip
import json
import logging
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgfood.api.datasets import load_dataset
from kgfood.api.own_data import load_examples, load_ingredients, load_recipes
from kgfood.datasets.own import NOTHING, assemble
from kgfood.datasets.own_cells import has_amount, name_in, split_cell
from kgfood.datasets.own_files import read_examples
from kgfood.datasets.own_tally import Tally
from kgfood.errors import KgfoodError
from kgfood.steps.dataset import read_dataset
from kgfood.steps.graph import ensure
from kgfood.steps.provenance import records_of
from kgfood.store import Store

HEAD = "recipe,source,target\n"


def save(text, name="swaps.csv"):
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.fixture
def empty():
    return Store("own.duckdb")


def contents(store):
    """The vocabulary, the recipes and the examples, by name."""
    with store.read() as db:
        dataset = read_dataset(db)
    names = dataset.spellings.unique("ingredient_id", keep="first", maintain_order=True)
    assert names["ingredient_id"].to_list() == list(range(len(names)))
    names = names["name"].to_list()
    recipes = {
        i: (split, " ".join(sorted(names[j] for j in ids))) for i, _, split, ids in dataset.recipes.rows()
    }
    examples = [(*recipes[i], names[source], names[target]) for i, source, target in dataset.examples.rows()]
    return names, list(recipes.values()), examples


def name_of(store):
    return records_of(store)["dataset"].settings["name"]


@pytest.mark.parametrize(
    ("cell", "items"),
    [
        ("a, b,c,", ["a", "b", "c"]),
        ("Cheese, cottage; egg", ["Cheese, cottage", "egg"]),
        ("a, b,\nc", ["a", "b", "c"]),
        ("a|b", ["a", "b"]),
        ("- a; x\n- b", ["a; x", "b"]),
        ('["a, x", "b"]', ["a, x", "b"]),
        ("['a', \"cook's b\"]", ["a", "cook's b"]),
        ("[a, b]", ["a", "b"]),
        (
            "2 leeks, finely chopped, 1,5 kg beef (lean, cold), salt",
            ["2 leeks, finely chopped", "1,5 kg beef (lean, cold)", "salt"],
        ),
    ],
)
def test_splitting_a_cell(cell, items):
    assert split_cell(cell) == items


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("2 cloves garlic, minced", "garlic"),
        ("1 ½ cups of all-purpose flour", "all-purpose flour"),
        ("1 (14 oz) can coconut milk", "coconut milk"),
        ("200g ground beef", "ground beef"),
        ("2 to 3 large eggs", "eggs"),
        ("1 cup 2% milk", "2% milk"),
        ("1 tsp 5 spice powder", "5 spice powder"),
        ("1 lb rib eye", "rib eye"),
        ("14 oz can tomatoes", "tomatoes"),
        ("3 cloves", "cloves"),
    ],
)
def test_the_name_in_a_line(line, name):
    assert has_amount(line)
    assert name_in(line) == name


@pytest.mark.parametrize(
    "name", ["1% milk", "1 percent milk", "7-up", "7 up", "00 flour", "5 spice powder", "007"]
)
def test_a_number_in_a_name_is_no_amount(name):
    assert not has_amount(name)


def test_one_table_reaches_a_learning_curve(run):
    save(HEAD + "".join(f'"butter, flour, spice {i}",butter,olive oil\n' for i in range(20)))
    loaded = run("kgfood", "load", "examples", "swaps.csv")
    assert "14  train examples" in loaded.stderr
    assert "kgfood load ontology foodon" in loaded.stderr
    curve = run("evaluate", "--learner", "baseline", "--tutor", "random", "--at", "0,all", "--format", "json")
    last = json.loads(curve.stdout)[-1]
    assert (last["dataset"], last["examples"], last["hit_at_1"]) == ("swaps.csv", 14, 100)


def test_each_rule_is_applied_and_counted(empty, caplog):
    rows = [
        "egg; milk,egg,tofu",
        "Milk; Eggs,EGG,tofu",
        "egg; milk,eggs,egg",
        "egg; milk,milk,egg",
        "rice; pea,ham,tofu",
        "egg,egg,tofu",
        ",egg,tofu",
        "egg; milk,,tofu",
        "pancakes,egg,tofu",
    ]
    counts = load_examples(empty, save(HEAD + "\n".join(rows)), split="train")
    assert contents(empty)[2] == [
        ("train", "egg milk", "egg", "tofu"),
        ("train", "egg milk", "milk", "egg"),
        ("train", "ham pea rice", "ham", "tofu"),
    ]
    assert {rule.partition(": ")[2]: count for rule, count in counts.items() if ":" in rule} == {
        "repeated": 1,
        "the source is the target": 1,
        "the target is already in the recipe": 1,
        "the source was added to the recipe": 1,
        "fewer than two ingredients": 2,
        "no source or no target": 1,
        "the recipe is no list, and no loaded recipe's id or title": 1,
    }
    assert "1 examples dropped: repeated. The first is in row 3: 'EGG -> tofu'" in caplog.text
    assert records_of(empty)["dataset"].counts["examples dropped: repeated"] == 1


def test_three_files_in_any_order_never_leak():
    texts = {"train": "a;b,a,x\nc;d,c,x\ne;f,e,x", "val": "D;C,d,y\ng;h,g,y", "test": "b;a,b,z\nh;g,h,z"}
    results = []
    for order in (["train", "val", "test"], ["test", "train", "val"]):
        store = Store(f"{order[0]}.duckdb")
        for split in order:
            counts = load_examples(store, save(HEAD + texts[split], f"{split}.csv"), split=split)
        assert counts["examples dropped: the recipe is in another split"] == 3
        results.append((contents(store), name_of(store)))
    assert results[0] == results[1]
    assert [example[:2] for example in results[0][0][2]] == [
        ("train", "e f"),
        ("val", "c d"),
        ("test", "a b"),
        ("test", "g h"),
    ]


def test_the_seed_decides_the_split_and_is_kept(empty):
    rows = [f"a; b{i},a,c\n" for i in range(20)]
    load_examples(empty, save(HEAD + "".join(rows)), seed=5)
    first = sorted(contents(empty)[2])
    load_examples(empty, save(HEAD + "".join(reversed(rows))))
    assert sorted(contents(empty)[2]) == first
    load_examples(empty, "swaps.csv", seed=6)
    assert sorted(contents(empty)[2]) != first


def test_a_corrected_file_replaces_itself_and_nothing_else(empty, caplog):
    caplog.set_level(logging.INFO)
    load_examples(empty, save(HEAD + "a;b,a,tpyo"), split="train")
    load_examples(empty, save(HEAD + "c;d,c,x"), split="test")
    load_examples(empty, save(HEAD + "a;b,a,typo"), split="train")
    names, _, examples = contents(empty)
    assert examples == [("train", "a b", "a", "typo"), ("test", "c d", "c", "x")]
    assert "tpyo" not in names
    assert "replaces the 1 rows loaded earlier from swaps.csv" in caplog.text
    load_examples(empty, save(HEAD + "c;d,c,x", "moved.csv"), split="val")
    assert [example[0] for example in contents(empty)[2]] == ["train", "val"]


def test_standard_input_adds_each_time(run):
    for rows in ("a;b,a,x", "c;d,c,x"):
        run("kgfood", "load", "examples", "-", "--split", "train", input=HEAD + rows)
    assert len(contents(Store())[2]) == 2


@pytest.mark.parametrize(
    "recipes",
    [
        'id,title,ingredients\n1,Soup,"2 leeks, sliced, 1 l stock"\n2,"Beans, baked",bean; tomato\n'
        "3,Tea,tea|water",
        'Recipe ID,Title,Ingredient\n1,Soup,"2 leeks, sliced"\n,,1 l stock\n2,"Beans, baked",bean\n'
        '3,Tea,tea\n2,"Beans, baked",tomato\n3,,water',
        '{"id": 1, "name": "Soup", "ingredients": ["2 leeks", "stock"]}\n'
        '{"id": 2, "name": "Beans, baked", "ingredients": ["bean", "tomato"]}\n'
        '{"id": 3, "name": "Tea", "ingredients": ["tea", "water"]}',
    ],
    ids=["a row a recipe", "a row an ingredient", "json"],
)
def test_examples_name_recipes_by_id_or_title(empty, recipes):
    load_recipes(empty, save(recipes, "recipes.csv"))
    load_examples(
        empty, save(HEAD + '1.0,leek,onion\n"beans, baked",bean,pea\n"Pie, apple",x,y'), split="test"
    )
    assert contents(empty)[1] == [("test", "leek stock"), ("test", "bean tomato"), (None, "tea water")]


def test_a_title_beside_a_list_and_a_split_column(empty):
    load_examples(empty, save("Title,Ingredients,From,To,Split\nPie,a;b,a,x,Validation\nPie,a;b,b,x,"))
    assert empty.fetch("select name, split from recipes").rows() == [("Pie", "val")]
    assert len(contents(empty)[2]) == 2


def test_a_title_of_two_recipes_is_not_guessed(empty):
    load_recipes(empty, save("title,ingredients\nPie,a;b\nPie,a;c\nTart,b;a", "recipes.csv"))
    counts = load_examples(empty, save(HEAD + "pie,a,x\ntart,a,x"))
    assert counts["examples dropped: several recipes have that id or title"] == 1
    assert counts["recipes merged: the same ingredients as another"] == 1


def test_ingredients_and_their_spellings(empty):
    load_examples(empty, save(HEAD + "scallion; rice,green onions,leek"), split="train")
    names = "name,synonyms\nspring onion,scallion; green onion\nrice,\nRice,paddy\nleek,Scallions\n,x"
    counts = load_ingredients(empty, save(names, "names.csv"))
    assert contents(empty)[::2] == (
        ["spring onion", "rice", "leek"],
        [("train", "rice spring onion", "spring onion", "leek")],
    )
    assert counts["spellings dropped: they name another ingredient"] == 1
    assert counts["ingredients merged: already in the vocabulary"] == 1
    assert counts["ingredients dropped: no name"] == 1


def test_a_starter_that_nobody_chose_is_replaced(empty):
    ensure(empty, "features")
    load_ingredients(empty, save("Cheese, cottage\nbutter\n", "names.txt"))
    assert contents(empty) == (["Cheese, cottage", "butter"], [], [])
    assert name_of(empty) == "names.txt"
    assert empty.fetch("select ingredient_id from links order by 1").rows() == [(0,), (1,)]


def test_a_chosen_data_set_is_extended_and_stays_whole(store):
    before = contents(store)
    rows = '"2 tbsp shea butter, 3 eggs",shea butter,Olive Oil\n"2 cups flour, 1 tsp salt",1 tsp salt,miso x'
    load_ingredients(store, save("name,spellings\nbutter,beurre", "names.csv"))
    load_examples(store, save(HEAD + rows), split="test")
    counts = load_examples(store, "swaps.csv", split="train")
    names, recipes, examples = contents(store)
    assert (names, recipes[:-2], examples[:-2]) == ([*before[0], "miso x", "shea butter"], *before[1:])
    assert examples[-2:] == [
        ("train", "egg shea butter", "shea butter", "olive_oil"),
        ("train", "flour salt", "salt", "miso x"),
    ]
    assert counts["ingredients added: not in the vocabulary"] == 2
    assert name_of(store) == "starter + names.csv + swaps.csv"
    load_ingredients(store, save("name\nbutter", "names.csv"))
    assert store.fetch("from ingredient_names where name = 'beurre'").is_empty()
    load_dataset(store, "starter")
    load_ingredients(store, "names.csv")
    assert contents(store) == before


def test_a_chosen_data_set_keeps_its_splits_and_recipes(store):
    query = """
        select r.name, string_agg(i.name, ';'), min(i.name)
        from recipes r join recipe_ingredients using (recipe_id) join ingredients i using (ingredient_id)
        where split = 'test' group by 1 order by 1
    """
    title, items, source = store.fetch(query).row(0)
    rows = [f"{title},{source},x,train", f"{items},{source},x,train", f"{title},{source},x,", f"{title},y,x,"]
    counts = load_examples(store, save("recipe,source,target,split\n" + "\n".join(rows)))
    assert counts["examples dropped: the recipe is in another split"] == 2
    assert counts["examples dropped: the source is not in the data set's recipe"] == 1
    assert contents(store)[2][-1][::3] == ("test", "x")


def test_recipes_never_grow_a_chosen_vocabulary(store):
    before = contents(store)[0]
    counts = load_recipes(
        store, save("ingredients\negg; salt; shea butter\n2 eggs; 1 cup cold milk; 2 xyzzies")
    )
    names, recipes, _ = contents(store)
    assert (names, recipes[-2:]) == (before, [(None, "egg salt"), (None, "egg milk")])
    assert counts["recipe items left out: not in the vocabulary"] == 2
    assert counts["recipe lines matched by a part of their words"] == 1


@pytest.mark.parametrize(
    ("load", "text", "message"),
    [
        (load_examples, HEAD, "no rows below its header"),
        (load_examples, HEAD + "pancakes,egg,tofu", r"row 2: none .*'pancakes'.* Load the recipes first"),
        (load_examples, "source,target\na,b", "no column 'recipe'"),
        (load_examples, "recipe,source,target,split\na;b,a,c,tset", "row 2: 'tset' is no split"),
        (load_examples, HEAD + "a;b,a," + "x" * 201, "row 2: a name is longer"),
        (load_examples, '{"recipe": "a;b", "source": "a", "target": ["x"]}', "'target' holds lists"),
        (load_recipes, "ingredient\negg\nmilk", "no recipe has two ingredients"),
        (load_recipes, "ingredients\n" + "a;" * 501, "more than 500 items"),
    ],
    ids=lambda value: str(value)[:20] if isinstance(value, str) else "",
)
def test_a_refused_file_changes_nothing(empty, load, text, message):
    with pytest.raises(KgfoodError, match=f"swaps.csv.*{message}"):
        load(empty, save(text))
    assert not empty.path.exists()


def test_a_refused_correction_keeps_the_earlier_rows(empty):
    load_examples(empty, save(HEAD + "a;b,a,x"))
    before = contents(empty), empty.fetch("from own_rows").rows()
    with pytest.raises(KgfoodError, match="the source is the target"):
        load_examples(empty, save(HEAD + "a;b,a,a"))
    with pytest.raises(KgfoodError, match="row 2: its split is test, and --split says train"):
        load_examples(empty, save("recipe,source,target,split\na;b,a,x,test"), split="train")
    assert (contents(empty), empty.fetch("from own_rows").rows()) == before


foods = st.sampled_from(["egg", "Eggs", "milk", "rice", "pea", "2 peas", "nan", ""])
tables = st.lists(
    st.tuples(st.lists(foods, max_size=3), foods, foods, st.sampled_from(["", "train", "test"])), min_size=1
)


@settings(max_examples=25)
@given(tables)
def test_any_table_gives_a_sound_data_set(table):
    text = "".join(
        f"{';'.join(recipe)},{source},{target},{split},x\n" for recipe, source, target, split in table
    )
    rows = read_examples(save("recipe,source,target,split,note\n" + text), None)
    dataset = assemble("x", NOTHING, rows.with_columns(load_id=1, kind=pl.lit("examples")), 0, Tally())
    dropped = sum(count for rule, count in dataset.counts.items() if rule.startswith("examples dropped"))
    assert len(dataset.examples) + dropped == len(table)
    assert dataset.recipes["ingredients"].is_unique().all()
    assert dataset.examples.is_unique().all()
    recipes = {i: (split, ids) for i, _, split, ids in dataset.recipes.rows()}
    for recipe, source, target in dataset.examples.rows():
        split, ids = recipes[recipe]
        assert split and source in ids and source != target and len(ids) > 1


def test_real_recipes_load_onto_the_real_vocabulary(data, empty):
    load_dataset(empty, "recipe1msubs")
    before = records_of(empty)["vocabulary"].fingerprint
    with gzip.open(data / "recipes-with-steps.jsonl.gz", "rt", encoding="utf-8") as file:
        save("".join(file.readlines()[:1000]), "recipes.jsonl")
    load_recipes(empty, "recipes.jsonl")
    assert records_of(empty)["vocabulary"].fingerprint == before
    assert empty.fetch("select count(*) from recipes where split is null").item() > 950
