"""Ticks and axis names."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF

from ensembles.arrays import Floats
from explorer.document.bounds import Span
from explorer.plotspec.formatting import coordinate
from explorer.plotspec.marks import ColourRole, Stroke
from explorer.plotspec.plots import Axis, Plot
from explorer.render.context import PaintContext
from explorer.render.frame import Frame
from explorer.render.text import elided, width_of

_ROW = 17.0
_GAP = 6.0
_WIDEST_TICK = 120.0
_TICK = Stroke(ColourRole.FAINT, 1.0)

Ticks = tuple[tuple[float, str], ...]


@lru_cache(maxsize=128)
def ticks(axis: Axis, span: Span, count: int) -> Ticks:
    """About `count` round values, 1, 2 or 5 times a power of ten apart."""
    if axis.ticks is not None:
        return axis.ticks
    if axis.log:
        powers = range(math.ceil(math.log10(span.low)), math.floor(math.log10(span.high)) + 1)
        return tuple((10.0**power, _power_text(power)) for power in powers)
    rough = min(span.half / max(count, 2) * 2, 1e308)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * 1.3 >= rough)
    step = max(step, 1.0) if axis.whole else step
    values = [k * step for k in range(math.ceil(span.low / step), math.floor(span.high / step) + 1)]
    if axis.percent:
        return tuple((value, f"{100 * value:.6g}%") for value in values)
    return tuple((value, coordinate(value, span)) for value in values)


def left_margin(plot: Plot, height: float) -> float:
    if plot.y is None:
        return 8.0 if plot.x else 0.0
    names = [text for _, text in ticks(plot.y, plot.bounds.y, _count_up(height))]
    names += [plot.y.label] if _is_symbol(plot.y) else []
    widest = min(max(map(width_of, names), default=0.0), _WIDEST_TICK)
    # In steps, with room to spare on the canvas, so that panning seldom moves the frame.
    widest = max(math.ceil(widest / 8) * 8, 24 if plot.editable else 0)
    return widest + _GAP + (_ROW if _needs_a_row(plot.y) else 0)


def bottom_margin(plot: Plot) -> float:
    return 0.0 if plot.x is None else _ROW + 3 + (_ROW - 2 if _needs_a_row(plot.x) else 0)


def paint_axes(context: PaintContext, plot: Plot, frame: Frame, left: float, height: float) -> None:
    """`left` is where the margin starts, and `height` is that given to `left_margin`."""
    if plot.x:
        _paint_across(context, plot.x, frame, left)
    if plot.y:
        _paint_up(context, plot.y, frame, left, height)


def _paint_across(context: PaintContext, axis: Axis, frame: Frame, left: float) -> None:
    rect, y = frame.rect, frame.rect.bottom() + 12
    end = rect.right() + 1
    if _is_symbol(axis):
        context.write(end, y, axis.label, ColourRole.INK, align=1)
        end -= width_of(axis.label) + _GAP
    elif axis.label:
        name = elided(axis.label, rect.width())
        context.write(rect.center().x(), y + _ROW - 2, name, ColourRole.INK, align=0.5)
    marks = []
    for x, text in _placed(ticks(axis, frame.bounds.x, round(rect.width() / 85) + 1), frame.x):
        width = width_of(text)
        start = min(x - width / 2, rect.right() + 1 - width)
        marks.append(QLineF(x, rect.bottom(), x, rect.bottom() + 3))
        if start >= left and start + width <= end:
            context.write(start, y, text)
            left = start + width + _GAP
    context.use(_TICK).drawLines(marks)


def _paint_up(context: PaintContext, axis: Axis, frame: Frame, left: float, height: float) -> None:
    rect, x = frame.rect, frame.rect.left() - _GAP
    taken, marks = [], []
    if _is_symbol(axis):
        taken.append(rect.top() + 5)
        context.write(x, taken[0], axis.label, ColourRole.INK, align=1)
    elif axis.label:
        with context.saved() as painter:
            painter.translate(left + 6, rect.center().y())
            painter.rotate(-90)
            context.write(0, 0, elided(axis.label, rect.height()), ColourRole.INK, align=0.5)
    for y, text in _placed(ticks(axis, frame.bounds.y, _count_up(height)), frame.y):
        if all(abs(y - other) >= 14 for other in taken):
            taken.append(y)
            marks.append(QLineF(rect.left() - 3, y, rect.left(), y))
            middle = min(max(y, rect.top() + 3), rect.bottom() - 4)
            context.write(x, middle, elided(text, _WIDEST_TICK), align=1)
    context.use(_TICK).drawLines(marks)


def _placed(found: Ticks, to_pixels: Callable[[Floats], Floats]) -> Ticks:
    positions = to_pixels(np.array([value for value, _ in found], np.float64)).tolist()
    return tuple((at, text) for at, (_, text) in zip(positions, found, strict=True))


def _count_up(height: float) -> int:
    return round(height / 90) + 2


def _is_symbol(axis: Axis) -> bool:
    """A name as short as x₁ stands at the end of the ticks and needs no row of its own."""
    return 0 < len(axis.label) <= 2


def _needs_a_row(axis: Axis) -> bool:
    return len(axis.label) > 2


def _power_text(power: int) -> str:
    if 0 <= power <= 4:
        return f"{10**power:,}"
    return "10" + str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
