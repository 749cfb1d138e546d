"""The list in which the model's columns are ticked in and out."""

from collections.abc import Mapping
from unicodedata import normalize

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Slot
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QWidget,
)

from explorer.controllers.session import Session
from explorer.data.dataset import InputError
from explorer.data.points import Feature
from explorer.document import features
from explorer.panels import sampling
from explorer.plotspec.cells import one_line
from explorer.views.widgets.basic import (
    DOWN,
    MARGIN,
    action_button,
    as_tooltip,
    describe,
    label,
    show_tick,
    stack,
    tick_button,
)
from explorer.views.widgets.popup import Popup

_ROWS_IN_SIGHT = 14
_ROW_HEIGHT = 22
_AROUND_LIST = 300
"""The height of the bars above the popover, and of its other parts."""
_ACTIONS = ("all-columns", "only-shown", "noise", "columns")
_Key = Qt.Key


class TickList(Popup):
    """Typing searches, Up and Down choose a column, and Enter, Space or a click ticks it."""

    def __init__(self, opener: QWidget, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__(opener)
        self._session = session
        self._columns: tuple[Feature, ...] = ()
        self.search, self.list, self.note = QLineEdit(), QListWidget(), label(kind="note")
        describe(self.search, "Find a column")
        self.search.setPlaceholderText("Find a column")
        self.search.textChanged.connect(self._filter)
        self.list.setAccessibleName("Columns in use")
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemClicked.connect(self._tick)
        for part in (self.search, self.list):
            part.installEventFilter(self)
        self._buttons = {actions[name]: _button(actions[name]) for name in _ACTIONS}
        self._choose = actions["columns"]
        self._choose.triggered.connect(self.close)
        parts = self.search, self.list, self.note, *self._buttons.values()
        stack(self, DOWN, *parts, margins=(MARGIN, 12))
        self.addActions([actions["undo"], actions["redo"]])
        session.changed.connect(self._follow)

    def open(self, opener: QWidget) -> None:
        self.opener = opener
        self.search.clear()
        self._refresh()
        self.show()
        self.search.setFocus()

    @Slot()
    def _follow(self) -> None:
        if self.isVisible():
            self._refresh()

    def _refresh(self) -> None:
        points = self._session.scene.data.points
        if points.all_columns != self._columns:
            self._fill(points.all_columns)
        used = set(points.places)
        for place in range(self.list.count()):
            item, on = self.list.item(place), place in used
            item.setCheckState(Qt.CheckState.Checked if on else Qt.CheckState.Unchecked)
            item.setForeground(self.palette().text() if on else self.palette().placeholderText())
        for action, button in self._buttons.items():
            button.setText(action.text())
            if action.isCheckable():
                show_tick(button, action.isChecked())
            button.setAccessibleName(action.text())
        self._buttons[self._choose].setVisible(self._choose.isEnabled())
        room = (self.opener.window().height() - _AROUND_LIST) // _ROW_HEIGHT
        rows = min(self.list.count(), _ROWS_IN_SIGHT, room)
        self.list.setFixedHeight(rows * _ROW_HEIGHT + 2 * self.list.frameWidth())
        self._say("")

    def _fill(self, columns: tuple[Feature, ...]) -> None:
        self._columns = columns
        self.list.clear()
        for column in columns:
            item = QListWidgetItem(one_line(column.name), self.list)
            # The whole row ticks, so Qt must not also tick on a click in the box.
            item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
            item.setCheckState(Qt.CheckState.Checked)
            item.setSizeHint(QSize(0, _ROW_HEIGHT))
            item.setToolTip(as_tooltip(f"{column.name} ({column.kind})"))
        self._filter()

    @Slot()
    def _filter(self) -> None:
        wanted = _folded(self.search.text().strip())
        found = [wanted in _folded(column.name) for column in self._columns]
        for place, matches in enumerate(found):
            self.list.setRowHidden(place, not matches)
        self.list.setCurrentRow(found.index(True) if any(found) else -1)
        self._say("")

    def _say(self, text: str) -> None:
        unmatched = "No column has such a name." if self.list.currentRow() < 0 else ""
        self.note.setText(text or unmatched or sampling.absent_columns(self._session.scene))
        self.note.setVisible(bool(self.note.text()))
        self.place()

    def _tick(self, item: QListWidgetItem) -> None:
        place, on = self.list.row(item), item.checkState() is Qt.CheckState.Unchecked
        try:
            change = features.ticked(self._session.scene, place, on)
        except InputError as error:
            self._say(str(error))
        else:
            self._session.change(change, f"ticking {'in' if on else 'out'} a column")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress):
            return False
        key, in_list = event.key(), watched is self.list
        if key in (_Key.Key_Return, _Key.Key_Enter) or (in_list and key == _Key.Key_Space):
            if item := self.list.currentItem():
                self._tick(item)
            return True
        typed = key == _Key.Key_Backspace or (event.text() and event.text().isprintable())
        if typed if in_list else key in (_Key.Key_Up, _Key.Key_Down):
            other = self.search if in_list else self.list
            other.setFocus()
            QApplication.sendEvent(other, event)
            return True
        return False


def _folded(name: str) -> str:
    """Without case, and so that x1 finds x₁."""
    return normalize("NFKC", name).casefold()


def _button(action: QAction) -> QPushButton:
    if not action.isCheckable():
        return action_button(action, small=True, link=True)
    made = tick_button("", action.iconText(), action.trigger)
    made.setEnabled(action.isEnabled())
    action.enabledChanged.connect(made.setEnabled)
    return made
