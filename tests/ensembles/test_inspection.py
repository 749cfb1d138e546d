"""Revisiting AdaBoost's rounds, and choosing stumps by hand."""

import math
import pickle
from dataclasses import astuple
from itertools import permutations

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from ensembles import AdaBoostClassifier, AdaBoostRegressor, Stump, Trees
from tests.ensembles import reference
from tests.ensembles.samples import TEN_X, TEN_Y, XOR_X, XOR_Y, line, noisy, tied, wave


@pytest.mark.parametrize("classes", [2, 3, 6])
def test_a_round_is_the_same_to_the_bit_however_it_is_reached(classes):
    X, y = noisy(3_000, classes)
    model = AdaBoostClassifier(100).fit(X, y)
    forwards = [(model.sample_weights(t), model.training_votes(t)) for t in range(101)]
    for t in np.random.default_rng(0).permutation(101):
        model.sample_weights(t)[:] = model.training_votes(t)[:] = 7  # Ours to change.
        assert_array_equal(model.sample_weights(t), forwards[t][0])
        assert_array_equal(model.training_votes(t), forwards[t][1])
    for t in range(1, 101):
        assert forwards[t - 1][0][model.mistakes(t)].sum() == pytest.approx(
            model.estimator_errors_[t - 1]
        )
    for t in (1, 21, 22, 100):
        tally = model.trees_[:t].tally(X, model.estimator_weights_[:t], classes)
        assert_array_equal(forwards[t][1], tally)
    errors = [np.mean(stage != y) for stage in model.staged_predict(X)]
    assert model.training_errors_.tolist() == model.staged_errors(X, y).tolist() == errors


@pytest.mark.parametrize(
    ("model", "data", "question"),
    [
        (AdaBoostClassifier(60), noisy, "sample_weights"),
        (AdaBoostClassifier(60), noisy, "training_votes"),
        (AdaBoostRegressor(60, learning_rate=0.01), wave, "sample_weights"),
    ],
)
def test_a_replay_goes_on_from_the_last_two_answers(model, data, question, monkeypatch):
    untouched = pickle.dumps(model.fit(*data(100)))
    rounds = [50, 50, 51, 50, 52, 51, 0, 52, 10, 53, 11, 9]
    expected = [getattr(pickle.loads(untouched), question)(t) for t in rounds]
    tiles, replayed = Trees.tiles, []

    def counted(trees, columns):
        replayed[-1] += len(trees)
        return tiles(trees, columns)

    monkeypatch.setattr(Trees, "tiles", counted)
    for t, afresh in zip(rounds, expected, strict=True):
        replayed.append(0)
        answer = getattr(model, question)(t)
        assert_array_equal(answer, afresh)
        answer[:] = 7
    assert replayed == [50, 0, 1, 0, 1, 1, 0, 0, 10, 1, 1, 9]


@pytest.mark.parametrize(
    ("model", "data"),
    [(AdaBoostClassifier(1_000), noisy), (AdaBoostRegressor(1_000, learning_rate=1e-3), wave)],
)
def test_a_model_does_not_hold_points_times_rounds(model, data):
    model.fit(*data(3_000))
    assert len(model.trees_) == 1_000
    assert len(pickle.dumps(model)) < 3_000 * 1_000 * 8 / 5


@pytest.mark.parametrize("classes", [2, 3])
def test_a_points_history_matches_the_rounds(classes):
    model = AdaBoostClassifier(12, 0.7).fit(*noisy(30, classes))
    weights, margins = model.point_history(4)
    assert_allclose(weights, [model.sample_weights(t)[4] for t in range(13)])
    assert_allclose(margins, [model.margins(t)[4] for t in range(1, 13)])


def test_margins_among_three_classes():
    # Round 1 says 0 up to 3.5 and 1 beyond, so only the last point is wrong.
    model = AdaBoostClassifier(3).fit(line(range(1, 7)), [0, 0, 0, 1, 1, 2])
    assert model.margins(0).tolist() == [0] * 6
    assert model.margins(1).tolist() == [1, 1, 1, 1, 1, -1]


@pytest.mark.parametrize("classes", [2, 3])
def test_the_error_at_every_threshold(classes):
    for seed in range(20):
        X, y = tied(seed, classes)
        model = AdaBoostClassifier(2).fit(X, y)
        t = len(model.trees_) + 1
        weights = model.sample_weights(t - 1).tolist()
        for f, (thresholds, errors) in enumerate(model.stump_errors(t)):
            assert thresholds.tolist() == reference.thresholds(X, f)
            pairs = list(permutations(range(classes), 2))
            expected = [
                min(reference.stump_error((f, cut, *pair), X, y, weights) for pair in pairs)
                for cut in thresholds
            ]
            assert_allclose(errors, expected, atol=1e-15)


