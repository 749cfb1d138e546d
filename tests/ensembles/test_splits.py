"""Splits on categories and missing values, against a search of every way to part the rows."""

from functools import partial
from itertools import combinations

import numpy as np
import pytest

import ensembles
from ensembles.columns import Coded

SEEDS = range(25)


def table(seed, classes, kinds=(0, 5, 0, 3)):
    """Numbers that tie and categories, most of them with gaps. With 0 classes, y is a number."""
    rng = np.random.default_rng(seed)
    n = rng.integers(8, 40)
    X = np.column_stack([rng.integers(kind or 6, size=n) for kind in kinds]).astype(float)
    X[rng.random(X.shape) < rng.choice([0, 0.1, 0.6], len(kinds))] = np.nan
    y = rng.permutation(n) % classes if classes else rng.normal(size=n)
    return Coded(X, tuple(tuple(map(str, range(kind))) for kind in kinds)), y


def partings(X, rows):
    """Each way to part the rows, as a mask over them of those that go left."""
    for x, labels in zip(X.values[rows].T, X.categories, strict=True):
        missing = np.isnan(x)
        seen = np.unique(x[~missing])
        sizes = range(len(seen) + 1)
        sets = [seen[:size] for size in sizes]
        if labels:
            sets = [chosen for size in sizes for chosen in combinations(seen, size)]
        for chosen in sets:
            for left in np.isin(x, chosen), np.isin(x, chosen) | missing:
                if left.any() and not left.all():
                    yield left


def walk(tree, X, node=None, rows=None, depth=0):
    """Each node with its depth, its rows, and the mask of those that go left (None at a leaf)."""
    node, rows = (tree.roots[0], np.arange(len(X.values))) if node is None else (node, rows)
    if tree.feature[node] < 0:
        yield node, depth, rows, None
        return
    left = tree.goes_left(node, X.values[rows, tree.feature[node]])
    yield node, depth, rows, left
    yield from walk(tree, X, tree.left[node], rows[left], depth + 1)
    yield from walk(tree, X, tree.right[node], rows[~left], depth + 1)


def squares(y):
    return len(y) * y.var()


def gini(y):
    return len(y) * (1 - ((np.bincount(y) / len(y)) ** 2).sum())


def entropy(y):
    counts = np.unique(y, return_counts=True)[1]
    return -(counts * np.log2(counts / len(y))).sum()


def fall(cost, values, left):
    return cost(values) - cost(values[left]) - cost(values[~left])


def check_unseen_values(tree, X, node, rows):
    x, labels = X.values[rows, tree.feature[node]], X.categories[tree.feature[node]]
    unseen = [code for code in range(len(labels) + 1) if labels and code not in x]
    unseen += [] if np.isnan(x).any() else [np.nan]
    left_is_heavier = tree.weight[tree.left[node]] > tree.weight[tree.right[node]] + 1e-9
    assert (tree.goes_left(node, unseen) == left_is_heavier).all()
    assert tree.saw_missing[node] == np.isnan(x).any()


def check_tree(tree, X, values, cost, max_depth):
    """No parting of a node's rows lowers the cost more than its own, nor a leaf's at all."""
    for node, depth, rows, left in walk(tree, X):
        if depth < max_depth:
            best = max([0, *(fall(cost, values[rows], mask) for mask in partings(X, rows))])
            ours = 0 if left is None else fall(cost, values[rows], left)
            assert ours == pytest.approx(best, abs=1e-9)
        if left is not None:
            check_unseen_values(tree, X, node, rows)


@pytest.mark.parametrize(
    ("criterion", "cost"), [("squared_error", squares), ("gini", gini), ("entropy", entropy)]
)
def test_every_split_of_a_tree_is_the_best_of_all(criterion, cost):
    classes = 0 if cost is squares else 2
    kind = ensembles.DecisionTreeClassifier if classes else ensembles.DecisionTreeRegressor
    for seed in SEEDS:
        X, y = table(seed, classes)
        check_tree(kind(max_depth=3, criterion=criterion).fit(X, y).trees_, X, y, cost, 3)


@pytest.mark.parametrize("max_bins", [None, 16])
def test_every_split_of_gradient_boosting_is_the_best_of_all(max_bins):
    for seed in SEEDS:
        X, y = table(seed, 0)
        model = ensembles.GradientBoostingRegressor(n_estimators=1, max_depth=3, max_bins=max_bins)
        tree = model.fit(X, y).trees_
        check_tree(tree, X, y, squares, 3)
        for node, _, rows, left in walk(tree, X):
            assert tree.value[node] == pytest.approx(y[rows].mean() - y.mean())
            assert tree.impurity[node] == pytest.approx(
                0 if left is None else fall(squares, y[rows], left)
            )


def newton_cost(reg_lambda, gh):
    return -(gh[:, 0].sum() ** 2) / (gh[:, 1].sum() + reg_lambda)


@pytest.mark.parametrize("max_bins", [None, 16])
@pytest.mark.parametrize("reg_lambda", [0, 1])
def test_every_split_of_newton_boosting_is_the_best_of_all(reg_lambda, max_bins):
    model = ensembles.NewtonBoostingClassifier(
        n_estimators=3, max_depth=3, reg_lambda=reg_lambda, min_child_weight=0, max_bins=max_bins
    )
    for seed in SEEDS:
        X, y = table(seed, 2)
        p = model.fit(X, y).ensemble_[:2].probabilities(X.values)[:, 1]
        gh = np.column_stack([p - y, p * (1 - p)])
        check_tree(model.trees_[2:], X, gh, partial(newton_cost, reg_lambda), 3)


def test_every_split_of_real_adaboost_is_the_best_of_all():
    model = ensembles.AdaBoostClassifier(n_estimators=1, max_depth=2, variant="real")
    for seed in SEEDS:
        X, y = table(seed, 2)
        check_tree(model.fit(X, y).trees_, X, y, lambda y: np.sqrt(y.sum() * (1 - y).sum()), 2)
