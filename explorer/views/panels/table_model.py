"""The cells of a table of arrays. Only the rows in sight are ever turned into text."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtWidgets import (
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from ensembles.arrays import Ints
from explorer.controllers.session import Session
from explorer.data.dataset import InputError
from explorer.plotspec.cells import one_line, shown
from explorer.plotspec.formatting import short
from explorer.plotspec.plots import Column, Table
from explorer.views.widgets.basic import as_tooltip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_HAS_TEXT = QStyleOptionViewItem.ViewItemFeature.HasDisplay
RENAME_KEY, SORT_KEY = "Shift+F2", "F3"
_HOW_TO_RENAME = f"\nDouble-click to rename it, or press {RENAME_KEY} in one of its cells"
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_PLAIN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _PLAIN | Qt.ItemFlag.ItemIsEditable


class TableModel(QAbstractTableModel):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.table = Table(())
        self.points = session.scene.data.points
        """Those that the table was made from."""
        self.order: Ints = np.empty(0, np.intp)
        """The table's row at each place in the view."""
        self.refused = False
        """Whether the last text that was typed could not be used."""
        self._sorting = 0, Qt.SortOrder.AscendingOrder

    @property
    def editable(self) -> list[int]:
        return [index for index, column in enumerate(self.table.columns) if column.edit]

    def show_table(self, table: Table) -> bool:
        """True if the rows or columns are other ones, and not just new values."""
        titles = [[column.title for column in each.columns] for each in (table, self.table)]
        reshaped = titles[0] != titles[1] or len(table.columns[0].values) != len(self.order)
        if reshaped:
            self.beginResetModel()
        self.table = table
        self.order = self._sorted()
        if reshaped:
            self.endResetModel()
        elif len(self.order):
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(self.order) - 1)
            self.dataChanged.emit(
                self.index(0, 0), self.index(len(self.order) - 1, len(titles[0]) - 1)
            )
        return reshaped

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = column, order
        if self.table.columns:
            self.show_table(self.table)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.columns)

    def headerData(self, section: int, side: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if side == Qt.Orientation.Vertical:
            is_name = role == _Role.DisplayRole and self.table.wide
            return short(self.data(self.index(section, 0)), 12) if is_name else None
        if role == _Role.DisplayRole:
            return short(self.table.columns[section].title, 10)
        if role == _Role.ToolTipRole:
            column = self.table.columns[section]
            return as_tooltip(column.title + _HOW_TO_RENAME * bool(column.rename))
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE if self.table.columns[index.column()].edit else _PLAIN

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.EditRole:
            return _in_full(self.table.columns[index.column()], int(self.order[index.row()]))
        return self.line(index.row(), index.column()) if role == _Role.DisplayRole else None

    def line(self, place: int, column: int) -> str:
        """What a cell shows."""
        return one_line(_text(self.table.columns[column], int(self.order[place])))

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        # Qt commits an open cell as the table is hidden, when the scene may be another already.
        if self.points is not self._session.scene.data.points:
            return False
        self.refused = False
        if value == self.data(index, _Role.EditRole):
            return True
        edit = self.table.columns[index.column()].edit
        try:
            change = edit(int(self.order[index.row()]), str(value)) if edit else {}
        except InputError as error:
            self.refused = True
            self._session.said.emit(str(error))
            return False
        self._session.change(change, "typing a value")
        return True

    def _sorted(self) -> Ints:
        column, direction = self._sorting
        columns = self.table.columns
        order = np.argsort(columns[column if column < len(columns) else 0].values, kind="stable")
        return order if direction == Qt.SortOrder.AscendingOrder else order[::-1]


def _text(column: Column, row: int) -> str:
    return shown(column, slice(row, row + 1))[0]


def _in_full(column: Column, row: int) -> str:
    if column.decimals is not None or column.exact:
        return _text(column, row)
    value = float(column.values[row])
    return "" if np.isnan(value) else repr(value).removesuffix(".0")


class CellDelegate(QStyledItemDelegate):
    """Qt's own asks the model seven questions about each cell, and a page takes two frames."""

    def __init__(self, rows: TableModel) -> None:
        super().__init__(rows)
        self._rows = rows

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        option.features |= _HAS_TEXT
        option.text = self._rows.line(index.row(), index.column())
        if self._rows.table.columns[index.column()].values.dtype != object:
            option.displayAlignment = _RIGHT
