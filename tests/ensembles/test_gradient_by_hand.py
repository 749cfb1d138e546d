"""The worked examples of docs/gradient-boosting.md."""

from dataclasses import astuple
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ensembles import (
    AdaBoostClassifier,
    DecisionTreeClassifier,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    NewtonBoostingClassifier,
    NewtonBoostingRegressor,
)
from tests.ensembles.samples import TEN_X, TEN_Y, tied

RENTS = np.c_[[750, 800, 850, 900, 950]], [1160, 1200, 1280, 1450, 2000]
DOSAGES = np.c_[[10, 20, 25, 35]], [-10, 7, 8, -7]
TEN = TEN_X, TEN_Y


def stumps(model):
    """A row of feature, threshold, left leaf and right leaf for each round."""
    trees, roots = model.trees_, model.trees_.roots
    leaves = trees.value[trees.left[roots]], trees.value[trees.right[roots]]
    return np.c_[trees.feature[roots], trees.threshold[roots], *leaves]


def test_li_hang():
    X, y = np.c_[1:11], [5.56, 5.70, 5.91, 6.40, 6.80, 7.05, 8.90, 8.70, 9.00, 9.05]
    model = GradientBoostingRegressor(n_estimators=6, learning_rate=1, max_depth=1, init="zero")
    assert stumps(model.fit(X, y))[:, 1].tolist() == [6.5, 3.5, 6.5, 4.5, 6.5, 2.5]
    squares = [1.9300, 0.8007, 0.4780, 0.3056, 0.2289, 0.1722]
    assert_allclose(model.staged_errors(X, y) * 10, squares, atol=5e-5)
    assert_allclose(model.additive_.losses[1:] * 20, squares, atol=5e-5)


@pytest.mark.parametrize(
    ("loss", "start", "rounds", "last"),
    [
        (
            "squared_error",
            1418,
            [[925, -145.5, 582], [825, -92.5, 61.67], [925, 15.42, -61.67]],
            [1195.42, 1195.42, 1349.58, 1349.58, 2000],
        ),
        (
            "absolute_error",
            1280,
            [[825, -100, 170], [775, -20, 10], [925, -5, 540]],
            [1155, 1185, 1455, 1455, 2000],
        ),
    ],
)
def test_five_rents(loss, start, rounds, last):
    model = GradientBoostingRegressor(loss=loss, n_estimators=3, learning_rate=1, max_depth=1)
    assert_allclose(stumps(model.fit(*RENTS))[:, 1:], rounds, atol=5e-3)
    assert_allclose(model.ensemble_[:0].predict([[0]]), start)
    assert_allclose(model.predict(RENTS[0]), last, atol=5e-3)
    assert_allclose(model.additive_.scores(3)[:, 0], last, atol=5e-3)


def test_the_tree_fits_the_signs_and_the_leaves_take_the_medians():
    model = GradientBoostingRegressor(loss="absolute_error", max_depth=1).fit(*RENTS)
    stage = model.additive_.stage(1)
    assert stage.a[:, 0].tolist() == [-1, -1, 0, 1, 1]
    assert_allclose(stage.grown.value, [0, -1, 2 / 3])
    assert_allclose(stage.trees.value[1:], [-100, 170])
    assert stage.trees.leaves(RENTS[0]).tolist() == [[1, 1, 2, 2, 2]]


def dosages(**settings):
    return NewtonBoostingRegressor(n_estimators=1, max_depth=2, base_score=0.5, **settings).fit(
        *DOSAGES
    )


def test_dosages():
    fit = dosages(reg_lambda=0).additive_
    assert_allclose(fit.stage(1).a[:, 0], [10.5, -6.5, -7.5, 7.5])
    assert_allclose(astuple(fit.cuts(1, 0, 0))[:2], [[15, 22.5, 30], [120.33, 4, 56.33]], atol=5e-3)
    assert_allclose(astuple(fit.cuts(1, 0, 0, 2))[:2], [[22.5, 30], [28.17, 140.17]], atol=5e-3)
    assert_allclose(fit.stage(1).gains, [120.33, 0, 140.17, 0, 0], atol=5e-3)
    assert_allclose(fit.scores(1)[:, 0], [-2.65, 2.6, 2.6, -1.75])
    assert fit.largest_residual == 10.5
    assert_allclose(dosages().additive_.stage(1).gains, [62.49, 0, 82.90, 0, 0], atol=5e-3)


