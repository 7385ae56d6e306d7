import subprocess
import sys

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgfood.api.names import find_ingredient
from kgfood.errors import KgfoodError
from kgfood.linking.resolve import Resolver, index_names

NAMES = """
garlic garlic_clove clove onion small_onion spring_onion jalapeño_pepper salt salt_and_pepper pepper
flour milk 2%_milk butter unsalted_butter lemon lemon_juice lemon,_juice_of chicken chicken_breast
chicken_stock vegetable_stock pea frozen_pea breadcrumb bread parmesan_cheese sugar syrup sugar_free_syrup
tomato olive carrot green greens chocolate_milk milk_chocolate half_and_half 7_up nan 007
""".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def resolver():
    return Resolver(index_names(pl.DataFrame({"name": NAMES}).with_row_index("ingredient_id")))


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("2 cloves garlic, minced", "garlic_clove"),
        ("4 cloves", "clove"),
        ("1 tsp cloves, ground", "clove"),
        ("2 small onions (about 1 lb), diced", "onion"),
        ("1½ cups finely chopped Spring Onions", "spring_onion"),
        ("two jalapenos peppers", "jalapeño_pepper"),
        ("Salt and pepper to taste", "salt_and_pepper"),
        ("200g flour, plus more for the salt", "flour"),
        ("1 cup plus 2 tablespoons flour", "flour"),
        ("flour - 2 cups", "flour"),
        ("1 cup 2% milk", "2%_milk"),
        ("1 can 7-up", "7_up"),
        ("1 stick salt-free butter", "unsalted_butter"),
        ("3 tablespoons lemon juice", "lemon_juice"),
        ("1 lb boneless, skinless chicken breasts", "chicken_breast"),
        ("2 bone-in chicken breasts", "chicken_breast"),
        ("2 cups chicken or vegetable stock", "chicken_stock"),
        ("1 cup butter or 1 cup milk", "butter"),
        ("1 cup half-and-half or 1 cup milk", "half_and_half"),
        ("1 cup fresh or frozen peas", "frozen_pea"),
        ("1 cup bread crumbs", "breadcrumb"),
        ("1/2 cup parmesan, grated", "parmesan_cheese"),
        ("1 cup no-sugar syrup", "sugar_free_syrup"),
        ("1 x 400g tin tomatoes in lemon juice", "tomato"),
        ("1 (2 ounce) cansliced olives", "olive"),
        ("1 carrrot", "carrot"),
        ("4 oz milk chocolate", "milk_chocolate"),
        ("nan", "nan"),
        ("007", "007"),
        *(
            (line, None)
            for line in ["", None, "3", "2 cups", "1 toothpick", "For the sauce:", "1 lemon squeezer"]
        ),
        ("1 cup sugar-free xyzzy", None),
    ],
)
def test_a_line_finds_its_ingredient_or_none(resolver, line, name):
    [(text, ingredient, score)] = resolver.lines([line]).rows()
    assert (text, ingredient) == (line, name and NAMES.index(name))
    assert score is None if name is None else 0.4 <= score <= 1


def test_an_unknown_word_lowers_the_score(resolver):
    plain, shea = resolver.lines(["1 cup butter", "1 cup shea butter"])["score"]
    assert plain == 1 > 0.7 > shea
    assert resolver.lines(["1 cup shea butter"], threshold=0.7)["ingredient_id"].to_list() == [None]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (" Spring  Onions ", "spring_onion"),
        ("JALAPENO PEPPERS", "jalapeño_pepper"),
        ("Greens", "greens"),
        ("Green", "green"),
        *((text, None) for text in ["", "?", "red onion", "onoin", "2 onions", "chocolate"]),
    ],
)
def test_exact_is_sure(resolver, text, name):
    assert resolver.exact(text) == (name and NAMES.index(name))


def test_a_form_that_two_ingredients_share_is_not_sure():
    resolver = Resolver(index_names(pl.DataFrame({"ingredient_id": [0, 1], "name": ["rosé", "rose"]})))
    assert resolver.exact_all(["rosé", "rose", "ROSE"]) == [0, 1, None]


def test_finding_an_ingredient_never_guesses(resolver):
    assert find_ingredient(resolver, "Tomatoes") == NAMES.index("tomato")
    for text, message in [
        ("buter", "Did you mean 'butter'"),
        ("2 cups flour", "Did you mean 'flour'"),
        ("stock", "'chicken_stock' or 'vegetable_stock'"),
        ("xyzzy", "kgfood sql"),
        ("xyzzy " * 100_000, "kgfood sql"),
    ]:
        with pytest.raises(KgfoodError, match=message):
            find_ingredient(resolver, text)


PIECES = ["2", "cups", "cloves", "garlic", "or", "with", "fresh", "milk", "carrrot", "%", *",()"]


@settings(max_examples=25)
@given(lines=st.lists(st.lists(st.sampled_from(PIECES)).map(" ".join) | st.text(), max_size=4))
def test_a_line_resolves_the_same_alone_as_among_others(resolver, lines):
    assert resolver.lines(lines).rows() == [resolver.lines([line]).row(0) for line in lines]


def test_the_resolver_imports_no_heavy_library():
    program = (
        "import sys, kgfood.linking.resolve; assert not {'sklearn', 'numba', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
