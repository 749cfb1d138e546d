"""AdaBoost's stumps by Gini impurity or entropy, and α without the ½."""

import math
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import ensemble, tree

from ensembles import AdaBoostClassifier, Stump
from tests.ensembles.samples import TEN_X, TEN_Y, line, noisy, tied


def test_gini_takes_the_ten_points_in_another_order():
    model = AdaBoostClassifier(3, criterion="gini").fit(TEN_X, TEN_Y)
    stumps = [Stump(0, 2.5, 1, 0), Stump(1, 6.5, 0, 1), Stump(0, 8.5, 1, 0)]
    assert [model.trees_.stump(t) for t in range(3)] == stumps
    assert_allclose(model.estimator_errors_, [3 / 10, 3 / 14, 3 / 22])
    # Two pure points on one side leave 8/10 · (1 − (3/8)² − (5/8)²).
    assert model.tied_stumps(1) == [stumps[0], stumps[2]]
    assert model.stump_impurity(1, Stump(0, 2.5, 0, 1)) == (stumps[0], pytest.approx(3 / 8))


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize(("classes", "rate", "depth"), [(2, 1, 1), (3, 1, 1), (2, 0.3, 2)])
def test_fifty_rounds_are_scikit_learns(criterion, classes, rate, depth):
    X, y = noisy(300, classes, d=3)
    X = X.astype(np.float32)
    ours = AdaBoostClassifier(50, rate, depth, criterion=criterion, half=False).fit(X, y)
    learner = tree.DecisionTreeClassifier(max_depth=depth, criterion=criterion)
    peer = ensemble.AdaBoostClassifier(learner, learning_rate=rate, random_state=0).fit(X, y)
    assert_allclose(ours.estimator_errors_, peer.estimator_errors_, rtol=1e-9)
    assert_allclose(ours.estimator_weights_, peer.estimator_weights_, rtol=1e-9)
    assert_array_equal(ours.predict(X), peer.predict(X))


@pytest.mark.parametrize(("classes", "rate"), [(2, 1.0), (3, 0.5)])
def test_the_half_changes_only_the_votes_and_the_normalisers(classes, rate):
    X, y = noisy(classes=classes)
    half, whole = (AdaBoostClassifier(20, rate, half=half).fit(X, y) for half in (True, False))
    assert_allclose(whole.estimator_weights_, 2 * half.estimator_weights_)
    errors = half.estimator_errors_
    assert_allclose(whole.normalisers_, 1 - errors + errors * np.exp(whole.estimator_weights_))
    assert_allclose(whole.sample_weights(13), half.sample_weights(13))
    assert_allclose(whole.point_history(4)[0], half.point_history(4)[0])
    assert whole.try_stump(5, whole.trees_.stump(4))[2] == pytest.approx(
        whole.estimator_weights_[4]
    )


def test_without_the_half_a_perfect_round_multiplies_nothing():
    model = AdaBoostClassifier(half=False).fit(line([1, 2]), [0, 1])
    assert model.normalisers_.tolist() == [1]


def test_both_sides_of_a_gini_stump_may_name_one_class():
    model = AdaBoostClassifier(1, criterion="gini", half=False)
    model.fit(line(range(7)), [0, 0, 0, 0, 1, 0, 0])
    assert model.trees_.stump(0) == Stump(0, 3.5, 0, 0)
    assert_allclose(model.estimator_weights_, [math.log(6)])


@pytest.mark.parametrize("seed", range(30))
def test_tied_gini_stumps_are_those_of_exact_arithmetic(seed):
    X, y = map(np.array, tied(seed, classes=2 + seed % 2))

    def weighted_gini(side):
        return len(side) - Fraction(int((np.bincount(side) ** 2).sum()), len(side))

    scores = {
        (f, (low + high) / 2): weighted_gini(y[x <= low]) + weighted_gini(y[x > low])
        for f, x in enumerate(X.T)
        for low, high in zip(np.unique(x), np.unique(x)[1:], strict=False)
    }
    best = [cut for cut in scores if scores[cut] == min(scores.values())] or [(-1, 0)]
    model = AdaBoostClassifier(1, criterion="gini").fit(X, y)
    assert [(s.feature, s.threshold) for s in model.tied_stumps(1)] == best
    assert model.n_ties(1) == len(best)


@pytest.mark.parametrize("seed", range(10))
def test_the_first_tied_stump_is_the_one_fitted_also_with_categories_and_gaps(seed):
    rng = np.random.default_rng(seed)
    numbers = rng.choice([1.0, 2.0, 3.0, None], 30)
    X = np.column_stack([numbers, rng.choice(["a", "b", "c", None], 30)])
    model = AdaBoostClassifier(5, criterion="entropy").fit(X, rng.integers(2, size=30))
    for t in range(len(model.trees_)):
        assert model.tied_stumps(t + 1)[0] == model.trees_.stump(t)


def test_gini_is_not_misled_by_points_that_weigh_next_to_nothing():
    weights = [0.1, 0.7, 0.3, 0.6, 1e-20]
    model = AdaBoostClassifier(1, criterion="gini").fit(line(range(5)), [0, 0, 1, 1, 0], weights)
    assert (model.trees_ or model.dropped_.tree).stump(0) == Stump(0, 1.5, 0, 1)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"criterion": "error", "max_depth": 2}, "is for stumps"),
        ({"criterion": "twoing"}, "criterion must be"),
        ({"half": "no"}, "half must be True or False"),
        ({"half": False, "variant": "real"}, "only with variant='discrete'"),
    ],
)
def test_a_convention_that_cannot_hold_is_refused(settings, cause):
    with pytest.raises(ValueError, match=cause):
        AdaBoostClassifier(**settings).fit(TEN_X, TEN_Y)
