"""The help sheet: every key, from the table of commands, and what the mouse does."""

from collections.abc import Mapping
from html import escape

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from explorer.views.commands import Commands
from explorer.views.panels.table_model import RENAME_KEY, SORT_KEY
from explorer.views.widgets.basic import ACROSS, DOWN, button, describe, stack

HelpRows = tuple[tuple[str, str], ...]

_MOUSE: HelpRows = (
    ("Click", "Place a point, or select one"),
    ("Shift + click", "Place the other class"),
    ("Drag", "Move a point or the probe, or pan"),
    ("Right-click", "Delete a point"),
    ("Wheel", "Zoom"),
    ("Click a panel", "Put that model on the canvas"),
    ("Move", "Show the presenter's buttons"),
)
_TABLE: HelpRows = ((RENAME_KEY, "Rename the column"), (SORT_KEY, "Sort by the column"))


class HelpSheet(QDialog):
    def __init__(self, window: QWidget, commands: Commands) -> None:
        super().__init__(window)
        self.setWindowTitle("Keys and mouse")
        sections = {"Mouse": _MOUSE, "In a table": _TABLE}
        for menu, entries in commands.with_keys().items():
            sections[menu] = tuple((_spelt(keys), text) for text, keys in entries)
        columns = _balanced(sections)
        self.page = QTextBrowser()
        cells = "".join(f"<td width=33%>{column}</td>" for column in columns)
        self.page.setHtml(f"<table width=100%><tr>{cells}</tr></table>")
        describe(self.page, "Keys and mouse")
        close = button("Close", "Close this sheet", self.accept, primary=True)
        stack(self, DOWN, self.page, stack(None, ACROSS, None, close), margins=(12, 12))
        self.resize(QSize(1100, 720).boundedTo(window.screen().availableSize()))


def _spelt(keys: list[QKeySequence]) -> str:
    """Of a platform's shortcut only the first: it adds more, for keys that few people have."""
    shown = keys[:1] if "Ctrl" in keys[0].toString() else keys[:2]
    return ", ".join(key.toString(QKeySequence.SequenceFormat.NativeText) for key in shown)


def _balanced(sections: Mapping[str, HelpRows]) -> list[str]:
    """Three columns of about one length."""
    columns, lengths = [""] * 3, [0] * 3
    for title, rows in sorted(sections.items(), key=lambda section: -len(section[1])):
        shortest = lengths.index(min(lengths))
        columns[shortest] += _section(title, rows)
        lengths[shortest] += len(rows) + 2
    return columns


def _section(title: str, rows: HelpRows) -> str:
    cells = (f"<tr><td width=104><b>{escape(k)}</b></td><td>{escape(t)}</td></tr>" for k, t in rows)
    return f"<h3>{escape(title)}</h3><table cellpadding=2>{''.join(cells)}</table>"
