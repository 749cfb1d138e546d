"""What the canvas of a problem shows."""

from dataclasses import replace

import numpy as np
import pytest

from explorer.data.points import Points
from explorer.plotspec.marks import Markers, Probe, Rule
from explorer.practice.attempt import Attempt
from explorer.practice.picture import picture
from tests.explorer.practice.test_method_questions import (
    CLASSIFY,
    EIGHT,
    SEEDS,
    attempt_on,
    opening,
)

STEP = Points.of([1, 2, 3, 4], [0, 1, 10, 12])


def asked(topic, attempt):
    while attempt.step.question.topic != topic:
        attempt = attempt.next()
    return attempt


def plot_at(topic, points, method, **settings):
    return picture(asked(topic, attempt_on(points, method, **settings))).plots[0]


def test_the_sum_so_far_is_named_in_the_legend():
    assert [entry.text for entry in plot_at("the residuals", STEP, "gradient").legend] == ["F₀"]


def test_beside_a_spot_a_cut_is_named_by_its_tree():
    plot = plot_at("the weighted median", STEP, "r2", depth=1, resample=False, rounds=1)
    cuts = [(mark.value, mark.low_text) for mark in plot.marks if isinstance(mark, Rule)]
    assert (2.5, "h₁") in cuts


def test_a_named_point_is_labelled_once():
    points = replace(STEP, names=np.array([*"ABCD"], object))
    (dots,) = (m for m in plot_at("the cut", points, "tree").marks if isinstance(m, Markers))
    assert (*dots.names, *dots.labels) == ("A", "B", "C", "D")


@pytest.mark.parametrize(
    ("topic", "cuts"), [("the cut", []), ("the gain", [2.5]), ("pruning", [2.5])]
)
@pytest.mark.parametrize("gamma", [1.0, 500.0])
def test_newtons_cut_is_drawn_once_it_is_chosen_and_does_not_tell_if_it_stays(topic, cuts, gamma):
    plot = plot_at(topic, STEP, "newton", depth=1, gamma=gamma, rounds=1)
    assert [mark.value for mark in plot.marks if isinstance(mark, Rule)] == cuts


def test_on_a_line_a_spot_that_is_a_point_is_ringed_and_not_struck_through():
    attempt = attempt_on(EIGHT, "adaboost")
    while not (spot := attempt.step.solution.spot):
        attempt = attempt.next()
    marks = picture(attempt).plots[0].marks
    (dots,) = (mark for mark in marks if isinstance(mark, Markers))
    assert EIGHT.features[dots.ringed].tolist() == [[*spot]]
    assert spot[0] not in [mark.value for mark in marks if isinstance(mark, Rule)]


@pytest.mark.parametrize("method", ["bagging", "forest"])
def test_the_vote_is_asked_off_the_cuts_and_the_out_of_bag_point_is_ringed(method):
    for seed in range(SEEDS):
        attempt = asked("the vote", Attempt.fresh(opening(CLASSIFY), method, seed))
        spot, marks = attempt.step.solution.spot, picture(attempt).plots[0].marks
        cuts = [mark for mark in marks if isinstance(mark, Rule)]
        assert cuts
        assert all(spot[cut.axis] != cut.value for cut in cuts)

        attempt = attempt.next()
        marks = picture(attempt).plots[0].marks
        (dots,) = (mark for mark in marks if isinstance(mark, Markers))
        ringed = attempt.scene.data.points.features[dots.ringed]
        assert ringed.tolist() == [[*attempt.step.solution.spot]]
        assert not any(isinstance(mark, Probe) for mark in marks)
