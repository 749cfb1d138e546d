"""Stumps chosen by hand, which may have been chosen for other points."""

import math

import numpy as np

from ensembles.adaboost import beats_chance
from ensembles.arrays import Bools, Floats
from ensembles.trees.nodes import LEAF
from ensembles.trees.sorted_data import Training
from ensembles.trees.structure import Stump


def can_serve(stump: Stump, training: Training, weights: Floats) -> bool:
    """Whether the stump exists, and is perfect or better than chance under these weights."""
    if not exists(stump, training):
        return False
    wrong = mistakes_of(stump, training)
    return not wrong.any() or beats_chance(weights[wrong].sum(), training.n_classes)


def exists(stump: Stump, training: Training) -> bool:
    """Whether the stump names only a feature and classes that the points have."""
    classes = range(training.n_classes)
    if stump.left not in classes or stump.right not in classes:
        return False
    if stump.feature == LEAF:
        return stump.left == stump.right
    return stump.feature in range(len(training.columns)) and math.isfinite(stump.threshold)


def mistakes_of(stump: Stump, training: Training) -> Bools:
    goes_left = training.columns[stump.feature] <= stump.threshold
    return np.asarray(np.where(goes_left, stump.left, stump.right) != training.labels)
