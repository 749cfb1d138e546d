"""AdaBoost against the worked examples, the exact reference and its identities."""

import math
from dataclasses import astuple

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from ensembles import AdaBoostClassifier, Stump
from ensembles.adaboost import vote
from tests.ensembles import reference
from tests.ensembles.samples import TEN_X, TEN_Y, flat, line, nested, noisy, tied


def test_the_ten_point_table():
    model = AdaBoostClassifier(3).fit(TEN_X, TEN_Y)
    stumps = [Stump(0, 2.5, 1, 0), Stump(0, 8.5, 1, 0), Stump(1, 6.5, 0, 1)]
    assert [model.trees_.stump(t) for t in range(3)] == stumps
    assert_allclose(model.estimator_errors_, [3 / 10, 3 / 14, 3 / 22])
    assert_allclose(model.estimator_weights_, [0.4236, 0.6496, 0.9229], atol=5e-5)
    assert_allclose(np.cumprod(model.normalisers_), [0.9165, 0.7521, 0.5162], atol=5e-5)
    assert_allclose(model.training_errors_, [0.3, 0.3, 0])
    assert model.ties_.tolist() == [3, 2, 1]
    assert model.tied_stumps(1) == stumps
    assert model.tied_stumps(1, limit=2) == stumps[:2]
    assert (model.stop_reason_, model.dropped_) == ("completed", None)
    afterwards = [
        [1 / 10] * 10,
        [1 / 14] * 7 + [1 / 6] * 3,
        [1 / 22] * 4 + [7 / 66] * 3 + [1 / 6] * 3,
        [1 / 38] + [7 / 114] * 3 + [11 / 114] * 3 + [1 / 6] * 3,
    ]
    assert_allclose([np.sort(model.sample_weights(t)) for t in range(4)], afterwards)


def test_a_stump_records_the_weight_and_entropy_of_its_nodes():
    trees = AdaBoostClassifier(1).fit(TEN_X, TEN_Y).trees_
    assert_allclose(trees.weight, [1, 0.2, 0.8])
    assert_allclose(trees.impurity, [1, 0, 3 / 8 * math.log2(8 / 3) + 5 / 8 * math.log2(8 / 5)])


def test_ten_points_on_a_line():
    model = AdaBoostClassifier(3).fit(line(range(10)), [1, 1, 1, -1, -1, -1, 1, 1, 1, -1])
    assert_allclose(model.estimator_errors_, [3 / 10, 3 / 14, 2 / 11])


def test_three_classes():
    model = AdaBoostClassifier(3).fit(line(range(1, 7)), [0, 0, 0, 1, 1, 2])
    assert_allclose(model.estimator_errors_, [1 / 6, 2 / 15, 1 / 13])
    assert_allclose(model.estimator_weights_, [1.1513, 1.2825, 1.5890], atol=5e-5)
    assert_allclose(model.decision_function([[1]]).sum(), 4.0228, atol=2e-4)


def test_the_vote_by_itself():
    assert vote(0.3, 2, 0.5) == pytest.approx(math.log(7 / 3) / 4)
    assert vote(2 / 3, 3, 1.0) == pytest.approx(0)
    assert (vote(0.0, 2, 1.0), vote(1.0, 2, 1.0)) == (math.inf, -math.inf)


