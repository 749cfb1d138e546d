"""A plot's marks in two layers: shapes, which a worker can paint, and the labels over them."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from explorer.plotspec import marks as m
from explorer.plotspec.plots import Plot
from explorer.render import annotations, lines, markers
from explorer.render.context import PaintContext, blank_image, painting
from explorer.render.label_placer import LabelPlacer
from explorer.render.links import link_rects, paint_link
from explorer.render.mapping import Frame
from explorer.render.shading import Segments, paint_heat, paint_shading, paint_tints
from explorer.render.theme import Theme


@dataclass(frozen=True)
class Fade:
    """What is left of an earlier picture. It lies under the points, and over the other marks."""

    opacity: float
    image: Callable[[], QImage]
    """Called by whichever thread paints."""

    def paint(self, context: PaintContext, rect: QRectF) -> None:
        image = self.image()
        with context.saved() as painter:
            painter.setOpacity(self.opacity)
            painter.drawImage(rect.topLeft(), image)


@dataclass(frozen=True)
class Shapes:
    """All that the image of a plot depends on. It has no text, since fonts belong to one thread."""

    marks: tuple[m.Mark, ...]
    frame: Frame
    theme: Theme
    pixel_ratio: float
    subject: object
    """A token for what the plot is about. An image stands in only for a plot about the same."""
    fade: Fade | None = None

    def paint(self, context: PaintContext) -> list[Segments]:
        """Returns the parts of boundaries that labels should keep off."""
        boundaries, points = [], top_markers(self.marks)
        for mark in self.marks:
            if self.fade and mark is points:
                self.fade.paint(context, self.frame.rect)
            match mark:
                case m.Shading():
                    boundaries += paint_shading(context, mark, self.frame)
                case m.Heat():
                    paint_heat(context, mark, self.frame)
                case m.Tints():
                    paint_tints(context, mark, self.frame)
                case m.Markers():
                    markers.paint_markers(context, mark, self.frame)
                case m.Line():
                    lines.paint_line(context, mark, self.frame)
                case m.LineCollection():
                    lines.paint_line_collection(context, mark, self.frame)
                case m.Dots():
                    lines.paint_dots(context, mark, self.frame)
                case m.Bars():
                    lines.paint_bars(context, mark, self.frame)
                case m.Rule():
                    annotations.paint_rule(context, mark, self.frame)
        if self.fade and points is None:
            self.fade.paint(context, self.frame.rect)
        return boundaries

    def rasterised(self) -> "ShapesImage":
        image = blank_image((self.frame.rect.size() * self.pixel_ratio).toSize(), self.theme)
        with painting(image, self.theme, self.pixel_ratio) as context:
            boundaries = self.paint(context)
        image.setDevicePixelRatio(self.pixel_ratio)
        return ShapesImage(self, image, boundaries)


@dataclass(frozen=True)
class ShapesImage:
    shapes: Shapes
    image: QImage
    boundaries: list[Segments]


def top_markers(marks: tuple[m.Mark, ...]) -> m.Markers | None:
    """The markers on top, which are the scene's points if any are."""
    return next((mark for mark in reversed(marks) if isinstance(mark, m.Markers)), None)


def _has_label(mark: m.Mark) -> bool:
    if isinstance(mark, m.Markers):
        return bool(mark.stacks or mark.labels or mark.names)
    if isinstance(mark, m.Rule):
        return bool(mark.low_text or mark.high_text)
    return isinstance(mark, m.Probe | m.Text)


def paint_labels(
    context: PaintContext, plot: Plot, frame: Frame, boundaries: list[Segments]
) -> None:
    if not (plot.links or plot.notice or any(map(_has_label, plot.marks))):
        return
    placer, points = LabelPlacer(frame.rect), top_markers(plot.marks)
    if points and plot.x:
        placer.take_squares(*markers.footprint(points, frame))
    rules = [mark for mark in plot.marks if isinstance(mark, m.Rule) and _has_label(mark)]
    if (rules and not plot.editable) or (points and points.labels):
        for mark in plot.marks:
            if isinstance(mark, m.Line) and mark.stroke.opacity == 1 and len(mark.x) > 1:
                placer.take_squares(*lines.footprint(mark, frame))
    for link, rect in link_rects(plot, frame.rect) if plot.links else ():
        placer.take(rect)
        paint_link(context, link, rect)
    notice = annotations.notice_rect(plot.notice, frame, placer) if plot.notice else None
    for x, y in boundaries:
        placer.take_segments(x, y)
    for mark in plot.marks:
        match mark:
            case m.Rule() if annotations.is_bold(mark):
                line = annotations.rule_line(mark, frame)
                placer.take(QRectF(line.p1(), line.p2()).adjusted(-2, -2, 2, 2))
            case m.Markers() if _has_label(mark):
                markers.paint_marker_labels(context, mark, frame, placer)
            case m.Probe():
                annotations.paint_probe(context, mark, frame, placer)
            case m.Text():
                annotations.paint_text(context, mark, frame)
    for rule in rules:
        annotations.paint_rule_labels(context, rule, frame, placer)
    if notice:
        annotations.paint_notice(context, plot.notice, notice)
