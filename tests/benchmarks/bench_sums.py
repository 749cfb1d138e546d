"""Gradient and Newton boosting in the window, beside AdaBoost with trees of the same depth."""

from statistics import median

from explorer.document.timeline import Cursor
from tests.benchmarks.harness import Row, timed
from tests.benchmarks.window import drawn, holding, key, painted, window_on

ROUNDS, DEPTH, TURNS = 100, 3, 3


def times(user, method):
    """The seconds of a step and of a drag."""
    user.session.change({"method": method, "cursor": Cursor(ROUNDS // 2)})
    user.settle()
    assert user.session.snapshot.fit.timeline.rounds == ROUNDS
    step = timed(lambda: key(user, "Right"), 15)
    with holding(user, user.spot(*user.markers.xy[0])) as nudge:
        drag = timed(lambda: (nudge(), painted(user)), 15)
    user.press("Ctrl+Z")
    return step, drag


def run():
    for example, first, extra in (
        ("spirals", "adaboost", {}),
        ("wave", "r2", {"r2__loss": "exponential"}),
    ):
        methods = first, "gradient", "newton"
        alike = {f"{m}__{k}": v for m in methods for k, v in (("rounds", ROUNDS), ("depth", DEPTH))}
        for size in (200, 2_000):
            with window_on(drawn(example, size), panels=("algorithm",), **alike, **extra) as user:
                turns = [[times(user, method) for method in methods] for _ in range(TURNS)]
            for k, work in enumerate(("step", "drag")):
                reference, *ours = (median(turn[m][k] for turn in turns) for m in range(3))
                for method, seconds in zip(methods[1:], ours, strict=True):
                    yield Row(
                        f"{example}, {size:,} points: {method}, {work}", seconds, reference, first
                    )
