"""The names of curves, in the margin to the right of their ends."""

import numpy as np
from PySide6.QtCore import QLineF

from explorer.plotspec.marks import ColourRole, Stroke
from explorer.plotspec.plots import Plot
from explorer.render.context import PaintContext
from explorer.render.mapping import Frame
from explorer.render.text import width_of

_GAP, _ROW = 11.0, 13.0


def right_margin(plot: Plot) -> float:
    return max((round(_GAP + width_of(text)) + 1 for _, text in plot.end_labels), default=1)


def paint_end_labels(context: PaintContext, plot: Plot, frame: Frame) -> None:
    """Each as near its height as the others allow, and joined to it by a line."""
    values, texts = zip(*sorted(plot.end_labels, reverse=True), strict=True)
    ends, stacked = frame.y(np.array(values)), _ROW * np.arange(len(texts))
    down = np.maximum.accumulate(ends - stacked)
    up = np.minimum.accumulate((ends - stacked)[::-1])[::-1]
    rect = frame.rect
    middles = np.clip((down + up) / 2, rect.top() + 4, rect.bottom() - 4 - stacked[-1]) + stacked
    for end, middle, text in zip(ends.tolist(), middles.tolist(), texts, strict=True):
        leader = QLineF(rect.right() + 1, end, rect.right() + _GAP - 2, middle)
        context.use(Stroke(ColourRole.MUTED, 0.8)).drawLine(leader)
        context.write(rect.right() + _GAP, middle, text, ColourRole.INK)
