"""Sorting a node's points by their ranks, and the wide forests that do so."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from ensembles import RandomForestClassifier, RandomForestRegressor, parallel
from ensembles.columns import Coded
from ensembles.trees.ranks import NO_RANKS, ranks_if_quicker, sort_buffers, sort_by_rank
from ensembles.trees.sorted_data import training_set


def mixed_table(seed, n=300):
    """Twenty columns: dense, tied, mostly 0, constant, with gaps and of categories."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 20))
    score = X.sum(axis=1)
    X[:, 3:6] = X[:, 3:6].round()
    X[:, 6:14] = np.maximum(X[:, 6:14] - 1, 0)
    X[:, 14] = 7
    X[:, 15] = np.nan
    X[:, 16:] = np.digitize(X[:, 16:], [-1, 0, 1])
    for f in (2, 5, 13, 19):
        X[rng.random(n) < 0.2, f] = np.nan
    return Coded(X, ((),) * 16 + (tuple("abcd"),) * 4), score


@pytest.mark.parametrize("size", [1, 2, 4, 5, 64, 65, 300])
def test_points_come_out_in_rising_order_with_one_of_the_lowest(size):
    X = mixed_table(size)[0].values
    ranks = ranks_if_quicker(training_set(X, np.zeros(300), 1).X, 1)
    points = np.random.default_rng(size).permutation(300)[:size].astype(np.uint32)
    for x, rank in zip(X.T, ranks, strict=True):
        out = np.empty_like(points)
        skipped = sort_by_rank(points, rank, out, sort_buffers(300))
        assert skipped == max(np.sum(x[points] == x.min()) - 1, 0)  # With gaps, the min is NaN.
        assert_array_equal(x[out[skipped:]], np.sort(x[points])[skipped:])
        assert len(set(out[skipped:]) & set(points)) == size - skipped


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("classes", "criterion"),
    [(2, "entropy"), (2, "gini"), (5, "entropy"), (5, "gini"), (0, "squared_error")],
)
def test_sorting_at_each_node_grows_the_same_trees(monkeypatch, seed, classes, criterion):
    X, score = mixed_table(seed)
    y = np.argsort(np.argsort(score)) * classes // len(score) if classes else score
    weights = np.random.default_rng(seed).choice([0, 0.5, 2], len(y)) if seed % 2 else None
    model = (RandomForestClassifier if classes else RandomForestRegressor)(
        3,
        criterion=criterion,
        max_features=1 + seed % 4,
        min_samples_leaf=1 + seed % 3,
        max_depth=4 if seed == 4 else None,
        random_state=seed,
    )
    assert len(ranks_if_quicker(training_set(X.values, y, classes).X, model.max_features))
    actual = model.fit(X, y, weights).trees_.nodes
    monkeypatch.setattr(parallel, "ranks_if_quicker", lambda *_: NO_RANKS)
    expected = model.fit(X, y, weights).trees_.nodes
    for name in expected._fields:
        if name in ("value", "impurity"):  # They are summed in another order.
            assert_allclose(getattr(actual, name), getattr(expected, name), atol=1e-12)
        else:
            assert_array_equal(getattr(actual, name), getattr(expected, name), name)
