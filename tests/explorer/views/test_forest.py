"""The forest in the window: how many features a split may choose from."""

import re
from dataclasses import replace

import numpy as np
import pytest

from explorer.data.dataset import Dataset, InputError
from explorer.data.examples.catalog import load_example
from explorer.data.points import Points
from explorer.document.edits import apply_change
from explorer.document.timeline import Cursor, Phase
from explorer.methods.opening import showing
from explorer.panels.view_model import caption, fitted
from explorer.storage.checks import check_scene


def forest_on(d, task, features=0):
    X = np.random.default_rng(0).normal(size=(40, d))
    points = Points.of(X, X[:, 0]) if task == "regress" else Points.of(X, X[:, 0] > 0, ("a", "b"))
    document = showing(Dataset("Made up", points))
    change = {"method": "forest", "bagging.trees": 3}
    change |= {"bagging.features_per_split": features} if features else {}
    return document.with_scene(0, apply_change(document.scene, change))


@pytest.mark.parametrize(
    ("d", "task", "expected"),
    [(2, "classify", 1), (15, "classify", 3), (2, "regress", 1), (14, "regress", 4)],
)
def test_the_features_per_split_are_automatic_at_first(d, task, expected):
    assert fitted(forest_on(d, task)).fit.model.max_features_ == expected


@pytest.mark.parametrize("task", ["classify", "regress"])
@pytest.mark.parametrize("d", [1, 3])
def test_a_number_that_was_set_for_more_columns_means_all_of_them(d, task):
    document = forest_on(d, task, features=9)
    check_scene(document.scene)
    assert fitted(document).fit.model.max_features_ == d
    with pytest.raises(InputError, match="features_per_split should be from 0"):
        check_scene(forest_on(d, task, features=-1).scene)


def test_a_forest_on_heart_tries_three_features_and_errs_less_than_22_percent(open_window):
    user = open_window(showing(load_example("heart"), "heart"))
    user.choose("Step", "On the canvas", "Random forest")
    user.press("Right", "Shift+Left")
    assert "may use only 3 features" in user.card
    user.press("End")
    assert float(re.search(r"out-of-bag error ([\d.]+)%", user.card)[1]) < 22
    user.choose("View", "Panels", "Inspect: Tree diagram")
    diagram = user.panel.grid.plots[0].diagram
    root = diagram.card(diagram.root)
    offered = re.search(r"It was offered (.+), (.+) and (.+)\.", root.description).groups()
    assert root.title in offered
    assert set(offered) <= set(user.points.feature_names)
    others = [f"or {name}"[:12] for name in offered if name != root.title]
    assert [line[:12] for line in root.lines[1:]] == others


def test_with_weights_the_expected_share_of_a_sample_follows_them():
    points = replace(Points.of([1, 2, 3], [0, 1, 1], ("a", "b")), weights=np.array([3.0, 1, 0]))
    document = showing(Dataset("Made up", points))
    change = {"method": "bagging", "cursor": Cursor(1, Phase.SAMPLE)}
    told = caption(fitted(document.with_scene(0, apply_change(document.scene, change))))
    assert "2 draws" in told.sentence
    # Two draws catch the points with chances of 15/16, 7/16 and 0.
    assert told.numbers[1] == "on average: 45.8%"
