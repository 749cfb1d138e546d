"""What the canvas of a problem shows."""

from dataclasses import replace

import numpy as np

from explorer.data.points import Points
from explorer.plotspec.marks import Markers, Rule
from explorer.practice.picture import picture
from tests.explorer.practice.test_method_questions import attempt_on

STEP = Points.of([1, 2, 3, 4], [0, 1, 10, 12])


def plot_at(topic, points, method, **settings):
    attempt = attempt_on(points, method, **settings)
    while attempt.step.question.topic != topic:
        attempt = attempt.next()
    return picture(attempt).plots[0]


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
