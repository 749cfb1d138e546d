"""The one map between a point's features and its position on the canvas."""

import sys
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Self

import numpy as np

from ensembles.arrays import Floats
from explorer.data.points import Feature, Points, Task

if TYPE_CHECKING:
    from ensembles.ensemble import Ensemble

OFF_SCREEN = -sys.float_info.max
"""The position of a missing value."""


@dataclass(frozen=True)
class Projection:
    """One or two features run along the axes. The others are held at the values of `reference`.

    With one feature on show, the vertical axis is the target, or for classes nothing.
    """

    shown: tuple[int, ...]
    """The feature along x and, if there is one, along y."""
    reference: tuple[float, ...] = ()
    """A value for every feature; empty if all are shown, in their own order."""

    @classmethod
    def of(cls, points: Points, shown: tuple[int, ...] = (), through: int | None = None) -> Self:
        """By default the first features, in the slice through a typical point or row `through`."""
        every = tuple(range(len(points.columns)))
        shown = shown or every[: 2 if points.task is Task.CLASSIFY else 1]
        if shown == every:
            return cls(shown)
        return cls(shown, _typical(points) if through is None else (*points.features[through],))

    def axis_of(self, feature: int) -> int | None:
        """0 for x, 1 for y, and None for a feature that is not shown."""
        return self.shown.index(feature) if feature in self.shown else None

    def columns(self, points: Points) -> tuple[int, ...]:
        """The column along each axis that has one. The target follows the last feature."""
        return self.shown if points.classes else (*self.shown, len(points.columns))

    def positions(self, points: Points) -> Floats:
        """(n, 2): where the points stand."""
        xy = points.features[:, self.shown] if self.reference else points.features
        if len(self.shown) == 1:
            xy = np.column_stack([xy, np.zeros(len(xy)) if points.classes else points.target])
        return np.nan_to_num(xy, nan=OFF_SCREEN) if np.isnan(xy).any() else xy

    def features_at(self, xy: Floats) -> Floats:
        """(m, d): the features of the positions xy (m, 2)."""
        features = np.tile(self.reference or np.zeros(len(self.shown)), (len(xy), 1))
        features[:, self.shown] = xy[:, : len(self.shown)]
        return features

    def restricted(self, ensemble: "Ensemble") -> "Ensemble":
        """The model on the plane: its feature 0 is x, and its feature 1 is y."""
        if not self.reference:
            return ensemble
        return ensemble.restricted(self.shown, np.array(self.reference))


@lru_cache(maxsize=2)
def _typical(points: Points) -> tuple[float, ...]:
    """Each feature's median or, of categories, the commonest."""
    return tuple(map(Feature.typical, points.columns, points.features.T))
