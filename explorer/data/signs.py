"""Which class is +1, and the shape and colour that follow from it."""

from functools import lru_cache

import numpy as np

from explorer.data.labels import class_order
from explorer.data.points import Points


@lru_cache(maxsize=8)
def in_play(points: Points) -> tuple[int, ...]:
    """The classes that have points of some weight, in the order of their labels."""
    present = np.flatnonzero(np.bincount(points.class_index, points.weights)).tolist()
    return tuple(present[k] for k in class_order([points.classes[index] for index in present]))


def sign_pair(points: Points, positive: int | None) -> tuple[int, int] | None:
    """The classes that are −1 and +1, if there are just two to choose from."""
    pair = class_order(points.classes) if len(points.classes) == 2 else in_play(points)
    if len(pair) != 2:
        return None
    return (pair[1], pair[0]) if positive == pair[0] else (pair[0], pair[1])


def class_symbols(points: Points, positive: int | None) -> tuple[int, ...]:
    """The number of each class's shape and colour. Of two classes, +1 is the blue circle."""
    if len(points.classes) == 2 and sign_pair(points, positive) == (0, 1):
        return 1, 0
    return tuple(range(len(points.classes)))
