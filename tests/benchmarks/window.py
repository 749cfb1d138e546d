"""A window to time, with real input events, until its pixels are painted."""

import sys
from contextlib import contextmanager
from dataclasses import replace
from itertools import count, pairwise
from time import perf_counter

from PySide6.QtCore import QEventLoop, Qt, QTimer, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.data.examples.catalog import EXAMPLES, generate
from explorer.document.edits import apply_change
from explorer.methods.opening import showing
from explorer.views.main_window import MainWindow
from tests.explorer.user import LEFT, PLAIN, is_preparing, move, seated_at

FRAME = 1 / 60
_OFFSCREEN = "This plugin does not support"


def drawn(name, size, **recipe):
    recipe = {"flipped": 0.0, **recipe}
    return generate(replace(EXAMPLES[name].recipe, size=size, **recipe))


@contextmanager
def window_on(data, **change):
    """A user at a 1440×900 window; in `change`, __ stands for the dot of a path."""
    app = QApplication.instance() or QApplication([])
    qInstallMessageHandler(lambda _, __, text: _OFFSCREEN in text or print(text, file=sys.stderr))
    app.setStyle("Fusion")
    document = showing(data)
    scene = apply_change(document.scene, {k.replace("__", "."): v for k, v in change.items()})
    user = seated_at(MainWindow(document.with_scene(0, scene)))
    try:
        yield user
    finally:
        user.session.scheduler.close()
        user.window.hide()
        user.window.deleteLater()


def painted(user):
    """Run the event loop until the fits are done and everything that changed is repainted."""
    while user.session.scheduler.progress is not None:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    shown()


def painted_with_filmstrip(user):
    """During a drag the filmstrip waits for a pause. This paints it in the same frame."""
    painted(user)
    assert user.window.filmstrip.isVisible()
    user.window.filmstrip.catch_up()
    shown()


def shown():
    """Run the event loop until the pictures are painted, without waiting for any fit."""
    while is_preparing():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def longest_block(user, work):
    """The longest that the event loop went without a turn, until the work had been painted."""
    times, timer = [perf_counter()], QTimer(interval=1)
    timer.timeout.connect(lambda: times.append(perf_counter()))
    timer.start()
    work()
    painted(user)
    timer.stop()
    times.append(perf_counter())
    return max(b - a for a, b in pairwise(times))


def key(user, name, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(user.plot_view, getattr(Qt.Key, f"Key_{name}"), modifier)
    shown()


@contextmanager
def holding(user, start):
    """With the button down at `start`: a function that moves the mouse on to a new pixel."""
    QTest.mousePress(user.plot_view.viewport(), LEFT, PLAIN, start)
    steps = count()

    def nudge():
        step = next(steps)
        move(
            user.plot_view.viewport(),
            start + type(start)(12 + 3 * (step % 20), 2 * (step % 7)),
            LEFT,
        )

    yield nudge
    QTest.mouseRelease(user.plot_view.viewport(), LEFT, PLAIN, start)
