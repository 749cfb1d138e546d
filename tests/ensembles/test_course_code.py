"""Calls that were written for scikit-learn give its answers, or are refused by name."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import ensemble as theirs
from sklearn import tree as their_trees
from sklearn.base import clone
from sklearn.datasets import make_classification, make_friedman1
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, r2_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import ensembles
from ensembles import (
    AdaBoostClassifier,
    AdaBoostRegressor,
    BaggingClassifier,
    BaggingRegressor,
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from ensembles.estimators.base_tree import tree_settings

TheirTree = their_trees.DecisionTreeClassifier


def classes(n_classes=2):
    """In single precision, which is what scikit-learn's trees compare."""
    X, y = make_classification(
        400, 4, n_informative=4, n_redundant=0, n_classes=n_classes, flip_y=0.2, random_state=1
    )
    return X.astype(np.float32), y


def numbers():
    X, y = make_friedman1(300, 5, noise=1, random_state=0)
    return X.astype(np.float32), y


LIMITS = [
    {"max_depth": 2},
    {"max_leaf_nodes": 6},
    {"max_depth": 3, "min_samples_split": 120},
    {"min_samples_split": 0.4, "min_samples_leaf": 0.1},
    {"max_leaf_nodes": 5, "max_depth": 3, "min_samples_leaf": 30},
]


@pytest.mark.parametrize("criterion", ["gini", "log_loss"])
@pytest.mark.parametrize("limits", LIMITS)
def test_a_tree_for_classes_is_scikit_learns(limits, criterion):
    X, y = classes(3)
    ours = DecisionTreeClassifier(criterion=criterion, **limits).fit(X, y)
    peer = TheirTree(criterion=criterion, random_state=0, **limits).fit(X, y)
    assert_allclose(ours.predict_proba(X), peer.predict_proba(X))
    assert_allclose(ours.feature_importances_, peer.feature_importances_)
    assert (ours.get_depth(), ours.get_n_leaves()) == (peer.get_depth(), peer.get_n_leaves())


@pytest.mark.parametrize("limits", LIMITS)
@pytest.mark.parametrize("name", ["DecisionTreeRegressor", "GradientBoostingRegressor"])
def test_trees_for_numbers_are_scikit_learns(name, limits):
    (X, y), is_one = numbers(), name.startswith("Decision")
    settings = limits if is_one else {"n_estimators": 5, **limits}
    ours = getattr(ensembles, name)(**settings).fit(X, y)
    peer = getattr(their_trees if is_one else theirs, name)(random_state=0, **settings).fit(X, y)
    assert_allclose(ours.predict(X), peer.predict(X))


def test_a_leaf_gives_the_shares_of_its_weight():
    tree = DecisionTreeClassifier().fit([[0], [0], [1]], ["a", "b", "b"], [3, 1, 5])
    assert tree.predict_proba([[0], [1]]).tolist() == [[0.75, 0.25], [0, 1]]
    assert tree.predict_log_proba([[1]]).tolist() == [[-np.inf, 0]]


def test_adaboost_without_a_learner_favours_no_class():
    model = AdaBoostClassifier().fit([[1], [1]], [0, 1])
    assert model.estimators_ == []
    assert model.predict_proba([[1]]).tolist() == [[0.5, 0.5]]


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("limits", [{"max_depth": 1}, *LIMITS])
def test_adaboost_on_a_base_tree_is_scikit_learns(limits, n_classes):
    (X, y), tree = classes(n_classes), TheirTree(**limits)
    settings = {"n_estimators": 6, "learning_rate": 0.5, "random_state": 42}
    ours = AdaBoostClassifier(tree, **settings).fit(X, y)
    peer = theirs.AdaBoostClassifier(tree, **settings).fit(X, y)
    assert not hasattr(tree, "tree_")
    assert_allclose(ours.estimator_errors_, peer.estimator_errors_)
    assert_allclose(ours.estimator_weights_ * 2, peer.estimator_weights_)
    assert_allclose(ours.feature_importances_, peer.feature_importances_)
    assert_allclose(ours.predict_log_proba(X), peer.predict_log_proba(X))
    assert_allclose([*ours.staged_predict_proba(X)], [*peer.staged_predict_proba(X)])
    assert_allclose([*ours.staged_score(X, y, y + 1)], [*peer.staged_score(X, y, y + 1)])
    for member, peer_member in zip(ours.estimators_, peer.estimators_, strict=True):
        assert_array_equal(member.predict(X), peer_member.predict(X))
        assert_allclose(member.predict_proba(X), peer_member.predict_proba(X))


