"""Drawing a generated example again, without losing what the user did to its points."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ensembles.arrays import Ints
from explorer.data.dataset import Dataset, Recipe
from explorer.data.examples.catalog import generate_like
from explorer.data.holdout import all_points, hold_out
from explorer.data.newcomers import as_newcomers
from explorer.data.noise import remove_noise
from explorer.data.points import Points

_NOT_DRAWN = -1
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def redrawn(data: Dataset, recipe: Recipe) -> Dataset:
    """The data with another recipe. Points that the user placed or moved stay where they are.

    With the same seed row i is still the same draw, so it also stays deleted or relabelled.
    """
    assert data.recipe
    points = all_points(data)
    fresh = generate_like(recipe, points)
    old, new, test = generate_like(data.recipe, points).points, fresh.points, fresh.test
    if points.classes and test is not None:
        classes = tuple(dict.fromkeys((*points.classes, *new.classes)))
        points, old, new, test = (each.with_classes(classes) for each in (points, old, new, test))
    rows = _drawn_rows(points, old)
    if points.names is not None or points.weights is not None:
        new = _named_and_weighted_alike(new, points, rows)
    if recipe.seed == data.recipe.seed:
        new = _edited_alike(new, old, points.take(rows != _NOT_DRAWN), rows[rows != _NOT_DRAWN])
    points = new.joined(points.take(rows == _NOT_DRAWN))
    return hold_out(replace(fresh, points=points, test=test), data.held_out)


def _named_and_weighted_alike(new: Points, points: Points, rows: Ints) -> Points:
    """`new` with the names and weights of the points that stood at these of its rows."""
    stay = (rows != _NOT_DRAWN) & (rows < len(new))
    others = np.setdiff1d(np.arange(len(new)), rows[stay])
    both = points.take(stay).joined(as_newcomers(new.take(others), points))
    in_order = both.take(np.argsort(np.concatenate([rows[stay], others])))
    return replace(new, names=in_order.names, weights=in_order.weights)


def _edited_alike(new: Points, old: Points, edited: Points, rows: Ints) -> Points:
    """`new` with the deletions and labels that made `edited` out of these rows of `old`."""
    relabelled = (edited.target != old.target[rows]) & (rows < len(new)) & bool(new.classes)
    target, flipped = new.target.copy(), new.flipped.copy()
    target[rows[relabelled]], flipped[rows[relabelled]] = edited.target[relabelled], False
    kept = np.arange(len(new)) >= len(old)
    kept[rows[rows < len(new)]] = True
    return replace(new, target=target, flipped=flipped).take(kept)


def _drawn_rows(points: Points, drawn: Points) -> Ints:
    """(n,) the row of `drawn` that each point still stands at, if any."""
    (order, spots), (drawn_order, drawn_spots) = _by_position(points), _by_position(drawn)
    # Coincident points are paired off in order.
    earlier_twins = np.arange(len(spots)) - np.searchsorted(spots, spots)
    partner = np.searchsorted(drawn_spots, spots) + earlier_twins
    found = partner < np.searchsorted(drawn_spots, spots, side="right")
    rows = np.full(len(points), _NOT_DRAWN)
    rows[order[found]] = drawn_order[partner[found]]
    return rows


def _by_position(points: Points) -> tuple[Ints, NDArray[np.uint64]]:
    """An order of the points, and in that order a hash of each one's position.

    Single precision hides the last digits, in which another computer's sines may differ.
    """
    real = remove_noise(points).whole().features
    xy = real if points.classes else np.column_stack([real, points.target])
    with np.errstate(over="ignore"):
        bits = xy.astype(np.float32).view(np.uint32)
    spots = np.zeros(len(points), np.uint64)
    for coordinate in bits.T:
        spots = spots * _HASH_MULTIPLIER + coordinate
    order = np.lexsort((points.target, spots))
    return order, spots[order]
