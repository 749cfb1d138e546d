"""Seeded data for the benchmarks of the estimators. Each function returns (X, y)."""

import numpy as np


def moons(n, seed=0):
    """Two interleaved arcs, blurred enough to overlap."""
    rng = np.random.default_rng(seed)
    y, angle = rng.integers(2, size=n), rng.uniform(0, np.pi, n)
    arc = np.column_stack([np.cos(angle), np.sin(angle)])
    return np.where(y[:, None], [1, 0.5] - arc, arc) + rng.normal(0, 0.3, (n, 2)), y


def many_ties(n, seed=0):
    X, y = moons(n, seed)
    return np.round(X * 4), y


def sorted_moons(n, seed=0):
    X, y = moons(n, seed)
    order = np.argsort(X[:, 0])
    return X[order], y[order]


def ten_classes(n, seed=0):
    """Overlapping clumps around a circle."""
    rng = np.random.default_rng(seed)
    y = rng.integers(10, size=n)
    centres = np.column_stack([np.cos(y * np.pi / 5), np.sin(y * np.pi / 5)])
    return centres + rng.normal(0, 0.2, (n, 2)), y


def thirty_features(n, seed=0):
    X, score = _ten_that_matter(n, seed)
    return X, (score > 0).astype(int)


def two_hundred_features(n, seed=0):
    X, score = _ten_that_matter(n, seed, 200)
    return X, (score > 0).astype(int)


def wave(n, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 6, n)
    return x[:, None], np.sin(x) + np.sin(6 * x) + rng.normal(0, 0.2, n)


def tied_wave(n, seed=0):
    X, y = wave(n, seed)
    return np.round(X * 10), y


def sorted_wave(n, seed=0):
    X, y = wave(n, seed)
    order = np.argsort(X[:, 0])
    return X[order], y[order]


def _ten_that_matter(n, seed=0, d=30):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    return X, X[:, :10].sum(axis=1) + X[:, 10] * X[:, 11] + rng.normal(size=n)


OTHER_CLASSES = {
    "many ties": many_ties,
    "sorted": sorted_moons,
    "ten classes": ten_classes,
    "30 features": thirty_features,
}
OTHER_NUMBERS = {"many ties": tied_wave, "sorted": sorted_wave, "30 features": _ten_that_matter}