@pytest.mark.parametrize(
    ("n_classes", "loss"), [(2, "log_loss"), (2, "exponential"), (3, "log_loss")]
)
def test_gradient_boosting_for_classes_is_scikit_learns(n_classes, loss):
    (X, y), settings = classes(n_classes), {"n_estimators": 4, "max_depth": 2, "loss": loss}
    ours = GradientBoostingClassifier(**settings).fit(X, y)
    peer = theirs.GradientBoostingClassifier(**settings, random_state=0).fit(X, y)
    assert_allclose([*ours.staged_predict_proba(X)], [*peer.staged_predict_proba(X)])
    assert_allclose(ours.train_score_, peer.train_score_)
    assert (ours.n_estimators_, ours.estimators_.shape) == (4, peer.estimators_.shape)
    assert_allclose(ours.estimators_[2, -1].predict(X), peer.estimators_[2, -1].predict(X))


def test_gradient_boosting_for_numbers_is_scikit_learns():
    X, y = numbers()
    ours = GradientBoostingRegressor(n_estimators=5, criterion="friedman_mse").fit(X, y)
    peer = theirs.GradientBoostingRegressor(n_estimators=5, random_state=0).fit(X, y)
    assert_allclose(ours.train_score_, peer.train_score_)
    assert_allclose([*ours.staged_score(X, y)], [r2_score(y, F) for F in peer.staged_predict(X)])
    first, peer_first = ours.estimators_[0, 0], peer.estimators_[0, 0]
    assert_allclose(first.feature_importances_, peer_first.feature_importances_)


@pytest.mark.parametrize("resample", [True, False])
def test_r2_grows_its_base_tree(resample):
    (X, y), tree = (
        numbers(),
        their_trees.DecisionTreeRegressor(max_leaf_nodes=5, min_samples_leaf=25),
    )
    model = AdaBoostRegressor(tree, n_estimators=4, resample=resample).fit(X, y)
    for t, member in enumerate(model.estimators_):
        if resample:
            drawn = np.arange(len(y)).repeat(model.draws(t + 1))
            peer = clone(tree).fit(X[drawn], y[drawn])
        else:
            peer = clone(tree).fit(X, y, model.sample_weights(t))
        assert_allclose(member.predict(X), peer.predict(X))


@pytest.mark.parametrize(("max_samples", "size"), [(None, 400), (150, 150), (0.5, 200), (900, 900)])
def test_each_member_is_the_base_tree_on_its_sample(max_samples, size):
    (X, y), tree = classes(3), TheirTree(criterion="entropy", max_leaf_nodes=3, min_samples_leaf=9)
    model = BaggingClassifier(tree, 3, max_samples=max_samples, bootstrap=True, n_jobs=-1).fit(X, y)
    for member, drawn in zip(model.estimators_, model.estimators_samples_, strict=True):
        assert len(drawn) == size
        peer = clone(tree).fit(X[drawn], y[drawn])
        assert_allclose(member.predict_proba(X[drawn]), peer.predict_proba(X[drawn]))


def test_bagging_a_tree_that_draws_features_is_a_forest():
    (X, y), tree = classes(), TheirTree(max_features="sqrt", max_leaf_nodes=16)
    bag = BaggingClassifier(tree, n_estimators=9, random_state=42).fit(X, y)
    forest = RandomForestClassifier(9, max_leaf_nodes=16, criterion="gini", random_state=42)
    assert_array_equal(bag.predict_proba(X), forest.fit(X, y).predict_proba(X))
    importances = [member.feature_importances_ for member in forest.estimators_]
    assert_allclose(np.mean(importances, axis=0), forest.feature_importances_)


def test_none_is_every_feature_in_a_tree_but_the_default_count_in_a_forest():
    X, y = classes()
    assert BaggingClassifier(TheirTree(max_features=None), 2).fit(X, y).max_features_ == 4
    assert RandomForestClassifier(2, max_features=None).fit(X, y).max_features_ == 2
    trees = (DecisionTreeClassifier(1, max_features=1, random_state=seed) for seed in range(30))
    assert {tree.fit(X, y).trees_.feature[0] for tree in trees} == {0, 1, 2, 3}


