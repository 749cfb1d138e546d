"""Stumps as a student gives them: which there are, what one says, and when two are the same."""

from itertools import combinations

import numpy as np

from ensembles.arrays import Bools, Floats, Ints
from ensembles.trees.structure import Stump, Trees
from explorer.data.points import Points
from explorer.document.scene import Pick
from explorer.plotspec.questions import question


def goes_left(pick: Pick, features: Floats) -> Bools:
    """(n,) for each row of the (n, d) features."""
    x = features[:, pick.feature]
    return np.isin(x, pick.categories) if pick.categories else x <= pick.threshold


def says(pick: Pick, features: Floats) -> Ints:
    """(n,) the index of the class that the stump gives each row of the (n, d) features."""
    return np.where(goes_left(pick, features), pick.left, pick.right)


def is_same(pick: Pick, other: Pick, features: Floats) -> bool:
    """Whether they part the points by the same feature in the same way, and say the same."""
    if not np.array_equal(says(pick, features), says(other, features)):
        return False
    if other.feature < 0:  # It makes no cut, so any way to say one class everywhere will do.
        return True
    agree = goes_left(pick, features) == goes_left(other, features)
    return pick.feature == other.feature and bool(agree.all() or not agree.any())


def category_groups(points: Points, feature: int) -> list[tuple[int, ...]]:
    """The smaller side of each way to part a feature's categories. Numbers have none."""
    if not points.columns[feature].categories:
        return []
    codes = np.unique(points.features[:, feature]).astype(int).tolist()
    sizes = range(1, max(len(codes) // 2, 1) + 1)
    return [group for size in sizes for group in combinations(codes, size)]


def every_cut(points: Points, number: int) -> list[Pick]:
    """For round `number`, with the first class on both sides."""
    cuts = []
    for feature, x in enumerate(points.features.T):
        if len(values := np.unique(x)) == 1:
            continue
        if groups := category_groups(points, feature):
            cuts += [Pick(number, feature, 0.0, 0, 0, group) for group in groups]
        else:
            midpoints = (values[:-1] + values[1:]) / 2
            cuts += [Pick(number, feature, at, 0, 0) for at in midpoints.tolist()]
    return cuts


def condition(pick: Pick, points: Points, left: bool = True) -> str:
    """What holds on one side, such as "age ≤ 54.5" or "Outlook is Sunny"."""
    stump = Stump(pick.feature, pick.threshold, 0, 0, categories=pick.categories or None)
    return question(points, Trees.of_stump(stump), 0, left)
