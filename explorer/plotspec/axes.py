"""The axis of a column: its name, and its categories, dates or missing values."""

from typing import TYPE_CHECKING

import numpy as np

from ensembles.arrays import Floats
from explorer.data.points import ColumnKind, Points
from explorer.document.bounds import Span
from explorer.document.scale import scale_of
from explorer.plotspec.digits import MISSING
from explorer.plotspec.plots import Axis

if TYPE_CHECKING:
    from ensembles.trees.cuts import Cuts


def axis_of(points: Points, column: int, test: Points | None = None) -> Axis:
    """For a feature or, after the last feature, for the target."""
    if column == len(points.columns):
        return Axis(points.target_name)
    feature, gap = points.columns[column], scale_of(points, column, test).gap
    dates = feature.kind is ColumnKind.DATE
    return Axis(feature.name, names=feature.categories, dates=dates, gap=gap)


def along_cuts(points: Points, feature: int, cuts: "Cuts") -> tuple[Floats, Axis, Span]:
    """Where each cut stands, on an axis that lists any categories in the order tried."""
    axis, scale = axis_of(points, feature), scale_of(points, feature)
    if cuts.order is None:
        return (
            np.where(np.isinf(cuts.thresholds), scale.gap_edge, cuts.thresholds),
            axis,
            scale.span(),
        )
    names = tuple((*axis.names, MISSING)[code] for code in cuts.order)
    return cuts.thresholds, Axis(axis.label, names=names), Span(-0.5, max(len(names), 1) - 0.5)
