"""Fitting 100 rounds of gradient and Newton boosting, on one core."""

from functools import cache
from importlib.util import find_spec
from time import process_time

import lightgbm
import numpy as np
from sklearn import ensemble as sklearn
from threadpoolctl import threadpool_limits

import ensembles
from tests.benchmarks import shapes
from tests.benchmarks.harness import Row

ACCURACY_SLACK = 0.01
"""How far our test accuracy, or R², may fall below the fastest peer's before the race is void."""
MAX_VALUES = {"scikit-learn": 300_000, "XGBoost exact": 2_000_000}
"""Beyond so many values in X at depth 3, or half as many at depth 6, a peer takes too long."""


def table(d, classes):
    """A noisy function of the first few of d normal features, or its sign."""

    def shape(n, seed=0):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(n, d))
        y = np.sin(2 * X[:, 0]) + X[:, 1] * X[:, -1] + X[:, :8].sum(axis=1) / 2
        y += rng.normal(0, 0.5, n)
        return X, (y > 0).astype(int) if classes else y

    return shape


def word_counts(n, seed=0):
    """57 features that are mostly 0, like the words of an e-mail."""
    rng = np.random.default_rng(seed)
    X = np.round(rng.exponential(size=(n, 57)), 2) * (rng.random((n, 57)) < 0.25)
    return X, (X[:, :12] @ np.tile([1, -1], 6) > rng.normal(0, 0.5, n)).astype(int)


def models(task, depth):
    """By name. Those that are compared get the same depth, rate, penalty and least leaf."""
    common = {"max_depth": depth, "learning_rate": 0.1}
    newton = getattr(ensembles, "NewtonBoosting" + task)
    found = {
        "gradient": getattr(ensembles, "GradientBoosting" + task)(**common),
        "Newton": newton(**common),
        "Newton, bins": newton(**common, max_bins=256),
        "scikit-learn": getattr(sklearn, "GradientBoosting" + task)(**common, random_state=0),
        "scikit-learn histogram": getattr(sklearn, "HistGradientBoosting" + task)(
            **common,
            max_leaf_nodes=None,
            min_samples_leaf=1,
            l2_regularization=1,
            early_stopping=False,
        ),
        "LightGBM": getattr(lightgbm, "LGBM" + task)(
            **common,
            num_leaves=2**depth,
            min_child_samples=1,
            min_child_weight=1,
            reg_lambda=1,
            n_jobs=1,
            verbose=-1,
        ),
    }
    if find_spec("xgboost"):
        import xgboost

        for method in ("exact", "hist"):
            kind = getattr(xgboost, "XGB" + task)
            found[f"XGBoost {method}"] = kind(**common, tree_method=method, n_jobs=1)
    return found


def rows(name, shape, n, depth):
    (X, y), test = shape(n), shape(10_000, seed=1)
    found = models("Classifier" if y.dtype.kind == "i" else "Regressor", depth)
    found = {
        k: model for k, model in found.items() if X.size * depth / 3 <= MAX_VALUES.get(k, np.inf)
    }

    @cache
    def seconds(model):
        """The median processor time of the fits that begin within half a second."""
        times = []
        while sum(times) < 0.5:
            start = process_time()
            found[model].fit(X, y)
            times.append(process_time() - start)
        return np.median(times)

    binned = ["LightGBM", "XGBoost hist", "scikit-learn histogram"]
    for ours, peers, target in [
        (["gradient"], ["scikit-learn"], 15),
        (["Newton"], ["XGBoost exact"], 3),
        (["Newton, bins", *["Newton"] * (X.size <= 20_000)], binned, 2),
    ]:
        if peers := [peer for peer in peers if peer in found]:
            modes, peer = sorted(ours, key=seconds), min(peers, key=seconds)
            work = f"{n:,}×{X.shape[1]} {name}, depth {depth}"
            scores = {model: found[model].score(*test) for model in (*modes, peer)}
            least = scores[peer] - ACCURACY_SLACK * (3 if n <= 200 else 1)
            mode = next((mode for mode in modes if scores[mode] >= least), None)
            if mode is None:
                raise RuntimeError(f"{work}: the scores are {scores}")
            yield Row(f"{work}: {mode}", seconds(mode), seconds(peer), peer, target)


def run():
    ensembles.GradientBoostingRegressor(max_bins=2).fit(*shapes.wave(9))
    cases = [
        ("numbers", table(2, False), 200),
        ("moons", shapes.moons, 200),
        ("numbers", table(10, False), 2_000),
        ("classes", table(57, True), 5_000),
        ("word counts", word_counts, 5_000),
        ("many ties", shapes.many_ties, 2_000),
        ("sorted", shapes.sorted_wave, 20_000),
        ("ten classes", shapes.ten_classes, 2_000),
        ("numbers", table(10, False), 200_000),
        ("classes", table(10, True), 200_000),
    ]
    with threadpool_limits(1):
        for case in cases:
            for depth in (3, 6):
                yield from rows(*case, depth)
