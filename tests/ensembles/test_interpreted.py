"""A kernel gives the same bits as plain Python as it does compiled."""

import traceback
from types import SimpleNamespace

import numpy as np
import pytest

import ensembles
from ensembles import adaboost
from ensembles._numba.kernel import KERNELS, Interpreter, Kernel
from ensembles.trees.regions import shade

CLASSIFIERS = [
    ("AdaBoostClassifier", {}),
    ("AdaBoostClassifier", {"criterion": "gini", "half": False, "learning_rate": 0.7}),
    ("AdaBoostClassifier", {"max_depth": 2}),
    ("RandomForestClassifier", {}),
    ("BaggingClassifier", {"criterion": "entropy", "max_leaf_nodes": 5}),
    ("GradientBoostingClassifier", {"subsample": 0.8}),
    ("NewtonBoostingClassifier", {"max_bins": 8, "gamma": 0.01, "max_depth": 3}),
]
BINARY = [
    *(("AdaBoostClassifier", {"variant": variant}) for variant in ("real", "gentle", "logit")),
    ("GradientBoostingClassifier", {"loss": "exponential"}),
]
REGRESSORS = [
    *(("AdaBoostRegressor", {"loss": loss}) for loss in ("linear", "square", "exponential")),
    ("RandomForestRegressor", {}),
    *(
        ("GradientBoostingRegressor", {"loss": loss})
        for loss in ("squared_error", "absolute_error", "huber", "quantile")
    ),
    ("NewtonBoostingRegressor", {"max_depth": 3}),
]
CASES = [
    *((*case, 2) for case in CLASSIFIERS + BINARY),
    *((*case, 3) for case in CLASSIFIERS),
    *((*case, 0) for case in REGRESSORS),
]


def numbers(name, settings, n_classes, seed):
    """Odd seeds have categories, gaps, weights and many columns."""
    rng, awkward = np.random.default_rng(seed), seed % 2
    X = rng.normal(size=(37, 9 if awkward else 2)).round(1)
    y = X[:, 0] * X[:, 1] + rng.normal(size=len(X))
    y = y.argsort().argsort() % n_classes if n_classes else y
    weights = rng.random(len(X)) if awkward else None
    if awkward:
        X[::5, 0] = np.nan
        X = X.astype(object)
        X[:, 2] = rng.choice([*"abcd"], len(X))
    model = getattr(ensembles, name)(n_estimators=4, **settings)
    if "random_state" in model.get_params():
        model.set_params(random_state=seed)
    ensemble = model.fit(X, y, weights).ensemble_
    yield from (ensemble.trees.threshold, ensemble.trees.value, ensemble.weights)
    yield from (model.predict(X), model.feature_importances_)
    yield model.staged_errors(X, y, sample_weight=weights)
    if hasattr(model, "normalisers_"):
        yield from (model.normalisers_, model.sample_weights(len(ensemble)))
    if n_classes and not awkward:
        region = shade(ensemble, (-2.0, 2.0), (-2.0, 2.0), (20, 20))
        yield from (region.winner, region.lead)


def outside_kernels(function):
    """NumPy's own rounds as numba's does on some processors only, so a comparison may miss it."""

    def checked(*arguments, **options):
        assert all(frame.f_code.co_name != "interpreted" for frame, _ in traceback.walk_stack(None))
        return function(*arguments, **options)

    return checked


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize(("name", "settings", "n_classes"), CASES)
def test_plain_python_gives_the_same_bits(name, settings, n_classes, seed, monkeypatch):
    compiled = list(numbers(name, settings, n_classes, seed))
    assert any(kernel.compiled for kernel in KERNELS)
    monkeypatch.setattr(Kernel, "__call__", Kernel.interpreted)
    for function in ("exp", "expm1", "log", "log1p", "log2", "power", "tanh"):
        monkeypatch.setattr(np, function, outside_kernels(getattr(np, function)))
    for plain, expected in zip(numbers(name, settings, n_classes, seed), compiled, strict=True):
        np.testing.assert_array_equal(plain, expected)


@pytest.mark.parametrize(
    ("rows", "rounds", "is_plain"), [(200, 50, True), (200, 10_000, False), (50_000, 50, False)]
)
def test_only_a_small_first_fit_is_left_to_plain_python(rows, rounds, is_plain, monkeypatch):
    class AskedError(Exception):
        pass

    def ask(*arguments):
        raise AskedError(Interpreter().takes(SimpleNamespace(is_cached=False), arguments))

    monkeypatch.setattr(adaboost.boost, "compiled", ask)
    X = np.random.default_rng(0).normal(size=(rows, 2))
    with pytest.raises(AskedError, match=str(is_plain)):
        ensembles.AdaBoostClassifier(n_estimators=rounds).fit(X, X[:, 0] > X[:, 1])
