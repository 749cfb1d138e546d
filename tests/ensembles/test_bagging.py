"""Bootstrap samples, random features and out-of-bag errors."""

import math
from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import r2_score

from ensembles import (
    BaggingClassifier,
    BaggingRegressor,
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from tests.ensembles.samples import flat, nested, noisy, wave


def members(model):
    return [nested(model.trees_, i) for i in range(len(model.trees_))]


@pytest.mark.parametrize("min_leaf", [1, 3])
@pytest.mark.parametrize(
    ("bagging", "tree", "data"),
    [
        (BaggingClassifier, DecisionTreeClassifier, noisy),
        (BaggingRegressor, DecisionTreeRegressor, wave),
    ],
)
def test_a_member_is_a_tree_on_its_sample(bagging, tree, data, min_leaf):
    X, y = data(d=2)
    model = bagging(10, min_samples_leaf=min_leaf).fit(X, y)
    for i, member in enumerate(members(model)):
        drawn = np.repeat(np.arange(60), model.bootstrap_counts(i))
        assert len(drawn) == 60
        alone = tree(min_samples_leaf=min_leaf).fit(X[drawn], y[drawn])
        assert flat(member) == pytest.approx(flat(nested(alone.trees_)))


def test_samples_are_uniform_and_hold_the_expected_share():
    model = BaggingClassifier(3_000).fit(*noisy(10))
    counts = np.array([model.bootstrap_counts(i) for i in range(3_000)])
    assert (counts > 0).mean() == pytest.approx(1 - 0.9**10, abs=0.01)
    assert_allclose(counts.mean(axis=0), 1, atol=0.07)


@pytest.mark.parametrize(
    ("kind", "data"), [(RandomForestClassifier, noisy), (RandomForestRegressor, wave)]
)
def test_threads_and_more_trees_leave_the_members_alone(kind, data):
    X, y = data(1_500, d=4)
    one, many = (kind(30, n_jobs=jobs).fit(X, y).trees_ for jobs in (1, 3))
    for ours, theirs in zip(one.nodes, many.nodes, strict=True):
        assert_array_equal(ours, theirs)
    assert_array_equal(kind(7).fit(X, y).trees_.predict(X), many[:7].predict(X))


def test_samples_depend_on_the_seed_and_not_on_the_points():
    def samples(model, data):
        model.fit(*data)
        return [model.bootstrap_counts(i).tolist() for i in range(5)]

    first = samples(BaggingClassifier(5), noisy())
    assert samples(RandomForestClassifier(9), noisy(seed=1)) == first
    assert not any(s in first for s in samples(BaggingClassifier(5, random_state=1), noisy()))
    unseeded = BaggingClassifier(5, random_state=None)
    assert samples(unseeded, noisy()) != samples(unseeded, noisy())


def test_classes_are_decided_by_majority_and_numbers_by_the_mean():
    X, y = noisy(classes=3)
    model = BaggingClassifier(10, max_depth=2).fit(X, y)
    shares = np.array([(model.trees_.predict(X) == c).mean(axis=0) for c in range(3)]).T
    assert_allclose(model.predict_proba(X), shares)
    assert_array_equal(model.predict(X), shares.argmax(axis=1))
    model = BaggingRegressor(10).fit(X, y)
    assert_allclose(model.predict(X), model.trees_.predict(X).mean(axis=0))


@pytest.mark.parametrize(
    ("kind", "setting", "count"),
    [
        (RandomForestClassifier, None, 3),
        (RandomForestRegressor, None, 5),
        (RandomForestRegressor, "sqrt", 3),
        (RandomForestRegressor, "log2", 3),
        (RandomForestClassifier, 0.5, 7),
        (RandomForestClassifier, 1, 1),
        (RandomForestClassifier, 99, 15),
    ],
)
def test_how_many_features_a_split_is_allowed(kind, setting, count):
    model = kind(2, max_features=setting).fit(*noisy(d=15))
    assert {len(allowed) for allowed in model.allowed_features(1).values()} == {count}


def test_each_split_is_the_best_among_the_features_it_was_allowed():
    X, y = noisy(80, d=5)
    model = RandomForestClassifier(4).fit(X, y)
    trees, seen = model.trees_, Counter()
    for i, root in enumerate(trees.roots):
        allowed = model.allowed_features(i)
        pending = [(root, np.repeat(np.arange(80), model.bootstrap_counts(i)))]
        while pending:
            node, rows = pending.pop()
            if trees.feature[node] >= 0:
                features = allowed.pop(node)
                seen.update(features)
                best = DecisionTreeClassifier(1).fit(X[rows][:, features], y[rows]).trees_.stump(0)
                assert features[best.feature] == trees.feature[node]
                assert best.threshold == trees.threshold[node]
                left = X[rows, trees.feature[node]] <= best.threshold
                pending += [(trees.left[node], rows[left]), (trees.right[node], rows[~left])]
        assert not allowed
    assert len(seen) == 5


def test_a_forest_tries_other_features_when_those_drawn_cannot_split():
    X, y = noisy(d=1)
    forest = RandomForestClassifier(10, max_features=1).fit(np.hstack([X, np.ones((60, 3))]), y)
    assert members(forest) == members(BaggingClassifier(10).fit(X, y))
    allowed = [features for i in range(10) for features in forest.allowed_features(i).values()]
    assert all(0 in features for features in allowed)
    assert {len(features) for features in allowed} == {1, 2, 3, 4}


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        (BaggingClassifier, noisy()),
        (BaggingClassifier, noisy(classes=6)),
        (BaggingRegressor, wave()),
    ],
)
def test_out_of_bag_errors_by_their_definition(kind, data):
    X, y = data
    model = kind(5).fit(X, y)
    predictions, expected = model.trees_.predict(X), []
    unseen = np.array([model.bootstrap_counts(i) == 0 for i in range(5)])
    for m in range(1, 6):
        judged = np.flatnonzero(unseen[:m].any(axis=0))
        out_of_bag = [predictions[:m, i][unseen[:m, i]] for i in judged]
        if kind is BaggingClassifier:
            predicted = np.array([np.bincount(votes.astype(int)).argmax() for votes in out_of_bag])
            expected.append(np.mean(predicted != y[judged]))
        else:
            predicted = np.array([values.mean() for values in out_of_bag])
            expected.append(np.mean((predicted - y[judged]) ** 2))
    assert len(judged) < 60
    assert_allclose(model.staged_oob_errors(), expected)
    score = 1 - expected[-1] if kind is BaggingClassifier else r2_score(y[judged], predicted)
    assert model.oob_score_ == pytest.approx(score)


@pytest.mark.parametrize("kind", [BaggingClassifier, BaggingRegressor])
def test_there_is_no_out_of_bag_score_while_every_point_is_in_every_sample(kind):
    model = kind(3).fit([[0]], [1])
    assert math.isnan(model.oob_score_)
    assert np.isnan(model.staged_oob_errors()).all()
    assert not math.isnan(model.fit(*noisy()).oob_score_)
