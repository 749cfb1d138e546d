"""The help sheet: every key, from the table of commands, and what the mouse does."""

from html import escape

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from explorer.views.commands import Commands
from explorer.views.parts import ACROSS, DOWN, button, describe, stack

_MOUSE = (
    ("Click", "Place a point, or select one"),
    ("Shift + click", "Place the other class"),
    ("Drag", "Move a point or the probe, or pan"),
    ("Right-click", "Delete a point"),
    ("Wheel", "Zoom"),
    ("Click a panel", "Put that model on the canvas"),
)


class HelpSheet(QDialog):
    def __init__(self, window: QWidget, commands: Commands) -> None:
        super().__init__(window)
        self.setWindowTitle("Keys and mouse")
        sections = [_section("Mouse", _MOUSE)]
        for menu, entries in commands.with_keys().items():
            sections.append(_section(menu, tuple((_spelt(keys), text) for text, keys in entries)))
        columns = ("".join(sections[start::2]) for start in (0, 1))
        self.page = QTextBrowser()
        self.page.setHtml(
            f"<table width=100%><tr><td>{'</td><td>'.join(columns)}</td></tr></table>"
        )
        describe(self.page, "Keys and mouse")
        close = button("Close", "Close this sheet", self.accept, primary=True)
        stack(self, DOWN, self.page, stack(None, ACROSS, None, close), margins=(12, 12))
        self.resize(880, 640)


def _spelt(keys: list[QKeySequence]) -> str:
    """The first two; the platform adds more for keyboards that few people have."""
    return ", ".join(key.toString(QKeySequence.SequenceFormat.NativeText) for key in keys[:2])


def _section(title: str, rows: tuple[tuple[str, str], ...]) -> str:
    cells = (f"<tr><td width=130><b>{escape(k)}</b></td><td>{escape(t)}</td></tr>" for k, t in rows)
    return f"<h3>{escape(title)}</h3><table cellpadding=2>{''.join(cells)}</table>"
