"""Teaching on Recipe1MSubs."""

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
    return sum(not PLANT_WORDS.isdisjoint(name.split("_")) for name in names(agent, source, 5))


@pytest.mark.parametrize("with_examples", [False, True])
def test_five_dairy_free_lessons_move_untaught_dairy_and_undo_restores_it(real, with_examples):
    agent = Agent(real, with_examples=with_examples)
    rankings = [agent.suggest(source) for source in UNTAUGHT]
    before = [plant_based(agent, source) for source in UNTAUGHT]
    elsewhere = [plant_based(agent, source) for source in UNRELATED]
    for source, target in DAIRY_FREE:
        agent.teach(source, target)
    after = [plant_based(agent, source) for source in UNTAUGHT]
    print(f"Plant-based in the top five: {sum(before)} before, {sum(after)} after", before, after)
    assert all(now >= then for then, now in zip(before, after, strict=True))
    assert sum(now > then for then, now in zip(before, after, strict=True)) > len(UNTAUGHT) / 2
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
    agent.undo()
    assert agent.suggest("salt", only=["sugar", "soy sauce"]) == before