def test_without_a_bootstrap_only_the_features_differ():
    (X, y), weights = numbers(), np.linspace(0.1, 2, 300)
    forest = RandomForestRegressor(5, 3, bootstrap=False, max_features=1.0).fit(X, y, weights)
    peer = their_trees.DecisionTreeRegressor(max_depth=3).fit(X, y, weights)
    assert_allclose(forest.predict(X), peer.predict(X))
    assert_array_equal(forest.estimators_samples_[1], range(300))
    assert np.isnan(forest.oob_score_)
    assert np.ptp(forest.set_params(max_features=1).fit(X, y).trees_.predict(X), axis=0).all()


def out_of_bag_means(model, answers):
    """The mean of the (members, n, …) answers of those that never drew the row."""
    means = np.full(answers.shape[1:], np.nan)
    samples = [set(drawn) for drawn in model.estimators_samples_]
    for row in range(len(means)):
        if judges := [i for i, drawn in enumerate(samples) if row not in drawn]:
            means[row] = answers[judges, row].mean(axis=0)
    return means


def test_out_of_bag_votes():
    X, y = classes(3)
    model = RandomForestClassifier(4, oob_score=True, max_samples=0.8).fit(X, y)
    shares = out_of_bag_means(model, np.eye(3)[[tree.predict(X) for tree in model.estimators_]])
    assert_allclose(model.oob_decision_function_, shares)
    judged = ~np.isnan(shares[:, 0])
    assert not judged.all()
    assert model.oob_score_ == pytest.approx(accuracy_score(y[judged], shares[judged].argmax(1)))


def test_out_of_bag_means():
    X, y = numbers()
    model = BaggingRegressor(n_estimators=4, oob_score=True).fit(X, y)
    means = out_of_bag_means(model, np.array([tree.predict(X) for tree in model.estimators_]))
    assert_allclose(model.oob_prediction_, means)
    judged = ~np.isnan(means)
    assert model.oob_score_ == pytest.approx(r2_score(y[judged], means[judged]))


def test_a_random_state_object_is_drawn_from():
    X, y = numbers()
    model = RandomForestRegressor(2, random_state=np.random.RandomState(1))
    twin, first = clone(model), model.fit(X, y).predict(X)
    assert_array_equal(twin.fit(X, y).predict(X), first)
    assert not np.array_equal(model.fit(X, y).predict(X), first)


@pytest.mark.parametrize("tree", [DecisionTreeClassifier, TheirTree])
@pytest.mark.parametrize("kind", [AdaBoostClassifier, BaggingClassifier])
def test_a_search_reaches_into_the_base_tree(kind, tree):
    (X, y), model = classes(), kind(tree(max_depth=2), n_estimators=3)
    assert model.get_params()["estimator__max_depth"] == 2
    grid = {f"{kind.__name__.lower()}__estimator__max_depth": [1, 4]}
    search = GridSearchCV(make_pipeline(StandardScaler(), model), grid, cv=2).fit(X, y)
    assert search.best_estimator_[-1].estimators_[0].get_depth() == 4
    assert model.estimator.max_depth == 2


def test_members_keep_labels_and_columns_through_a_refit_and_a_pickle():
    X, y = pd.DataFrame({"pain": ["dull", "sharp"] * 9}), ["well", "ill"] * 9
    for model in (AdaBoostClassifier(), BaggingClassifier(2)):
        members = model.fit(X, y).estimators_
        model.fit(*classes())
        member = pickle.loads(pickle.dumps(members))[0]
        assert member.predict(X).tolist() == y
        assert member.predict_proba(X[:1]).tolist() == [[0, 1]]
        assert model.estimators_[0].n_features_in_ == 4


@pytest.mark.parametrize("combine", [theirs.VotingClassifier, theirs.StackingClassifier])
def test_scikit_learn_combines_our_estimators(combine):
    members = [
        ("tree", DecisionTreeClassifier(max_depth=3, random_state=42)),
        ("forest", RandomForestClassifier(n_estimators=9, random_state=42)),
        ("boosted", AdaBoostClassifier(n_estimators=9, algorithm="SAMME")),
    ]
    options = {"voting": "soft"} if combine is theirs.VotingClassifier else {"cv": 2}
    assert cross_val_score(combine(members, **options), *classes(), cv=2).mean() > 0.6


