import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgfood.errors import KgfoodError
from kgfood.linking import linker
from kgfood.linking.default import DefaultLinker
from kgfood.linking.linker import match_names, match_vocabulary
from kgfood.linking.settings import METHODS
from kgfood.linking.words import fold, listed, roles, singular


@pytest.fixture(scope="module")
def default(foods):
    return DefaultLinker(foods)


@pytest.fixture
def best(default):
    """A name's best label and its score."""

    def best(name):
        found = default.match(pl.Series([name], dtype=pl.String), 1)
        return (found["class_id"][0].removeprefix("FOOD:"), found["score"][0]) if len(found) else (None, 0)

    return best


@pytest.mark.parametrize(
    ("name", "label"),
    [
        *((name, name) for name in ["sea bass", "molasses", "couscous", "mushroom", "albacore"]),
        ("lemongrass", "lemon grass"),
        ("corn starch", "cornstarch"),
        ("brocoli", "broccoli"),
        ("Cheese, cottage, lowfat", "cottage cheese (lowfat)"),
        ("reduced-fat cottage cheese", "cottage cheese (lowfat)"),
        ("1% milk", "cow milk (1% fat)"),
        ("2% milk", "cow milk (2% fat)"),
        ("7-up", "7 up"),
        ("chocolate milk", "chocolate milk"),
        ("Milk Chocolate", "milk chocolate"),
        ("red kidney beans", "kidney bean"),
        ("sugar-free syrup", "syrup"),
        ("syrup without sugar", "syrup"),
        ("non-dairy creamer", "nondairy creamer"),
        ("dairy-free creamer", "nondairy creamer"),
        ("apples", "apple (whole, raw)"),
        ("apricot", "apricot (whole, raw)"),
        ("apple tree", "apple tree"),
        ("Dehydrated apples", "apple (dried)"),
        ("dutch apple pie", "apple pie"),
        ("lemon slices", "lemon"),
        ("frozen artichokes", "artichoke heart (frozen)"),
        ("frosting", "icing or frosting food product"),
        ("milk", "cow milk"),
        ("goat milk", "goat milk (raw)"),
        ("cheddar", "cheddar cheese"),
        ("Nuts, almonds, dry roasted", "almond (dry, roasted)"),
        ("Sausage, chorizo", "chorizo"),
        ("chicken kidneys", "piece(s) of chicken kidney (raw)"),
        ("Soup, tomato, canned, condensed", "tomato soup"),
        ("baked ham", "ham (cooked)"),
        ("peppers", "pepper (raw)"),
        ("pepper", "peppercorn product"),
        ("salt & pepper", "salt"),
        ("fresh spinach", "spinach (whole, raw)"),
        ("pork roast", "pork"),
        ("chicken egg yolks", "hen egg yolk"),
        ("Milk, fluid, 2% milkfat, with added vitamin A and vitamin D", "cow milk (2% fat)"),
        ("citrus fruit", "001  citrus fruits (fc) (ccpr)"),
    ],
)
def test_a_name_finds_its_class(best, name, label):
    found, score = best(name)
    assert (found, score >= 0.55) == (label, True)


@pytest.mark.parametrize(
    "names",
    [
        ["Spring Onions", "spring_onion", " spring  onion ", "SPRING\xa0ONION", "spring-onions"],
        ["butter", "<b>Butter™</b>&nbsp;"],
        ["jalapeño pepper", "jalapeno peppers", "jalapen\u0303o pepper"],
    ],
)
def test_ways_to_write_a_name_get_the_same_link(best, names):
    [(_, score)] = set(map(best, names))
    assert score > 0.99


def test_each_unknown_word_lowers_the_score(best):
    links = [best(name) for name in ["butter", "shea butter", "xyzzy plugh butter"]]
    assert {label for label, _ in links} == {"butter"}
    assert 1 == links[0][1] > 0.8 > links[1][1] > links[2][1]


def test_the_ancestors_tell_whether_another_order_is_another_food(best):
    assert best("sweet vermouth")[1] > 0.9 > 0.85 > best("flour tortillas")[1]


def test_a_rival_kind_is_no_link(best):
    assert best("steak")[1] > 0.6 > best("venison steak")[1]


def test_a_synonym_counts_by_its_kind(best):
    assert best("scallion")[1] > best("spring onion")[1] > best("salad onion")[1] > 0.9


@pytest.mark.parametrize(
    "name", ["toothpick", "", None, "?!", "nan", "NA", "007", "001", "14590", "wiki", "pear"]
)
def test_junk_and_deprecated_classes_are_never_matched(best, name):
    assert best(name) == (None, 0)


def test_a_split_word_needs_both_its_halves(default):
    assert default.match(pl.Series(["oatmeal"]), 5)["matched"].to_list() == ["oatmeal (cooked)"]


