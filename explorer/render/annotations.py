"""Rules, the probe, and words on a plot."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from explorer.plotspec.marks import ColourRef, ColourRole, Probe, Rule, Stroke, Text
from explorer.render.context import PaintContext
from explorer.render.frame import Frame
from explorer.render.label_placer import LabelPlacer
from explorer.render.lines import paint_segments
from explorer.render.text import LEADING, elided, width_of, wrapped
from explorer.render.theme import BODY, SMALL

_ALONG = (0.0, 1.0, 0.15, 0.85, 0.3, 0.7, 0.5)
"""Where along a rule its words may stand, in order of preference."""
_PROBE_RADIUS = 9.0


def rule_line(rule: Rule, frame: Frame) -> QLineF:
    rect = frame.rect
    if rule.axis == 0:
        x = float(frame.x(rule.value))
        return QLineF(x, rect.top(), x, rect.bottom())
    y = float(frame.y(rule.value))
    return QLineF(rect.left(), y, rect.right(), y)


def paint_rule(context: PaintContext, rule: Rule, frame: Frame, room: LabelPlacer) -> None:
    line = rule_line(rule, frame)
    if not frame.rect.contains(line.center()):
        return
    x, y = np.array([line.x1(), line.x2()]), np.array([line.y1(), line.y2()])
    paint_segments(context, x, y, rule.stroke, crisp=True)
    if _is_bold(rule):
        room.take(QRectF(line.p1(), line.p2()).adjusted(-2, -2, 2, 2))
    if rule.drags:
        grip = context.use(Stroke(rule.stroke.colour, 2.5), context.theme.colour(ColourRole.PAPER))
        grip.drawEllipse(line.center(), 7, 7)


def paint_rule_words(context: PaintContext, rule: Rule, frame: Frame, room: LabelPlacer) -> None:
    """Painted after the other marks, so that no point hides them."""
    if not rule.low_text and not rule.high_text:
        return
    line, bold = rule_line(rule, frame), _is_bold(rule)
    if not frame.rect.contains(line.center()):
        return
    size = BODY + 1 if bold else SMALL
    for words, high in ((rule.low_text, False), (rule.high_text, True)):
        if text := elided(words, frame.rect.width() * 0.6, size, bold):
            width, height = width_of(text, size, bold) + 10, size + 6
            spot = room.best(_beside(line, rule.axis, high, width, height), width, height)
            backing = spot if bold else spot.adjusted(2, 2, -2, -2)
            context.use(None, context.theme.colour(ColourRole.PAPER, 0.85)).drawRoundedRect(
                backing, 5, 5
            )
            context.write(spot.left() + 5, spot.center().y(), text, rule.stroke.colour, size, bold)


def _is_bold(rule: Rule) -> bool:
    return rule.stroke.width > 2


def _beside(
    line: QLineF, axis: int, high: bool, width: float, height: float
) -> list[tuple[float, float]]:
    if axis == 0:
        left = line.x1() + 4 if high else line.x1() - 4 - width
        return [(left, line.y1() + 4 + share * (line.dy() - height - 8)) for share in _ALONG]
    top = line.y1() - 3 - height if high else line.y1() + 3
    return [(line.x1() + 4 + share * (line.dx() - width - 8), top) for share in _ALONG]


def paint_probe(context: PaintContext, probe: Probe, frame: Frame, room: LabelPlacer) -> None:
    if probe.y is None:
        paint_rule(context, Rule(0, probe.x, Stroke(ColourRole.INK, 1.0)), frame, room)
        text, x = f"◂ {probe.text} ▸", float(frame.x(probe.x))
        width = width_of(text) + 14
        spot = room.best([(x - width / 2, frame.rect.bottom())], width, 20)
        context.use(None, context.theme.colour(ColourRole.INK)).drawRoundedRect(spot, 10, 10)
        context.write(spot.center().x(), spot.center().y(), text, ColourRole.PAPER, align=0.5)
        return
    at, radius = frame.point(probe.x, probe.y), _PROBE_RADIUS
    arms = (QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1))
    for stroke in (Stroke(ColourRole.PAPER, 4.5), Stroke(ColourRole.INK, 2.0)):
        painter = context.use(stroke)
        painter.drawEllipse(at, radius, radius)
        painter.drawLines([QLineF(at + arm * 5, at + arm * (radius + 5)) for arm in arms])
    spot = room.around(at.x(), at.y(), radius + 7, width_of(probe.text) + 12, 19)
    _paint_tag(context, spot, probe.text, ColourRole.INK)


def paint_text(context: PaintContext, text: Text, frame: Frame) -> None:
    at, (across, up) = frame.point(text.x, text.y), text.side
    room = {1: frame.rect.right() - at.x(), -1: at.x() - frame.rect.left()}.get(across, 1e4)
    words = elided(text.text, room - (18 if text.boxed else 6), bold=text.bold)
    width = width_of(words, bold=text.bold) + (12 if text.boxed else 0)
    spot = QRectF(0, 0, width, 19 if text.boxed else 13)
    spot.moveCenter(at + QPointF(across * (width / 2 + 5), -up * (spot.height() / 2 + 3)))
    if text.boxed:
        _paint_tag(context, spot, words, text.colour, text.bold)
    else:
        context.write(spot.left(), spot.center().y(), words, text.colour, bold=text.bold)


def _paint_tag(
    context: PaintContext, spot: QRectF, text: str, colour: ColourRef, bold: bool = False
) -> None:
    context.use(
        Stroke(colour, 1.0, opacity=0.6), context.theme.colour(ColourRole.PAPER)
    ).drawRoundedRect(spot, 5, 5)
    context.write(spot.center().x(), spot.center().y(), text, colour, bold=bold, align=0.5)


def notice_spot(notice: str, frame: Frame, room: LabelPlacer) -> QRectF:
    """Along the top or the bottom, wherever it hides the fewest points."""
    rect = frame.rect
    lines = wrapped(notice, min(rect.width() - 56, 560), BODY + 1)
    width = max(width_of(line, BODY + 1) for line in lines) + 28
    height = len(lines) * LEADING * (BODY + 1) + 14
    lefts = (rect.center().x() - width / 2, rect.left() + 8, rect.right() - width - 8)
    tops = (rect.top() + 8, rect.bottom() - height - 8)
    return room.best([(left, top) for left in lefts for top in tops], width, height)


def paint_notice(context: PaintContext, notice: str, spot: QRectF) -> None:
    painter = context.use(
        Stroke(ColourRole.ACCENT, 1.5), context.theme.colour(ColourRole.PAPER, 0.92)
    )
    painter.drawRoundedRect(spot, 8, 8)
    context.paragraph(spot.adjusted(13, 0, -13, 0), notice, ColourRole.INK, BODY + 1, align=0.5)
