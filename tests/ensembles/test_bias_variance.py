"""The experiments against closed forms, scikit-learn and measurements made apart from them."""

from collections import deque
from fractions import Fraction
from itertools import islice
from math import prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import eval_legendre
from sklearn.datasets import make_friedman1
from sklearn.linear_model import Ridge
from sklearn.tree import DecisionTreeRegressor

from ensembles.bias_variance import (
    Border,
    Correlated,
    Curve,
    Friedman,
    MemberTally,
    Polynomials,
    Tally,
    TreesByDepth,
    averaging,
    decorrelation,
    on_independent_sets,
    significant,
    trade_off,
    voting,
)
from ensembles.bias_variance.problems import GRID


def last(results):
    return deque(results, maxlen=1)[0]


def legendre(x, degree):
    return eval_legendre(np.arange(degree + 1), 2 * x[:, None] - 1)


@pytest.fixture(scope="module")
def averaged():
    return last(averaging(Curve(40), members=20, repeats=150))


@pytest.fixture(scope="module")
def compared():
    return last(decorrelation(Correlated(), sets=25))


def test_a_tally_by_hand():
    tally = Tally(np.array([0.0, 1.0]))
    first, _, third = (
        tally.add(np.array(predictions)) for predictions in ([1.0, 1.0], [2.0, 1.0], [6.0, 4.0])
    )
    assert np.isnan([first.bias2, first.variance]).all()
    assert first.error == pytest.approx(0.5)
    # The means are 3 and 2, and the variances 7 and 3.
    assert third.variance == pytest.approx(5)
    assert third.bias2 == pytest.approx((9 + 1) / 2 - 5 / 3)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.integers(0, 10**6), st.integers(2, 20), st.sampled_from([0.0, 1e6]))
def test_the_parts_add_up_to_the_squared_error(seed, sets, offset):
    random = np.random.default_rng(seed)
    truth, predictions = offset + random.normal(size=7), offset + random.normal(size=(sets, 3, 7))
    split = last(map(Tally(truth).add, predictions))
    assert split.error == pytest.approx(((predictions - truth) ** 2).mean(axis=(0, 2)))
    assert split.bias2 + split.variance == pytest.approx(split.error)
    assert split.variance == pytest.approx(predictions.var(axis=0, ddof=1).mean(axis=1))


@pytest.mark.parametrize("rho", [0.0, 0.3, 0.9])
def test_a_planted_correlation_is_found(rho):
    random = np.random.default_rng(0)
    shared, own = random.normal(size=(300, 1, 100)), random.normal(size=(300, 4, 100))
    members = 0.5 + 2 * (np.sqrt(rho) * shared + np.sqrt(1 - rho) * own)
    _, likeness = last(map(MemberTally(np.zeros(100)).add, members))
    assert likeness.rho == pytest.approx(rho, abs=0.01)
    assert likeness.sigma2 == pytest.approx(4, rel=0.02)
    assert likeness.error == pytest.approx(4.25, rel=0.02)


@pytest.mark.parametrize(
    "family",
    [
        Polynomials(Curve(), range(10)),
        Polynomials(Curve(function="bump"), 9, [0, 1e-3, 0.1, 10]),
        TreesByDepth(Curve(40), [1, 3, 8]),
    ],
    ids=["degree", "ridge", "depth"],
)
def test_bias_variance_and_noise_make_up_the_test_error(family):
    sets = 400
    results = list(trade_off(family, sets))
    split = results[-1].split
    running = np.array([result.test_error for result in results])
    each_set = np.diff(running * np.arange(1, sets + 1)[:, None], axis=0, prepend=0)
    monte_carlo = each_set.std(axis=0) / np.sqrt(sets)
    assert (monte_carlo < 0.05 * running[-1]).all()
    assert (abs(split.bias2 + split.variance + 0.3**2 - running[-1]) < 4 * monte_carlo).all()


def test_least_squares_has_its_closed_form_bias_and_variance():
    curve, degrees, sets = Curve(), [0, 1, 3, 6, 9], 2
    result = last(trade_off(Polynomials(curve, degrees), sets))
    x, f = np.linspace(0, 1, 10), lambda x: np.sin(1.5 * np.pi * x)
    for k, degree in enumerate(degrees):
        seen, asked = (np.vander(2 * at - 1, degree + 1) for at in (x, GRID))
        smoother = asked @ np.linalg.inv(seen.T @ seen) @ seen.T
        variance = 0.3**2 * (smoother**2).sum(axis=1).mean()
        bias2 = ((smoother @ f(x) - f(GRID)) ** 2).mean()
        assert result.split.variance[k] == pytest.approx(variance)
        assert result.split.bias2[k] == pytest.approx(bias2, abs=1e-12)
    assert degrees[result.best] == 3


