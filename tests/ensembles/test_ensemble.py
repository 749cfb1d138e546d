"""The one value from which predictions, error curves and regions derive."""

import numpy as np
import pytest

from ensembles import BaggingClassifier, BaggingRegressor, Stump, Trees, weighted_median
from ensembles.ensemble import Combiner, Ensemble
from ensembles.trees.regions import UNDECIDED, shade

KINDS = [("vote", 3), ("mean", 0), ("median", 0), ("sum", 0), ("sum", 2)]


def example(combiner, n_classes, d=2):
    """An ensemble with unequal weights, and points and targets to try it on."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(40, d))
    y = rng.integers(0, n_classes, 40) if n_classes else rng.normal(size=40)
    if combiner == "vote":
        trees = BaggingClassifier(n_estimators=7, max_depth=3).fit(X, y).trees_
    else:
        trees = BaggingRegressor(n_estimators=7, max_depth=3).fit(X, y - y.mean()).trees_
    intercept = 0.3 if combiner == "sum" else 0.0
    return Ensemble(trees, rng.uniform(0.1, 1, 7), Combiner(combiner), n_classes, intercept), X, y


def by_formula(ensemble, X):
    h, w = ensemble.trees.predict(X), ensemble.weights
    if ensemble.combiner == "vote":
        return np.argmax([w @ (h == k) for k in range(ensemble.n_classes)], axis=0)
    if ensemble.combiner == "mean":
        return w @ h / w.sum()
    if ensemble.combiner == "median":
        return np.array([weighted_median(column, w) for column in h.T])
    F = ensemble.intercept + w @ h
    return (F > 0).astype(int) if ensemble.n_classes else F


@pytest.mark.parametrize(("combiner", "n_classes"), KINDS)
def test_predictions_and_errors_follow_the_formula_at_every_stage(combiner, n_classes):
    ensemble, X, y = example(combiner, n_classes)
    if n_classes:
        y[0] = -1
    stages = np.array([by_formula(ensemble[:t], X) for t in range(1, 8)])
    errors = np.mean(stages != y if n_classes else (stages - y) ** 2, axis=1)
    assert np.array([ensemble[:t].predict(X) for t in range(1, 8)]) == pytest.approx(stages)
    assert np.array([*ensemble.staged_predict(X)]) == pytest.approx(stages)
    assert ensemble.staged_errors(X, y) == pytest.approx(errors)
    roots = errors if n_classes else np.sqrt(errors)
    assert ensemble.staged_errors(X, y, root=True) == pytest.approx(roots)


@pytest.mark.parametrize(("combiner", "n_classes"), KINDS)
def test_no_members_and_no_points(combiner, n_classes):
    ensemble, X, y = example(combiner, n_classes)
    start = {("sum", 0): 0.3, ("sum", 2): 1}.get((combiner, n_classes), 0)
    assert ensemble[:0].predict(X).tolist() == [start] * 40
    assert ensemble[:0].staged_errors(X, y).shape == (0,)
    assert not list(ensemble[:0].staged_predict(X))
    assert ensemble.predict(X[:0]).shape == (0,)
    assert np.isnan(ensemble.staged_errors(X[:0], y[:0])).tolist() == [True] * 7


@pytest.mark.parametrize(("combiner", "n_classes"), KINDS)
def test_staged_errors_report_progress_and_do_not_depend_on_the_blocks(combiner, n_classes):
    ensemble, X, y = example(combiner, n_classes)
    shares = []
    errors = ensemble.staged_errors(np.tile(X, (1000, 1)), np.tile(y, 1000), progress=shares.append)
    assert errors == pytest.approx(ensemble.staged_errors(X, y))
    assert 0 < shares[0] < shares[-1] == 1
    assert shares == sorted(shares)


def test_a_sum_within_rounding_of_zero_is_undecided():
    trees = Trees.joined([Trees.of_stump(Stump(0, 0.0, 0, 1))] * 2)
    ensemble = Ensemble(trees, np.array([0.1, 0.2]), Combiner.SUM, 2, intercept=-0.3)
    assert ensemble.scores([[-1], [1]]).tolist() == [-0.3, 0]
    assert ensemble.predict([[1]]).tolist() == [0]
    assert ensemble.staged_errors([[1]], [0]).tolist() == [0, 0]
    assert shade(ensemble, (-1, 1), (0, 1), (4, 4)).winner.tolist() == [[0, UNDECIDED]]


def test_a_sum_is_shaded_by_its_sign_and_size():
    ensemble, _, _ = example("sum", 2)
    region = shade(ensemble, (-2, 2), (-2, 2), (40, 40))
    xs, ys = (-2 + (cells.pixels[:-1] + 0.5) / 10 for cells in (region.x, region.y))
    centres = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    F = 0.3 + ensemble.weights @ ensemble.trees.predict(centres)
    assert np.array_equal(region.winner.ravel(), F > 0)
    assert region.lead.ravel() == pytest.approx(np.abs(2 / (1 + np.exp(-F)) - 1))


@pytest.mark.parametrize(("stump", "levels"), [(Stump(1, 0.5, 2, 0), 2), (Stump(-1, 0.0, 1, 1), 1)])
def test_a_stump_becomes_a_tree(stump, levels):
    tree = Trees.of_stump(stump)
    assert tree.stump(0) == stump
    assert [level.tolist() for level in tree.levels()] == [[0], [1, 2]][:levels]


@pytest.mark.parametrize(("combiner", "n_classes"), [("vote", 0), ("mean", 2)])
def test_a_combiner_must_suit_the_classes(combiner, n_classes):
    with pytest.raises(ValueError, match=f"cannot have {n_classes} classes"):
        Ensemble(Trees.joined([]), np.empty(0), Combiner(combiner), n_classes)
