"""The import dialog's list of columns, each with its kind, its role and its first values."""

from enum import IntEnum
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPalette
from PySide6.QtWidgets import QApplication, QMenu, QTableView

from explorer.data.kinds import ColumnKind, ColumnRole
from explorer.data.readers.cells import text_of
from explorer.data.readers.table import TableColumn
from explorer.render.theme import font
from explorer.views.dialogs.import_draft import FOR_ONE_COLUMN, Draft
from explorer.views.panels.table_model import Index
from explorer.views.widgets.basic import as_tooltip

_Role = Qt.ItemDataRole
_ROLES = {
    ColumnRole.FEATURE: "feature",
    ColumnRole.TARGET: "target",
    ColumnRole.WEIGHT: "weights",
    ColumnRole.NAME: "names",
    ColumnRole.IGNORE: "left out",
}
_VALUES_SHOWN = 8
_LONGEST_CELL = 40


class Field(IntEnum):
    NAME = 0
    KIND = 1
    ROLE = 2
    VALUES = 3


_TITLES = ("Column", "Kind", "Role", "First values")


class _ColumnsModel(QAbstractTableModel):
    ticked = Signal(int, bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.draft: Draft | None = None

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.draft.columns) if self.draft else 0

    def columnCount(self, parent: Index | None = None) -> int:
        return len(Field)

    def headerData(self, section: int, side: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        is_title = role == _Role.DisplayRole and side == Qt.Orientation.Horizontal
        return f" {_TITLES[section]}" if is_title else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        assert self.draft
        field, use = Field(index.column()), self.draft.roles[index.row()]
        if role == _Role.DisplayRole:
            return self._text(self.draft.columns[index.row()], field)
        if role == _Role.ToolTipRole and field in (Field.NAME, Field.VALUES):
            return as_tooltip(self.data(index))
        if role == _Role.CheckStateRole and field is Field.NAME:
            return Qt.CheckState.Unchecked if use is ColumnRole.IGNORE else Qt.CheckState.Checked
        if role == _Role.ForegroundRole and (use is ColumnRole.IGNORE or field is Field.VALUES):
            return QApplication.palette().color(QPalette.ColorRole.PlaceholderText)
        is_bold = role == _Role.FontRole and use is ColumnRole.TARGET and field is not Field.VALUES
        return font(bold=True) if is_bold else None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        self.ticked.emit(index.row(), Qt.CheckState(value) is Qt.CheckState.Checked)
        return True

    def _text(self, column: TableColumn, field: Field) -> str:
        assert self.draft
        use = self.draft.roles[column.index]
        if field is Field.NAME:
            return column.name
        if field is Field.KIND:
            return str(self.draft.kind_of(column))
        if field is Field.ROLE:
            return _ROLES[use]
        cells = column.cells[:_VALUES_SHOWN]
        values = " · ".join(" ".join(text_of(cell)[:_LONGEST_CELL].split()) for cell in cells)
        reason = self.draft.why_unusable(column) if use is ColumnRole.IGNORE else ""
        return f"({reason})  {values}" if reason else values


class ColumnsView(QTableView):
    """A click or Space on a kind or a role opens a menu, which changes all the selected columns."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._model = _ColumnsModel(self)
        self.setModel(self._model)
        self.setAccessibleName("Columns")
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        header.setStretchLastSection(True)
        header.setResizeContentsPrecision(50)
        self._model.ticked.connect(self._tick)
        self.selectionModel().currentRowChanged.connect(lambda *_: self.changed.emit())

    def show_draft(self, draft: Draft | None) -> None:
        self._model.beginResetModel()
        self._model.draft = draft
        self._model.endResetModel()
        letter = self.fontMetrics().horizontalAdvance("n")
        name_width = self.sizeHintForColumn(Field.NAME) + 2 * letter
        self.setColumnWidth(Field.NAME, min(max(name_width, 12 * letter), 28 * letter))
        for field in (Field.KIND, Field.ROLE):
            self.setColumnWidth(field, 12 * letter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.column() not in (Field.KIND, Field.ROLE) or event.modifiers():
            super().mousePressEvent(event)
            return
        if not self.selectionModel().isSelected(index):
            self.setCurrentIndex(index)
        self._offer(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if event.key() == Qt.Key.Key_Space and index.column() in (Field.KIND, Field.ROLE):
            self._offer(index)
        else:
            super().keyPressEvent(event)

    def _rows(self, row: int) -> list[int]:
        """The selected rows if this is one of them, and else this one."""
        selected = [index.row() for index in self.selectedIndexes() if index.column() == Field.NAME]
        return selected if row in selected else [row]

    def _offer(self, index: QModelIndex) -> None:
        draft, row = self._model.draft, index.row()
        assert draft
        menu, rows = QMenu(self), self._rows(row)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        is_target = draft.roles[row] is ColumnRole.TARGET
        options = []
        if index.column() == Field.KIND:
            for kind in ColumnKind:
                allowed = not (is_target and kind is ColumnKind.DATE)
                options.append((str(kind), partial(draft.set_kind, rows, kind), allowed))
        else:
            for role, text in _ROLES.items():
                for_one = role in FOR_ONE_COLUMN
                change = partial(draft.set_role, [row] if for_one else rows, role)
                options.append((text, change, not is_target or role is ColumnRole.TARGET))
        for text, change, allowed in options:
            action = menu.addAction(text, change)
            action.setEnabled(allowed)
            action.triggered.connect(self.changed)
            if text == index.data():
                menu.setActiveAction(action)
        menu.popup(self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))

    def _tick(self, row: int, on: bool) -> None:
        assert self._model.draft
        self._model.draft.set_role([row], ColumnRole.FEATURE if on else ColumnRole.IGNORE)
        self.changed.emit()
