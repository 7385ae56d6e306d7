"""The Python agent."""

import logging
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgfood.api.curation import override
from kgfood.api.datasets import load_ontology
from kgfood.api.examples import read_examples
from kgfood.errors import KgfoodError
from kgfood.examples import Examples, Queries
from kgfood.features import expand
from kgfood.learners.informed.learner import Informed
from kgfood.learners.knowledge import Knowledge
from kgfood.learners.paper import Accumulative
from kgfood.ontology.hierarchy import Hierarchy
from kgfood.teaching.agent import LEARNERS, Agent
from kgfood.teaching.doubts import DOUBT
from kgfood.teaching.notebook import Notebook
from kgfood.teaching.vocabulary import UnknownIngredient

CAKE = "2 cups flour, 2 eggs, sugar"


def names(suggestions):
    return [one.ingredient for one in suggestions]


def test_it_suggests_with_no_lessons_and_no_recipe(agent, path):
    found = agent.suggest("Butter")
    assert [one.rank for one in found] == list(range(1, 11))
    assert [one.score for one in found] == sorted((one.score for one in found), reverse=True)
    assert "margarine" in names(found)
    assert "butter" not in names(found)
    assert all(one.reason and "you taught" not in one.reason for one in found)
    assert not path.exists()


@pytest.mark.parametrize(("name", "kind"), [("informed", Informed), ("accumulative", Accumulative)])
def test_its_scores_are_those_of_the_learner_that_the_evaluator_measures(starter, name, kind):
    agent, learner = Agent(starter, learner=name), kind(Knowledge(starter))
    ids = learner.knowledge.names.index
    agent.teach("margarine", "olive oil", CAKE)
    learner.learn(Examples.of([(ids("margarine"), map(ids, ["flour", "egg", "sugar"]), ids("olive_oil"))]))
    [scores] = learner.score(Queries.of([(ids("butter"), [ids("flour")])]))
    found = agent.suggest("butter", "flour")
    assert found
    for one in found:
        doubted = name == "informed" and one.reason.startswith("a weak guess")
        own = scores[ids(one.ingredient)]
        assert one.score == own or (doubted and one.score == pytest.approx(own - DOUBT))


def test_with_examples_it_scores_as_the_learner_that_has_read_them_with_their_recipes(starter):
    learner = Informed(Knowledge(starter))
    learner.learn_background(read_examples(starter, "train"))
    ids = learner.knowledge.names.index
    [scores] = learner.score(Queries.of([(ids("butter"), [ids("flour")])]))
    found = Agent(starter, with_examples=True).suggest("butter", "flour", top=3)
    assert [one.score for one in found] == [scores[ids(one.ingredient)] for one in found]


@pytest.mark.parametrize("with_examples", [False, True])
@pytest.mark.parametrize("learner", LEARNERS)
def test_a_lesson_comes_first_a_ban_holds_and_undo_restores_exactly(starter, learner, with_examples):
    agent = Agent(starter, learner=learner, with_examples=with_examples)
    before = agent.suggest("butter", CAKE)
    agent.teach("butter", "tahini", CAKE)
    taught = agent.suggest("butter", CAKE)
    assert (taught[0].ingredient, taught[0].reason) == ("tahini", "you taught butter -> tahini")
    agent.teach("butter", "tahini", never=True)
    assert "tahini" not in names(agent.suggest("butter", CAKE, top=1000))
    agent.teach("butter", "tahini", CAKE)
    assert agent.suggest("butter", CAKE) == taught
    assert agent.lessons()["note"].to_list() == ["overridden by 2", "overridden by 3", None]
    agent.undo(3, 2)
    assert agent.suggest("butter", CAKE) == taught
    agent.undo()
    assert agent.suggest("butter", CAKE) == before


FEW = st.sampled_from(["butter", "margarine", "milk", "olive_oil", "soy_milk", "honey"])


@settings(max_examples=10)
@given(
    st.lists(
        st.tuples(FEW, FEW, st.lists(FEW, max_size=2), st.booleans()).filter(lambda x: x[0] != x[1]),
        max_size=6,
    )
)
def test_undo_retraces_any_lessons_and_reasons_cite_only_real_ones(agent, lessons):
    rankings = []
    for source, target, recipe, never in lessons:
        rankings.append(agent.suggest("butter"))
        agent.teach(source, target, recipe, never=never)
    real = {
        f"{one.source} -> {one.target}".replace("_", " ") for one in agent.taught().lessons if not one.never
    }
    for one in agent.suggest("butter", top=30):
        if one.reason.startswith("you taught "):
            assert set(one.reason.removeprefix("you taught ").split(",")[0].split(" and ")) <= real
    for ranking in reversed(rankings):
        agent.undo()
        assert agent.suggest("butter") == ranking


