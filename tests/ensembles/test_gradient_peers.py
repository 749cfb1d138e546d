"""Sums of trees beside scikit-learn and XGBoost.

Ties make whole models drift apart. So each of the peer's rounds is grown again from the peer's own
scores. Where the two trees part a node's points differently, their gains must be equal.
"""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import ensemble as sklearn

from ensembles import (
    AdaBoostClassifier,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    NewtonBoostingClassifier,
    NewtonBoostingRegressor,
)
from tests.ensembles.samples import noisy, wave

ROUNDS = 6


def points(n_classes, seed):
    """On a grid that float32 holds exactly."""
    X, y = noisy(151, n_classes, 3, seed) if n_classes else wave(151, 3, seed)
    return np.round(X * 64) / 64, y if n_classes else 10 * y


def our_round(model, F, monkeypatch):
    monkeypatch.setattr(model.additive_, "scores", lambda t: F)
    monkeypatch.setattr(model.additive_, "_last_stage", {})
    return model.additive_.stage(1)


def compare(ours, node, peer, X, rows, check_leaf, tolerance):
    """Walk down both trees, and count the leaves that they share.

    The peer's is a leaf's value, or (feature, threshold, gain, left, right).
    """
    assert (ours.feature[node] >= 0) == isinstance(peer, tuple)
    if not isinstance(peer, tuple):
        check_leaf(ours.value[node], peer, rows)
        return 1
    feature, threshold, gain, *children = peer
    own = ours.value[node] ** 2 * ours.weight[node]  # A gain is a difference from about this.
    assert ours.impurity[node] == pytest.approx(gain, abs=tolerance * (1 + gain + own))
    left = X[rows, ours.feature[node]] <= ours.threshold[node]
    peer_left = X[rows, feature] <= threshold
    if np.all(left != peer_left):
        children.reverse()
    elif np.any(left != peer_left):
        return 0
    sides = zip((ours.left[node], ours.right[node]), children, (left, ~left), strict=True)
    return sum(compare(ours, a, b, X, rows[side], check_leaf, tolerance) for a, b, side in sides)


def sklearn_tree(tree, node=0):
    left, right = tree.children_left[node], tree.children_right[node]
    if left < 0:
        return tree.value[node].item()
    squares = tree.impurity * tree.n_node_samples
    gain = squares[node] - squares[left] - squares[right]
    if gain < 1e-9:  # It splits for no gain, and we do not.
        return np.nan
    children = sklearn_tree(tree, left), sklearn_tree(tree, right)
    return tree.feature[node], tree.threshold[node], gain, *children


