"""100,000 points in the window, with the default panels."""

from itertools import count

from PySide6.QtCore import QPoint

from explorer.document.timeline import Cursor
from tests.benchmarks.harness import Row, timed
from tests.benchmarks.window import drawn, holding, key, longest_block, shown, window_on
from tests.explorer.user import move, turn


def run():
    with window_on(drawn("moons", 100_000), adaboost__rounds=200, cursor=Cursor(100)) as user:
        plot_view, steps = user.plot_view, count()

        def row(work, act):
            seconds = timed(lambda: (act(), shown()), 15)
            return Row(work, seconds, 0.05, "50 ms")

        yield row("step", lambda: key(user, "Right"))
        yield row(
            "zoom",
            lambda: turn(plot_view.viewport(), plot_view.rect().center(), (-1) ** next(steps)),
        )
        yield row(
            "hover",
            lambda: move(plot_view.viewport(), plot_view.rect().center() + QPoint(next(steps), 0)),
        )
        view = user.scene.view
        with holding(user, user.spot(view.x.at(0.01), view.y.at(0.02))) as nudge:
            yield row("pan", nudge)
        assert user.scene.view != view
        points = user.points
        with holding(user, user.spot(0, 1)) as nudge:
            yield Row("longest block during a refit", longest_block(user, nudge), 0.1, "100 ms")
        assert user.points is not points
        user.session.change({"panels": ("points",)})
        yield row("step with the table of points", lambda: key(user, "Right"))