@pytest.mark.parametrize(("gamma", "after"), [(130, [-2.65, 2.6, 2.6, -1.75]), (150, [0.2] * 4)])
def test_a_weak_split_survives_only_above_a_strong_one(gamma, after):
    model = dosages(reg_lambda=0, gamma=gamma)
    assert_allclose(model.predict(DOSAGES[0]), after)
    assert_allclose(model.additive_.stage(1).grown.predict(DOSAGES[0]), [[-10.5, 7, 7, -7.5]])


@pytest.mark.parametrize(
    ("variant", "rounds"),
    [
        ("real", [[0, 2.5, 0.8047, -0.2260], [0, 8.5, 0.2941, -0.7729], [1, 6.5, -0.6686, 0.7285]]),
        ("gentle", [[0, 2.5, 1, -0.25], [1, 6.5, -0.6179, 0.6636], [0, 8.5, 0.4533, -1]]),
        ("logit", [[0, 2.5, 2, -0.5], [1, 6.5, -1.1059, 1.5849], [0, 8.5, 0.5994, -2.7884]]),
    ],
)
def test_ten_points(variant, rounds):
    model = AdaBoostClassifier(3, variant=variant).fit(*TEN)
    assert_allclose(stumps(model), rounds, atol=5e-5)
    assert model.estimator_weights_.tolist() == [0.5 if variant == "logit" else 1] * 3
    odds = np.exp(2 * model.decision_function(TEN[0]))
    assert_allclose(model.predict_proba(TEN[0]), np.c_[1 / (1 + odds), odds / (1 + odds)])


def test_nested_spheres():
    """The means of three draws, since one draw's error varies by about half a point."""
    stumps = {"n_estimators": 400, "learning_rate": 1.0, "max_depth": 1}
    expected = [
        (AdaBoostClassifier(1), 0.44, 0.48),
        (DecisionTreeClassifier(), 0.23, 0.27),
        (AdaBoostClassifier(400), 0.11, 0.135),
        *((AdaBoostClassifier(400, variant=v), 0.05, 0.061) for v in ("real", "gentle", "logit")),
        (GradientBoostingClassifier(**stumps), 0.05, 0.061),
        (GradientBoostingClassifier(**stumps, loss="exponential"), 0.05, 0.061),
        (NewtonBoostingClassifier(**stumps, reg_lambda=0, min_child_weight=0), 0.05, 0.061),
    ]
    draws = np.random.default_rng(0).normal(size=(3, 12_000, 10))
    labels = (draws**2).sum(axis=2) > 9.34
    for model, least, most in expected:
        scores = [
            model.fit(X[:2000], y[:2000]).score(X[2000:], y[2000:])
            for X, y in zip(draws, labels, strict=True)
        ]
        assert least <= 1 - np.mean(scores) <= most, model


@pytest.mark.parametrize(("n", "splits"), [(7, False), (8, True)])
def test_logistic_newton_needs_eight_points_to_split(n, splits):
    model = NewtonBoostingClassifier(n_estimators=1).fit(np.c_[:n], np.arange(n) >= 4)
    assert (model.trees_.feature[0] == 0) == splits


@pytest.mark.parametrize("max_bins", [None, 4])
@pytest.mark.parametrize("penalty", [0, 2])
def test_ties_go_to_the_lowest_feature_and_then_the_lowest_threshold(penalty, max_bins):
    """Beside exact fractions, with each point three times so that stretches are skipped."""
    model = NewtonBoostingRegressor(
        n_estimators=1, max_depth=1, reg_lambda=penalty, base_score=0.1, max_bins=max_bins
    )

    def score(y):
        return (int(y.sum()) - Fraction(len(y), 10)) ** 2 / (len(y) + penalty)

    for seed in range(100):
        X, y = (np.repeat(part, 3, axis=0) for part in tied(seed, 3))
        best, expected = 0, (-1, 0)
        for f, x in enumerate(X.T):
            for low, high in pairwise(np.unique(x)):
                if (gain := score(y[x <= low]) + score(y[x > low]) - score(y)) > best:
                    best, expected = gain, (f, (low + high) / 2)
        trees = model.fit(X, y).trees_
        assert (trees.feature[0], trees.threshold[0]) == expected
