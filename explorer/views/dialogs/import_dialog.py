"""The dialog in which a table becomes points."""

import re
from concurrent.futures import CancelledError
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSize, Slot
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from explorer.data.dataset import Columns, Dataset, InputError, Layout, TableOrigin
from explorer.data.examples.catalog import load_example
from explorer.data.points import Points, Task
from explorer.data.readers.load import Preview, load, preview
from explorer.data.readers.source import open_grid
from explorer.data.targets import class_notes
from explorer.views.appearance import Appearance
from explorer.views.dialogs.import_fields import ColumnFields, LayoutFields
from explorer.views.dialogs.import_previews import CellsView, Scatter
from explorer.views.dialogs.waiting import Report, waited_for
from explorer.views.widgets.basic import ACROSS, DOWN, Card, button, label, stack


def without_flags(message: str) -> str:
    """The reader names each setting's flag, as in "the separator (--separator)"."""
    return re.sub(r" \(--[a-z, -]+\)", "", message)


class ImportDialog(QDialog):
    """`origin` is where the settings start. Once accepted, `dataset` holds the whole table."""

    def __init__(self, parent: QWidget, appearance: Appearance, origin: TableOrigin) -> None:
        super().__init__(parent)
        self.dataset: Dataset | None = None
        self._origin, self._columns = origin, origin.columns
        self._table: Preview | None = None
        self._name = origin.source.name if isinstance(origin.source, Path) else "the pasted table"
        self.setWindowTitle(f"Choose the columns of {self._name}")
        self.layout_fields, self.column_fields = LayoutFields(), ColumnFields()
        self.rows, self.scatter = CellsView(), Scatter(appearance)
        self.message = label(kind="note")
        self._open = button("Open", "Read the whole table", self._load, primary=True)
        self._lay_out()
        self.layout_fields.setHidden(origin.example is not None)
        self.layout_fields.changed.connect(self._read_again)
        self.column_fields.changed.connect(self._choose)

    def read(self, layout: Layout) -> None:
        """Show the table as these settings find it, or why they do not. Raises CancelledError."""
        source, problem = self._origin.source, ""
        asker = self if self.isVisible() else self.parentWidget() or self
        text = f"Reading {self._name}…"
        try:
            table = waited_for(asker, text, lambda _: preview(source, layout))
        except InputError as error:
            table, problem = None, str(error)
            if not self.isVisible():
                self.layout_fields.sheets = waited_for(asker, text, lambda _: _sheets(source))
        self._table, self._layout = table, layout
        self.layout_fields.show_layout(layout, table, pasted=isinstance(source, str))
        if table and not (self._columns.x and {*self._used} <= {*table.names, None}):
            self._columns = table.columns
        self.column_fields.show_columns(table, self._columns)
        self._show(problem)

    @property
    def _used(self) -> tuple[str | None, ...]:
        return self._columns.x, self._columns.y, self._columns.target

    def _lay_out(self) -> None:
        buttons = QDialogButtonBox()
        buttons.addButton(self._open, buttons.ButtonRole.AcceptRole)
        buttons.addButton(button("Cancel", clicked=self.reject), buttons.ButtonRole.RejectRole)
        self._open.setDefault(True)
        previews = stack(None, ACROSS, spacing=10)
        previews.addWidget(self.rows, 1)
        previews.addWidget(Card(self.scatter), 1)
        self.message.setMinimumHeight(36)
        foot = stack(None, ACROSS, self.message, buttons, spacing=16, stretch=self.message)
        parts = self.layout_fields, self.column_fields, previews, foot
        stack(self, DOWN, *parts, margins=(14, 12), spacing=10, stretch=previews)
        self.resize((self.screen().availableSize() * 0.92).boundedTo(QSize(1040, 620)))

    @Slot()
    def _read_again(self) -> None:
        try:
            self.read(self.layout_fields.chosen)
        except CancelledError:
            pasted = isinstance(self._origin.source, str)
            self.layout_fields.show_layout(self._layout, self._table, pasted)

    @Slot()
    def _choose(self) -> None:
        self._columns = _settled(self._columns, self.column_fields.chosen)
        self.column_fields.show_columns(self._table, self._columns)
        self._show()

    def _show(self, problem: str = "") -> None:
        points: Points | None = None
        if self._table:
            self._columns = self.column_fields.chosen
            try:
                points = self._table.points(self._columns)
            except InputError as error:
                problem = str(error)
        if points is not None and self._columns.task is None:
            y = self._columns.y if points.task is Task.CLASSIFY else None
            self._columns = replace(self._columns, task=points.task, y=y)
            self.column_fields.show_columns(self._table, self._columns)
        self.rows.show_table(self._table, self._used)
        self.scatter.show_points(points)
        self._open.setEnabled(points is not None)
        self._say(problem if points is None else " ".join(class_notes(points)))

    def _say(self, warning: str) -> None:
        hint = "The target is what to predict. The columns can be changed again later."
        self.message.setText(without_flags(warning) or hint)
        self.message.setObjectName("strong" if warning else "note")
        self.style().polish(self.message)

    def _load(self) -> None:
        origin, columns, layout = self._origin, self._columns, self._layout

        def read(report: Report) -> Dataset:
            if origin.example:
                return load_example(origin.example, columns)
            return load(origin.source, columns, layout, report)

        try:
            data = waited_for(self, f"Reading {self._name}…", read)
        except InputError as error:
            self._say(str(error))
        except CancelledError:
            self._say("The reading was cancelled.")
        else:
            self.dataset = replace(data, notes=tuple(map(without_flags, data.notes)))
            self.accept()


def _sheets(source: Path | str) -> tuple[str, ...]:
    """A workbook's other sheets may hold a table though the one that was tried does not."""
    try:
        return open_grid(source, Layout()).sheets
    except InputError:
        return ()


def _settled(before: Columns, now: Columns) -> Columns:
    """Choosing a column that is in use swaps the two, and a new target settles its own task."""
    old, new = vars(before), dict(vars(now))
    roles = ("x", "y", "target")
    for role in (role for role in roles if new[role] and new[role] != old[role]):
        for other in roles:
            if other != role and new[other] == new[role] and old[role]:
                new[other] = old[role]
        break
    if new["target"] != old["target"]:
        new["task"] = None
    return Columns(**new | {"y": None if new["task"] is Task.REGRESS else new["y"]})