def test_a_lesson_carries_over_and_says_so(agent):
    def tahini():
        return agent.suggest("butter", only=["tahini"])[0]

    before = tahini()
    agent.teach("margarine", "tahini")
    assert tahini().score > before.score
    assert tahini().reason == "you taught margarine -> tahini, and margarine is like butter"


def test_examples_are_never_passed_off_as_lessons(starter):
    for learner in LEARNERS:
        reasons = [
            one.reason for one in Agent(starter, learner=learner, with_examples=True).suggest("butter")
        ]
        assert "example" in reasons[0]
        assert not any("you taught" in reason for reason in reasons)


def test_only_and_exclude(agent, caplog):
    first, second, third = names(agent.suggest("butter", top=3))
    assert names(agent.suggest("butter", top=1, exclude=f"{first}, {second}")) == [third]
    assert set(names(agent.suggest("butter", only=["Olive Oil", "butter", "bananas", "xyzzy milk"]))) == {
        "olive_oil",
        "banana",
    }
    assert "Left out of the pantry, as no known ingredient: 'xyzzy milk' (did you mean milk?)" in caplog.text
    assert agent.suggest("butter", only=[]) == []
    agent.teach("butter", agent.add_ingredient("large bananas").name)
    assert agent.suggest("butter", only=["large bananas"], exclude="banana") == []
    with pytest.raises(UnknownIngredient, match="Did you mean 'margarine'"):
        agent.suggest("butter", exclude=["margerine"])


def test_names_are_taken_as_typed_and_a_doubtful_one_is_never_guessed(agent, path):
    for doubtful in ("buter", "xyzzy butter"):
        with pytest.raises(UnknownIngredient) as raised:
            agent.teach(doubtful, "lard")
        assert "butter" in raised.value.close
    assert not path.exists()
    lesson = agent.teach(" EGGS ", "Olive  oil")
    assert (lesson.source, lesson.target) == ("egg", "olive_oil")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("2 eggs", "egg"),
        ("100g butter", "butter"),
        ("1½ cups of milk", "milk"),
        ("corn starch", "cornstarch"),
    ],
)
def test_a_quantity_or_a_space_changes_no_name(agent, caplog, typed, name):
    caplog.set_level(logging.INFO, "kgfood")
    assert agent.teach(typed, "agar").source == name
    assert "counts" not in caplog.text


@pytest.mark.parametrize(
    ("typed", "offered"), [("00 flour", "flour"), ("7% milk", "milk"), ("EVOO", "olive_oil")]
)
def test_a_number_in_a_name_or_another_name_is_asked_about(agent, typed, offered):
    with pytest.raises(UnknownIngredient) as raised:
        agent.name(typed)
    assert offered in raised.value.close


@pytest.mark.parametrize(
    "recipe",
    [
        "1,5 kg flour, 2 eggs (large, fresh), xyzzy, butter",
        "flour; 2 eggs, beaten; xyzzy;",
        "- flour, sifted\r\n\r\n- 2 eggs\r\n- eggs\r\nxyzzy",
        ["flour", "2 eggs", "", "xyzzy"],
        "flour, sifted, 2 eggs, lightly beaten, xyzzy",
        "For the cake:\nflour, eggs\nxyzzy",
    ],
)
def test_recipes_are_read_as_written_and_what_is_left_out_is_said(agent, caplog, recipe):
    assert agent.teach("butter", "lard", recipe).recipe == ("flour", "egg")
    assert "Left out of the recipe, as no known ingredient: 'xyzzy'." in caplog.messages


