"""Plain widgets as this app makes them: named for screen readers, and safe for users' text."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QPushButton, QWidget

ACROSS, DOWN = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom


def describe(widget: QWidget, name: str, tip: str = "") -> None:
    widget.setAccessibleName(name)
    widget.setToolTip(as_tooltip(tip or name))


def as_tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so text that could pass for it is escaped."""
    return f"<span style='white-space: pre-wrap'>{escape(text)}</span>" if "<" in text else text


def as_button_text(text: str) -> str:
    return text.replace("&", "&&")


def button(
    text: str = "", tip: str = "", clicked: Callable[[], object] | None = None, **style: bool
) -> QPushButton:
    """`style` sets Qt's flat and checkable, or the style sheet's small, quiet and primary."""
    made = QPushButton(as_button_text(text))
    # A click must not take the focus, or Space would press the button again instead of playing.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(False)
    describe(made, text if any(map(str.isalnum, text)) else tip, tip)
    for name, value in style.items():
        made.setProperty(name, value)
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


def action_button(action: QAction, text: str, **style: bool) -> QPushButton:
    """A button that triggers a menu's action, and is enabled along with it."""
    keys = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
    tip = action.iconText() + (f" ({keys})" if keys else "")
    made = button(text, tip, action.trigger, **style)
    made.setEnabled(action.isEnabled())
    action.enabledChanged.connect(made.setEnabled)
    return made


def label(text: str = "", kind: str = "") -> QLabel:
    """`kind` is "note" for wrapped, quiet text or "strong" for bold."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setObjectName(kind)
    made.setWordWrap(kind == "note")
    return made


def stack(
    holder: QWidget | None,
    direction: QBoxLayout.Direction,
    *parts: QWidget | QBoxLayout | None,
    margins: tuple[int, int] = (0, 0),
    spacing: int = 6,
    stretch: QWidget | QBoxLayout | None = None,
) -> QBoxLayout:
    """Lay parts out in a row or column. None is spare room, and `stretch` takes it instead."""
    layout = QBoxLayout(direction, holder)
    layout.setContentsMargins(*margins, *margins)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, int(part is stretch))
        else:
            layout.addLayout(part, int(part is stretch))
    return layout


class Card(QFrame):
    def __init__(self, content: QWidget | None = None) -> None:
        super().__init__()
        self.setObjectName("card")
        if content:
            stack(self, DOWN, content, margins=(10, 6))
