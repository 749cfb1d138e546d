"""The names of curves: beside their tips while there is room, and otherwise in the margin."""

import math
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QRectF

from explorer.plotspec.marks import ColourRef, ColourRole, Stroke
from explorer.plotspec.plots import Plot
from explorer.render.context import PaintContext
from explorer.render.mapping import Frame
from explorer.render.text import width_of, wrapped

_GAP, _ROW = 9.0, 13.0
_KEPT_WIDTH, _MAX_WIDTH = 60.0, 80.0
"""A wider name is wrapped: in a margin that is kept for it, and in any other."""


class _Name(NamedTuple):
    y: float
    x: float
    """Where its curve ends, in pixels."""
    lines: tuple[str, ...]
    colour: ColourRef

    @property
    def width(self) -> float:
        return max(map(width_of, self.lines), default=0.0)


class Names(NamedTuple):
    """Those that fit inside the frame, and those that do not, each from the top down."""

    tips: list[_Name]
    ends: list[_Name]


def end_margin(plot: Plot) -> float:
    if not (plot.end_labels or plot.end_room):
        return 1
    lines = (line for label in plot.end_labels for line in _lines(label.text, plot.end_room))
    return math.ceil(_GAP + max([_KEPT_WIDTH * plot.end_room, *map(width_of, lines)])) + 1


def paint_margin_labels(context: PaintContext, placed: Names, frame: QRectF) -> None:
    """With the painter at the frame's top left corner."""
    names, right = placed.ends, frame.right()
    for name, top in zip(names, _tops(names, frame), strict=True):
        if abs(top + _ROW / 2 - name.y) > _ROW / 2:
            leader = QLineF(right + 1, name.y, right + _GAP - 2, top + _ROW / 2)
            context.use(Stroke(name.colour, 0.8)).drawLine(leader)
        _write(context, name, right + _GAP, top)


def paint_tip_labels(context: PaintContext, placed: Names, frame: QRectF) -> None:
    names, whole = placed
    for other in reversed(whole):  # Whole curves level out, so names rise above their ends.
        names = [
            name._replace(y=other.y - _ROW) if abs(name.y - other.y) < _ROW * 0.7 else name
            for name in names
        ]
    for name, top in zip(names, _tops(names, frame), strict=True):
        patch = QRectF(name.x + _GAP - 2, top, name.width + 4, _ROW * len(name.lines))
        context.use(None, context.theme.colour(ColourRole.PAPER, 0.8)).drawRoundedRect(patch, 3, 3)
        _write(context, name, name.x + _GAP, top)


@lru_cache(maxsize=64)
def _lines(text: str, has_room: bool) -> tuple[str, ...]:
    """Wrapped between words only."""
    width = _KEPT_WIDTH if has_room else _MAX_WIDTH
    return wrapped(text, max([width, *(width_of(word) + 1 for word in text.split())]))


def names_of(plot: Plot, frame: Frame) -> Names:
    tips: list[_Name] = []
    ends: list[_Name] = []
    shown = [label for label in plot.end_labels if not math.isnan(label.y)]
    shown.sort(key=lambda label: -label.y)
    xs, ys = np.array([(label.x, label.y) for label in shown], float).reshape(-1, 2).T
    for label, x, y in zip(shown, frame.x(xs).tolist(), frame.y(ys).tolist(), strict=True):
        name = _Name(y, x, _lines(label.text, plot.end_room), label.colour)
        fits = not plot.editable and name.x + _GAP + name.width < frame.rect.right()
        (tips if fits else ends).append(name)
    return Names(tips, ends)


def _tops(names: list[_Name], rect: QRectF) -> list[float]:
    """Each as near the height of its curve as the others allow."""
    *above, total = accumulate((_ROW * len(name.lines) + 1 for name in names), initial=0.0)
    wanted = [name.y - _ROW / 2 - taken for name, taken in zip(names, above, strict=True)]
    down, up = accumulate(wanted, max), [*accumulate(reversed(wanted), min)][::-1]
    return [
        min(max((low + high) / 2, rect.top() - 1), rect.bottom() - total) + taken
        for low, high, taken in zip(down, up, above, strict=True)
    ]


def _write(context: PaintContext, name: _Name, left: float, top: float) -> None:
    for row, line in enumerate(name.lines):
        context.write(left, top + (row + 0.5) * _ROW, line, name.colour)
