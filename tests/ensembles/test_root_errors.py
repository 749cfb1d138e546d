"""Root mean squared errors, also where the squares do not fit in a float."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from ensembles import (
    AdaBoostClassifier,
    AdaBoostRegressor,
    BaggingClassifier,
    BaggingRegressor,
    DecisionTreeRegressor,
)
from tests.ensembles.samples import line, noisy, wave

scales = pytest.mark.parametrize("scale", [1e-300, 1e-170, 1.0, 1e160, 1e300])


def rmse(predicted, y):
    return math.hypot(*(predicted - y)) / math.sqrt(len(y))


@scales
@pytest.mark.parametrize(
    "model", [AdaBoostRegressor(5), BaggingRegressor(5), DecisionTreeRegressor(2)]
)
def test_staged_root_errors(model, scale):
    X, y = wave(60)
    model.fit(X[::2], y[::2] * scale)
    for truth in y * scale, y, np.zeros(60):
        expected = [rmse(stage, truth) for stage in model.staged_predict(X)]
        assert_allclose(model.staged_errors(X, truth, root=True), expected, rtol=1e-12)


@scales
def test_staged_root_errors_of_the_weighted_mean(scale):
    X, y = wave(60)
    model = AdaBoostRegressor(5).fit(X, y * scale)
    predictions, votes = model.trees_.predict(X), model.estimator_weights_
    means = [np.average(predictions[:t], axis=0, weights=votes[:t]) for t in range(1, 6)]
    expected = [rmse(mean, y * scale) for mean in means]
    assert_allclose(model.staged_mean_errors(X, y * scale, root=True), expected, rtol=1e-12)
    if scale == 1:
        assert_allclose(model.staged_mean_errors(X, y), np.square(expected))


@scales
def test_out_of_bag_root_errors(scale):
    X, y = wave(60)
    model = BaggingRegressor(5).fit(X, y * scale)
    unseen = np.array([model.bootstrap_counts(i) == 0 for i in range(5)])
    sums, counts = np.cumsum(model.trees_.predict(X) * unseen, axis=0), np.cumsum(unseen, axis=0)
    expected = [
        rmse(total[count > 0] / count[count > 0], y[count > 0] * scale)
        for total, count in zip(sums, counts, strict=True)
    ]
    assert_allclose(model.staged_oob_errors(root=True), expected, rtol=1e-12)


def test_a_huge_target_does_not_hide_a_small_miss():
    model = DecisionTreeRegressor().fit(line([0, 1]), [0, 1e200])
    assert model.staged_errors(line([0, 1]), [3, 1e200]).tolist() == [4.5]
    assert model.staged_errors(line([0]), [3], root=True).tolist() == [3]


def test_a_share_of_mistakes_has_no_root_taken():
    X, y = noisy(60)
    boosted, bagged = AdaBoostClassifier(3).fit(X, y), BaggingClassifier(3).fit(X, y)
    assert boosted.training_errors_.min() > 0
    assert_array_equal(boosted.staged_errors(X, y, root=True), boosted.training_errors_)
    assert_array_equal(bagged.staged_oob_errors(root=True), bagged.staged_oob_errors())
