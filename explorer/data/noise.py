"""A column of pure noise, against which the importance of the real ones can be judged."""

import numpy as np

from explorer.data.points import Feature, Points

NOISE = Feature("added noise")
_SEED = 1_000_003


def add_noise(points: Points, *, test: bool = False) -> Points:
    """With standard normal draws as the last feature. Test points have draws of their own."""
    draws = np.random.default_rng([_SEED, test]).standard_normal(len(points))
    return remove_noise(points).with_column(NOISE, draws)


def remove_noise(points: Points) -> Points:
    if NOISE not in points.all_columns:
        return points
    return points.keeping([k for k, column in enumerate(points.all_columns) if column != NOISE])
