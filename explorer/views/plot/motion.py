"""The pictures between two steps: the markers grow or shrink, and what lies under them fades."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from PySide6.QtCore import QEasingCurve, QObject, QSignalBlocker, QVariantAnimation
from PySide6.QtGui import QImage

from ensembles.arrays import Floats
from explorer.document.equality import same
from explorer.plotspec.marks import Heat, Markers, Shading
from explorer.render.marks import Fade, Shapes, ShapesImage, top_markers
from explorer.render.view_box import MarksItem

_MILLISECONDS = 150
_FIRST_SHARE = 0.25
"""How far the first frame has come, so that it already answers the key."""
_MAX_POINTS, _MAX_NODES = 2000, 50_000
"""Beyond these, a frame takes so long that it would hold up the next step."""


class Motion(QVariantAnimation):
    """Its value is the share of the way from the earlier pictures to the present ones."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setStartValue(_FIRST_SHARE)
        self.setEndValue(1.0)
        self.setDuration(_MILLISECONDS)
        self.setEasingCurve(QEasingCurve.Type.OutQuad)
        self._starts: dict[MarksItem, _Start] = {}
        self.finished.connect(self._starts.clear)

    @property
    def running(self) -> bool:
        return self.state() == QVariantAnimation.State.Running

    def begin(self, items: list[MarksItem]) -> None:
        """Set out from the images that these items show. With no items, stand still."""
        self.stop()
        self._starts.clear()
        for item in items:
            if item.image and _is_light(item.image.shapes):
                self._starts[item] = _Start(item.image)
        if self._starts:
            with QSignalBlocker(self):
                self.start()

    def shapes(self, item: MarksItem, still: Shapes) -> Shapes:
        """What the item shows now, on its way to `still`."""
        start = self._starts.get(item)
        if start is None or not start.leads_to(still):
            return still
        share = self.currentValue()
        before, after = top_markers(start.shapes.marks), top_markers(still.marks)
        marks = still.marks
        if before and after and len(before.xy) == len(after.xy):
            grown = replace(after, areas=(1 - share) * _areas(before) + share * _areas(after))
            marks = tuple(grown if mark is after else mark for mark in marks)
        # The image on screen costs the first frame nothing, and its markers have hardly changed.
        image = start.on_screen if self.currentTime() == 0 else start.backdrop
        return replace(still, marks=marks, fade=Fade(1 - share, image))


class _Start:
    def __init__(self, shown: ShapesImage) -> None:
        self.shapes, self._image = replace(shown.shapes, fade=None), shown.image

    def leads_to(self, still: Shapes) -> bool:
        """Whether the two lie on the same pixels, and differ."""
        aligned = same(_blank(self.shapes), _blank(still))
        return aligned and _is_light(still) and not same(self.shapes.marks, still.marks)

    def on_screen(self) -> QImage:
        return self._image

    def backdrop(self) -> QImage:
        return self._without_points

    @cached_property
    def _without_points(self) -> QImage:
        points = top_markers(self.shapes.marks)
        marks = tuple(mark for mark in self.shapes.marks if mark is not points)
        return replace(self.shapes, marks=marks).rasterised().image


def _blank(shapes: Shapes) -> Shapes:
    return replace(shapes, marks=(), subject=None)


def _areas(markers: Markers) -> Floats:
    """As drawn, so that a marker beyond the largest size shrinks from the first frame."""
    if markers.areas is None:
        return np.ones(len(markers.xy))
    return np.minimum(markers.areas, markers.largest_area)


def _is_light(shapes: Shapes) -> bool:
    points = top_markers(shapes.marks)
    models = (mark.ensemble for mark in shapes.marks if isinstance(mark, Shading | Heat))
    nodes = sum(len(model.trees.feature) for model in models)
    return nodes <= _MAX_NODES and (points is None or len(points.xy) <= _MAX_POINTS)
