"""One plot in its place: header, marks, axes and note."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from explorer.plotspec import marks as m
from explorer.plotspec.plots import Plot
from explorer.render import annotations, axes, lines, markers
from explorer.render.context import PaintContext
from explorer.render.frame import Frame
from explorer.render.header import lay_out_header, paint_header
from explorer.render.label_placer import LabelPlacer
from explorer.render.line_collection import paint_line_collection
from explorer.render.shading import paint_shading
from explorer.render.text import LEADING, wrapped
from explorer.render.theme import SMALL

_BORDER = m.Stroke(m.ColourRole.FAINT, 1.0, opacity=0.6)


@dataclass(frozen=True)
class Cell:
    """A plot with the rectangle that it may paint in, and the frame inside that."""

    plot: Plot
    rect: QRectF
    frame: Frame

    @property
    def points(self) -> m.Markers | None:
        """The markers on top, which are the scene's points if any are."""
        return next((k for k in reversed(self.plot.marks) if isinstance(k, m.Markers)), None)


def margins(plot: Plot, width: float) -> tuple[float, float]:
    """The room that a plot needs above and below its frame."""
    top = lay_out_header(plot, width).height
    return max(top, 1.0), max(axes.bottom_margin(plot) + _note_height(plot, width), 1.0)


def placed(plot: Plot, rect: QRectF, above_below: tuple[float, float] | None = None) -> Cell:
    top, bottom = above_below or margins(plot, rect.width())
    left = max(axes.left_margin(plot, rect.height()), 1.0)
    inner = QRectF(rect.adjusted(left, top, -1, -bottom).toRect())
    inner.setSize(inner.size().expandedTo(QRectF(0, 0, 2, 2).size()))
    return Cell(plot, rect, Frame(inner, plot.bounds, bool(plot.x and plot.x.log)))


def paint_cell(context: PaintContext, cell: Cell) -> None:
    plot, frame, rect = cell.plot, cell.frame, cell.rect
    room = LabelPlacer(frame.rect)
    if cell.points and plot.x:
        markers.reserve(room, cell.points, frame)
    rules = [mark for mark in plot.marks if isinstance(mark, m.Rule)]
    worded = not plot.editable and any(rule.low_text or rule.high_text for rule in rules)
    if worded or (cell.points and cell.points.labels):
        for mark in plot.marks:
            if isinstance(mark, m.Line) and mark.stroke.opacity == 1:
                lines.reserve(room, mark, frame)
    notice = annotations.notice_spot(plot.notice, frame, room) if plot.notice else None
    with context.saved() as painter:
        painter.setClipRect(frame.rect, Qt.ClipOperation.IntersectClip)
        for mark in plot.marks:
            _paint_mark(context, mark, frame, room)
        for rule in rules:
            annotations.paint_rule_words(context, rule, frame, room)
    with context.saved() as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        context.use(_BORDER).drawRect(frame.rect.adjusted(-0.5, -0.5, 0.49, 0.49))
    if notice:
        annotations.paint_notice(context, plot.notice, notice)
    axes.paint_axes(context, plot, frame, rect.left(), rect.height())
    header = lay_out_header(plot, rect.width())
    unit = markers.unit_diameter(frame, len(cell.points.xy) if cell.points else 0)
    paint_header(context, plot, header, rect, unit)
    if plot.note:
        top = frame.rect.bottom() + axes.bottom_margin(plot)
        note = QRectF(rect.left(), top + 3, rect.width(), _note_height(plot, rect.width()) - 3)
        context.paragraph(note, plot.note, m.ColourRole.INK if plot.x else m.ColourRole.MUTED)


def _note_height(plot: Plot, width: float) -> float:
    return round(len(wrapped(plot.note, width)) * LEADING * SMALL + 3) if plot.note else 0.0


def _paint_mark(context: PaintContext, mark: m.Mark, frame: Frame, room: LabelPlacer) -> None:
    match mark:
        case m.Shading():
            paint_shading(context, mark, frame, room)
        case m.Markers():
            markers.paint_markers(context, mark, frame, room)
        case m.Line():
            lines.paint_line(context, mark, frame)
        case m.LineCollection():
            paint_line_collection(context, mark, frame)
        case m.Dots():
            lines.paint_dots(context, mark, frame)
        case m.Bars():
            lines.paint_bars(context, mark, frame)
        case m.Rule():
            annotations.paint_rule(context, mark, frame, room)
        case m.Probe():
            annotations.paint_probe(context, mark, frame, room)
        case m.Text():
            annotations.paint_text(context, mark, frame)