def test_degree_24_on_25_points_has_no_bias_and_the_variance_of_lagranges_formula():
    nodes = [Fraction(k, 24) for k in range(25)]
    scales = [float(prod(a - b for b in nodes if b != a)) for a in nodes]
    tops = [np.prod([GRID - float(b) for b in nodes if b != a], axis=0) for a in nodes]
    variance = 0.3**2 * sum((top / scale) ** 2 for top, scale in zip(tops, scales, strict=True))
    split = last(trade_off(Polynomials(Curve(25), 24), 25)).split
    assert split.bias2 == pytest.approx(0, abs=1e-12)
    assert split.variance == pytest.approx(variance.mean())


def test_a_replicate_leaves_out_every_tenth_set():
    predictions = np.random.default_rng(0).normal(size=(23, 7))
    replicates = last(map(Tally(np.zeros(7)).add, predictions)).replicates
    rest = [np.delete(predictions, slice(group, None, 10), axis=0) for group in range(10)]
    assert replicates.variance == pytest.approx([r.var(axis=0, ddof=1).mean() for r in rest])
    assert replicates.error == pytest.approx([(r**2).mean() for r in rest])


@pytest.mark.parametrize("sets", [2, 3, 6, 25, 200])
@pytest.mark.parametrize("spread", [1e-3, 1e4])
def test_a_bias_of_zero_seldom_passes_for_a_number_at_any_scale(sets, spread):
    predictions = spread * np.random.default_rng(sets).normal(size=(sets, 500, 2))
    split = last(map(Tally(np.zeros(2)).add, predictions))
    assert (split.bias2 > 0).mean() > 0.25
    assert (significant(split, lambda each: each.bias2) > 0).mean() < 0.025


def test_a_real_bias_is_significant():
    predictions = 1 + np.random.default_rng(0).normal(size=(100, 500, 2))
    split = last(map(Tally(np.zeros(2)).add, predictions))
    assert significant(split, lambda each: each.bias2) == pytest.approx(1, abs=0.6)


@pytest.mark.parametrize(("n", "degree"), [(10, 9), (25, 4), (30, 29)])
@pytest.mark.parametrize("penalty", [1e-6, 0.05, 10])
def test_ridge_is_scikit_learns(n, degree, penalty):
    x, y = np.linspace(0, 1, n), 5 + np.random.default_rng(n).normal(size=n)
    theirs = Ridge(alpha=n * penalty, solver="svd").fit(legendre(x, degree)[:, 1:], y)
    family = Polynomials(Curve(n), degree, penalty)
    (ours,) = family.fit(y)
    assert ours == pytest.approx([theirs.intercept_, *theirs.coef_], abs=1e-8)
    expected = theirs.predict(legendre(GRID, degree)[:, 1:])
    assert family.predict(ours, GRID) == pytest.approx(expected, abs=1e-7)


def test_trees_by_depth_are_scikit_learns():
    x, y = np.linspace(0, 1, 40), np.random.default_rng(0).normal(size=40)
    family = TreesByDepth(Curve(40), [1, 3, 10])
    for depth, ours in zip([1, 3, 10], family.predict(family.fit(y), GRID), strict=True):
        theirs = DecisionTreeRegressor(max_depth=depth).fit(x[:, None], y)
        assert ours == pytest.approx(theirs.predict(GRID[:, None]))


@pytest.mark.parametrize("n", [2, 7, 10, 30])
def test_the_highest_degree_without_a_penalty_is_finite_and_passes_through_every_point(n):
    family = Polynomials(Curve(n, noise=1.0), n - 1, 0.0)
    result = last(trade_off(family, 20))
    assert np.isfinite([result.split.bias2, result.split.variance, result.test_error]).all()
    at_points = family.predict(result.coefficients[0], np.linspace(0, 1, n))
    assert at_points == pytest.approx(result.y, abs=1e-6)


