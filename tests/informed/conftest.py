import numpy as np
import pytest

from kgfood.api.examples import read_examples
from kgfood.examples import Examples, Queries
from kgfood.learners.informed.learner import Informed
from kgfood.learners.knowledge import Knowledge


class Kitchen:
    """A store's informed learner, by ingredient names. A recipe is names with spaces between them."""

    def __init__(self, store):
        self.knowledge = Knowledge(store)
        self.ids = dict(store.fetch("select name, ingredient_id from ingredient_names").rows())
        self.train, self.val = read_examples(store, "train"), read_examples(store, "val")

    def learner(self, *lessons, background=False, personal=False):
        learner = Informed(self.knowledge, personal=personal)
        if background:
            learner.learn_background(self.train)
        learner.learn(self.examples(*lessons))
        return learner

    def examples(self, *rows):
        return Examples.of(
            (*self.query(source, *recipe), self.ids[target]) for source, target, *recipe in rows
        )

    def query(self, source, recipe=""):
        return self.ids[source], [self.ids[name] for name in recipe.split()]

    def scores(self, learner, source, recipe=""):
        return learner.score(Queries.of([self.query(source, recipe)]))[0]

    def ranking(self, learner, source, recipe=""):
        return [self.knowledge.names[i] for i in np.argsort(-self.scores(learner, source, recipe))]


@pytest.fixture(scope="session")
def kitchen(starter):
    return Kitchen(starter)


@pytest.fixture(scope="session")
def real_kitchen(real):
    return Kitchen(real)


@pytest.fixture(params=["kitchen", "real_kitchen"])
def any_kitchen(request):
    return request.getfixturevalue(request.param)
