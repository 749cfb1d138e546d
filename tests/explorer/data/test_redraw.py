"""Drawing a generated example again keeps the edits."""

from dataclasses import replace

import numpy as np
import pytest

from explorer.data.dataset import Recipe
from explorer.data.examples.catalog import generate
from explorer.data.examples.redraw import redrawn
from explorer.data.holdout import all_points, hold_out


def rows(points):
    return sorted(np.column_stack([points.features, points.target]).tolist())


@pytest.mark.parametrize("share", [0, 0.3])
@pytest.mark.parametrize("recipe", [Recipe("blobs", 30, 0.0, 0.2), Recipe("wave", 30, 0.2)])
def test_unedited_points_are_simply_drawn_again(recipe, share):
    other = replace(recipe, noise=0.5, size=20)
    data = redrawn(hold_out(generate(recipe), share), other)
    assert rows(all_points(data)) == rows(generate(other).points)


def test_moved_deleted_and_relabelled_points_stay_so():
    recipe = Recipe("moons", 10, 0.1)
    data, noisier = generate(recipe), replace(recipe, noise=0.3)
    data.points.features[0], data.points.target[2] = (7, 7), 1
    edited = replace(data, points=data.points.take(np.arange(10) != 1))
    expected = generate(noisier).points
    expected.features[0], expected.target[2] = (7, 7), 1
    assert rows(redrawn(edited, noisier).points) == rows(expected.take(np.arange(10) != 1))


@pytest.mark.parametrize("seed", [0, 1])
def test_names_and_weights_stay_with_their_points(seed):
    recipe = Recipe("moons", 4, 0.1, seed=0)
    data = generate(recipe)
    named = replace(data.points, names=np.array([*"ABCD"], object), weights=np.arange(2.0, 6))
    data = replace(data, points=named.take(np.array([3, 1, 0, 2])))
    points = redrawn(data, replace(recipe, noise=0.3, size=6, seed=seed)).points
    assert points.names.tolist() == [*"ABCDEF"]
    assert points.weights.tolist() == [2, 3, 4, 5, 1, 1]


def test_a_moved_point_keeps_its_name_and_weight():
    recipe = Recipe("moons", 3, 0.1)
    data = generate(recipe)
    data.points.features[0] = 7, 7
    named = replace(data.points, names=np.array([*"ABC"], object), weights=np.arange(2.0, 5))
    points = redrawn(replace(data, points=named), replace(recipe, noise=0.3)).points
    assert (points.names.tolist(), points.weights.tolist()) == ([*"BCA"], [3, 4, 2])