def test_a_number_in_first_place_is_still_the_number_of_rounds():
    assert repr(AdaBoostClassifier(8, 0.5, 2)) == (
        "AdaBoostClassifier(n_estimators=8, learning_rate=0.5, max_depth=2)"
    )
    assert repr(BaggingRegressor(DecisionTreeRegressor(3), 7)) == (
        "BaggingRegressor(n_estimators=7, estimator=DecisionTreeRegressor(max_depth=3))"
    )
    assert repr(AdaBoostRegressor(None, n_estimators=7)) == "AdaBoostRegressor(n_estimators=7)"


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        (DecisionTreeClassifier, "ccp_alpha", 0.01),
        (DecisionTreeClassifier, "splitter", "random"),
        (RandomForestClassifier, "class_weight", "balanced"),
        (RandomForestClassifier, "warm_start", True),
        (RandomForestClassifier, "estimator", TheirTree()),
        (BaggingClassifier, "max_features", 1),
        (BaggingClassifier, "base_estimator", TheirTree()),
        (AdaBoostClassifier, "algorithm", "SAMME.R"),
        (GradientBoostingRegressor, "max_features", "sqrt"),
    ],
)
def test_a_setting_that_we_lack_is_refused_by_name(kind, name, value):
    with pytest.raises(TypeError, match=name):
        kind(**{name: value})
    with pytest.raises(ValueError, match=name):
        kind().set_params(**{name: value})


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (AdaBoostClassifier(LogisticRegression()), "LogisticRegression"),
        (BaggingClassifier(their_trees.ExtraTreeClassifier()), "ExtraTreeClassifier"),
        (BaggingClassifier(TheirTree), "not <class"),
        (BaggingClassifier(DecisionTreeRegressor()), "must be a DecisionTreeClassifier"),
        (BaggingClassifier(TheirTree(ccp_alpha=0.1)), "ccp_alpha=0.1"),
        (BaggingClassifier(TheirTree(class_weight={0: 2})), "class_weight"),
        (AdaBoostClassifier(TheirTree(max_features=1)), "max_features=1"),
        (AdaBoostClassifier(TheirTree(max_depth=2), max_depth=3), "estimator__max_depth"),
        (AdaBoostClassifier(TheirTree(), variant="real"), "estimator needs variant"),
        (BaggingClassifier(bootstrap=False, max_samples=100), "pasting"),
        (BaggingClassifier(bootstrap=False, oob_score=True), "oob_score needs bootstrap"),
        (BaggingClassifier(oob_score=accuracy_score), "oob_score must be True or False"),
        (BaggingClassifier(max_samples=10**12), "max_samples"),
        (DecisionTreeRegressor(criterion="absolute_error"), "absolute_error"),
    ],
)
def test_what_cannot_be_fitted_is_refused_by_name(model, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(*classes())


def test_a_nested_setting_needs_a_tree():
    with pytest.raises(ValueError, match="estimator__max_depth needs a tree"):
        AdaBoostClassifier().set_params(estimator__max_depth=2)
    model = AdaBoostClassifier().set_params(estimator__max_depth=2, estimator=TheirTree())
    assert model.estimator.max_depth == 2


def test_a_trees_settings_include_whatever_else_was_changed():
    assert tree_settings(TheirTree(criterion="log_loss", ccp_alpha=0.1, random_state=3)) == {
        "criterion": "entropy",
        "max_depth": None,
        "min_samples_leaf": 1,
        "min_samples_split": 2,
        "max_leaf_nodes": None,
        "max_features": None,
        "ccp_alpha": 0.1,
    }


@pytest.mark.parametrize(
    "kind",
    [AdaBoostClassifier, AdaBoostRegressor, RandomForestClassifier, GradientBoostingRegressor],
)
def test_an_ensemble_is_a_sequence_of_its_learners(kind):
    model = kind(n_estimators=3)
    assert model
    with pytest.raises(ValueError, match="not fitted"):
        len(model)
    model.fit(*classes())
    assert len(model) == 3
    assert_array_equal([*model], model.estimators_)
    assert_array_equal(model[-1], model.estimators_[2])
