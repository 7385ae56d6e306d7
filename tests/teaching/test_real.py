"""Teaching on Recipe1MSubs."""

import logging
import re

import pytest

from kgfood.teaching.agent import Agent

DAIRY_FREE = [
    ("milk", "almond milk"),
    ("butter", "coconut oil"),
    ("heavy cream", "coconut cream"),
    ("yogurt", "soy yogurt"),
    ("parmesan cheese", "nutritional yeast"),
]
UNTAUGHT = [
    "whole milk",
    "skim milk",
    "buttermilk",
    "half and half",
    "whipping cream",
    "sour cream",
    "unsalted butter",
    "evaporated milk",
    "plain yogurt",
    "romano cheese",
]
UNRELATED = ["onion", "basil", "chicken breast", "tomato", "lemon juice", "cinnamon"]
PLANT_WORDS = {"almond", "coconut", "soy", "soymilk", "rice", "oat", "cashew", "vegan", "nutritional", "tofu"}


def names(agent, source, top):
    return [one.ingredient for one in agent.suggest(source, top=top)]


def plant_based(agent, source):
    """The ranks of the plant-based ones among the top five."""
    ranked = enumerate(names(agent, source, 5), 1)
    return [rank for rank, name in ranked if not PLANT_WORDS.isdisjoint(name.split("_"))]


@pytest.mark.parametrize("with_examples", [False, True])
def test_five_dairy_free_lessons_move_untaught_dairy_and_undo_restores_it(real, with_examples):
    agent = Agent(real, with_examples=with_examples)
    rankings = [agent.suggest(source) for source in UNTAUGHT]
    before = [plant_based(agent, source) for source in UNTAUGHT]
    elsewhere = [plant_based(agent, source) for source in UNRELATED]
    for source, target in DAIRY_FREE:
        agent.teach(source, target)
    after = [plant_based(agent, source) for source in UNTAUGHT]
    pairs = list(zip(before, after, strict=True))
    risen = sum(sum(1 / rank for rank in now) > sum(1 / rank for rank in then) for then, now in pairs)
    print(f"Plant-based: {sum(map(len, before))} before, {sum(map(len, after))} after, risen for {risen}")
    assert all(len(now) >= len(then) for then, now in pairs)
    assert sum(map(len, after)) >= 1.5 * sum(map(len, before))
    assert risen >= 8
    assert [plant_based(agent, source) for source in UNRELATED] == elsewhere
    agent.undo(1, 2, 3, 4, 5)
    assert [agent.suggest(source) for source in UNTAUGHT] == rankings


@pytest.mark.parametrize("with_examples", [False, True])
def test_stop_replacing_salt_with_sugar(real, with_examples):
    agent = Agent(real, with_examples=with_examples)
    before = agent.suggest("salt", only=["sugar", "soy sauce"])
    assert "sugar" in [one.ingredient for one in before]
    agent.teach("salt", "sugar", never=True)
    assert [one.ingredient for one in agent.suggest("salt", only=["sugar", "soy sauce"])] == ["soy_sauce"]
    assert not {"sugar", "white_sugar", "granulated_sugar"} & set(names(agent, "salt", 1000))
    assert [one.ingredient for one in agent.suggest("salt", only=["white sugar", "soy sauce"])] == [
        "soy_sauce"
    ]
    agent.undo()
    assert agent.suggest("salt", only=["sugar", "soy sauce"]) == before


def test_a_spelling_that_the_data_set_has_misplaced_is_read_as_a_cook_means_it(real, caplog):
    caplog.set_level(logging.INFO, "kgfood")
    agent = Agent(real)
    assert (agent.name("chives"), agent.name("fresh mushrooms")) == ("chive", "mushroom")
    assert not {"chip", "dry_parsley_flake"} & {*names(agent, "chives", 20), *names(agent, "mushroom", 20)}
    agent.suggest("duck eggs")
    assert "This data set counts 'duck eggs' as egg." in caplog.messages


@pytest.mark.parametrize(
    ("source", "stranger", "with_examples"),
    [
        ("baking powder", "chili_powder", False),
        ("cornstarch", "soy_sauce", False),
        ("rice", "thyme", False),
        ("flour", "wheat", True),
        ("baking powder", "muffin", True),
    ],
)
def test_a_candidate_with_no_real_tie_is_called_weak_until_it_is_taught(
    real, source, stranger, with_examples
):
    agent = Agent(real, with_examples=with_examples)
    assert agent.suggest(source, only=[stranger])[0].reason.startswith("a weak guess")
    agent.teach(source, stranger)
    assert agent.suggest(source)[0].reason == f"you taught {source} -> {stranger.replace('_', ' ')}"


def test_no_reason_cites_a_class_or_a_word_that_says_nothing(real):
    agent = Agent(real)
    reasons = " ".join(one.reason for source in UNRELATED for one in agent.suggest(source, top=50))
    assert "both are classed as spice or herb" in reasons
    assert not re.search(
        r"classed as (food \(|food component|food material|material|foodon)|the word (powder|ground|fresh)",
        reasons,
    )
