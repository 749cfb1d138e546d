"""Impurity importance against scikit-learn's, and the cuts that estimators show."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import ensemble, tree
from sklearn.base import is_classifier

import ensembles as e
from ensembles.impurity_importance import impurity_importances
from tests.ensembles.samples import TEN_X, TEN_Y, line, noisy, wave

LIMITS = {"max_depth": 3, "min_samples_leaf": 10}


def points_for(model):
    return noisy(400, 2, 5) if is_classifier(model) else wave(400, 5)


@pytest.mark.parametrize(
    ("peers", "name", "settings"),
    [
        (tree, "DecisionTreeClassifier", {"criterion": "entropy"}),
        (tree, "DecisionTreeClassifier", {"criterion": "gini"}),
        (tree, "DecisionTreeRegressor", {}),
        (ensemble, "GradientBoostingRegressor", {"n_estimators": 20}),
        (ensemble, "GradientBoostingClassifier", {"n_estimators": 5}),
    ],
)
def test_importances_agree_with_scikit_learn(peers, name, settings):
    ours, theirs = (getattr(home, name)(**LIMITS, **settings) for home in (e, peers))
    data = points_for(ours)
    assert_allclose(ours.fit(*data).feature_importances_, theirs.fit(*data).feature_importances_)


@pytest.mark.parametrize(
    ("model", "peer"),
    [
        (e.BaggingRegressor(4, **LIMITS), tree.DecisionTreeRegressor(**LIMITS)),
        (e.BaggingClassifier(4, **LIMITS, criterion="gini"), tree.DecisionTreeClassifier(**LIMITS)),
    ],
)
def test_bagging_averages_its_trees_shares(model, peer):
    X, y = points_for(model)
    model.fit(X, y)
    samples = [np.arange(400).repeat(model.bootstrap_counts(i)) for i in range(4)]
    shares = np.array([peer.fit(X[rows], y[rows]).feature_importances_ for rows in samples])
    assert_allclose(model.feature_importances_, shares.mean(axis=0))
    assert_allclose(impurity_importances(model.ensemble_[:2], 5), shares[:2].mean(axis=0))


def test_each_stump_gives_its_vote_to_its_feature():
    model = e.AdaBoostClassifier(3).fit(TEN_X, TEN_Y)
    votes = np.array([0.4236 + 0.6496, 0.9229])
    assert_allclose(model.feature_importances_, votes / votes.sum(), atol=1e-4)
    assert impurity_importances(model.ensemble_[:2], 2).tolist() == [1, 0]
    assert impurity_importances(model.ensemble_[:0], 2).tolist() == [0, 0]


@pytest.mark.parametrize("scale", [1e-200, 1e200])
@pytest.mark.parametrize("kind", [e.DecisionTreeRegressor, e.GradientBoostingRegressor])
def test_the_scale_of_the_target_changes_no_importance(kind, scale):
    X, y = wave(100, 3)
    plain, scaled = kind(**LIMITS).fit(X, y), kind(**LIMITS).fit(X, y * scale)
    assert_allclose(scaled.feature_importances_, plain.feature_importances_)


def test_the_cuts_of_a_tree_by_hand():
    # The variance is 11. The cuts leave ¾ · 32/3, ½ · 4 and ¾ · 32/9.
    model = e.DecisionTreeRegressor().fit(line([1, 2, 3, 4]), [0, 0, 4, 8])
    assert model.cuts(1, 0).thresholds.tolist() == [1.5, 2.5, 3.5]
    assert_allclose(model.cuts(1, 0).scores, [3, 9, 25 / 3])
    assert_allclose(model.cuts(1, 0, model.trees_.right[0]).scores, [4])


@pytest.mark.parametrize(
    "model",
    [
        e.DecisionTreeClassifier(**LIMITS),
        e.BaggingRegressor(2, **LIMITS),
        e.AdaBoostClassifier(2, max_depth=2),
        e.AdaBoostRegressor(2),
        e.AdaBoostRegressor(2, resample=False),
    ],
    ids=repr,
)
def test_each_split_is_the_best_of_the_cuts_shown(model):
    X, y = points_for(model)
    trees = model.fit(X, y, np.arange(400) % 3).trees_
    for node in np.concatenate([*trees[-1:].levels()]):
        if (feature := trees.feature[node]) >= 0:
            cuts = [model.cuts(len(trees), f, node) for f in range(5)]
            at = cuts[feature].thresholds == trees.threshold[node]
            assert_allclose(cuts[feature].scores[at], [max(c.scores.max(initial=0) for c in cuts)])


def test_the_cuts_of_stumps_score_their_errors():
    model = e.AdaBoostClassifier(3).fit(TEN_X, TEN_Y)
    assert_allclose(
        [model.cuts(2, 0).scores.min(), model.cuts(3, 1).scores.min()], [3 / 14, 3 / 22]
    )
