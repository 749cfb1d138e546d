"""Finding a place for a label that covers as little as possible."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF

from ensembles.arrays import Floats

_AROUND = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


class LabelPlacer:
    """The parts of a frame that are already taken."""

    def __init__(self, bounds: QRectF) -> None:
        self._bounds = bounds.adjusted(2, 2, -2, -2)
        self._taken: list[ArrayLike] = [np.empty((0, 4))]
        """Rows of left, top, right and bottom."""
        self._counts: list[QRectF] = []

    def take(self, *rects: QRectF) -> None:
        self._taken += [(rect.left(), rect.top(), rect.right(), rect.bottom()) for rect in rects]

    def take_squares(self, x: Floats, y: Floats, radius: Floats | float) -> None:
        squares = np.column_stack([x - radius, y - radius, x + radius, y + radius])
        self._taken.append(squares[np.isfinite(x + y)])

    def take_segments(self, x: Floats, y: Floats) -> None:
        """Upright or level ones, each with its two ends in a row of x and of y."""
        self._taken.append(
            np.column_stack([x.min(1) - 1, y.min(1) - 1, x.max(1) + 1, y.max(1) + 1])
        )

    def best(self, corners: Sequence[tuple[float, float]], width: float, height: float) -> QRectF:
        """Take the clearest of these top-left corners, moved inside; of equals, the first."""
        bounds, size = self._bounds, np.array([width, height])
        last = bounds.right() - width, bounds.bottom() - height
        starts = np.maximum(np.minimum(corners, last), (bounds.left(), bounds.top()))
        self._taken = [taken := np.vstack(self._taken)]
        low = np.maximum(starts[:, None], taken[:, :2])
        high = np.minimum(starts[:, None] + size, taken[:, 2:])
        covered = np.maximum(high - low, 0).prod(axis=2).sum(axis=1)
        left, top = starts[covered.argmin()]
        self.take(rect := QRectF(left, top, width, height))
        return rect

    def around(self, x: float, y: float, radius: float, width: float, height: float) -> QRectF:
        """A place beside a marker, below it if that is clear."""
        corners = []
        for dx, dy in _AROUND:
            away = radius * (0.75 if dx and dy else 1.0)
            left = x - width / 2 + dx * (away + width / 2)
            corners.append((left, y - height / 2 + dy * (away + height / 2)))
        return self.best(corners, width, height)

    def free(self, left: float, top: float, width: float, height: float) -> QRectF | None:
        """This very place, unless an earlier call was given part of it."""
        rect = QRectF(left, top, width, height)
        if any(map(rect.intersects, self._counts)):
            return None
        self._counts.append(rect)
        return rect
