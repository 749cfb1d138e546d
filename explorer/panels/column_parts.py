"""The numbers behind the Columns view: where each row stands, and each column's part in the sum."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from ensembles.arrays import ROUNDING, Floats, Ints
from ensembles.ensemble import Combiner
from ensembles.trees.regions import UNDECIDED, cell_scores
from explorer.data.memo import per_points
from explorer.data.points import Points
from explorer.data.samples import MAX_MEASURED
from explorer.data.signs import class_symbols
from explorer.document.projection import Projection
from explorer.document.scale import scale_of, scatter
from explorer.methods import plane
from explorer.methods.point_fit import PointFit

_CELLS = 1000
_MAX_STAGED = 2**23
"""Rounds × rows whose sums are worked out in one pass, and kept."""
_staged: WeakKeyDictionary[PointFit, Floats] = WeakKeyDictionary()


@dataclass(frozen=True)
class Part:
    """In each cell between the edges, the class that a column favours and by how much.

    For a number to predict, 0 is less and 1 is more.
    """

    edges: Floats
    favoured: Ints
    amount: Floats


def rows_shown(points: Points) -> slice:
    return slice(None, None, -(-len(points) // MAX_MEASURED))


@per_points
def positions(points: Points, feature: int, positive: int | None) -> Floats:
    """(m, 2) on the strip of a feature. A long tail is gathered at its end."""
    scale = scale_of(points, feature)
    x = scale.positions(points.features[rows_shown(points), feature])
    return np.column_stack([x.clip(max=scale.span(0.02).high), heights(points, positive)])


@per_points
def heights(points: Points, positive: int | None) -> Floats:
    """(m,) from 0 to 1. Each class has a lane, and a number to predict is the height itself."""
    rows = rows_shown(points)
    if not points.classes:
        return plane.heat_span(points).share(points.target[rows])
    lanes = np.array(class_symbols(points, positive))[points.class_index[rows]]
    return np.asarray(1 - (lanes + 0.15 + 0.7 * scatter(len(lanes), 1)) / len(points.classes))


@per_points
def is_whole(points: Points, feature: int) -> bool:
    return not np.any(points.features[:, feature] % 1 > 0)


def part_of(fit: PointFit, feature: int, size: int) -> Part:
    """Of a sum of stumps, those on this column. Otherwise its partial dependence, centred."""
    ends = scale_of(fit.points, feature).span().ends
    if size == 0:
        return Part(np.array(ends), np.array([UNDECIDED]), np.zeros(1))
    model = fit.on_plane(Projection.of(fit.points, (feature,)), size)
    if fit.is_of_stumps:
        is_own = model.trees.feature[model.trees.roots] == 0
        model = replace(model, weights=model.weights * is_own, intercept=0.0)
    cells, _, (scores,) = cell_scores(model, ends, (0.0, 1.0), (_CELLS, 1))
    if scores.ndim == 1:
        scores = np.column_stack([np.zeros(len(scores)), scores])
    rounding = ROUNDING * np.abs(scores).max()
    if not fit.is_of_stumps:
        counts = np.diff(np.searchsorted(_rising(fit.points, feature), cells.edges, side="right"))
        scores = scores - (counts / counts.sum()) @ scores
    second, top = np.sort(scores, axis=1).T[-2:]
    is_decided = top - second > rounding
    favoured = np.where(is_decided, scores.argmax(axis=1), UNDECIDED)
    return Part(cells.edges, favoured, (top - second) * is_decided)


def sums(fit: PointFit, size: int) -> Floats:
    """(m,) each row's score after so many rounds."""
    X = fit.points.features[rows_shown(fit.points)]
    if size == 0 and fit.ensemble.combiner is not Combiner.SUM:
        return np.full(len(X), 0.0 if fit.classifies else plane.heat_span(fit.points).at(0.5))
    if size == 0 or len(fit.ensemble) == 1 or len(fit.ensemble) * len(X) > _MAX_STAGED:
        return _as_one_number(fit, fit.ensemble_at(size).scores(X))
    if fit not in _staged:
        _staged[fit] = np.array(
            [_as_one_number(fit, each) for each in fit.ensemble.staged_scores(X)]
        )
    return np.asarray(_staged[fit][size - 1])


def _as_one_number(fit: PointFit, scores: Floats) -> Floats:
    """Of more than two classes, a row's own score less the best other."""
    if scores.ndim == 1 or scores.shape[1] == 2:
        return scores if scores.ndim == 1 else scores[:, 1] - scores[:, 0]
    is_own = fit.target(fit.points)[rows_shown(fit.points), None] == np.arange(scores.shape[1])
    return np.asarray((scores * is_own).sum(axis=1) - np.where(is_own, -np.inf, scores).max(axis=1))


@per_points
def _rising(points: Points, feature: int) -> Floats:
    return np.sort(positions(points, feature, None)[:, 0])