def test_more_sets_leave_the_earlier_ones_alone_and_the_seed_changes_them():
    family = Polynomials(Curve(), 3)
    third = last(trade_off(family, 3))
    assert np.array_equal(third.y, last(islice(trade_off(family, 50), 3)).y)
    assert not np.isin(third.y, last(trade_off(family, 3, seed=1)).y).any()


def test_of_equally_good_models_the_simplest_is_best():
    assert last(trade_off(Polynomials(Curve(noise=0, function="line"), range(10)), 3)).best == 1


def test_independent_sets_divide_the_variance_by_m(averaged):
    way = averaged.independent
    assert way.split.variance * np.arange(1, 21) == pytest.approx(way.likeness.sigma2, rel=0.08)
    assert way.likeness.rho == pytest.approx(0, abs=0.02)


def test_rho_and_sigma_from_other_runs_predict_the_variance_of_bagging(averaged):
    way, m = averaged.bootstrap, np.arange(1, 21)
    rho, sigma2 = way.likeness.rho, way.likeness.sigma2
    predicted = rho * sigma2 + (1 - rho) * sigma2 / m
    assert way.split.variance == pytest.approx(predicted, rel=0.08)
    assert not np.isclose(way.split.variance, predicted, rtol=1e-9).any()
    assert way.likeness.variance_of_mean(m) == pytest.approx(predicted)
    assert way.split.variance[-1] > 5 * averaged.independent.split.variance[-1]


def test_averaging_leaves_the_bias_where_it_was():
    result = last(averaging(Curve(40), members=10, repeats=100, max_depth=1))
    for way in (result.independent, result.bootstrap):
        assert way.split.bias2[0] > 0.03
        assert way.split.bias2 == pytest.approx(way.split.bias2[0], rel=0.15)


def test_the_forest_is_less_correlated_than_bagging_and_wins(compared):
    one, three, every = compared.likeness.rho[[0, 2, 9]]
    assert 0 < one < three < 0.7 * every
    assert compared.likeness.error[0] > compared.likeness.error[2] > compared.likeness.error[9]
    assert compared.forests.error[2] < 0.9 * compared.forests.error[9] < compared.tree.error / 3


def test_boosting_lowers_the_bias(compared):
    first, tenth, final = compared.boosting.bias2[[0, 9, 49]]
    assert first > tenth > final
    assert final < 0.7 * first


def test_on_friedmans_problem_the_forest_is_less_correlated_yet_loses():
    result = last(decorrelation(Friedman(), members=30, sets=12))
    assert result.likeness.rho[2] < result.likeness.rho[9]
    assert result.forests.error[2] > result.forests.error[9]


def test_the_problems_are_what_they_say():
    X, y = make_friedman1(50, random_state=0)
    assert Friedman().truth(X) == pytest.approx(y)
    X, y = Correlated(20_000).draw(np.random.default_rng(0))
    assert np.cov(X.T) == pytest.approx(0.5 + 0.5 * np.eye(10), abs=0.04)
    assert np.std(y - X.sum(axis=1) / 3) == pytest.approx(1, abs=0.02)


def test_the_vote_beats_its_members():
    result = voting(Border(40), members=25)
    assert result.vote_errors[0] == result.member_errors[0]
    assert result.vote_errors[-1] < 0.6 * result.member_errors.mean()


def test_a_tree_prediction_the_label_even_if_its_sample_has_one_class():
    committee = on_independent_sets(Border(2), 40, np.random.default_rng(0))
    assert (committee.y == 1).all(axis=1).any()
    for t in range(40):
        assert committee.trees[t : t + 1].predict(committee.X[t])[0] == pytest.approx(
            committee.y[t]
        )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Curve(1), "n must"),
        (lambda: Curve(noise=-1), "noise must"),
        (lambda: Correlated(noise=np.nan), "noise must"),
        (lambda: Curve(function="cosine"), "function must"),
        (lambda: Polynomials(Curve(10), 10), "degree must be a whole number from 0 to 9"),
        (lambda: Polynomials(Curve(), 2, -1), "no penalty below 0"),
        (lambda: TreesByDepth(Curve(), []), "at least one depth"),
        (lambda: next(trade_off(Polynomials(Curve(), 2), 0)), "sets must"),
        (lambda: next(trade_off(Polynomials(Curve(), 2), seed=-1)), "seed must"),
        (lambda: averaging(Curve(), members=0), "members must"),
        (lambda: next(decorrelation(Correlated(), members=1)), "members must"),
    ],
)
def test_bad_settings_name_their_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
