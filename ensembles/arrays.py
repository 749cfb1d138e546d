"""Names for the array types used throughout."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

MAX_FEATURES = 2_000
MAX_CATEGORIES = 255
"""The most in one column, so that a code, or the lack of one, takes one byte."""

ROUNDING = 1e-12
"""Two sums count as equal when they differ by less than this share of their total."""

EPSILON = 2.0**-52
"""Neighbouring floats differ by at most this share of their size."""
