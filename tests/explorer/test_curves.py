"""A step curve has the height that its ensemble predicts."""

from dataclasses import replace

import numpy as np
import pytest

from ensembles import BaggingRegressor
from ensembles.dependence import restricted
from ensembles.ensemble import Combiner
from explorer.document.bounds import Span
from explorer.methods.curves import GrowingCurve, steps_over
from explorer.plotspec.marks import Stroke

VIEW = Span(0.1, 0.9)


def bagged(seed, features=1, trees=7, points=60):
    rng = np.random.default_rng(seed)
    X, y = rng.random((points, features)), rng.normal(size=points)
    return BaggingRegressor(n_estimators=trees, random_state=seed).fit(X, y).ensemble_


def heights(x, y, at):
    """A step includes its right end."""
    return y[np.searchsorted(x, at)]


@pytest.mark.parametrize("combiner", [Combiner.SUM, Combiner.MEAN, Combiner.MEDIAN])
@pytest.mark.parametrize(("seed", "trees", "points"), [(0, 1, 60), (1, 7, 60), (2, 300, 900)])
def test_the_curve_is_the_prediction_between_the_cuts_and_on_them(combiner, seed, trees, points):
    ensemble = replace(
        bagged(seed, 1, trees, points),
        weights=np.random.default_rng(seed).uniform(0.1, 2, trees),
        combiner=combiner,
        intercept=3.0 * (combiner is Combiner.SUM),
    )
    curve = steps_over(VIEW, ensemble, Stroke())
    assert (curve.x[0], curve.x[-1]) == VIEW.ends
    at = curve.x[1:] if points > 60 else np.append(curve.x[1:], np.linspace(0.11, 0.9, 500))
    expected = ensemble.predict(at[:, None])
    assert heights(curve.x, curve.y, at) == pytest.approx(expected, abs=1e-12)


def test_a_growing_mean_is_the_same_whatever_was_drawn_before():
    ensemble, growing = bagged(5, trees=70, points=3000), GrowingCurve(VIEW)
    for size in 40, 70, 1, 48, 47, 35:
        curve = growing.of(size, ensemble[:size])
        assert np.array_equal(curve.y, GrowingCurve(VIEW).of(size, ensemble[:size]).y)
        expected = ensemble[:size].predict(curve.x[1:, None])
        assert heights(curve.x, curve.y, curve.x[1:]) == pytest.approx(expected, abs=1e-12)


def test_a_huge_leaf_takes_no_digits_from_the_steps_after_it():
    X, y = np.array([[0.2], [0.4], [0.6], [0.8]]), np.array([1e30, 1.0, 2.0, 3.0])
    ensemble = BaggingRegressor(n_estimators=9, random_state=0).fit(X, y).ensemble_
    curve = steps_over(VIEW, ensemble, Stroke())
    assert curve.y[0] > 1e29
    assert curve.y[-1] == pytest.approx(ensemble.predict([[0.9]])[0])


def test_each_member_has_a_curve_of_its_own():
    ensemble, at = bagged(3), np.linspace(0.11, 0.9, 200)
    line = steps_over(VIEW, ensemble, Stroke(), each=True)
    parts = np.split(np.column_stack([line.x, line.y]), np.flatnonzero(np.isnan(line.x)))
    curves = [points for part in parts if len(points := part[~np.isnan(part[:, 0])])]
    drawn = [heights(*curve.T, at) for curve in curves]
    assert np.array_equal(drawn, ensemble.trees.predict(at[:, None]))


def test_a_hidden_column_is_averaged_over_its_rows():
    ensemble, at = bagged(4, features=2, trees=1), np.linspace(0.11, 0.9, 50)
    rows = np.random.default_rng(4).random((20, 2))
    curve = steps_over(VIEW, restricted(ensemble, [0], rows.T.copy(), [0.0]), Stroke())
    expected = [ensemble.predict([(x, hidden) for hidden in rows[:, 1]]).mean() for x in at]
    assert heights(curve.x, curve.y, at) == pytest.approx(expected)
