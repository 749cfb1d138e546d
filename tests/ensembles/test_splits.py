"""Splits on categories and missing values, against a search of every way to part the rows."""

from functools import partial
from itertools import combinations

import numpy as np
import pytest

import ensembles
from ensembles import Stump
from ensembles.columns import Coded
from tests.ensembles.samples import line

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


def ordered_partings(X, y, w):
    """With more than two classes, only the sets that come first in some class's order count."""
    for x, labels in zip(X.values.T, X.categories, strict=True):
        if not labels:
            yield from partings(Coded(x[:, None], ((),)), np.arange(len(y)))
            continue
        x = np.nan_to_num(x, nan=len(labels))
        for label in np.unique(y):
            shares = {c: np.average(y[x == c] == label, weights=w[x == c]) for c in np.unique(x)}
            order = sorted(shares, key=lambda code: round(shares[code], 10))
            yield from (np.isin(x, order[:size]) for size in range(1, len(order)))


def test_with_three_classes_each_class_orders_the_categories():
    for seed in SEEDS:
        X, y = table(seed, 3)
        tree = ensembles.DecisionTreeClassifier(max_depth=1).fit(X, y).trees_
        best = max(fall(entropy, y, left) for left in ordered_partings(X, y, np.ones(len(y))))
        _, _, rows, left = next(walk(tree, X))
        assert fall(entropy, y, left) == pytest.approx(best)
        check_unseen_values(tree, X, 0, rows)


@pytest.mark.parametrize("classes", [2, 3])
def test_every_stump_has_the_least_error(classes):
    for seed in SEEDS:
        X, y = table(seed, classes)
        model, rows = ensembles.AdaBoostClassifier(3).fit(X, y), np.arange(len(y))
        for t, error in enumerate(model.estimator_errors_):
            w, tree = model.sample_weights(t), model.trees_[t : t + 1]
            masks = partings(X, rows) if classes == 2 else ordered_partings(X, y, w)
            most = [
                sum(np.bincount(y, w * side, classes).max() for side in (left, ~left))
                for left in masks
            ]
            assert error == pytest.approx(1 - max(most))
            assert model.tied_stumps(t + 1)[0] == tree.stump(0)
            assert model.try_stump(t + 1, tree.stump(0))[1] == pytest.approx(error)
            if tree.stump(0).feature >= 0:
                check_unseen_values(tree, X, tree.roots[0], rows)


def test_a_set_that_several_classes_find_counts_as_one_stump():
    X, y = [["a"], ["a"], ["a"], ["b"], ["b"], ["b"], ["b"]], [0, 0, 2, 1, 1, 1, 2]
    model = ensembles.AdaBoostClassifier(1).fit(X, y)
    assert model.tied_stumps(1) == [Stump(0, 0.0, 0, 1, categories=(0,))]
    assert model.ties_.tolist() == [1]


@pytest.mark.parametrize(
    "model",
    [
        ensembles.DecisionTreeClassifier(),
        ensembles.AdaBoostClassifier(1),
        ensembles.GradientBoostingClassifier(n_estimators=1, max_depth=1),
        ensembles.GradientBoostingClassifier(n_estimators=1, max_depth=1, max_bins=256),
    ],
    ids=["tree", "stump", "gain", "bins"],
)
class TestEachSearch:
    def test_parts_the_missing_from_the_present(self, model):
        x = [*range(300), *[np.nan] * 300]
        tree = model.fit(line(x), np.isnan(x)).trees_
        assert tree.threshold[0] == np.inf
        assert tree.goes_left(0, [-1e300, 1e300, np.nan]).tolist() == [True, True, False]

    def test_takes_255_categories_and_gaps(self, model):
        x = np.array([*range(255), np.nan])
        X = Coded(x[:, None], (tuple(map(str, range(255))),))
        tree = model.fit(X, (x % 50 == 4) | np.isnan(x)).trees_
        assert tree.categories_left(0) == (4, 54, 104, 154, 204, 254)
        assert tree.goes_left(0, [np.nan, 255, 256, -1]).tolist() == [True, False, False, False]

    def test_passes_over_a_column_without_values(self, model):
        X = Coded(np.array([[np.nan, np.nan, 1], [np.nan, np.nan, 2]]), ((), ("a",), ()))
        tree = model.fit(X, [0, 1]).trees_
        assert (tree.feature[0], tree.threshold[0]) == (2, 1.5)


def test_a_picked_stump_sends_the_missing_to_the_heavier_side_unless_told():
    X, y = line([1, 2, 3, 4, np.nan]), [0, 0, 0, 1, 1]
    for missing_left, error in (None, 0.2), (True, 0.2), (False, 0.0):
        picks = {1: Stump(0, 3.5, 0, 1, missing_left=missing_left)}
        model = ensembles.AdaBoostClassifier(1).fit(X, y, picks=picks)
        assert model.estimator_errors_ == pytest.approx([error])
        assert model.trees_.stump(0).missing_left is (missing_left is not False)


def test_a_picked_stump_must_suit_the_kind_of_its_feature():
    X = Coded(np.array([[0.0, 0], [1, 1], [2, 2]]), ((), ("a", "b", "c")))
    model = ensembles.AdaBoostClassifier(1)
    for feature, categories, suits in (
        (1, (0, 2), True),
        (1, (3,), False),
        (1, None, False),
        (0, (0,), False),
    ):
        pick = Stump(feature, 0.5, 0, 1, categories=categories)
        assert bool(model.fit(X, [0, 1, 0], picks={1: pick}).hand_picked_) == suits
