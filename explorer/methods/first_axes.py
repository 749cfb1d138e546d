"""The two columns that a table opens on."""

import numpy as np

import ensembles
from ensembles.arrays import Floats
from ensembles.columns import Coded
from explorer.data.dataset import Dataset
from explorer.data.points import ColumnKind, Points
from explorer.data.samples import some_rows

_MAX_VALUES, _MIN_ROWS = 300_000, 500
"""A sample of this size finds the pair without keeping the window waiting."""


def first_axes(data: Dataset) -> tuple[int, ...]:
    """Those that the user named, and then the numeric ones with most of AdaBoost's vote."""
    points, names = data.points, data.points.feature_names
    asked = (data.origin.columns.x, data.origin.columns.y) if data.origin else ()
    axes = [names.index(name) for name in asked if name in names]
    ranked = list(range(len(names)))
    if len(names) > 2 > len(axes) and len(points):
        votes = _votes(points)
        ranked.sort(key=lambda k: (points.columns[k].kind is ColumnKind.CATEGORY, -votes[k]))
    chosen = tuple(dict.fromkeys(axes + ranked))[:2]
    return () if chosen == tuple(range(len(chosen))) else chosen


def _votes(points: Points) -> Floats:
    """Σα of each column's stumps or, for a number to predict, its importance to AdaBoost.R2."""
    size = min(len(points), max(_MAX_VALUES // len(points.columns), _MIN_ROWS))
    sample = points.take(some_rows(len(points), size))
    X = Coded(sample.features, tuple(column.categories for column in sample.columns))
    weights = sample.usable_weights
    if not sample.classes:
        return (
            ensembles.AdaBoostRegressor(n_estimators=10)
            .fit(X, sample.target, weights)
            .feature_importances_
        )
    model = ensembles.AdaBoostClassifier().fit(X, sample.target, weights)
    features = model.trees_.feature[model.trees_.roots]
    votes = np.bincount(features + 1, model.estimator_weights_, len(sample.columns) + 1)
    return votes[1:].astype(np.float64)
