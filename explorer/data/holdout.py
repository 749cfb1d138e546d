"""Setting a share of the points aside to test on."""

from dataclasses import replace

import numpy as np

from ensembles.arrays import Bools
from explorer.data.dataset import Dataset, InputError
from explorer.data.examples.catalog import generate_like
from explorer.data.points import Points, Task


def all_points(dataset: Dataset) -> Points:
    """The training points and those held out, but not fresh draws."""
    if dataset.held_out and dataset.test is not None:
        return dataset.points.joined(dataset.test)
    return dataset.points


def hold_out(dataset: Dataset, share: float) -> Dataset:
    """The same points with this share of each class in `test`, in place of any fresh draws."""
    if not 0 <= share < 1:
        raise InputError(f"The held-out share must be at least 0 and below 1, not {share}.")
    if not share and not dataset.held_out:
        return dataset
    points = all_points(dataset)
    held = _chosen(points, share)
    test = points.take(held) if held.any() else None
    if not share and dataset.recipe:
        test = generate_like(dataset.recipe, points).test
        if test and points.classes:
            test = test.with_classes(points.classes)
            points = points.with_classes(test.classes)
    return replace(dataset, points=points.take(~held), test=test, held_out=share)


def _chosen(points: Points, share: float) -> Bools:
    # Sorting before the seeded shuffle makes the choice independent of the points' order.
    by_value = np.lexsort((points.flipped, points.target, *points.whole().features.T))
    shuffled = np.random.default_rng(0).permutation(by_value)
    groups = points.target[shuffled] if points.task is Task.CLASSIFY else np.zeros(len(points))
    held = np.zeros(len(points), bool)
    for group in np.unique(groups):
        members = shuffled[groups == group]
        left_to_train_on = 1
        held[members[: min(round(share * len(members)), len(members) - left_to_train_on)]] = True
    return held
