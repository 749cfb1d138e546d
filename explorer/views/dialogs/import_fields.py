"""The settings of the import dialog: how the file is laid out, and what to predict."""

import codecs
from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QWidget

from explorer.data.dataset import Layout
from explorer.data.kinds import ColumnRole
from explorer.data.points import Task
from explorer.data.readers.dialect import GAPS, SPACES
from explorer.data.readers.load import Preview
from explorer.views.dialogs.import_draft import Draft
from explorer.views.widgets.basic import ACROSS, DOWN, describe, label, stack

_LAYOUT: dict[str, tuple[str, dict[Any, str]]] = {
    "sheet": ("Sheet", {}),
    "encoding": (
        "Encoding",
        {
            "utf-8": "UTF-8",
            "utf-16": "UTF-16",
            "cp1252": "Western European",
            "cp1250": "Central European",
            "cp1251": "Cyrillic",
            "cp1253": "Greek",
            "cp1254": "Turkish",
            "cp1255": "Hebrew",
            "cp1256": "Arabic",
            "cp932": "Japanese",
            "gb18030": "Simplified Chinese",
            "cp950": "Traditional Chinese",
            "cp949": "Korean",
            "mac-roman": "Mac Roman",
        },
    ),
    "separator": (
        "Separator",
        {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", SPACES: "spaces", GAPS: "gaps"},
    ),
    "decimal": ("Decimal mark", {".": "point", ",": "comma"}),
    "header": ("Header", {True: "yes", False: "no"}),
    "missing": ("Missing values", {"": "empty cells only"}),
}


class _Field(QWidget):
    """A list with its name above it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.box = QComboBox()
        self.box.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        describe(self.box, name)
        stack(self, DOWN, label(name, "note"), self.box, spacing=2)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter ends the typing, and must not open the table too."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        event.setAccepted(is_enter and self.box.isEditable())

    def offer(self, options: Iterable[tuple[object, str]], chosen: object) -> None:
        self.box.clear()
        for value, text in options:
            self.box.addItem(text, value)
            if value == chosen:
                self.box.setCurrentIndex(self.box.count() - 1)


class _Fields(QWidget):
    changed = Signal()

    def __init__(self, names: dict[str, str]) -> None:
        super().__init__()
        self.fields = {key: _Field(name) for key, name in names.items()}
        row = stack(self, ACROSS, spacing=10)
        for field in self.fields.values():
            row.addWidget(field, 1)
            field.box.activated.connect(self.changed)

    def values(self) -> dict[str, Any]:
        return {key: field.box.currentData() for key, field in self.fields.items()}


class LayoutFields(_Fields):
    def __init__(self) -> None:
        super().__init__({key: name for key, (name, _) in _LAYOUT.items()})
        self.sheets: tuple[str, ...] = ()
        missing = self.fields["missing"].box
        missing.setEditable(True)
        missing.setCompleter(QCompleter(missing))  # An empty one, which leaves the typing alone.
        missing.setToolTip("Type what marks a gap in this table, such as NA,-999, and press Enter")

    @property
    def chosen(self) -> Layout:
        box = self.fields["missing"].box
        typed = box.currentText()
        offered = {box.itemText(0): None, box.itemText(1): box.itemData(1)}
        return Layout(**self.values() | {"missing": offered.get(typed, typed)})

    def show_layout(self, asked: Layout, table: Preview | None, pasted: bool) -> None:
        """Without a table, which could not be read, nothing is known to have been found."""
        self.sheets = table.sheets if table else self.sheets
        for key, field in self.fields.items():
            value, found = getattr(asked, key), getattr(table.layout, key) if table else None
            names = _LAYOUT[key][1] or {name: name for name in self.sheets}
            names = names if value in (None, *names) else names | {value: value}
            found = _listed_encoding(found) if found and key == "encoding" else found
            known = value is None and found is not None
            automatic = f"Automatic: {names.get(found, found)}" if known else "Automatic"
            field.offer([(None, automatic), *names.items()], value)
        self.fields["sheet"].setVisible(bool(self.sheets))
        self.fields["encoding"].setVisible(not self.sheets and not pasted)
        self.fields["separator"].setVisible(not self.sheets)


def _listed_encoding(found: str) -> str:
    """As the list spells it. ASCII is UTF-8 too, as is a file with a byte order mark."""
    name = codecs.lookup(found).name
    return "utf-8" if name in ("ascii", "utf-8-sig") else name


class TargetFields(_Fields):
    def __init__(self) -> None:
        super().__init__({"target": "Target", "task": "Task"})

    def apply_to(self, draft: Draft) -> None:
        values = self.values()
        draft.asked_task = values["task"] and Task(values["task"])
        draft.set_role([values["target"]], ColumnRole.TARGET)

    def show_draft(self, draft: Draft | None) -> None:
        self.setEnabled(draft is not None)
        if draft is None:
            for field in self.fields.values():
                field.offer((), None)
            return
        names = ((column.index, column.name) for column in draft.columns)
        self.fields["target"].offer(names, draft.target.index)
        automatic = "Automatic" if draft.asked_task else f"Automatic: {draft.task}"
        tasks = [(None, automatic), *((task.value, task.value) for task in Task)]
        self.fields["task"].offer(tasks, draft.asked_task)
