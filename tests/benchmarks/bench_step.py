"""A key press, until the window has been repainted."""

from itertools import cycle
from time import perf_counter

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from explorer.document.timeline import Cursor
from tests.benchmarks.harness import Row, timed
from tests.benchmarks.window import FRAME, drawn, key, shown, window_on
from tests.explorer.user import LEFT, PLAIN, SHIFT, move

REPEATS = 25
_SUMS = {"gradient": {"gradient__rounds": 1000}, "newton": {"newton__rounds": 1000}}
_TREES = {"bagging__trees": 1000}
OTHER_METHODS = {
    "spirals": {**_SUMS, "bagging": _TREES, "forest": _TREES},
    "wave": {"r2": {"r2__rounds": 1000, "r2__loss": "exponential"}, **_SUMS, "bagging": _TREES},
}


def stepping(user, start, modifier=PLAIN):
    user.session.go_to(Cursor(start))
    seconds = timed(lambda: key(user, "Right", modifier), REPEATS)
    assert user.session.snapshot.cursor.round > start + 3
    return seconds


def first_frame(user):
    """With motion on: from a key, at rest, until the canvas has painted its first new picture."""
    user.window.appearance.motion = True
    user.session.go_to(Cursor(1))
    item, seconds = user.plot_view.plot_items[0].box.marks_item, []
    for _ in range(REPEATS):
        user.picture()
        assert user.film
        still, start = item.image, perf_counter()
        key(user, "Right")
        seconds.append(perf_counter() - start)
        assert item.image is not still
    user.window.appearance.motion = False
    return float(np.median(seconds))


def jumping(user):
    slider = user.window.transport.slider
    user.session.go_to(Cursor())
    QTest.mousePress(slider, LEFT, PLAIN, QPoint(8, 9))
    targets, seen = cycle(np.random.default_rng(0).integers(20, slider.width(), 50).tolist()), set()

    def jump():
        move(slider, QPoint(next(targets), 9), LEFT)
        shown()
        seen.add(user.position)

    seconds = timed(jump, REPEATS)
    QTest.mouseRelease(slider, LEFT, PLAIN, QPoint(8, 9))
    assert len(seen) > REPEATS / 2
    return seconds


def run():
    for name, size in (("moons", 200), ("moons", 2000), ("spirals", 2000)):
        with window_on(drawn(name, size), adaboost__rounds=1000) as user:
            work = f"{name}, {size:,} points"
            early, late = stepping(user, 1), stepping(user, 1000 - REPEATS - 1)
            yield Row(f"{work}: next round, early", early, FRAME, "a frame")
            yield Row(f"{work}: next round, near 1,000", late, FRAME, "a frame")
            yield Row(f"{work}: near 1,000 against early", late, early, "early rounds", 0.5)
            yield Row(f"{work}: next phase", stepping(user, 500, SHIFT), FRAME, "a frame")
            yield Row(f"{work}: any jump", jumping(user), FRAME, "a frame")
            yield Row(f"{work}: first frame in motion", first_frame(user), FRAME, "a frame")
    for name, methods in OTHER_METHODS.items():
        for method, settings in methods.items():
            with window_on(drawn(name, 2000), method=method, **settings) as user:
                assert user.session.snapshot.fit.timeline.rounds == 1000
                work = f"{user.session.snapshot.fit.title}, {name}, 2,000 points"
                late = stepping(user, 1000 - REPEATS - 1)
                yield Row(f"{work}: next round, near 1,000", late, FRAME, "a frame")
                yield Row(f"{work}: any jump", jumping(user), FRAME, "a frame")
