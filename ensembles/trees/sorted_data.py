"""The training points, laid out once for every round and tree of a fit."""

import math
from typing import NamedTuple

import numpy as np

from ensembles.arrays import Floats, Ints
from ensembles.trees.nodes import Indices


class Training(NamedTuple):
    columns: Floats
    """(d, n) a row for each feature."""
    order: Indices
    """(d, n) the points in rising order of each feature."""
    y: Floats
    """(n,) indices into the classes, or targets in `unit`s."""
    labels: Indices
    """(n,) the class indices as integers; empty for regression."""
    n_classes: int
    """0 for regression."""
    unit: float
    """See `unit_of`; 1 for classes."""


def for_classes(points: Floats, labels: Ints, n_classes: int) -> Training:
    y = labels.astype(np.float64)
    return Training(*_sorted(points), y, labels.astype(np.uint32), n_classes, 1.0)


def for_numbers(points: Floats, targets: Floats) -> Training:
    unit = unit_of(targets)
    return Training(*_sorted(points), targets / unit, np.empty(0, np.uint32), 0, unit)


def unit_of(targets: Floats) -> float:
    """A power of two near the largest target. In such units no square overflows or vanishes."""
    return math.ldexp(0.5, math.frexp(np.abs(targets).max())[1])


def _sorted(points: Floats) -> tuple[Floats, Indices]:
    columns = np.array(points.T, order="C")  # A copy, as the caller may change X afterwards.
    return columns, np.argsort(columns, axis=1).astype(np.uint32)
