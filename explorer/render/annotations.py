"""Rules, the probe, and text on a plot."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from explorer.plotspec.marks import ColourRef, ColourRole, Probe, Rule, Stroke, Text
from explorer.render.context import PaintContext
from explorer.render.label_placer import LabelPlacer
from explorer.render.lines import paint_segments
from explorer.render.mapping import Frame
from explorer.render.text import LEADING, elided, width_of, wrapped
from explorer.render.theme import BODY, SMALL

_ALONG = (0.0, 1.0, 0.15, 0.85, 0.3, 0.7, 0.5)
"""Where along a rule its labels may stand, in order of preference."""
_PROBE_RADIUS = 9.0


def rule_line(rule: Rule, frame: Frame) -> QLineF:
    rect = frame.rect
    if rule.axis == 0:
        x = float(frame.x(rule.value))
        return QLineF(x, rect.top(), x, rect.bottom())
    y = float(frame.y(rule.value))
    return QLineF(rect.left(), y, rect.right(), y)


def paint_rule(context: PaintContext, rule: Rule, frame: Frame) -> None:
    line = rule_line(rule, frame)
    x, y = np.array([line.x1(), line.x2()]), np.array([line.y1(), line.y2()])
    paint_segments(context, x, y, rule.stroke, crisp=True)
    if rule.draggable:
        grip = context.use(Stroke(rule.stroke.colour, 2.5), context.theme.colour(ColourRole.PAPER))
        grip.drawEllipse(line.center(), 7, 7)


def paint_rule_labels(context: PaintContext, rule: Rule, frame: Frame, placer: LabelPlacer) -> None:
    line, bold = rule_line(rule, frame), is_bold(rule)
    if not frame.rect.adjusted(-0.5, -0.5, 0.5, 0.5).contains(line.center()):
        return
    size = BODY if bold else SMALL
    for label, high in ((rule.low_text, False), (rule.high_text, True)):
        if text := elided(label, frame.rect.width() * 0.6, size, bold):
            width, height = width_of(text, size, bold) + 10, size + 6
            box = placer.best(_beside(line, rule.axis, high, width, height), width, height)
            backing = box if bold else box.adjusted(2, 2, -2, -2)
            context.use(None, context.theme.colour(ColourRole.PAPER, 0.85)).drawRoundedRect(
                backing, 5, 5
            )
            context.write(box.left() + 5, box.center().y(), text, rule.stroke.colour, size, bold)


def is_bold(rule: Rule) -> bool:
    return rule.stroke.width > 2


def _beside(
    line: QLineF, axis: int, high: bool, width: float, height: float
) -> list[tuple[float, float]]:
    if axis == 0:
        left = line.x1() + 4 if high else line.x1() - 4 - width
        return [(left, line.y1() + 4 + share * (line.dy() - height - 8)) for share in _ALONG]
    top = line.y1() - 3 - height if high else line.y1() + 3
    return [(line.x1() + 4 + share * (line.dx() - width - 8), top) for share in _ALONG]


def paint_probe(context: PaintContext, probe: Probe, frame: Frame, placer: LabelPlacer) -> None:
    if probe.y is None:
        paint_rule(context, Rule(0, probe.x, Stroke(ColourRole.INK, 1.0)), frame)
        if not probe.text:
            return
        text, x = f"◂ {probe.text} ▸", float(frame.x(probe.x))
        width = width_of(text) + 14
        box = placer.best([(x - width / 2, frame.rect.bottom())], width, 20)
        context.use(None, context.theme.colour(ColourRole.INK)).drawRoundedRect(box, 10, 10)
        context.write(box.center().x(), box.center().y(), text, ColourRole.PAPER, align=0.5)
        return
    at, radius = frame.point(probe.x, probe.y), _PROBE_RADIUS
    arms = (QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1))
    for stroke in (Stroke(ColourRole.PAPER, 4.5), Stroke(ColourRole.INK, 2.0)):
        painter = context.use(stroke)
        painter.drawEllipse(at, radius, radius)
        painter.drawLines([QLineF(at + arm * 5, at + arm * (radius + 5)) for arm in arms])
    placer.take_squares(np.array([at.x()]), np.array([at.y()]), radius + 5)
    box = placer.around(at.x(), at.y(), radius + 7, width_of(probe.text) + 12, 19)
    _paint_tag(context, box, probe.text, ColourRole.INK)


def paint_text(context: PaintContext, text: Text, frame: Frame) -> None:
    at, (dx, dy) = frame.point(text.x, text.y), text.side
    space = {1: frame.rect.right() - at.x(), -1: at.x() - frame.rect.left()}.get(dx, 1e4)
    label = elided(text.text, space - (18 if text.boxed else 6), bold=text.bold)
    width = width_of(label, bold=text.bold) + (12 if text.boxed else 0)
    box = QRectF(0, 0, width, 19 if text.boxed else 13)
    box.moveCenter(at + QPointF(dx * (width / 2 + 5), -dy * (box.height() / 2 + 3)))
    if text.boxed:
        _paint_tag(context, box, label, text.colour, text.bold)
    else:
        context.write(box.left(), box.center().y(), label, text.colour, bold=text.bold)


def _paint_tag(
    context: PaintContext, box: QRectF, text: str, colour: ColourRef, bold: bool = False
) -> None:
    context.use(
        Stroke(colour, 1.0, opacity=0.6), context.theme.colour(ColourRole.PAPER)
    ).drawRoundedRect(box, 5, 5)
    context.write(box.center().x(), box.center().y(), text, colour, bold=bold, align=0.5)


def notice_rect(notice: str, frame: Frame, placer: LabelPlacer) -> QRectF:
    """Along the top or the bottom, wherever it hides the fewest points."""
    rect = frame.rect
    lines = wrapped(notice, min(rect.width() - 56, 560), BODY)
    width = max(width_of(line, BODY) for line in lines) + 28
    height = len(lines) * LEADING * BODY + 14
    lefts = (rect.center().x() - width / 2, rect.left() + 8, rect.right() - width - 8)
    tops = (rect.top() + 8, rect.bottom() - height - 8)
    return placer.best([(left, top) for left in lefts for top in tops], width, height)


def paint_notice(context: PaintContext, notice: str, box: QRectF) -> None:
    painter = context.use(
        Stroke(ColourRole.ACCENT, 1.5), context.theme.colour(ColourRole.PAPER, 0.92)
    )
    painter.drawRoundedRect(box, 8, 8)
    context.paragraph(box.adjusted(13, 0, -13, 0), notice, ColourRole.INK, BODY, align=0.5)
