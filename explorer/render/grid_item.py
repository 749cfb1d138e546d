"""Several plots in a GraphicsLayout."""

import math
from functools import cache
from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsWidget

from explorer.plotspec.plots import Plot, PlotGrid
from explorer.render.context import PaintContext, context_of
from explorer.render.plot_item import TitledPlot, bottom_margin, right_margin, top_margin
from explorer.render.scene_view import SceneView
from explorer.render.theme import BODY
from explorer.render.view_box import NO_PLOT, PlotBox

_ROW_GAP, _COLUMN_GAP = 8, 12
_MIN_FRAME = 42.0
_SCALES = 1.0, 0.9, 0.8, 0.7


class GridRow(NamedTuple):
    plots: tuple[Plot, ...]
    above: float
    below: float
    frame_height: float
    plot_width: float

    @property
    def height(self) -> float:
        return self.above + self.frame_height + self.below


class PlotGridItem(pg.GraphicsLayout):
    boundingRect = QGraphicsWidget.boundingRect

    def __init__(self) -> None:
        super().__init__()
        self.setContentsMargins(0, 0, 0, 0)
        # Without both gaps Qt asks a style that it remembers, and that may have been deleted.
        self.layout.setHorizontalSpacing(_COLUMN_GAP)
        self.layout.setVerticalSpacing(_ROW_GAP)
        self.plot_items: list[TitledPlot] = []
        self._pool: list[TitledPlot] = []
        self._places: list[tuple[int, int, int, int]] = []
        """The row and column of each plot, and how many of each it spans."""
        self._message = ""

    @property
    def boxes(self) -> list[PlotBox]:
        return [item.box for item in self.plot_items]

    def show_grid(self, grid: PlotGrid, size: QSizeF) -> None:
        rows = grid_rows(grid, size)
        if self.layout.verticalSpacing() != _row_gap(grid):
            self.layout.setVerticalSpacing(_row_gap(grid))
        places = [
            (down, across, 1, len(rows[0].plots) if plot.wide else 1)
            for down, row in enumerate(rows)
            for across, plot in enumerate(row.plots)
        ]
        if places != self._places:
            self._fill(places)
        for box in self.boxes:
            if box.linkedView(box.XAxis):
                box.setXLink(None)
        cells = list(zip(self.plot_items, (row for row in rows for _ in row.plots), strict=True))
        lefts = [
            item.show_plot(plot, row.height)
            for (item, row), plot in zip(cells, grid.plots, strict=True)
        ]
        rights = [right_margin(plot) for plot in grid.plots]
        for (item, row), *own in zip(cells, lefts, rights, strict=True):
            left, right = (max(lefts), max(rights)) if grid.shared_x else own
            item.set_margins(QSizeF(row.plot_width, row.height), left, right, row.above, row.below)
        # Plots of the scene's own plane move together, even before their new pictures are built.
        planes = [box for box in self.boxes if box.plot.editable]
        for box in planes[1:]:
            box.setXLink(planes[0])
        if grid.message != self._message:
            self._message = grid.message
            self.update()
        self.setFlag(self.GraphicsItemFlag.ItemHasNoContents, not grid.message)
        self.resize(self.minimumSize() if rows else size)  # Spare pixels would be split in parts.
        self.layout.activate()
        for item in self.plot_items:
            item.layout.activate()

    def paint(self, painter: QPainter, *_: object) -> None:
        rect = self.rect().adjusted(20, 0, -20, 0)
        context_of(self, painter).paragraph(rect, self._message, size=BODY, align=0.5)

    def _fill(self, places: list[tuple[int, int, int, int]]) -> None:
        for item in self.plot_items:
            self.layout.removeItem(item)
            item.box.setXLink(None)
        count = len(places)
        self._pool += [TitledPlot(self) for _ in range(count - len(self._pool))]
        self.plot_items, self._places = self._pool[:count], places
        for index, item in enumerate(self._pool):
            item.setVisible(index < count)
            if index < count:
                self.layout.addItem(item, *places[index])
            else:
                item.box.show_plot(NO_PLOT)


def grid_rows(grid: PlotGrid, size: QSizeF) -> list[GridRow]:
    """Rows whose frames line up and share the height by weight."""
    wide = [(plot,) for plot in grid.plots[-1:] if plot.wide]
    count = len(grid.plots) - len(wide)

    def picture_size(columns: int) -> float:
        """A wide plot is fine; a tall one wastes space."""
        rows = math.ceil(count / columns) + len(wide)
        return min(size.width() / columns / 1.4, size.height() / rows)

    columns = grid.columns or max(range(1, count + 1), key=picture_size, default=1)
    width = max((size.width() - _COLUMN_GAP * (columns - 1)) // columns, 1)
    rows = [grid.plots[:count][start : start + columns] for start in range(0, count, columns)]
    widths = [width] * len(rows) + [(width + _COLUMN_GAP) * columns - _COLUMN_GAP] * len(wide)
    rows += wide
    above = [max(top_margin(p, w) for p in row) for row, w in zip(rows, widths, strict=True)]
    below = [max(bottom_margin(p, w) for p in row) for row, w in zip(rows, widths, strict=True)]
    weights = [max(plot.weight for plot in row) for row in rows]
    spare = size.height() - sum(above) - sum(below) - _row_gap(grid) * (len(rows) - 1)
    heights = [max(spare * weight // sum(weights), 2) for weight in weights]
    for index, row in enumerate(rows):
        if (surplus := heights[index] - row[0].max_height) > 0:
            heights[-1] += surplus
            heights[index] = row[0].max_height
    return list(map(GridRow, rows, above, below, heights, widths))


def _row_gap(grid: PlotGrid) -> int:
    """Strips are parted by little more than their ticks."""
    return 2 if grid.plots and grid.plots[0].strip else _ROW_GAP


def least_height(grid: PlotGrid, width: float, height: float) -> float:
    """The height below which the plots cannot be read, in the grid that suits this space."""
    rows = grid_rows(grid, QSizeF(width, height))
    frames = (max(_MIN_FRAME, *(plot.least_height for plot in row.plots)) for row in rows)
    return sum(frames) + sum(row.above + row.below + _ROW_GAP for row in rows)


def fitting_scale(grid: PlotGrid, size: QSizeF) -> float:
    """Where nothing scrolls, a crowd of pictures above a wide plot is drawn smaller."""
    for scale in _SCALES if any(plot.wide for plot in grid.plots) else _SCALES[:1]:
        if least_height(grid, size.width() / scale, height := size.height() / scale) <= height:
            break
    return scale


def paint_grid(context: PaintContext, grid: PlotGrid, rect: QRectF) -> None:
    """Render the plots on a page, or on a widget that is not a view of them."""
    view = _hidden_view()
    view.item.show_grid(grid, rect.size())
    view.paint_on(context, rect)
    for box in view.item.boxes:
        box.show_plot(NO_PLOT)  # Or the view would keep the model in memory.


@cache
def _hidden_view() -> SceneView[PlotGridItem]:
    return SceneView(PlotGridItem())
