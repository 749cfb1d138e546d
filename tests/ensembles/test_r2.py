"""AdaBoost.R2 and the weighted median."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from ensembles import AdaBoostRegressor, DecisionTreeRegressor, weighted_median
from ensembles._numba.rng import draw_counts, new_sampler
from ensembles.median import median_rank, medians, staged_medians
from ensembles.r2 import LOSSES, loss_of
from tests.ensembles import reference
from tests.ensembles.samples import flat, line, nested, tied, wave

BY_HAND = line(range(1, 11)), [5.56, 5.70, 5.91, 6.40, 6.80, 7.05, 8.90, 8.70, 9.00, 9.05]


@pytest.mark.parametrize(
    ("loss", "beta", "vote", "mean_losses"),
    [
        ("linear", 0.7668, 0.2655, [0.4340, 0.4670, 0.4839]),
        ("square", 0.4119, 0.8869, [0.2918, 0.4639, 0.4912]),
        ("exponential", 0.4695, 0.7560, [0.3195, 0.3540, 0.3816]),
    ],
)
def test_the_worked_table(loss, beta, vote, mean_losses):
    model = AdaBoostRegressor(3, max_depth=1, loss=loss, resample=False).fit(*BY_HAND)
    assert nested(model.trees_) == pytest.approx((0, 6.5, 6.2367, 8.9125), abs=5e-5)
    first = model.largest_residuals_[0], model.betas_[0], model.estimator_weights_[0]
    assert first == pytest.approx((0.8133, beta, vote), abs=5e-5)
    assert_allclose(model.estimator_errors_, mean_losses, atol=5e-5)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(("depth", "rate"), [(1, 1.0), (2, 0.6)])
def test_every_weighted_round_agrees_with_the_reference(loss, depth, rate):
    for seed in range(24):
        X, y = tied(seed, 4) if seed % 2 else (part.tolist() for part in wave(12, 2, seed))
        rounds, stop = reference.r2(X, y, 6, depth, loss, rate)
        model = AdaBoostRegressor(6, rate, depth, loss, resample=False).fit(X, y)
        assert (model.stop_reason_, len(model.trees_)) == (stop, len(rounds))
        for t, plain in enumerate(rounds):
            assert flat(nested(model.trees_, t)) == pytest.approx(flat(plain.tree))
            assert model.largest_residuals_[t] == pytest.approx(plain.largest)
            assert model.estimator_errors_[t] == pytest.approx(plain.mean_loss)
            assert model.estimator_weights_[t] == pytest.approx(plain.vote)
            assert_allclose(model.losses(t + 1)[1], plain.losses, atol=1e-9)
            assert_allclose(model.sample_weights(t + 1), plain.weights)
        votes = [plain.vote for plain in rounds]
        predictions = [[reference.tree_prediction(plain.tree, x) for plain in rounds] for x in X]
        assert_allclose(
            model.predict(X), [reference.weighted_median(s, votes) for s in predictions], atol=1e-9
        )
        assert_allclose(
            model.mean_after(X, len(votes)), np.average(predictions, 1, votes), atol=1e-9
        )


def test_each_learner_is_a_tree_on_its_draws_and_is_judged_on_all_points():
    X, y = wave(5_000)  # Enough for several checkpoints.
    model = AdaBoostRegressor(30, 0.2).fit(X, y)
    for t in (1, 13, 14, 15, 30):
        drawn = np.repeat(np.arange(5_000), model.draws(t))
        assert len(drawn) == 5_000
        residuals = np.abs(y - DecisionTreeRegressor(3).fit(X[drawn], y[drawn]).predict(X))
        assert_allclose(model.losses(t), [residuals, residuals / residuals.max()], atol=1e-12)
        mean_loss = model.sample_weights(t - 1) @ residuals / residuals.max()
        assert model.estimator_errors_[t - 1] == pytest.approx(mean_loss)


def test_points_are_drawn_with_their_probabilities():
    p = np.array([0, 0.5, 0, 0, 0.01, 0.04, 0.15, 0.3, 0])
    total = sum(draw_counts(new_sampler(0, np.ones(len(p))), done, p) for done in range(5_000))
    assert_allclose(total / 45_000, p, atol=0.008)
    assert not total[p == 0].any()


def test_a_learner_no_better_than_chance_is_dropped_but_can_be_inspected():
    X, y = wave()
    model = AdaBoostRegressor(max_depth=2).fit(X, y)
    kept = len(model.trees_)
    assert model.stop_reason_ == "no_better_than_chance"
    assert model.estimator_errors_.max() < 0.5 <= model.dropped_.error
    residuals, losses = model.losses(kept + 1)
    assert_allclose(residuals, np.abs(y - model.dropped_.tree.predict(X)[0]))
    assert model.sample_weights(kept) @ losses == pytest.approx(model.dropped_.error)
    assert model.draws(kept + 1).sum() == 60


def test_a_poor_first_learner_is_kept_with_a_vote_of_one():
    model = AdaBoostRegressor(resample=False).fit(line([0, 0]), [1, 3])
    assert (model.stop_reason_, model.dropped_) == ("no_better_than_chance", None)
    assert (model.estimator_errors_.tolist(), model.estimator_weights_.tolist()) == ([1], [1])
    assert model.predict([[0]]).tolist() == [2]
    with pytest.raises(ValueError, match="resample=False"):
        model.draws(1)


def test_stages_come_in_groups_when_they_would_not_fit_in_memory(monkeypatch):
    X, y = wave()
    model = AdaBoostRegressor(40, 0.2).fit(X, y)
    monkeypatch.setattr("ensembles.ensemble._MAX_STAGED_MEDIANS", 1)
    assert_array_equal(
        list(model.staged_predict(X)), [model.predict_after(X, t) for t in range(1, 41)]
    )


def test_the_three_losses():
    shapes = [loss_of([0, 0.5, 1], loss) for loss in LOSSES]
    assert_allclose(shapes, [[0, 0.5, 1], [0, 0.25, 1], [0, 0.39347, 0.63212]], atol=1e-5)


def test_the_median_by_hand():
    assert weighted_median([1, 2, 3, 4], [1, 1, 1, 1]) == 2
    assert weighted_median([1, 2, 3, 4], [1, 1, 1, 4]) == 4
    assert weighted_median([1, 2, 3], [0.3, 0.1, 0.2]) == 1
    assert weighted_median([1, 2, 3], [1e308] * 3) == 2
    order, k = median_rank([5, 3, 5, 1], [1, 1, 4, 1])
    assert (order.tolist(), k) == ([3, 1, 0, 2], 3)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.lists(st.tuples(st.integers(-4, 4), st.integers(0, 4)), max_size=25), st.integers(-4, 4))
def test_every_median_agrees_with_the_definition(pairs, first):
    values, whole = zip((first, 1), *pairs, strict=True)
    expected = [reference.weighted_median(values[:t], whole[:t]) for t in range(1, len(values) + 1)]
    predictions, votes = line(values), np.array(whole) / 10  # Tenths tie only within rounding.
    assert weighted_median(values, votes) == medians(predictions, votes)[0] == expected[-1]
    assert staged_medians(predictions, votes)[:, 0].tolist() == expected


@pytest.mark.parametrize(
    ("values", "weights", "cause"),
    [
        ([], [], "length"),
        ([1, 2], [1], "length"),
        ([1, 2], [0, 0], "all zero"),
        ([1, 2], [2, -1], "negative"),
        ([1, np.nan], [1, 1], "row 1"),
    ],
)
def test_a_median_that_does_not_exist_is_refused(values, weights, cause):
    with pytest.raises(ValueError, match=cause):
        weighted_median(values, weights)


@pytest.mark.parametrize("outlier", [9_999_999_999.0, -1e15])
def test_an_outlier_does_not_hide_the_other_residuals(outlier):
    X, y = np.arange(7.0)[:, None], [0.001, 0.002, 0.003, 0.004, 0.005, 0.006, outlier]
    model = AdaBoostRegressor(1, max_depth=1, resample=False).fit(X, y)
    assert model.stop_reason_ != "perfect"
    assert model.largest_residuals_[0] == pytest.approx(0.0025)  # The left leaf's mean is 0.0035.
