"""The largest models: how long the window ever goes without answering, and how soon it settles."""

import gc
from functools import partial
from itertools import cycle
from time import perf_counter

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest

from explorer.document.timeline import Cursor
from tests.benchmarks.harness import Row, timed
from tests.benchmarks.window import drawn, holding, key, longest_block, shown, window_on
from tests.explorer.user import turn

REPEAT_MS = 33
"""As a held key repeats."""


def repeat(act, seconds):
    loop, timer = QEventLoop(), QTimer(interval=REPEAT_MS)
    timer.timeout.connect(act)
    timer.start()
    QTimer.singleShot(1000 * seconds, loop.quit)
    loop.exec()
    timer.stop()


def rows(name, user):
    def block(work, act):
        seconds = longest_block(user, partial(repeat, act, 2))
        return Row(f"{name}: longest block, {work}", seconds, 0.1, "100 ms")

    gc.freeze()  # As the program does after its first fit.
    viewport, view, notches = user.plot_view.viewport(), user.scene.view, cycle((1, 1, -1))
    back = partial(QTest.keyClick, user.plot_view, Qt.Key.Key_Left)
    yield block("stepping", back)
    picture, start = timed(partial(key, user, "Left"), 3), user.session.snapshot.cursor.round
    repeat(back, 4)
    released = perf_counter()
    shown()
    settling = perf_counter() - released
    assert user.session.snapshot.cursor.round < start - 50
    yield Row(f"{name}: settling after ← is held", settling, picture, "one picture")
    with holding(user, user.spot(view.x.at(0.01), view.y.at(0.98))) as nudge:
        yield block("panning", nudge)
    assert user.scene.view != view
    yield block("zooming", lambda: turn(viewport, viewport.rect().center(), next(notches)))


def run():
    trees = {"bagging__trees": 1000, "panels": ("compare",)}
    with window_on(drawn("moons", 20_000), method="forest", cursor=Cursor(1000), **trees) as user:
        assert user.position == "Tree 1,000 of 1,000"
        yield from rows("1,000 trees", user)
    r2 = {"r2__rounds": 10_000, "r2__depth": 20, "r2__loss": "exponential"}
    with window_on(drawn("wave", 60), cursor=Cursor(10_000), **r2) as user:
        assert user.position == "Round 10,000 of 10,000"
        yield from rows("10,000 rounds of R2", user)
