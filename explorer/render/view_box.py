"""The inside of a plot: a ViewBox, and the one item that draws all its marks."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsWidget, QWidget

from explorer.document.bounds import Bounds
from explorer.document.equality import same
from explorer.plotspec.marks import ColourRole, Heat, HoverRows, Probe, Shading, Stroke, Text
from explorer.plotspec.plots import Plot
from explorer.render.context import PaintContext, context_of
from explorer.render.end_labels import Names, names_of, paint_tip_labels
from explorer.render.listing import paint_listing
from explorer.render.mapping import MAX_FRAMES_AWAY, Frame, ViewUnit
from explorer.render.marks import Shapes, ShapesImage, paint_labels
from explorer.render.shading import Segments
from explorer.render.tree import paint_tree

NO_PLOT = Plot(Bounds.of(0, 1, 0, 1))
_AXIS_LINE = Stroke(ColourRole.FAINT, 1.0, opacity=0.7)
_RULING = Stroke(ColourRole.MUTED, 1.0, opacity=0.11)


class PlotBox(pg.ViewBox):
    boundingRect = QGraphicsWidget.boundingRect  # Qt asks a hundred times a step; keep it in C++.

    def __init__(self, parent: QGraphicsItem | None = None) -> None:
        super().__init__(parent, enableMenu=False, defaultPadding=0.0)
        self.setFlags(self.GraphicsItemFlag.ItemHasNoContents)  # No border, clip or focus.
        self.borderRect.hide()
        self.childGroup.hide()  # It is empty, and Qt would ask Python for its size at every paint.
        self.setMinimumSize(2, 2)
        self.plot, self.units = NO_PLOT, (ViewUnit(), ViewUnit())
        self.seen = NO_PLOT
        """The plot without its unseen marks, which may be thousands."""
        self._ranges = [[0.0, 1.0], [0.0, 1.0]]
        self.disableAutoRange()
        self.marks_item = MarksItem(self)
        self.sigRangeChanged.connect(self._reframe)
        self.sigResized.connect(self._reframe)

    def show_plot(self, plot: Plot) -> bool:
        """True if it looks different. It also undoes any pan or zoom."""
        marks = tuple(mark for mark in plot.marks if not isinstance(mark, HoverRows))
        seen = replace(plot, marks=marks) if len(marks) < len(plot.marks) else plot
        self.plot, old = plot, self.seen
        if changed := not same(seen, old):
            if plot is NO_PLOT or _subject(plot) != _subject(old):
                self.marks_item.forget_image()
            self.seen = seen
            if _scales(plot) != _scales(old):
                self._take_scales()
            self._redraw()
        self._go_to(self._ranges)
        return changed

    @cached_property
    def names(self) -> Names:
        """Those of the curves, of which some are painted here and some in the margin."""
        return names_of(self.seen, self.frame)

    @cached_property
    def frame(self) -> Frame:
        """In the box's own pixels."""
        return Frame(
            self.rect(), self._in_data(self.viewRange()), self.units, self.childTransform()
        )

    @property
    def target_bounds(self) -> Bounds:
        """The range asked for, before equal scales widen it."""
        return self._in_data(self.targetRange())

    def pan(self, start: QPointF, end: QPointF) -> None:
        """Bring the data at one scene position to another."""
        self.translateBy(self.mapSceneToView(start) - self.mapSceneToView(end))

    def zoom(self, about: QPointF, factor: float) -> None:
        """Scale the range about a scene position."""
        self.scaleBy((factor, factor), self.mapSceneToView(about))

    def linkedViewChanged(self, view: "PlotBox | None", axis: int) -> None:
        """Take the other's range as it is. pyqtgraph would round it to pixels on the screen."""
        if view is not None:
            self._go_to(view.targetRange())

    def _go_to(self, ranges: list[list[float]]) -> None:
        if ranges != self.targetRange():
            self.setRange(xRange=ranges[0], yRange=ranges[1], disableAutoRange=False)

    def _take_scales(self) -> None:
        bounds, log, equal = _scales(self.plot)
        self.units = x, y = (
            ViewUnit(log=True) if log else ViewUnit.of(bounds.x),
            ViewUnit.of(bounds.y),
        )
        self._ranges = [x.range(bounds.x), y.range(bounds.y)]
        self.setAspectLocked(equal, x.size / y.size)
        self._reframe()

    def _reframe(self) -> None:
        self.__dict__.pop("frame", None)
        self.marks_item.setGeometry(self.rect().adjusted(-1, -1, 1, 1))  # The axes lie outside.
        self._redraw()

    def _redraw(self) -> None:
        self.__dict__.pop("names", None)
        self.marks_item.update()

    def _in_data(self, ranges: list[list[float]]) -> Bounds:
        return Bounds(self.units[0].span(*ranges[0]), self.units[1].span(*ranges[1]))


