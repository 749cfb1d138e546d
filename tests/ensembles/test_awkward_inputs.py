"""Kinds of input that have tripped up well-known libraries."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import cross_val_score

from ensembles import (
    AdaBoostClassifier,
    AdaBoostRegressor,
    BaggingRegressor,
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    RandomForestClassifier,
    Stump,
)
from tests.ensembles.samples import TEN_X, TEN_Y, XOR_X, XOR_Y, line, nested, noisy, tied, wave

LINE_TEN = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]


def test_classes_that_one_stump_separates():
    model = AdaBoostClassifier().fit(line([1, 2, 3, 4]), [0, 0, 1, 1])
    assert (model.stop_reason_, model.estimator_weights_.tolist()) == ("perfect", [1])
    assert model.predict(line([1, 2, 3, 4])).tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize("copies", [1, 75_001])
def test_xor_has_no_useful_stump(copies):
    model = AdaBoostClassifier().fit(np.repeat(XOR_X, copies, axis=0), np.repeat(XOR_Y, copies))
    assert (model.stop_reason_, len(model.trees_)) == ("no_better_than_chance", 0)
    assert model.dropped_.ties == 4
    assert model.predict(XOR_X).tolist() == [0] * 4


def test_one_spot_with_mixed_labels_stops_at_round_two():
    model = AdaBoostClassifier().fit(line([0, 0, 0]), [1, 1, 0])
    assert (model.stop_reason_, len(model.trees_)) == ("no_better_than_chance", 1)
    assert model.predict([[0]]).tolist() == [1]


def test_the_first_stump_can_be_constant():
    model = AdaBoostClassifier(3).fit(line(range(5)), [1, 1, -1, 1, 1])
    assert model.trees_.stump(0) == Stump(-1, 0, 1, 1)
    assert_allclose(model.estimator_errors_, [1 / 5, 1 / 4, 1 / 6])


@pytest.mark.parametrize("depth", [1, 3])
@pytest.mark.parametrize("rate", [5, 100, 1e6])
def test_a_collapse_is_reported_as_one(rate, depth):
    X, y = noisy(300)
    model = AdaBoostClassifier(200, rate, depth).fit(X, y)
    kept = len(model.trees_)
    assert model.stop_reason_ == "weights_collapsed"
    assert model.mistakes(kept + 1).any()
    assert model.dropped_.error < 1e-12
    assert_allclose([model.sample_weights(t).sum() for t in range(kept + 1)], 1)
    assert np.isfinite(model.point_history(0)[0]).all()
    assert np.isfinite(model.decision_function(X)).all()


@pytest.mark.parametrize("rate", [2, 800, 1e6])
def test_the_normaliser_of_a_huge_vote_and_of_a_perfect_one(rate):
    # The pick misses one point of six, so α = ν · ½ ln 5 and Z = (e^α + 5e^−α)/6.
    X, y = line(range(6)), [0, 0, 0, 1, 1, 1]
    model = AdaBoostClassifier(2, rate).fit(X, y, picks={1: Stump(0, 1.5, 0, 1)})
    alpha = rate * np.log(5) / 2
    with np.errstate(over="ignore"):
        Z = np.exp(alpha - np.log(6)) + 5 / 6 * np.exp(-alpha)
    assert model.normalisers_[0] == pytest.approx(Z)
    assert model.fit(X, y).normalisers_.tolist() == pytest.approx([np.exp(-1)])


def test_ten_thousand_rounds_keep_the_weights_finite():
    model = AdaBoostClassifier(10_000).fit(*noisy())
    assert model.stop_reason_ == "completed"
    assert_allclose([model.sample_weights(t).sum() for t in range(0, 10_001, 500)], 1)


@pytest.mark.parametrize("loss", ["linear", "exponential"])
@pytest.mark.parametrize("rate", [5, 1e4])
def test_r2_weights_survive_a_large_learning_rate(rate, loss):
    X, y = wave()
    model = AdaBoostRegressor(200, rate, loss=loss, resample=False).fit(X, y)
    # At a rate of 5 the weights swing so wildly that rounding decides whether they collapse.
    may_finish = ("completed",) if rate == 5 else ()
    assert model.stop_reason_ in ("weights_collapsed", "no_better_than_chance", *may_finish)
    assert_allclose([model.sample_weights(t).sum() for t in range(len(model.trees_) + 1)], 1)
    assert np.isfinite(model.predict(X)).all()


@pytest.mark.parametrize("x", [1_700_000_000 + np.arange(10), np.arange(10) * 1e-9])
def test_the_scale_of_a_feature_changes_nothing(x):
    assert_allclose(
        AdaBoostClassifier(3).fit(line(x), LINE_TEN).estimator_errors_, [3 / 10, 3 / 14, 2 / 11]
    )
    for tree in DecisionTreeClassifier(), DecisionTreeRegressor():
        assert tree.fit(line(x), LINE_TEN).predict(line(x)).tolist() == LINE_TEN


def test_features_of_very_different_scales():
    model = AdaBoostClassifier(3).fit(np.multiply(TEN_X, [1e6, 1e-3]), TEN_Y)
    assert_allclose(model.estimator_errors_, [3 / 10, 3 / 14, 3 / 22])


@pytest.mark.parametrize(("scale", "shift"), [(1e-200, 0), (1e200, 0), (5e307, 0), (1, 1e6)])
@pytest.mark.parametrize("kind", [DecisionTreeRegressor, BaggingRegressor, AdaBoostRegressor])
def test_the_scale_of_the_target_changes_nothing(kind, scale, shift):
    X, y = wave()
    plain, scaled = kind(max_depth=3).fit(X, y), kind(max_depth=3).fit(X, y * scale + shift)
    assert_allclose((scaled.predict(X) - shift) / scale, plain.predict(X), atol=1e-6)
    assert scaled.score(X, y * scale + shift) == pytest.approx(plain.score(X, y))


@pytest.mark.parametrize(
    "kind", [AdaBoostClassifier, DecisionTreeClassifier, DecisionTreeRegressor]
)
@pytest.mark.parametrize(
    "pair",
    [
        (1.0, np.nextafter(1.0, 2)),
        (np.nextafter(1.0, 0), 1.0),
        (0.0, 5e-324),
        (-5e-324, 0.0),
        (1.5e-323, 2e-323),
        (1e308, 1.7e308),
        (-1.7e308, -1e308),
        (-1.7e308, 1.7e308),
    ],
)
def test_a_threshold_is_finite_and_separates(kind, pair):
    model = kind().fit(line(pair), [0, 1])
    assert pair[0] <= model.trees_.threshold[0] < pair[1]
    assert model.predict(line(pair)).tolist() == [0, 1]


@pytest.mark.parametrize(
    "model", [AdaBoostClassifier(10), AdaBoostClassifier(5, max_depth=2), DecisionTreeClassifier()]
)
def test_the_order_of_the_points_changes_nothing(model):
    def learners(X, y):
        trees = model.fit(X, y).trees_
        return [nested(trees, t) for t in range(len(trees))]

    for seed in range(30):
        X, y = map(np.array, tied(seed, 2 + seed % 2))
        order = np.random.default_rng(seed).permutation(len(y))
        assert learners(X[order], y[order]) == learners(X, y)


@pytest.mark.parametrize(
    "classes", [[2, 4], ["no", "yes"], ["None", "nan"], ["+1", "-1"], ["10", "2"], [False, True]]
)
def test_labels_are_kept_as_written(classes):
    y = [classes[1], classes[0], classes[0]]
    model = AdaBoostClassifier().fit(line([1, 2, 3]), y)
    assert model.classes_.tolist() == classes
    assert model.predict(line([1, 2, 3])).tolist() == y
    assert_array_equal(np.sign(model.decision_function(line([1, 2]))), [1, -1])


@pytest.mark.parametrize("kind", [AdaBoostClassifier, RandomForestClassifier])
def test_scikit_learn_scores_signed_labels_the_right_way_round(kind):
    X, y = load_breast_cancer(return_X_y=True)
    signs = np.where(y == 1, "+1", "-1")
    assert cross_val_score(kind(n_estimators=20), X, signs, scoring="roc_auc").mean() > 0.97


@pytest.mark.parametrize("offset", [0, 1.7e9, 1.7e12, -1.7e13])
def test_a_distant_target_is_boosted_like_a_near_one(offset):
    y = np.array([5.56, 5.70, 5.91, 6.40, 6.80, 7.05, 8.90, 8.70, 9.00, 9.05]) + offset
    model = AdaBoostRegressor(3, max_depth=1, resample=False).fit(line(range(1, 11)), y)
    assert model.stop_reason_ == "completed"
    assert model.largest_residuals_[0] == pytest.approx(0.8133, abs=0.005)


@pytest.mark.parametrize("resample", [True, False])
def test_a_constant_target_is_one_perfect_learner(resample):
    model = AdaBoostRegressor(resample=resample).fit(line(range(7)), [0.1] * 7)
    assert (model.stop_reason_, len(model.trees_)) == ("perfect", 1)
    assert model.predict([[3]]).tolist() == [0.1]


def test_rounding_noise_in_the_target_is_not_boosted():
    model = AdaBoostRegressor(max_depth=1).fit(line(range(8)), [0.3, 0.1 + 0.2] * 4)
    assert (model.stop_reason_, len(model.trees_)) == ("perfect", 1)
    assert model.losses(1)[1].tolist() == [0] * 8


def test_once_an_r2_learner_is_perfect_so_is_the_ensemble():
    X, y = line(range(10)), [0, 0, 0, 0, 1, 1, 1, 5, 5, 9]
    models = [AdaBoostRegressor(random_state=seed).fit(X, y) for seed in range(30)]
    perfect = [model for model in models if model.stop_reason_ == "perfect"]
    assert any(len(model.trees_) > 1 for model in perfect)
    for model in perfect:
        assert model.predict(X).tolist() == y
