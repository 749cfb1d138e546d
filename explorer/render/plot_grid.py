"""Several plots in a grid."""

import math

from PySide6.QtCore import QRectF

from explorer.plotspec.plots import Plot, PlotGrid
from explorer.render.context import PaintContext
from explorer.render.plot import Cell, margins, paint_cell, placed
from explorer.render.theme import BODY

_GAP = 8.0
_MIN_FRAME = 36.0


def arrange(grid: PlotGrid, rect: QRectF) -> list[Cell]:
    """Rows of plots whose frames line up, and share the height by weight."""
    rows, width = _rows(grid, rect.width(), rect.height())
    room = [_row_margins(row, width) for row in rows]
    weights = [max(plot.weight for plot in row) for row in rows]
    spare = rect.height() - sum(map(sum, room)) - _GAP * (len(rows) - 1)
    cells, top = [], rect.top()
    for row, above_below, weight in zip(rows, room, weights, strict=True):
        height = math.floor(sum(above_below) + max(spare * weight / sum(weights), 2))
        for column, plot in enumerate(row):
            left = rect.left() + column * (width + 1.5 * _GAP)
            cells.append(placed(plot, QRectF(left, top, width, height), above_below))
        top += height + _GAP
    return cells


def least_height(grid: PlotGrid, width: float, height: float) -> float:
    """The height below which the sheet cannot be read, in the grid that suits this space."""
    rows, width = _rows(grid, width, height)
    frames = (max(_MIN_FRAME, *(plot.least_height for plot in row)) for row in rows)
    return sum(frames) + sum(sum(_row_margins(row, width)) + _GAP for row in rows)


def paint_grid(context: PaintContext, grid: PlotGrid, rect: QRectF) -> None:
    for cell in arrange(grid, rect):
        paint_cell(context, cell)
    paint_message(context, grid, rect)


def paint_message(context: PaintContext, grid: PlotGrid, rect: QRectF) -> None:
    context.paragraph(rect.adjusted(20, 0, -20, 0), grid.message, size=BODY + 1, align=0.5)


def _rows(grid: PlotGrid, width: float, height: float) -> tuple[list[tuple[Plot, ...]], float]:
    count = len(grid.plots)

    def size(columns: int) -> float:
        """How large a picture fits in each cell. A wide one is fine; a tall one wastes room."""
        return min(width / columns / 1.25, height / max(math.ceil(count / columns), 1))

    columns = grid.columns or max(range(1, max(count, 1) + 1), key=size)
    rows = [grid.plots[start : start + columns] for start in range(0, count, columns)]
    return rows, math.floor((width - 1.5 * _GAP * (columns - 1)) / columns)


def _row_margins(row: tuple[Plot, ...], width: float) -> tuple[float, float]:
    above, below = zip(*(margins(plot, width) for plot in row), strict=True)
    return max(above), max(below)
