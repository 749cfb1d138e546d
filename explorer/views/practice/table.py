"""The problem's points, with what the question gives and, last, what it asks of each."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableWidget, QTableWidgetItem, QWidget

from explorer.methods.questions import Given
from explorer.plotspec.formatting import short
from explorer.views.practice.answers import FIELD_WIDTH, NumberField
from explorer.views.widgets.basic import as_tooltip

_GAP = 16
_MAX_TEXT = 16
_LOWEST_ROW = 23


class ProblemTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self._widths: list[int] = []
        self._row_height = _LOWEST_ROW
        self.setAccessibleName("The problem's table")
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(0)
        self.horizontalHeader().setMinimumSectionSize(0)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def show_columns(
        self, givens: Sequence[Given], title: str, cells: Mapping[int, QWidget]
    ) -> None:
        """With `cells`, they make a last column under `title`."""
        self.setRowCount(0)
        titles = [given.title for given in givens] + [title] * bool(cells)
        self.setColumnCount(len(titles))
        self.setRowCount(len(givens[0].values))
        for column, text in enumerate(titles):
            self.setHorizontalHeaderItem(column, _item(text))
        for column, given in enumerate(givens):
            for row, value in enumerate(given.values):
                self.setItem(row, column, _item(str(value)))
        for row, cell in cells.items():
            self.setCellWidget(row, len(givens), cell)
        self._widths = [self._width_of(given.title, *given.values) for given in givens]
        if cells:
            is_typed = any(isinstance(cell, NumberField) for cell in cells.values())
            self._widths.append(FIELD_WIDTH if is_typed else self._width_of(title))
        self.updateGeometry()
        self.updateGeometries()

    def prefer_row_height(self, height: int) -> None:
        self._row_height = height
        self.updateGeometry()
        self.updateGeometries()

    def sizeHint(self) -> QSize:
        rows = self.rowCount() * self._row_height
        return QSize(
            sum(self._widths) + _GAP, self.horizontalHeader().sizeHint().height() + rows + _GAP
        )

    def updateGeometries(self) -> None:
        """The columns share any spare width, and the rows close up before the table scrolls."""
        fitting = self.viewport().height() // max(self.rowCount(), 1)
        height = max(min(fitting, self._row_height), _LOWEST_ROW)
        if height != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setDefaultSectionSize(height)
        spare = max(self.viewport().width() - sum(self._widths), 0)
        for column, width in enumerate(self._widths):
            self.setColumnWidth(column, width + spare // len(self._widths))
        super().updateGeometries()

    def _width_of(self, *texts: object) -> int:
        measure = self.fontMetrics().horizontalAdvance
        return max(measure(short(str(text), _MAX_TEXT)) for text in texts) + _GAP


def _item(text: str) -> QTableWidgetItem:
    item = QTableWidgetItem(short(text, _MAX_TEXT))
    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
    if item.text() != text:
        item.setToolTip(as_tooltip(text))
    return item
