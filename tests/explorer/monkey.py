"""A user who does anything at all, and never waits for a fit."""

import random

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDoubleSpinBox, QPushButton, QSlider

from tests.explorer.user import LEFT, PLAIN, RIGHT, SHIFT, move, turn

KEYS = (
    *["Right", "PgDown", "Shift+Right"] * 4,
    *("Left", "PgUp", "Shift+Left", "Home", "End", "N", "H", "T", "Esc", "Del"),
    *("1", "2", "3", "P", "P", "S", "E", "M", "G", "F", "A", "Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z"),
    *("Ctrl+1", "Ctrl+1", "Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+Left", "Ctrl+Up", "Ctrl+-"),
    *("C", "Shift+C", "K"),
)
MENUS = ("Examples", "Layers", "Panels", "On the canvas", "Class", "Table of points", "Restore")
OPENS_A_WINDOW = ("Open", "Practise", "Present", "Choose columns")


def press(widget, keys):
    key = QKeySequence(keys)[0]
    QTest.keyClick(widget, key.key(), key.keyboardModifiers())


class Monkey:
    def __init__(self, user, seed):
        self.user, self.window, self.random = user, user.window, random.Random(seed)

    def act(self):
        actions = (self.key, self.click, self.drag, self.wheel, self.menu, self.button, self.field)
        self.random.choices(actions, (8, 4, 2, 1, 2, 3, 2))[0]()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def key(self):
        press(self.window, self.random.choice(KEYS))

    def click(self):
        plot_view = self._board()
        button, modifier = self.random.choice(((LEFT, PLAIN), (LEFT, SHIFT), (RIGHT, PLAIN)))
        move(plot_view.viewport(), spot := self._spot(plot_view))
        QTest.mouseClick(plot_view.viewport(), button, modifier, spot)

    def drag(self):
        plot_view = self._board()
        QTest.mousePress(plot_view.viewport(), LEFT, PLAIN, self._spot(plot_view))
        for _ in range(3):
            move(plot_view.viewport(), spot := self._spot(plot_view), LEFT)
            if self.random.random() < 0.1:
                self.key()
        QTest.mouseRelease(plot_view.viewport(), LEFT, PLAIN, spot)

    def wheel(self):
        plot_view = self.random.choice((self.user.plot_view, self.window.filmstrip))
        turn(plot_view.viewport(), plot_view.rect().center(), self.random.choice((-2, 1, 3)))

    def menu(self):
        actions = self.window.commands.menus[self.random.choice(MENUS)].actions()
        offered = [a for a in actions if a.isVisible() and a.isEnabled() and not a.isSeparator()]
        if offered:
            self.random.choice(offered).trigger()

    def button(self):
        buttons = [b for b in self._in_sight(self.window, QPushButton) if not b.menu()]
        button = self.random.choice(buttons)
        if not button.toolTip().startswith(OPENS_A_WINDOW):
            QTest.mouseClick(button, LEFT)
        self.window.player.pause()
        if popup := QApplication.activePopupWidget():
            self.field(popup)
            popup.close()
            self.window.activateWindow()

    def field(self, scope=None):
        kinds = (QDoubleSpinBox, QComboBox, QSlider)
        fields = [field for kind in kinds for field in self._in_sight(scope or self.window, kind)]
        for field in self.random.sample(fields, min(len(fields), 2)):
            if field.isVisible():
                QTest.keyClick(field, self.random.choice((Qt.Key.Key_Up, Qt.Key.Key_Down)))

    def _in_sight(self, scope, kind):
        return [part for part in scope.findChildren(kind) if part.isVisible() and part.isEnabled()]

    def _board(self):
        panels = [view.plot_view for view in self.window.side.views if view.plot_view.isVisible()]
        return self.random.choice([self.user.plot_view] * 5 + panels)

    def _spot(self, plot_view):
        """On a point as often as not."""
        points = plot_view.plot_items[0].markers if plot_view.plot_items else None
        if points and len(points.xy) and self.random.random() < 0.5:
            spot = self.user.spot(*self.random.choice(points.xy), plot_view)
            if plot_view.rect().contains(spot):
                return spot
        return QPoint(
            self.random.randrange(plot_view.width()), self.random.randrange(plot_view.height())
        )