@pytest.mark.parametrize(
    "limits", [{}, {"min_samples_leaf": 9, "max_leaf_nodes": 5, "max_depth": 4}]
)
@pytest.mark.parametrize(
    ("loss", "n_classes"),
    [
        *((loss, 0) for loss in ("squared_error", "absolute_error", "huber", "quantile")),
        ("log_loss", 2),
        ("exponential", 2),
        ("log_loss", 4),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_each_round_is_scikit_learns(loss, n_classes, limits, seed, monkeypatch):
    X, y = points(n_classes, seed)
    kind = GradientBoostingClassifier if n_classes else GradientBoostingRegressor
    settings = {"loss": loss, "n_estimators": ROUNDS, "learning_rate": 0.5, "random_state": 0}
    peer = getattr(sklearn, kind.__name__)(**settings, **limits).fit(X, y)
    model, F, shared = kind(**settings, **limits).fit(X, y), peer._raw_predict_init(X), 0
    assert_allclose(model.additive_.start, F[0], atol=1e-12)

    def check_leaf(ours, theirs, rows):
        if loss in ("absolute_error", "huber") and len(rows) % 2 == 0:  # It takes the lower median.
            e = y[rows] - F[rows, 0]
            m = np.median(e)
            theirs = m + (
                np.clip(e - m, -stage.loss.delta, stage.loss.delta).mean() if loss == "huber" else 0
            )
        assert np.isnan(theirs) or ours == pytest.approx(theirs)

    for trees in peer.estimators_:
        # Its sign of 0 is +1, so an exact fit is nudged to that side.
        stage = our_round(
            model, F - 1e-13 * (y[:, None] == F) * (loss == "absolute_error"), monkeypatch
        )
        for root, tree in zip(stage.trees.roots, trees, strict=True):
            shared += compare(
                stage.trees, root, sklearn_tree(tree.tree_), X, np.arange(151), check_leaf, 1e-9
            )
        F = F + 0.5 * np.column_stack([tree.predict(X) for tree in trees])
    assert shared >= 2 * peer.estimators_.size


def xgboost_tree(node):
    if "leaf" in node:
        return node["leaf"]
    if node["gain"] < 1e-5:  # Rounding in float32 splits a pure node.
        return xgboost_tree(node["children"][0])
    # It sends x < threshold left.
    split = int(node["split"][1:]), node["split_condition"] - 1e-4, node["gain"]
    return *split, *map(xgboost_tree, node["children"])


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"reg_lambda": 0, "min_child_weight": 3},
        {"reg_lambda": 5, "gamma": 1.5, "min_child_weight": 0},
    ],
)
@pytest.mark.parametrize(
    ("objective", "n_classes"),
    [("reg:squarederror", 0), ("binary:logistic", 2), ("multi:softprob", 3)],
)
@pytest.mark.parametrize("seed", range(3))
def test_each_round_is_xgboosts(objective, n_classes, settings, seed, monkeypatch):
    xgboost = pytest.importorskip("xgboost")
    X, y = points(n_classes, seed)
    settings = {"learning_rate": 0.3, "max_depth": 4, "base_score": 0.4, **settings}
    model = (NewtonBoostingClassifier if n_classes else NewtonBoostingRegressor)(**settings)
    width = model.set_params(n_estimators=1).fit(X, y).ensemble_.width
    settings |= {"objective": objective, "tree_method": "exact", "nthread": 1}
    table = xgboost.DMatrix(X, y, nthread=1)
    peer = xgboost.train(settings | ({"num_class": 3} if width > 1 else {}), table, ROUNDS)
    trees = [xgboost_tree(json.loads(text)) for text in peer.get_dump("", True, "json")]
    F, shared = model.additive_.scores(0), 0

    def check_leaf(ours, theirs, rows):
        assert 0.3 * ours == pytest.approx(theirs, rel=1e-5, abs=1e-5)

    for t in range(ROUNDS):
        ours = our_round(model, F, monkeypatch).trees
        for root, tree in zip(ours.roots, trees[t * width :], strict=False):
            shared += compare(ours, root, tree, X, np.arange(151), check_leaf, 1e-5)
        F = peer[: t + 1].predict(table, output_margin=True).reshape(151, -1).astype(float)
    assert shared >= 2 * len(trees)


@pytest.mark.parametrize("n_classes", [2, 3])
def test_stumps_give_scikit_learns_probabilities_and_importances(n_classes):
    X, y = points(n_classes, 0)
    peer = sklearn.GradientBoostingClassifier(n_estimators=20, max_depth=1, random_state=0).fit(
        X, y
    )
    model = GradientBoostingClassifier(n_estimators=20, max_depth=1).fit(X, y)
    assert_allclose(model.predict_proba(X), peer.predict_proba(X))
    assert_allclose(model.feature_importances_, peer.feature_importances_)
    assert_array_equal([*model.staged_predict(X)], [*peer.staged_predict(X)])


PLAIN = {"n_estimators": 10, "max_depth": 2, "learning_rate": 1.0}
UNPENALISED = {**PLAIN, "reg_lambda": 0, "min_child_weight": 0}


def test_newton_without_a_penalty_is_gradient_boosting_for_the_squared_loss_alone():
    X, y = points(0, 0)
    newton = NewtonBoostingRegressor(**UNPENALISED).fit(X, y)
    assert_allclose(newton.predict(X), GradientBoostingRegressor(**PLAIN).fit(X, y).predict(X))
    X, y = points(2, 0)
    newton, gradient = NewtonBoostingClassifier(**UNPENALISED), GradientBoostingClassifier(**PLAIN)
    assert (
        np.abs(newton.fit(X, y).predict_proba(X) - gradient.fit(X, y).predict_proba(X)).max() > 0.1
    )


def test_twice_unclamped_logitboost_is_newton(monkeypatch):
    X, y = points(2, 0)
    newton = NewtonBoostingClassifier(**UNPENALISED, base_score=0.5).fit(X, y).decision_function(X)
    logit = AdaBoostClassifier(**PLAIN, variant="logit")
    assert not np.allclose(2 * logit.fit(X, y).decision_function(X), newton)
    monkeypatch.setattr("ensembles.recipe.MAX_RESPONSE", 1e300)
    assert_allclose(2 * logit.fit(X, y).decision_function(X), newton)
