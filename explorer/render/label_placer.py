"""Finding a place for a label that covers as little as possible."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from ensembles.arrays import Floats

_AROUND = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


class LabelPlacer:
    """The parts of a frame that are already taken."""

    def __init__(self, bounds: QRectF) -> None:
        self._bounds = bounds.adjusted(2, 2, -2, -2)
        self._taken = np.empty((0, 4))
        self._counts: list[QRectF] = []

    def take_all(self, corners: Floats) -> None:
        """(m, 4): left, top, right, bottom."""
        self._taken = np.concatenate([self._taken, corners])

    def take(self, rect: QRectF) -> None:
        self.take_all(np.array([[rect.left(), rect.top(), rect.right(), rect.bottom()]]))

    def best(self, corners: Sequence[tuple[float, float]], width: float, height: float) -> QRectF:
        """Take the clearest of these top-left corners, moved inside; of equals, the first."""
        bounds, size = self._bounds, np.array([width, height])
        last = bounds.right() - width, bounds.bottom() - height
        starts = np.maximum(np.minimum(corners, last), (bounds.left(), bounds.top()))
        low = np.maximum(starts[:, None], self._taken[:, :2])
        high = np.minimum(starts[:, None] + size, self._taken[:, 2:])
        covered = np.maximum(high - low, 0).prod(axis=2).sum(axis=1)
        left, top = starts[covered.argmin()]
        self.take(rect := QRectF(left, top, width, height))
        return rect

    def around(self, x: float, y: float, radius: float, width: float, height: float) -> QRectF:
        """A place beside a marker, below it if that is clear."""
        corners = []
        for across, down in _AROUND:
            away = radius * (0.75 if across and down else 1.0)
            left = x - width / 2 + across * (away + width / 2)
            corners.append((left, y - height / 2 + down * (away + height / 2)))
        return self.best(corners, width, height)

    def free(self, left: float, top: float, width: float, height: float) -> QRectF | None:
        """This very place, unless an earlier call was given part of it."""
        rect = QRectF(left, top, width, height)
        if any(map(rect.intersects, self._counts)):
            return None
        self._counts.append(rect)
        return rect