def test_trying_a_stump():
    model = AdaBoostClassifier(3).fit(TEN_X, TEN_Y)
    wrong, error, alpha = model.try_stump(1, Stump(1, 6.5, 0, 1))
    assert np.flatnonzero(wrong).tolist() == [0, 1, 8]
    assert (error, alpha) == pytest.approx((0.3, math.log(7 / 3) / 2))
    assert model.try_stump(1, Stump(1, 6.5, 1, 0))[1:] == pytest.approx((0.7, -alpha))
    _, error, alpha = model.try_stump(2, model.trees_.stump(0))
    assert error == pytest.approx(0.5)
    assert alpha <= 0
    with pytest.raises(ValueError, match="does not exist"):
        model.try_stump(1, Stump(2, 0.0, 0, 1))


@pytest.mark.parametrize("classes", [2, 3])
def test_boosting_goes_on_from_picked_stumps_as_the_reference_does(classes):
    outcomes = set()
    for seed in range(40):
        X, y = tied(seed, classes)
        picks = {1: Stump(0, 1.25, 0, 1), 3: Stump(0, 2.0, 1, 0), 4: Stump(-1, 0.0, 1, 1)}
        rounds, stop, _ = reference.adaboost(X, y, 5, {t: astuple(s)[:4] for t, s in picks.items()})
        model = AdaBoostClassifier(5).fit(X, y, picks=picks)
        stumps = [model.trees_.stump(t) for t in range(len(model.trees_))]
        assert [astuple(stump)[:4] for stump in stumps] == [exact.stump for exact in rounds]
        assert model.stop_reason_ == stop
        assert model.hand_picked_ == {t for t in picks if stumps[t - 1 : t] == [picks[t]]}
        outcomes.add((bool(model.hand_picked_), bool(model.set_aside_)))
    assert (True, True) in outcomes


@pytest.mark.parametrize(
    "pick",
    [
        Stump(0, 2.5, 0, 1),
        Stump(2, 2.5, 1, 0),
        Stump(0, 2.5, 2, 0),
        Stump(0, math.nan, 1, 0),
        Stump(-1, 0.0, 1, 0),
    ],
)
def test_a_pick_that_cannot_serve_is_set_aside(pick):
    model = AdaBoostClassifier(3).fit(TEN_X, TEN_Y, picks={1: pick, 9: pick})
    assert (model.hand_picked_, model.set_aside_) == (set(), {1})
    assert_allclose(model.estimator_errors_, [3 / 10, 3 / 14, 3 / 22])


def test_a_pick_can_stand_among_deeper_learners():
    pick = Stump(1, 6.5, 0, 1)
    model = AdaBoostClassifier(2, max_depth=2).fit(TEN_X, TEN_Y, picks={1: pick})
    assert [model.trees_.stump(0), model.trees_.stump(1)] == [pick, None]


def test_a_perfect_learner_outvotes_all_before_it():
    X, y = line(range(6)), [0, 0, 0, 1, 1, 1]
    model = AdaBoostClassifier().fit(X, y, picks={1: Stump(0, 1.5, 0, 1)})
    alpha = math.log(5) / 2
    assert model.stop_reason_ == "perfect"
    assert_allclose(model.estimator_weights_, [alpha, 1 + alpha])
    assert model.try_stump(2, Stump(0, 2.5, 0, 1))[1:] == pytest.approx((0, 1 + alpha))
    assert_array_equal(model.sample_weights(2), model.sample_weights(1))
    assert_allclose(model.point_history(2)[0], [1 / 6, 1 / 2, 1 / 2])
    assert model.predict(X).tolist() == y


def test_a_model_with_no_rounds_answers_every_question():
    model = AdaBoostClassifier().fit(XOR_X, XOR_Y)
    assert model.training_votes(0).tolist() == [[0, 0]] * 4
    assert [part.tolist() for part in model.point_history(0)] == [[0.25], []]
    assert model.mistakes(1).sum() == 2
    assert len(model.tied_stumps(1)) == model.dropped_.ties == 4
    assert list(model.staged_predict(XOR_X)) == list(model.staged_errors(XOR_X, XOR_Y)) == []


@pytest.mark.parametrize(
    ("question", "t"),
    [("sample_weights", -1), ("sample_weights", 4), ("mistakes", 0), ("stump_errors", 5)],
)
def test_a_round_that_does_not_exist_is_refused(question, t):
    with pytest.raises(ValueError, match="t must be a whole number from"):
        getattr(AdaBoostClassifier(3).fit(TEN_X, TEN_Y), question)(t)
