"""The dialog in which a table becomes points."""

import re
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Slot
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from explorer.data.dataset import Columns, Dataset, InputError, Layout, TableOrigin
from explorer.data.examples.catalog import load_example
from explorer.data.points import Points
from explorer.data.readers.load import Preview, load, preview
from explorer.data.readers.source import open_grid
from explorer.data.targets import class_notes
from explorer.plotspec.formatting import counted
from explorer.views.appearance import Appearance
from explorer.views.dialogs.import_columns import ColumnsView
from explorer.views.dialogs.import_draft import Draft
from explorer.views.dialogs.import_fields import LayoutFields, TargetFields
from explorer.views.dialogs.import_previews import Scatter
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
        self._origin = origin
        self._table: Preview | None = None
        self._draft: Draft | None = None
        self._name = origin.source.name if isinstance(origin.source, Path) else "the pasted table"
        self.setWindowTitle(f"Choose the columns of {self._name}")
        self.layout_fields, self.target_fields = LayoutFields(), TargetFields()
        self.columns, self.scatter = ColumnsView(), Scatter(appearance)
        self.count = label(kind="note")
        self.message = label(kind="note")
        self._open = button("Open", "Read the whole table", self._load, primary=True)
        self._lay_out()
        self.layout_fields.setHidden(origin.example is not None)
        self.layout_fields.changed.connect(self._read_again)
        self.target_fields.changed.connect(lambda: self._edit(self.target_fields.apply_to))
        self.columns.changed.connect(self._show)

    def read(self, layout: Layout) -> None:
        """Show the table as these settings find it, or why they do not. Raises CancelledError."""
        source, problem = self._origin.source, ""
        asker = self if self.isVisible() else self.parentWidget() or self
        text = f"Reading {self._name}…"
        before = self._table.names if self._table else None
        chosen = self._draft.chosen if self._draft else self._origin.columns

        def look(_: Report) -> tuple[Preview, Draft]:
            table = preview(source, layout)
            return table, Draft(table, chosen if before in (None, table.names) else Columns())

        try:
            self._table, self._draft = waited_for(asker, text, look)
        except InputError as error:
            self._table, self._draft, problem = None, None, str(error)
            if not self.isVisible():
                self.layout_fields.sheets = waited_for(asker, text, lambda _: _sheets(source))
        self._layout = layout
        self.layout_fields.show_layout(layout, self._table, pasted=isinstance(source, str))
        self.columns.show_draft(self._draft)
        self._show(problem)

    def _lay_out(self) -> None:
        buttons = QDialogButtonBox()
        buttons.addButton(self._open, buttons.ButtonRole.AcceptRole)
        buttons.addButton(button("Cancel", clicked=self.reject), buttons.ButtonRole.RejectRole)
        self._open.setDefault(True)
        use_all, use_none = (
            button(text, tip, partial(self._edit, change), small=True, flat=True)
            for text, tip, change in (
                ("Use all", "Make every usable column a feature", Draft.use_all),
                ("Use none", "Leave out every feature, to tick a few", Draft.use_none),
            )
        )
        below = stack(None, ACROSS, self.count, use_all, use_none, stretch=self.count)
        picture = Card(self.scatter)
        previews = stack(None, ACROSS, spacing=14)
        previews.addLayout(stack(None, DOWN, self.columns, below, spacing=2), 3)
        previews.addLayout(
            stack(None, DOWN, self.target_fields, picture, spacing=10, stretch=picture), 2
        )
        self.message.setMinimumHeight(36)
        foot = stack(None, ACROSS, self.message, buttons, spacing=16, stretch=self.message)
        parts = self.layout_fields, previews, foot
        stack(self, DOWN, *parts, margins=(14, 12), spacing=10, stretch=previews)
        self.resize((self.screen().availableSize() * 0.92).boundedTo(QSize(1040, 620)))

    @Slot()
    def _read_again(self) -> None:
        try:
            self.read(self.layout_fields.chosen)
        except CancelledError:
            pasted = isinstance(self._origin.source, str)
            self.layout_fields.show_layout(self._layout, self._table, pasted)

    def _edit(self, change: Callable[[Draft], None]) -> None:
        if self._draft:
            change(self._draft)
            self._show()

    def _show(self, problem: str = "") -> None:
        points: Points | None = None
        if draft := self._draft:
            try:
                points = draft.points(self.columns.currentIndex().row())
            except InputError as error:
                problem = str(error)
        self.count.setText(counted(len(draft.features), "feature") if draft else "")
        self.target_fields.show_draft(draft)
        self.columns.viewport().update()
        self.scatter.show_points(points)
        self._open.setEnabled(points is not None)
        self._say(problem if points is None else " ".join(class_notes(points)))

    def _say(self, warning: str) -> None:
        hint = "The target is predicted from the features. Click a kind or a role to change it."
        self.message.setText(without_flags(warning) or hint)
        self.message.setObjectName("strong" if warning else "note")
        self.style().polish(self.message)

    def _load(self) -> None:
        assert self._draft
        origin, columns, layout = self._origin, self._draft.chosen, self.layout_fields.chosen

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
