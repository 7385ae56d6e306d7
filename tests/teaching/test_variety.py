import polars as pl
import pytest

from kgfood.linking.resolve import index_names
from kgfood.teaching.variety import varied
from kgfood.teaching.vocabulary import Vocabulary


def kept(source, ranked, unwanted=(), taught=()):
    names = [source, *ranked, *unwanted]
    vocabulary = Vocabulary(
        names, index_names(pl.DataFrame({"ingredient_id": range(len(names)), "name": names})), set()
    )
    ids = [[vocabulary.ids[name] for name in group] for group in (ranked, unwanted, taught)]
    return [names[i] for i in varied(vocabulary, ids[0], 0, *ids[1:])]


@pytest.mark.parametrize(
    ("source", "dropped", "stay"),
    [
        ("butter", "unsalted_butter cold_butter butter_stick", "peanut_butter margarine"),
        ("egg", "large_eggs 2_eggs", "egg_white egg_yolk"),
        ("garlic", "garlic_cloves minced_garlic", "garlic_powder clove"),
        ("sugar", "white_sugar granulated_sugar", "brown_sugar"),
        ("yogurt", "yoghurt plain_yogurt", "greek_yogurt soy_yogurt"),
        ("chicken_broth", "chicken_stock", "beef_broth"),
        ("rice", "rice_vinegar brown_rice_flour", "brown_rice wild_rice vinegar"),
        ("green_onion", "scallions spring_onion", "red_onion"),
        ("fresh_basil", "basil basil_leaves", "dried_basil"),
        ("olive_oil", "extra_virgin_olive_oil fat liquid jar oil", "canola_oil"),
        ("powdered_sugar", "icing_sugar confectioners'_sugar", "brown_sugar"),
        ("pecan", "pecan_nuts nut", "pine_nut"),
        ("breadcrumb", "bread_crumbs", "cracker"),
        ("ground_cumin", "cumin_powder", "cumin_seed"),
        ("heavy_cream", "double_cream", "single_cream"),
    ],
)
def test_other_forms_of_the_source_and_vague_words_go(source, dropped, stay):
    assert kept(source, dropped.split() + stay.split()) == stay.split()


def test_one_answer_does_not_fill_the_list():
    ranked = ["agave_nectar", "agave", "agave_syrup", "brown_sugar", "dark_brown_sugar", "maple_syrup"]
    assert kept("honey", ranked) == ["agave_nectar", "brown_sugar", "maple_syrup"]


def test_varieties_do_not_fill_the_list_but_other_foods_of_that_name_may():
    rices = ["basmati_rice", "jasmine_rice", "arborio_rice", "quinoa"]
    assert kept("rice", rices) == ["basmati_rice", "jasmine_rice", "quinoa"]
    milks = ["almond_milk", "oat_milk", "coconut_milk", "rice_milk"]
    assert kept("milk", milks, unwanted=["almond", "oat", "coconut", "rice"]) == milks


def test_an_unwanted_ingredient_does_not_come_back_in_another_form():
    assert kept("pecan", ["chopped_walnuts", "almond"], unwanted=["walnut"]) == ["almond"]


def test_what_was_taught_always_stays():
    assert kept("butter", ["unsalted_butter", "fat", "???"], taught=["unsalted_butter", "fat"]) == [
        "unsalted_butter",
        "fat",
        "???",
    ]
