"""The network's arithmetic, and fitting it."""

import json
import sys
from importlib.resources import files

import numpy as np
import pytest
from scipy.special import softmax

from evaluator.curves import learning_curve
from evaluator.fit import fit
from evaluator.metrics import percentages
from evaluator.ranks import rank
from kgfood.errors import KgfoodError
from kgfood.learners.informed.inputs import INPUTS
from kgfood.learners.informed.learner import Informed
from kgfood.learners.informed.network import Network, shipped
from kgfood.learners.informed.training import gradients


def test_the_shipped_parameters_name_inputs_alone():
    text = files("kgfood.learners.informed").joinpath("network.json").read_text("utf-8")
    assert list(json.loads(text)) == [*INPUTS, "bias", "output"]
    assert shipped().to_json() == text


def test_attribution_adds_up_to_the_change_in_odds():
    inputs, baseline = np.random.default_rng(0).normal(size=(2, len(INPUTS), 3, 5)).astype(np.float32)
    parts = shipped().attribute(inputs, baseline)
    np.testing.assert_allclose(parts.sum(axis=0), shipped()(inputs) - shipped()(baseline), atol=1e-3)


def test_gradients_agree_with_finite_differences():
    rng = np.random.default_rng(0)
    parts = [rng.normal(size=shape) for shape in ((4, 3), 4, 4)]
    inputs, allowed = rng.normal(size=(3, 2, 5)), np.array([[True] * 5, [True] * 4 + [False]])
    answers, noise = np.array([4, 1]), np.array([0.01, 0.2])

    def loss():
        chances = softmax(np.where(allowed, Network(*parts)(inputs), -np.inf), axis=1)
        return -np.log(chances[[0, 1], answers] + noise).mean()

    for part, slopes in zip(parts, gradients(Network(*parts), inputs, allowed, answers, noise), strict=True):
        for cell in np.ndindex(part.shape):
            before = loss()
            part[cell] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(slopes[cell], abs=1e-4)


def test_the_command_fits_parameters_that_rank_well(kitchen, store, run, tmp_path):
    run(sys.executable, "-m", "evaluator.fit", "network.json")
    learner = Informed(kitchen.knowledge, Network.from_json((tmp_path / "network.json").read_text()))
    untaught = percentages(rank(learner, kitchen.val))[-1]
    learner.learn(kitchen.train)
    assert 20 < untaught < percentages(rank(learner, kitchen.val))[-1] - 5


def test_too_few_examples_are_refused(kitchen):
    with pytest.raises(KgfoodError, match="at least 200 training examples"):
        fit(kitchen.knowledge, kitchen.train[:10])


def test_parameters_fitted_without_half_of_the_sources_do_about_as_well_on_that_half(real_kitchen):
    knowledge, train, val = real_kitchen.knowledge, real_kitchen.train, real_kitchen.val
    unseen = np.random.default_rng(0).integers(2, size=knowledge.size) == 1
    blind = fit(knowledge, train[np.flatnonzero(~unseen[train.sources])])
    asked, at = val[np.flatnonzero(unseen[val.sources])], [0, len(train)]
    without, with_all = (
        np.array([percentages(ranks)[-1] for ranks in learning_curve(learner, train, asked, at)])
        for learner in (Informed(knowledge, blind), Informed(knowledge))
    )
    assert (without > 0.92 * with_all).all()
