"""One plot: a PlotItem, with its header and its note in the margins."""

import pyqtgraph as pg
import shiboken6
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsWidget, QWidgetAction

from explorer.plotspec.marks import ColourRole, Markers
from explorer.plotspec.plots import Plot
from explorer.render.axis_item import PlotAxis, needed_height
from explorer.render.context import context_of
from explorer.render.end_labels import end_margin, paint_margin_labels
from explorer.render.header import lay_out_header, paint_header
from explorer.render.links import STRIP_LEFT, STRIP_RIGHT, paint_strip
from explorer.render.mapping import Frame
from explorer.render.markers import unit_diameter
from explorer.render.marks import top_markers
from explorer.render.text import LEADING, wrapped
from explorer.render.theme import SMALL
from explorer.render.view_box import PlotBox


class TitledPlot(pg.PlotItem):
    """It takes 9 ms to make, so it is reused."""

    boundingRect = QGraphicsWidget.boundingRect

    def __init__(self, parent: QGraphicsItem) -> None:
        self.box, self._x_axis, self._y_axis = PlotBox(), PlotAxis("bottom"), PlotAxis("left")
        axes = {"bottom": self._x_axis, "left": self._y_axis}
        super().__init__(parent, viewBox=self.box, axisItems=axes, enableMenu=False)
        self.hideButtons()
        self.box.marks_item.ruling = self._y_axis.ruling
        for side in ("top", "right"):  # Even hidden, they would typeset a label at every pan.
            self.getAxis(side).unlinkFromView()
        # The menu is built all the same, with no owner, and a worker might collect its widgets.
        for unused in (self.ctrlMenu, self.stateGroup, *self.findChildren(QWidgetAction)):
            shiboken6.delete(unused)
        self._geometry: tuple[object, ...] = ()

    @property
    def spec(self) -> Plot:
        return self.box.plot

    @property
    def markers(self) -> Markers | None:
        return top_markers(self.spec.marks)

    @property
    def frame(self) -> Frame:
        """In the scene's pixels."""
        return self.box.frame.translated(self.box.scenePos())

    def label_rect(self, axis: int) -> QRectF | None:
        """Where the name of the x axis (0) or the y axis (1) stands, in the scene's pixels."""
        item = (self._x_axis, self._y_axis)[axis]
        return item.mapRectToScene(item.label_rect()) if item.isVisible() else None

    def show_plot(self, plot: Plot, height: float) -> float:
        """Returns the margin that it needs on the left."""
        if self.box.show_plot(plot):
            self.update()
        self._y_axis.show_axis(plot.y, self.box.units[1], height)
        if plot.strip:
            return STRIP_LEFT
        # The canvas has width to spare for panning, and for the range that equal scales add.
        spare = 24 * plot.editable + 16 * plot.equal_scales
        return self._y_axis.needed_width(spare) if plot.y else 8 if plot.x else 1

    def set_margins(
        self, size: QSizeF, left: float, right: float, above: float, below: float
    ) -> None:
        """The frame gets what the margins leave, which are at least those that it needs."""
        plot = self.spec
        length = max(size.width() - left - right + 1, 1)
        overhang = 0 if plot.strip and plot.strip.more else left  # A link stands there.
        self._x_axis.show_axis(plot.x, self.box.units[0], length, overhang)
        bottom = needed_height(plot.x)
        if (geometry := (size, above, below, left, right, bottom, bool(plot.y))) != self._geometry:
            self._geometry = geometry
            self._y_axis.setWidth(left)
            self._x_axis.setHeight(bottom)
            self.layout.setContentsMargins(0 if plot.y else left, above, right, below - bottom)
            self.setMinimumSize(size)
            self.setMaximumSize(size)

    def paint(self, painter: QPainter, *_: object) -> None:
        context, plot, points = context_of(self, painter), self.spec, self.markers
        unit = unit_diameter(self.box.rect(), len(points.xy) if points else 0)
        paint_header(context, plot, self.width(), unit)
        if plot.end_labels:
            with context.saved():
                painter.translate(self.box.pos())
                paint_margin_labels(context, self.box.names, self.box.rect())
        if plot.strip:
            paint_strip(context, plot.strip, self.box.geometry())
        if plot.note:
            top = self.box.geometry().bottom() + needed_height(plot.x) + 3
            note = QRectF(0, top, self.width(), _note_height(plot, self.width()) - 3)
            context.paragraph(note, plot.note, ColourRole.INK if plot.x else ColourRole.MUTED)


def right_margin(plot: Plot) -> float:
    return STRIP_RIGHT if plot.strip else end_margin(plot)


def top_margin(plot: Plot, width: float) -> float:
    return max(lay_out_header(plot, width).height, 1.0)


def bottom_margin(plot: Plot, width: float) -> float:
    return max(needed_height(plot.x) + _note_height(plot, width), 1.0)


def _note_height(plot: Plot, width: float) -> float:
    return round(len(wrapped(plot.note, width)) * LEADING * SMALL + 3) if plot.note else 0.0
