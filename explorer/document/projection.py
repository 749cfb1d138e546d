"""The one map between a point's features and its position on the canvas."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np

from ensembles.arrays import Floats
from explorer.data.memo import per_points
from explorer.data.points import Feature, Points
from explorer.data.samples import averaged_rows
from explorer.document.bounds import Bounds, Span
from explorer.document.scale import Scale, scale_of

if TYPE_CHECKING:
    from ensembles.ensemble import Ensemble
    from ensembles.trees.structure import Trees


@dataclass(frozen=True)
class Projection:
    """One or two features run along the axes, and a model is averaged over the others or sliced.

    With one feature on show, the vertical axis is the target, or for classes nothing.
    """

    points: Points
    test: Points | None
    shown: tuple[int, ...]
    """The feature along x and, if there is one, along y."""
    through: int | None = None
    """The row that a slice passes through. Without one, it passes through typical values."""
    sliced: bool = False

    @classmethod
    def of(
        cls,
        points: Points,
        shown: tuple[int, ...] = (),
        test: Points | None = None,
        through: int | None = None,
        sliced: bool = False,
    ) -> Self:
        """By default the first two features."""
        shown = shown or tuple(range(len(points.columns)))[:2]
        if len(shown) == len(points.columns):
            return cls(points, test, shown)
        return cls(points, test, shown, through, sliced or through is not None)

    @property
    def hides_columns(self) -> bool:
        return len(self.shown) < len(self.points.columns)

    @property
    def is_heat_map(self) -> bool:
        """Whether a number to predict is shown as colour."""
        return len(self.shown) == 2 and not self.points.classes

    @property
    def scales(self) -> list[Scale]:
        return [scale_of(self.points, feature, self.test) for feature in self.shown]

    @property
    def columns(self) -> tuple[int, ...]:
        """The column along each axis that has one. The target follows the last feature."""
        return self.shown if self.points.classes else (*self.shown, len(self.points.columns))[:2]

    @property
    def reference(self) -> Floats:
        """(d,) what a slice passes through."""
        return typical(self.points) if self.through is None else self.points.features[self.through]

    @property
    def _changes_nothing(self) -> bool:
        in_order = self.shown == tuple(range(len(self.points.columns)))
        return in_order and all(scale.is_plain for scale in self.scales)

    def axis_of(self, feature: int) -> int | None:
        """0 for x, 1 for y, and None for a feature that is not shown."""
        return self.shown.index(feature) if feature in self.shown else None

    def positions(self, points: Points) -> Floats:
        """(n, 2): where the points stand."""
        if len(self.shown) == 2 and self._changes_nothing:
            return points.features
        along = enumerate(zip(self.scales, self.shown, strict=True))
        xy = [scale.positions(points.features[:, f], axis) for axis, (scale, f) in along]
        return np.column_stack(
            [*xy, np.zeros(len(points)) if points.classes else points.target][:2]
        )

    def features_at(self, xy: Floats) -> Floats:
        """(m, d): the features of the positions xy (m, 2), and elsewhere the reference's."""
        features = np.empty((len(xy), len(self.points.columns)))
        if self.hides_columns:
            features[:] = self.reference
        for axis, scale in enumerate(self.scales):
            features[:, self.shown[axis]] = scale.entered(xy[:, axis])
        return features

    def slices(self, ensemble: "Ensemble") -> bool:
        """Whether it is shown in a slice. A median does not add up, so it always is."""
        return self.sliced or ensemble.combiner == "median"

    def restricted(self, ensemble: "Ensemble") -> "Ensemble":
        """The model on the plane: its feature 0 is x, and its feature 1 is y."""
        from ensembles.dependence import restricted  # The kernels load after the first picture.

        if self._changes_nothing:
            return ensemble
        one_row = self.slices(ensemble) or not self.hides_columns
        columns = self.reference[:, None] if one_row else _averaged_columns(self.points)
        return restricted(ensemble, self.shown, columns, [each.gap_edge for each in self.scales])

    def cells(self, tree: "Trees", node: int, view: Bounds) -> list[Bounds]:
        """The parts of the view that meet a node's conditions on the features that are shown."""
        splits = np.concatenate([*tree.levels()])
        path = []
        while node != tree.roots[0]:
            parent = splits[(tree.left[splits] == node) | (tree.right[splits] == node)][0]
            path.append((int(parent), bool(tree.left[parent] == node)))
            node = parent
        spans = [[view.x], [view.y]]
        for axis, scale in enumerate(self.scales):
            turns = [turn for turn in path if tree.feature[turn[0]] == self.shown[axis]]
            spans[axis] = _stretches(scale, tree, turns, view.span(axis))
        return [Bounds(x, y) for x in spans[0] for y in spans[1]]

    def borders(self, tree: "Trees", node: int, view: Span) -> list[float]:
        """Where the sides of a split on a shown feature meet, along its axis."""
        scale = self.scales[self.shown.index(tree.feature[node])]
        lefts = _stretches(scale, tree, [(node, True)], view)
        return [end for span in lefts for end in span.ends if end not in view.ends]


def _stretches(
    scale: Scale, tree: "Trees", turns: list[tuple[int, bool]], view: Span
) -> list[Span]:
    """Where along an axis a point takes each of these turns: a node, and whether it goes left."""
    cuts = np.append(scale.borders(), tree.threshold[[node for node, _ in turns]])
    edges = np.unique([*view.ends, *cuts[(cuts > view.low) & (cuts < view.high)]])
    values = scale.values(edges[:-1] / 2 + edges[1:] / 2)
    inside = np.ones(len(values), bool)
    for node, left in turns:
        inside &= tree.goes_left(node, values) == left
    ends = edges[np.diff(inside, prepend=False, append=False)].reshape(-1, 2)
    return [Span(*pair) for pair in ends.tolist()]


@per_points
def typical(points: Points) -> Floats:
    """(d,) each feature's median or, of categories, the commonest."""
    return np.array([*map(Feature.typical, points.columns, points.features.T)], np.float64)


@per_points
def _averaged_columns(points: Points) -> Floats:
    """(d, m) the rows that a model is averaged over."""
    return np.ascontiguousarray(points.features[averaged_rows(points)].T)
