"""Plain widgets as this app makes them: named for screen readers, and safe for users' text."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QMenu, QPushButton, QWidget

from explorer.views.widgets.icons import IconButton, show_icon

ACROSS, DOWN = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
MARGIN = 16
"""Between a rule, or the edge of the window, and what stands beside it."""


def describe(widget: QWidget, name: str, tip: str = "") -> None:
    widget.setAccessibleName(name)
    widget.setToolTip(as_tooltip(tip or name))


def as_tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so text that could pass for it is escaped."""
    return f"<span style='white-space: pre-wrap'>{escape(text)}</span>" if "<" in text else text


def as_button_text(text: str) -> str:
    return text.replace("&", "&&")


def button(
    text: str = "",
    tip: str = "",
    clicked: Callable[[], object] | None = None,
    *,
    icon: str = "",
    icon_after: str = "",
    **style: bool,
) -> QPushButton:
    """`style` sets Qt's flat and checkable, or a property that window.qss selects by."""
    made = IconButton(icon, icon_after) if icon or icon_after else QPushButton()
    made.setText(as_button_text(text))
    # A click must not take the focus, or Space would press the button again instead of playing.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(False)
    describe(made, text if any(map(str.isalnum, text)) else tip, tip)
    for name, value in style.items():
        made.setProperty(name, value)
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


def action_button(
    action: QAction, text: str = "", *, icon: str = "", icon_after: str = "", **style: bool
) -> QPushButton:
    """A button that triggers a menu's action, and is enabled along with it."""
    keys = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
    tip = action.iconText() + (f" ({keys})" if keys else "")
    made = button(text, tip, action.trigger, icon=icon, icon_after=icon_after, **style)
    if not text:
        made.setAccessibleName(action.iconText())
    made.setEnabled(action.isEnabled())
    action.enabledChanged.connect(made.setEnabled)
    return made


def menu_button(menu: QMenu, tip: str, icon: str = "") -> QPushButton:
    """Given to `setMenu`, the menu would push the text aside for an arrow of Qt's own."""
    made = button("", tip, icon=icon, icon_after="down", small=True)
    made.clicked.connect(lambda: menu.popup(made.mapToGlobal(made.rect().bottomLeft())))
    return made


def tick_button(text: str, tip: str, clicked: Callable[[], object]) -> QPushButton:
    """A button that turns something on and off. `show_tick` shows which."""
    return button(
        text, tip, clicked, icon="unticked", checkable=True, small=True, flat=True, listed=True
    )


def show_tick(tick: QPushButton, checked: bool) -> None:
    tick.setChecked(checked)
    show_icon(tick, "ticked" if checked else "unticked")


def label(text: str = "", kind: str = "") -> QLabel:
    """`kind` is "quiet", "note" for quiet and wrapped, or "strong" for bold."""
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
    """A part of the window. Its buttons have no outlines."""

    def __init__(self, content: QWidget | None = None) -> None:
        super().__init__()
        if content:
            stack(self, DOWN, content, margins=(MARGIN, 6))