class MarksItem(QGraphicsWidget):
    """It draws in pixels, outside the data's transform, which would distort pens in an SVG."""

    def __init__(self, box: PlotBox) -> None:
        super().__init__(box)
        self._box = box
        self.image: ShapesImage | None = None
        """Supplied by a live view. It may be of an earlier plot or range."""
        self.ruling: Callable[[], list[float]] = list
        """Supplied by the y axis."""
        self._subject = object()

    def shapes(self, pixel_ratio: float) -> Shapes:
        marks = tuple(mark for mark in self._box.seen.marks if not isinstance(mark, Probe | Text))
        theme = self._box.getViewWidget().theme
        return Shapes(marks, self._box.frame, theme, pixel_ratio, self._subject)

    def take(self, image: ShapesImage) -> None:
        """Keep the image, unless another plot has come while a worker was painting it."""
        if image.shapes.subject is self._subject:
            self.image = image

    def forget_image(self) -> None:
        """What comes next is about something else, so no earlier image may stand in for it."""
        self.image, self._subject = None, object()

    def paint(self, painter: QPainter, _: object, widget: QWidget | None = None) -> None:
        context, frame = context_of(self._box, painter), self._box.frame
        painter.translate(1, 1)
        if listing := self._box.seen.listing:
            paint_listing(context, listing, frame.rect)
            return
        if diagram := self._box.seen.diagram:
            paint_tree(context, diagram, frame.rect, live=widget is not None)
            return
        _paint_lines(context, _AXIS_LINE, _axis_lines(self._box.seen, frame.rect))
        painter.setClipRect(frame.rect, Qt.ClipOperation.IntersectClip)
        if context.is_vector:
            boundaries = self.shapes(context.ratio).paint(context)
        else:
            image = self.image if widget else self.shapes(context.ratio).rasterised()
            boundaries = _paint_image(context, image, frame) if image else []
        heights = (round(frame.rect.height() * (1 - share)) for share in self.ruling())
        _paint_lines(context, _RULING, [QLineF(0, y, frame.rect.right(), y) for y in heights])
        if self._box.seen.end_labels:
            paint_tip_labels(context, self._box.names, frame.rect)
        paint_labels(context, self._box.seen, frame, boundaries)


def _axis_lines(plot: Plot, rect: QRectF) -> list[QLineF]:
    """Along the left and the bottom. A small picture that is all colour needs neither."""
    if not (plot.x or plot.y) and any(isinstance(mark, Shading | Heat) for mark in plot.marks):
        return []
    edges = rect.adjusted(-0.5, 0, -0.5, 0.49)
    bottom, left = (QLineF(edges.bottomLeft(), to) for to in (edges.bottomRight(), edges.topLeft()))
    return [bottom, left] if plot.y or not (plot.x or plot.strip) else [bottom]


def _paint_lines(context: PaintContext, stroke: Stroke, lines: list[QLineF]) -> None:
    if not lines:
        return
    painter = context.use(stroke)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawLines(lines)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _scales(plot: Plot) -> tuple[Bounds, bool, bool]:
    return plot.bounds, bool(plot.x and plot.x.log), plot.equal_scales


def _subject(plot: Plot) -> object:
    return plot.x and (plot.x.label, plot.x.log), plot.y and plot.y.label, plot.about, plot.opens


def _paint_image(context: PaintContext, image: ShapesImage, frame: Frame) -> list[Segments]:
    """At its place in the data, wherever the view has gone since it was painted."""
    if same(image.shapes.frame, frame):
        context.painter.drawImage(QPointF(), image.image)
        return image.boundaries
    x, y = image.shapes.frame.bounds.x, image.shapes.frame.bounds.y
    target = QRectF(frame.point(x.low, y.high), frame.point(x.high, y.low))
    if target.width() < (MAX_FRAMES_AWAY - 1) * frame.rect.width():
        context.painter.drawImage(target, image.image)
    return []