@pytest.mark.parametrize("classes", [2, 3, 6])
def test_every_round_agrees_with_exact_fractions(classes):
    for seed in range(120 // classes):
        X, y = tied(seed, classes)
        rounds, stop, dropped = reference.adaboost(X, y, 6)
        model = AdaBoostClassifier(6).fit(X, y)
        assert (model.stop_reason_, len(model.trees_)) == (stop, len(rounds))
        for t, exact in enumerate(rounds, 1):
            assert astuple(model.trees_.stump(t - 1))[:4] == exact.stump
            assert model.estimator_errors_[t - 1] == pytest.approx(exact.error)
            assert model.ties_[t - 1] == len(exact.tied)
            assert [astuple(stump)[:4] for stump in model.tied_stumps(t, 999)] == exact.tied
            assert model.mistakes(t).tolist() == exact.wrong
            assert_allclose(model.sample_weights(t), np.array(exact.weights, dtype=float))
        if dropped:
            assert astuple(model.dropped_.tree.stump(0))[:4] == dropped.stump
            assert model.dropped_.error == pytest.approx(dropped.error)
            assert model.dropped_.ties == len(dropped.tied)
            assert model.mistakes(len(rounds) + 1).tolist() == dropped.wrong


@pytest.mark.parametrize("classes", [2, 3])
def test_deeper_learners_split_on_weighted_entropy(classes):
    for seed in range(25):
        X, y = tied(seed, classes)
        model = AdaBoostClassifier(4, max_depth=2).fit(X, y)
        for t in range(len(model.trees_)):
            expected = reference.tree(X, y, model.sample_weights(t).tolist(), "entropy", 2)
            assert flat(nested(model.trees_, t)) == flat(expected)


def test_a_deeper_learner_misses_no_cut_among_many_uneven_weights():
    X, y = noisy(120)
    model = AdaBoostClassifier(30, 1.5, max_depth=2).fit(X, y)
    for t in (0, 5, 17, 29):
        weights = model.sample_weights(t).tolist()
        expected = reference.tree(X.tolist(), y.tolist(), weights, "entropy", 2)
        assert flat(nested(model.trees_, t)) == flat(expected)


@pytest.mark.parametrize("rate", [0.3, 1.0, 1.7])
@pytest.mark.parametrize("depth", [1, 2])
def test_weights_are_shares_of_the_exponential_loss_which_is_the_product_of_z(rate, depth):
    X, y = noisy(200)
    model = AdaBoostClassifier(15, rate, depth).fit(X, y)
    h = 2 * model.trees_.predict(X) - 1
    F = np.cumsum(model.estimator_weights_[:, None] * h, axis=0)
    losses = np.exp(-(2 * y - 1) * F)
    assert len(F) == 15
    assert_allclose(model.decision_function(X), F[-1], atol=1e-12)
    assert_allclose(losses.mean(axis=1), np.cumprod(model.normalisers_))
    assert (model.training_errors_ <= losses.mean(axis=1)).all()
    for t, loss in enumerate(losses, 1):
        assert_allclose(model.sample_weights(t), loss / loss.sum())
        margins = (2 * y - 1) * F[t - 1] / model.estimator_weights_[:t].sum()
        assert_allclose(model.margins(t), margins, atol=1e-12)


def test_the_identities_at_a_learning_rate_of_one():
    model = AdaBoostClassifier(40).fit(*noisy())
    errors, edges = model.estimator_errors_, 0.5 - model.estimator_errors_
    assert_allclose(model.normalisers_, 2 * np.sqrt(errors * (1 - errors)))
    assert model.normalisers_.prod() <= np.exp(-2 * (edges**2).sum())
    assert np.exp(-2 * (edges**2).sum()) <= np.exp(-2 * edges.min() ** 2 * 40)
    for t in range(1, 40):
        assert model.sample_weights(t)[model.mistakes(t)].sum() == pytest.approx(0.5)
        assert model.trees_.stump(t) != model.trees_.stump(t - 1)


def test_the_vote_is_where_the_loss_along_the_learner_is_least():
    model = AdaBoostClassifier(5).fit(*noisy())
    for t, alpha in enumerate(model.estimator_weights_, 1):
        tried = alpha + np.array([[-1e-3], [0], [1e-3]])
        losses = np.exp(np.where(model.mistakes(t), tried, -tried)) @ model.sample_weights(t - 1)
        assert losses.argmin() == 1


def test_a_score_within_rounding_of_zero_is_zero_and_predicts_the_first_class():
    model = AdaBoostClassifier(2).fit(TEN_X, TEN_Y)
    model.estimator_weights_[:] = 0.3, 0.1 + 0.2
    assert model.decision_function([[5, 5]]).tolist() == [0]
    assert_array_equal(model.predict([[5, 5]]), [-1])