def test_a_loose_reading_of_a_line_is_said(agent, caplog):
    caplog.set_level(logging.INFO, "kgfood")
    agent.suggest("butter", "flour, 1 cup xyzzy milk")
    assert "In the recipe, read '1 cup xyzzy milk' as milk." in caplog.messages


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda agent: agent.teach("egg", "Eggs"), "both 'egg'"),
        (lambda agent: agent.teach(" ", "egg"), "empty"),
        (lambda agent: agent.teach("x" * 201, "egg"), "limit of 200"),
        (lambda agent: agent.teach("caf\udce9", "egg"), "UTF-8"),
        (lambda agent: agent.teach("egg", "tofu", "a," * 600), "at most 500 lines"),
        (lambda agent: agent.suggest("egg", only=["tofu"] * 20_001), "at most 20,000 names"),
        (lambda agent: agent.suggest("egg", top=0), "from 1 to"),
        (lambda agent: agent.add_ingredient("Eggs"), "has 'egg' already"),
        (lambda agent: agent.add_ingredient("\x1b[2Jpea"), "cannot name"),
        (lambda agent: agent.add_ingredient("pea milk", "NO:1"), "no live class"),
        (lambda agent: Agent(learner="infromed"), "Did you mean 'informed'"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_saved(agent, path, call, message):
    with pytest.raises(KgfoodError, match=message):
        call(agent)
    assert not path.exists()


@pytest.mark.parametrize("learner", ["informed", "accumulative"])
def test_an_added_ingredient_is_linked_taught_and_suggested_with_no_write_to_the_store(starter, learner):
    agent, stored = Agent(starter, learner=learner), starter.path.read_bytes()
    added = agent.add_ingredient("Barista  soy milk")
    assert (added.name, added.label) == ("Barista soy milk", "soy milk")
    assert agent.path("barista_soy_milks") == agent.path("soy milk") != []
    agent.teach("milk", "barista soy milk")
    agent.teach("soy milk", "rice")
    later = Agent(starter, learner=learner)
    assert later.suggest("milk")[0].ingredient == "Barista soy milk"
    assert later.suggest("barista soy milk", only=["rice"])[0].reason.startswith(
        "you taught soy milk -> rice, and"
    )
    assert "Barista soy milk" in later.complete("bari")
    assert starter.path.read_bytes() == stored


def test_added_ingredients_get_the_features_that_the_store_would_give_them(agent, starter):
    added = [agent.add_ingredient(name) for name in ("barista soy milk", "xyzzy", "smoked tofu")]
    links = pl.DataFrame({"ingredient_id": [0, 2], "class_id": [added[0].class_id, added[2].class_id]})
    expected = expand(links, Hierarchy(starter.fetch("from class_parents")), 5)
    assert agent.taught().setting.classes.features(added).rows() == expected.rows()


def test_an_ingredient_can_be_added_unlinked_and_linked_later(agent):
    assert agent.add_ingredient("xyzzy").class_id == ""
    assert agent.path("xyzzy") == []
    assert len(agent.suggest("xyzzy")) == 10
    agent.add_ingredient("Xyzzy", "STARTER:0000005")
    assert agent.path("xyzzy") == agent.path("milk")


def test_lessons_outlive_a_change_of_vocabulary(agent, path, caplog):
    path.write_text(
        '{"source": "Butter", "target": "olive oil", "recipe": ["eggs", "moon_dust"]}\n'
        '{"source": "butter", "target": "moon_dust"}\n'
        '{"add": "Tahini", "class_id": "FOODON:1", "label": "tahini"}\n'
        '{"add": "pea drink", "class_id": "FOODON:2", "label": "soy milk"}\n'
    )
    assert agent.suggest("butter")[0].reason == "you taught butter -> olive oil"
    notes = ["used without moon_dust", "not used: this data set lacks moon_dust", None, None]
    assert agent.lessons()["note"].to_list() == notes
    assert "This data set lacks 'moon_dust'" in caplog.text
    assert agent.path("pea drink") == agent.path("soy milk")
    agent.add_ingredient("moon dust")
    assert "moon dust" in names(agent.suggest("butter", top=2))


def test_it_follows_other_teachers_and_a_rebuilt_store(store, tmp_path):
    agent = Agent(store)
    agent.suggest("butter")
    Notebook(store).teach("butter", "tahini")
    assert agent.suggest("butter")[0].ingredient == "tahini"
    (tmp_path / "own.ttl").write_text(
        "@prefix : <http://example.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .\n"
        "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
        ':a a owl:Class; rdfs:label "spread". :b a owl:Class; rdfs:label "butter"; rdfs:subClassOf :a .'
    )
    load_ontology(store, tmp_path / "own.ttl")
    assert agent.path("butter") == ["spread", "butter"]
    assert agent.suggest("butter")[0].ingredient == "tahini"


@pytest.mark.parametrize("learner", ["informed", "baseline"])
def test_questions_move_on_once_answered(starter, learner):
    agent, asked = Agent(starter, learner=learner), []
    for _ in range(3):
        asked.append(agent.question().source)
        agent.teach(asked[-1], "agar")
    assert len(set(asked)) == 3
    question = agent.question(CAKE, skip=["flour", "Eggs"])
    assert (question.source, question.guesses) == ("sugar", agent.suggest("sugar", CAKE, top=3))
    agent.teach("sugar", "honey", CAKE)
    assert agent.question(CAKE, skip=["flour", "egg"]) is None


def test_threads_can_share_an_agent(agent):
    targets = ["lard", "tahini", "ghee", "honey", "tofu", "rice"]

    def teach_and_ask(target):
        agent.teach("butter", target)
        return target in names(agent.suggest("butter"))

    with ThreadPoolExecutor(6) as pool:
        assert all(pool.map(teach_and_ask, targets))
    assert sorted(agent.lessons()["target"]) == sorted(targets)


def test_an_added_ingredient_takes_the_class_that_a_verdict_gives_its_name(store):
    override(store, "zork drink", "oat milk")
    assert Agent(store).add_ingredient("zork drink").label == "oat milk"


def test_a_ban_leaves_the_answers_that_are_like_its_target(agent):
    before = names(agent.suggest("butter", top=3))
    agent.teach("butter", before[0], never=True)
    assert set(before[1:]) <= set(names(agent.suggest("butter", top=3)))
