"""A user at the window: real mouse and key events in, what is on screen out."""

from time import monotonic, sleep

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDoubleSpinBox, QWidget

from explorer.controllers.background import is_busy
from explorer.data.arrays import from_arrays
from explorer.document.edits import apply_change
from explorer.document.scene import Tool, Workspace
from explorer.methods.opening import showing
from explorer.plotspec.marks import ColourRole
from explorer.render.context import pixels_of
from explorer.render.marks import top_markers
from explorer.render.theme import LIGHT

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


def wait_until(condition, seconds=120):
    """Long enough for the first fit of a run, which compiles the kernels."""
    deadline = monotonic() + seconds
    QApplication.processEvents()
    while not condition():
        assert monotonic() < deadline, "timed out"
        sleep(0.001)  # QTest.qSleep would keep the GIL from the workers
        QApplication.processEvents()
    QApplication.processEvents()


def is_preparing():
    """A view asks for its images when it is painted, so pending paints are carried out first."""
    if not is_busy():
        QApplication.processEvents()
        return is_busy()
    return True


def pixels(widget):
    """(height, width, 3): red, green and blue, as the widget shows them."""
    wait_until(lambda: not is_preparing())
    image = widget.grab().toImage()
    packed = pixels_of(image).astype(int)
    return np.stack([packed >> 16, packed >> 8, packed], axis=-1) & 0xFF


class User:
    def __init__(self, window):
        self.window, self.session, self.plot_view = window, window.session, window.canvas.plot_view

    # What is there

    @property
    def scene(self):
        return self.session.scene

    @property
    def points(self):
        return self.scene.data.points

    @property
    def model(self):
        return self.session.snapshot.fit.model

    @property
    def plot(self):
        return self.plot_view.grid.plots[0]

    @property
    def markers(self):
        return top_markers(self.plot.marks)

    @property
    def card(self):
        caption = self.window.card.view.caption
        return " | ".join((caption.sentence, *caption.numbers))

    @property
    def position(self):
        return self.window.transport.position.text()

    @property
    def panel(self):
        return self.window.side.views[0].plot_view

    @property
    def toast(self):
        toast = self.window.canvas.toast
        return toast.words.text() if toast.isVisible() else ""

    @property
    def film(self):
        """What the filmstrip shows once it has caught up."""
        wait_until(lambda: not self.window.filmstrip.lagging and not is_preparing())
        return self.window.filmstrip.item.film

    def picture(self):
        """The canvas, once its markers have stopped growing."""
        wait_until(lambda: not self.plot_view.animating)
        return pixels(self.plot_view)

    def find(self, name, kind=QWidget):
        """The control in sight that a screen reader calls `name`; a popup hides the others."""
        scope = QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.window
        named = (
            w for w in scope.findChildren(kind) if w.accessibleName() == name and w.isVisible()
        )
        found = next(named, None)
        assert found is not None, f"no {name} in sight"
        return found

    # What one does

    def settle(self):
        """Until no fit or picture is under way. Any turn of the event loop may begin another."""
        scheduler = self.session.scheduler
        wait_until(lambda: not is_preparing() and scheduler.progress is None)
        if is_busy() or scheduler.progress is not None:
            self.settle()

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self.settle()

    def push(self, button):
        button = self.find(button, QAbstractButton) if isinstance(button, str) else button
        QTest.mouseClick(button, LEFT)
        self.settle()

    def choose(self, *path):
        """Click through the menus, such as ("View", "Layers", "Probe")."""
        menu = self.window.menuBar()
        for text in path:
            action = next(
                a for a in menu.actions() if a.isVisible() and a.text().replace("&", "") == text
            )
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
            if menu := action.menu():
                wait_until(menu.isVisible, 5)
        self._return_to_window()

    def type_into(self, name, text):
        field = self.find(name, QDoubleSpinBox)
        field.selectAll()
        QTest.keyClicks(field, f"{text}")
        QTest.keyClick(field, Qt.Key.Key_Enter)
        self.settle()

    def pick(self, name, text):
        combo = self.find(name, QComboBox)
        index = combo.findText(text)
        assert index >= 0, f"no {text} in {name}"
        while combo.currentIndex() != index:
            QTest.keyClick(
                combo, Qt.Key.Key_Down if combo.currentIndex() < index else Qt.Key.Key_Up
            )
        self.settle()

    def set_in(self, popover, **values):
        """Open a popover, fill in its fields (with _ for a space) and close it."""
        self.push(popover)
        for name, value in values.items():
            name = name.replace("_", " ")
            (self.pick if isinstance(value, str) else self.type_into)(name, value)
        self.close_popover()

    def close_popover(self):
        QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Escape)
        self._return_to_window()

    def spot(self, x, y, plot_view=None, cell=0):
        plot_view = plot_view or self.plot_view
        return (plot_view.plot_items[cell].frame.point(x, y) * plot_view.zoom).toPoint()

    def click(self, x, y, button=LEFT, modifier=PLAIN):
        QTest.mouseClick(self.plot_view.viewport(), button, modifier, self.spot(x, y))
        self.settle()

    def drag(self, *path, plot_view=None, cell=0):
        """Through these positions in the units of the data."""
        plot_view = plot_view or self.plot_view
        spots = [self.spot(*position, plot_view, cell) for position in path]
        QTest.mousePress(plot_view.viewport(), LEFT, PLAIN, spots[0])
        for spot in spots[1:]:
            move(plot_view.viewport(), spot, LEFT)
        QTest.mouseRelease(plot_view.viewport(), LEFT, PLAIN, spots[-1])
        self.settle()

    def wheel(self, x, y, notches):
        turn(self.plot_view.viewport(), self.spot(x, y), notches)
        self.settle()

    def _return_to_window(self):
        # With no window manager, nothing hands the focus back after a popup.
        if QApplication.activeModalWidget() is None:
            self.window.activateWindow()
        self.settle()