def test_a_thing_that_is_no_food_is_linked_only_under_its_root(foods):
    assert match_names(foods, ["jar"], threshold=0.6).is_empty()
    assert match_names(foods, ["jar"], root="FOOD:food container")["score"].to_list() == [1]


def test_a_root_narrows_the_classes(foods):
    everywhere = match_names(foods, ["butter", "apple"], top=9)
    dairy = match_names(foods, ["butter", "apple"], top=9, root="FOOD:dairy food product")
    assert dairy.rows() == everywhere.filter(class_id="FOOD:butter").rows()


def test_a_root_works_in_an_ontology_smaller_than_the_shortlist(ontology_of):
    found = match_names(ontology_of("pear\nplum\nfig"), ["pear", "plum", "fig"] * 20, root="FOOD:plum")
    assert found["position", "class_id"].rows() == [(row, "FOOD:plum") for row in range(1, 60, 3)]


def test_links_need_no_hierarchy_and_survive_cycles(ontology_of):
    for text in ["pear\nplum", "pear < plum\nplum < pear"]:
        assert match_names(ontology_of(text), ["pears"])["class_id"].to_list() == ["FOOD:pear"]


def test_the_vocabulary_keeps_candidates_under_the_threshold(foods):
    spellings = pl.DataFrame(
        {"ingredient_id": [4, 4, 9], "name": ["apple", "toothpick", "xyzzy plugh zork pie"]}
    )
    found = match_vocabulary(foods, spellings, top=2)
    assert found.select("ingredient_id", "rank").rows() == [(4, 1), (4, 2), (9, 1)]
    assert found["score"][-1] < 0.6


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"method": "papr"}, "Did you mean 'paper'"),
        ({"threshold": 60}, "from 0 to 1"),
        ({"threshold": float("nan")}, "from 0 to 1"),
        ({"top": 0}, "1 or more"),
        ({"root": "FOOD:nothing"}, "no class 'FOOD:nothing'"),
    ],
)
def test_a_bad_setting_is_named(foods, setting, message):
    with pytest.raises(KgfoodError, match=message):
        match_names(foods, ["apple"], **setting)


@pytest.mark.parametrize("method", METHODS)
def test_no_names_and_no_labels(foods, ontology_of, method):
    assert match_names(foods, [], method=method).columns == [
        "position",
        "rank",
        "class_id",
        "score",
        "matched",
    ]
    with pytest.raises(KgfoodError, match="label"):
        match_names(ontology_of("obsolete pear"), ["pear"], method=method)


def test_batches_change_nothing(foods, monkeypatch):
    names = ["apple", "", "butter", "cheese", "brocoli"]
    whole = match_names(foods, names, top=3)
    monkeypatch.setattr(linker, "BATCH", 25)
    assert match_names(foods, names, top=3).equals(whole)


PIECES = [
    "apple",
    "milk",
    "corn",
    "starch",
    "brocoli",
    "or",
    "with",
    "no",
    "nuts",
    "dried",
    "leaf",
    "1%",
    *",()",
]
NAMES = st.lists(st.sampled_from(PIECES), max_size=5).map(" ".join) | st.text(max_size=8)


@settings(max_examples=25)
@given(names=st.lists(NAMES, min_size=2, max_size=4))
def test_a_name_scores_the_same_alone_as_among_others(default, names):
    together = default.match(pl.Series(names), 3)
    assert together["score"].is_between(0, 1).all()
    for position, name in enumerate(names):
        alone = default.match(pl.Series([name]), 3).drop("position")
        assert together.filter(position=position).drop("position").equals(alone)


def test_singulars():
    plurals = "berries cookies tomatoes radishes leaves chilies pies peaches olives hummus bass molasses gas"
    singulars = "berry cookie tomato radish leaf chili pie peach olive hummus bass molasses gas"
    assert list(map(singular, plurals.split())) == singulars.split()


def test_other_spellings_count_only_where_the_name_is_not_surely_matched(foods):
    spellings = pl.DataFrame({"ingredient_id": [0, 0, 1, 1], "name": ["apple", "butter", "xyzzy", "butter"]})
    found = match_vocabulary(foods, spellings, top=1)
    assert found.select("ingredient_id", "name").rows() == [(0, "apple"), (1, "butter")]


def test_no_listed_word_needs_the_ontology_to_have_it(foods):
    words = sorted({*roles(), *listed("changes", "cooked"), *listed("changes", "processed")})
    found = match_names(foods, [f"{word} apple" for word in words])
    assert found["position"].n_unique() > 0.9 * len(words)


def test_marks_that_make_another_word_are_no_accents():
    names = pl.Series(["ข้าว", "ข่าว", "खीर", "खुर", "パン", "バン", "jalapeño", "jalapeno"])
    assert pl.select(fold(pl.lit(names))).to_series().n_unique() == len(names) - 1
