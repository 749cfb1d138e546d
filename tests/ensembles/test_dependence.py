"""Partial dependence against the mean of predictions, row by row."""

from itertools import product

import numpy as np
import pytest

import ensembles
from ensembles.columns import Coded
from ensembles.dependence import partial_dependence, restricted
from ensembles.trees.regions import cell_scores, shade

CATEGORIES = (), (), tuple("abcdef"), (), tuple(map(str, range(70)))
GRIDS = [0.3, -1.0, 0.3, 2.0], [np.nan, -0.2, 0.9], [5, 0, 1, 2, 3, 4, np.nan], [0.0], range(70)
MODELS = {
    "stumps": lambda: ensembles.AdaBoostClassifier(n_estimators=12),
    "forest": lambda: ensembles.RandomForestClassifier(n_estimators=5),
    "gradient": lambda: ensembles.GradientBoostingClassifier(n_estimators=4),
    "mean": lambda: ensembles.BaggingRegressor(n_estimators=4),
    "newton": lambda: ensembles.NewtonBoostingRegressor(n_estimators=4),
}


def table(n_classes, seed=0, n=150):
    """Numbers and categories, with gaps in one of each."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 5))
    X[:, 2], X[:, 4] = rng.integers(6, size=n), rng.integers(70, size=n)
    y = X[:, 0] * X[:, 3] + X[:, 1] + X[:, 2] % 2 + (X[:, 4] % 3 == 0)
    X[rng.random(n) < 0.2, 1] = X[rng.random(n) < 0.1, 2] = np.nan
    return X, np.argsort(np.argsort(y)) * n_classes // n


def by_brute_force(ensemble, X, features, values):
    changed = X.copy()
    changed[:, features] = values
    return ensemble.scores(changed).mean(axis=0)


@pytest.mark.parametrize("features", [[0], [1], [4], [2, 0], [1, 2]])
@pytest.mark.parametrize(("model", "n_classes"), list(product(MODELS, (2, 3))))
def test_it_is_the_mean_of_the_scores_with_the_features_set(model, n_classes, features):
    X, y = table(n_classes)
    ensemble = MODELS[model]().fit(Coded(X, CATEGORIES), y).ensemble_
    grids = [GRIDS[feature] for feature in features]
    found = partial_dependence(ensemble, X, features, grids)
    expected = np.array([by_brute_force(ensemble, X, features, at) for at in product(*grids)])
    assert found.shape[: len(grids)] == tuple(map(len, grids))
    assert found.reshape(expected.shape) == pytest.approx(expected, abs=1e-10)


def test_a_median_has_slices_but_no_mean():
    X, y = table(150)
    ensemble = ensembles.AdaBoostRegressor(n_estimators=9).fit(Coded(X, CATEGORIES), y).ensemble_
    for row in X[:10]:
        found = partial_dependence(ensemble, [row], [2, 1], GRIDS[2:0:-1])
        grid = product(*GRIDS[2:0:-1])
        assert found.ravel().tolist() == [
            by_brute_force(ensemble, row[None], [2, 1], at) for at in grid
        ]
    with pytest.raises(ValueError, match="for a median just one"):
        partial_dependence(ensemble, X, [0], [[0.0]])


@pytest.mark.parametrize("model", ["stumps", "forest", "gradient"])
def test_each_cell_is_won_by_the_class_with_the_largest_mean_score(model):
    X, y = table(3, seed=1)
    ensemble = MODELS[model]().fit(Coded(X, CATEGORIES), y).ensemble_
    on_plane, window = (
        restricted(ensemble, [2, 1], X.T, [-0.5, -3.0]),
        ((-1.5, 5.5), (-4, 2), (7, 6)),
    )
    region, (_, _, scores) = shade(on_plane, *window), cell_scores(on_plane, *window)
    xs, ys = np.array([np.nan, *range(6)]), np.array([np.nan, -2.5, -1.5, -0.5, 0.5, 1.5])
    for (j, y_pixel), (i, x_pixel) in product(
        enumerate(region.y.pixels[:-1]), enumerate(region.x.pixels[:-1])
    ):
        expected = by_brute_force(ensemble, X, [2, 1], (xs[x_pixel], ys[y_pixel]))
        assert scores[j, i] == pytest.approx(expected, abs=1e-10)
        second, top = np.sort(expected)[-2:]
        assert region.winner[j, i] == (expected.argmax() if top - second > 1e-9 else -1)


@pytest.mark.parametrize(
    ("features", "grids", "cause"),
    [([0, 0], [[1], [1]], "two different"), ([5], [[1]], "from 0 to 4"), ([0], [], "a grid each")],
)
def test_bad_features_are_refused(features, grids, cause):
    X, y = table(2)
    with pytest.raises(ValueError, match=cause):
        partial_dependence(MODELS["stumps"]().fit(X, y).ensemble_, X, features, grids)


def test_an_estimator_takes_a_frame_and_labels():
    pd = pytest.importorskip("pandas")
    days = pd.date_range("2024-01-01", periods=12)
    X = pd.DataFrame({"pet": ["cat", "dog", None] * 4, "day": days, "size": np.arange(12.0) % 4})
    y = X["pet"].map({"cat": 1, "dog": 5}).fillna(9) * (1 + (days > days[5])) + X["size"]
    model = ensembles.DecisionTreeRegressor().fit(X, y)
    pets, ends = ["dog", None, "cat"], days[[0, -1]]
    found = ensembles.partial_dependence(model, X, [0, 1], [pets, ends])
    expected = [[model.predict(X.assign(pet=p, day=d)).mean() for d in ends] for p in pets]
    assert found == pytest.approx(np.array(expected))
    with pytest.raises(ValueError, match="A feature"):
        ensembles.partial_dependence(model, X, [3], [[0]])


def test_targets_near_the_largest_float_do_not_overflow():
    X, y = table(2)
    model = ensembles.DecisionTreeRegressor().fit(X := X[:, [0, 3]], 1e308 * (2 * y - 1))
    found = partial_dependence(model, X[:1], [0, 1], X.T)
    assert found.diagonal() == pytest.approx(1e308 * (2 * y - 1))