def move(widget, spot, buttons=Qt.MouseButton.NoButton):
    at, none = QPointF(spot), Qt.MouseButton.NoButton
    event = QMouseEvent(QEvent.Type.MouseMove, at, widget.mapToGlobal(at), none, buttons, PLAIN)
    QApplication.sendEvent(widget, event)


def turn(widget, spot, notches):
    at, angle, none = QPointF(spot), QPoint(0, 120 * notches), Qt.MouseButton.NoButton
    phase = Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(at, widget.mapToGlobal(at), QPoint(), angle, none, PLAIN, phase, False)
    QApplication.sendEvent(widget, event)


def seated_at(window, width=1440, height=900):
    window.appearance.motion = False
    window.resize(width, height)
    window.show()
    window.activateWindow()
    wait_until(window.isActiveWindow, 5)
    user = User(window)
    user.settle()
    return user


def class_at(picture, spot, theme=LIGHT):
    """The place of the class whose tint a pixel has, or None for anything else."""
    paper = np.array(theme.colour(ColourRole.PAPER).getRgb()[:3])
    tint = picture[spot.y(), spot.x()] - paper
    for place in range(len(theme.classes)):
        full = np.array(theme.colour(place).getRgb()[:3]) - paper
        share = tint @ full / (full @ full)
        if 0.05 < share < 0.3 and abs(tint - share * full).max() < 1:
            return place
    return None


def with_small_experiments(document):
    """So that the fits of Bias and variance take no time."""
    index = document.index_of(Workspace.BIAS)
    change = {"experiment.repeats": 10, "experiment.sets": 25, "experiment.members": 5}
    return document.with_scene(index, apply_change(document.scenes[index], change))


def document_of(features, labels, **change):
    """A document on these points; in `change`, __ stands for the dot of a path."""
    document = showing(from_arrays(features, labels, change.pop("task", None)))
    change = {"tool": Tool.PLACE, **change}
    scene = apply_change(document.scene, {k.replace("__", "."): v for k, v in change.items()})
    return document.with_scene(0, scene)
