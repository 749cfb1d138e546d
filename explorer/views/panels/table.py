"""A table to sort, type into and copy."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QMouseEvent, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemDelegate,
    QApplication,
    QHeaderView,
    QTableView,
    QWidget,
)

from explorer.controllers.session import Session
from explorer.data.dataset import InputError
from explorer.data.points import Points
from explorer.plotspec.controls import Button
from explorer.plotspec.plots import Table
from explorer.views.panels.heading_editor import HeadingEditor
from explorer.views.panels.table_model import RENAME_KEY, SORT_KEY, CellDelegate, Index, TableModel
from explorer.views.widgets.basic import describe

_Hint = QAbstractItemDelegate.EndEditHint
_ENTER_OR_TAB = (_Hint.SubmitModelCache, _Hint.EditNextItem)
_MAX_FITTED_COLUMNS = 70
"""Measuring a thousand columns would take seconds, so the rest keep the default width."""
_ROOM_FOR_A_NAME = 90
_MEASURED_ROWS = 30


def _has_new_column(before: Points, after: Points) -> bool:
    """A blank column that was just added is there to be named."""
    return after.columns[:-1] == before.columns and bool(np.isnan(after.features[:, -1]).all())


def copy_table(session: Session, table: Table, note: str = "") -> None:
    from explorer.export.tables import as_cells

    QApplication.clipboard().setText(as_cells(table))
    session.said.emit(f"Copied the table. {note}".strip())


class TableView(QTableView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._following = session, False
        self._awaiting_row = False
        """Whether typing adds a row. Enter alone adds none, as a model would be fitted to it."""
        self._held: Table | None = None
        """New results wait while a cell is open: they would overwrite its text, or move its row."""
        self.rows = TableModel(session, self)
        self.setModel(self.rows)
        self.setItemDelegate(CellDelegate(self.rows))
        self.setAccessibleName("Table")
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(24)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setMinimumSectionSize(28)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.sortByColumn(0, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        header.sortIndicatorChanged.connect(lambda: self._follow())
        header.sectionDoubleClicked.connect(self._rename)
        self.verticalHeader().setHighlightSections(False)
        self.setCornerButtonEnabled(False)
        for corner in self.findChildren(QAbstractButton):
            describe(corner, "The points are listed below")
        self._bind(RENAME_KEY, self._rename)
        self._bind(SORT_KEY, self._sort_by)

    def _bind(self, key: str, run: Callable[[int], None]) -> None:
        """A key that acts on the column of the current cell."""

        def act() -> None:
            if (cell := self.currentIndex()).isValid():
                run(cell.column())

        context = Qt.ShortcutContext.WidgetShortcut
        QShortcut(QKeySequence(key), self, act, context=context)

    def _sort_by(self, section: int) -> None:
        """Upwards, or downwards if it is that way already."""
        header, up = self.horizontalHeader(), Qt.SortOrder.AscendingOrder
        is_up = (header.sortIndicatorSection(), header.sortIndicatorOrder()) == (section, up)
        self.sortByColumn(section, Qt.SortOrder.DescendingOrder if is_up else up)

    def copy(self) -> None:
        copy_table(self._session, self.rows.table)

    def show_table(self, table: Table) -> None:
        typing = self.state() is self.State.EditingState
        self._held = (
            table if typing and self.rows.points is self._session.scene.data.points else None
        )
        if self._held:
            return
        added = table.columns[0].values.size - len(self.rows.order)
        opening = not self.rows.table.columns
        if not opening and table.columns[0].key != self.rows.table.columns[0].key:
            self.verticalScrollBar().setValue(0)  # It is another table.
        if self.rows.show_table(table):
            self._fit_columns()
        before, self.rows.points = self.rows.points, self._session.scene.data.points
        self._follow()
        editable = self.rows.editable
        if editable and not opening and _has_new_column(before, self.rows.points):
            self._rename([k for k, column in enumerate(table.columns) if column.rename][-2])
        if added == 1 and table.current == len(self.rows.order) - 1 and editable and not opening:
            self._type_into(self.rows.index(self.currentIndex().row(), editable[0]))

    def sizeHintForColumn(self, column: int) -> int:
        """That of the widest cell among a page of rows that has the current one, and the last."""
        rows, width_of = self.rows, self.fontMetrics().horizontalAdvance
        first = max((rows.table.current or 0) + 1 - _MEASURED_ROWS, 0)
        places = range(len(rows.order))
        measured = [*places[first : first + _MEASURED_ROWS], *places[-1:]]
        widest = max(measured, key=lambda place: width_of(rows.line(place, column)), default=0)
        return self.sizeHintForIndex(rows.index(widest, column)).width()

    def _fit_columns(self) -> None:
        table = self.rows.table
        self.verticalHeader().setVisible(table.wide)
        self.setColumnHidden(0, table.wide)
        for column in range(min(len(table.columns), _MAX_FITTED_COLUMNS)):
            self.resizeColumnToContents(column)
        if table.wide:
            self.updateGeometries()
            self.horizontalScrollBar().setValue(self.horizontalScrollBar().maximum())

    def _rename(self, section: int) -> None:
        column, points = self.rows.table.columns[section], self.rows.points

        def accept(name: str) -> None:
            if column.rename and points is self._session.scene.data.points:
                try:
                    self._session.change(column.rename(name), "renaming a column")
                except InputError as error:
                    self._session.said.emit(str(error))

        if column.rename:
            self.sortByColumn(0, Qt.SortOrder.AscendingOrder)  # The first click has sorted.
            header = self.horizontalHeader()
            header.resizeSection(section, max(header.sectionSize(section), _ROOM_FOR_A_NAME))
            self.updateGeometries()
            beyond = header.sectionPosition(section) + header.sectionSize(section) - header.width()
            self.horizontalScrollBar().setValue(max(beyond, self.horizontalScrollBar().value()))
            HeadingEditor(header, section, column.title, accept)

    def _type_into(self, cell: QModelIndex) -> None:
        """A row that was added, and selected, is there to be filled in."""
        self.setFocus()
        self.setCurrentIndex(cell)
        self.edit(cell)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter or Tab goes on to the next value, unless this one was refused."""
        cell, editable = self.currentIndex(), self.rows.editable
        # Qt gives the hint of Enter on any change of row too, when the editor is another cell's.
        going_on = hint in _ENTER_OR_TAB and editor is self.indexWidget(cell)
        at_end = [cell.column()] == editable[-1:]
        if going_on:
            hint = _Hint.NoHint if at_end or self.rows.refused else _Hint.EditNextItem
        super().closeEditor(editor, hint)
        if self._held:
            self.show_table(self._held)
        if not (going_on and at_end) or self.rows.refused:
            return
        # In a sorted table the newest row may be anywhere.
        if len(self.rows.order) - 1 in (cell.row(), self.rows.order[cell.row()]):
            self._awaiting_row = True
            self._session.said.emit("Go on typing to add the next row.")
        else:
            self.setCurrentIndex(self.rows.index(cell.row() + 1, editable[0]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text = event.text().strip()
        if not (self._awaiting_row and text and text.isprintable()):
            super().keyPressEvent(event)
            return
        add = next(control for control in self.rows.table.controls if isinstance(control, Button))
        self._stop_awaiting()
        self._session.change(add.change_in(self._session.scene), "adding a row")
        if editor := self.indexWidget(self.currentIndex()):
            QApplication.sendEvent(editor, event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop_awaiting()
        super().hideEvent(event)

    def _stop_awaiting(self) -> None:
        if self._awaiting_row:
            self._awaiting_row = False
            self._session.said.emit("")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._stop_awaiting()
        super().mousePressEvent(event)

    def currentChanged(self, current: Index, previous: Index) -> None:
        self._stop_awaiting()
        super().currentChanged(current, previous)
        choose = self.rows.table.choose
        if choose and current.isValid() and not self._following:
            self._session.change(choose(int(self.rows.order[current.row()])))

    def _follow(self) -> None:
        """Select the row that the rest of the window has selected."""
        self._following = True
        indices = np.flatnonzero(self.rows.order == self.rows.table.current)
        if not len(indices):
            self.clearSelection()
        elif not self.selectionModel().isRowSelected(index := int(indices[0])):
            self.setCurrentIndex(self.rows.index(index, max(self.currentIndex().column(), 0)))
        self._following = False
