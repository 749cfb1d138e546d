"""What the import dialog shows: the first rows of the table, and the points they would make."""

from collections.abc import Collection
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtWidgets import QTableView

from explorer.data.dataset import Dataset
from explorer.data.points import Points
from explorer.data.readers.load import Preview
from explorer.methods import plane
from explorer.methods.opening import showing
from explorer.plotspec.plots import PlotGrid
from explorer.render.theme import font
from explorer.views.appearance import Appearance
from explorer.views.panels.table import Index
from explorer.views.plot.live_view import GridView

_Role = Qt.ItemDataRole
_LONGEST_CELL = 40


class _PreviewModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.table: Preview | None = None
        self.used: Collection[str | None] = ()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.table.rows) if self.table else 0

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.table.names) if self.table else 0

    def headerData(self, section: int, side: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if self.table and role == _Role.DisplayRole and side == Qt.Orientation.Horizontal:
            return self.table.names[section][:_LONGEST_CELL]
        return None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        assert self.table
        column = index.column()
        if role == _Role.DisplayRole:
            return self.table.rows[index.row()][column][:_LONGEST_CELL]
        if role == _Role.TextAlignmentRole and self.table.numeric[column]:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        used = role == _Role.FontRole and self.table.names[column] in self.used
        return font(bold=True) if used else None


class CellsView(QTableView):
    """The columns in use are bold."""

    def __init__(self) -> None:
        super().__init__()
        self.cells = _PreviewModel(self)
        self.setModel(self.cells)
        self.setAccessibleName("First rows")
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(24)
        self.horizontalHeader().setResizeContentsPrecision(12)
        self.horizontalHeader().setStretchLastSection(True)

    def show_table(self, table: Preview | None, used: Collection[str | None]) -> None:
        self.cells.beginResetModel()
        self.cells.table, self.cells.used = table, used
        self.cells.endResetModel()
        self.resizeColumnsToContents()


class Scatter(GridView):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__(appearance, "Preview")
        self.show_points(None)

    def show_points(self, points: Points | None) -> None:
        self.points = points
        if points is None:
            self.show_grid(PlotGrid(message="No points to show yet."))
        else:
            scene = showing(Dataset("", points)).scene
            self.show_grid(PlotGrid((plane.canvas(scene, plane.markers(scene)),)))
