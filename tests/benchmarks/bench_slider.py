"""Dragging the degree and λ sliders over 200 training sets, until the pixels are painted."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from explorer.data.examples.catalog import load_example
from explorer.document.scene import Workspace
from explorer.document.timeline import Cursor
from tests.benchmarks.harness import Row, timed
from tests.benchmarks.window import FRAME, painted_with_filmstrip, window_on
from tests.explorer.user import LEFT, PLAIN, move

SETS, POINTS = 200, 10


def run() -> Iterator[Row]:
    cases = (
        ("complexity", "Degree", map(least_squares, cycle((1, 3, 5, 7, 9)))),
        ("regularisation", "λ", map(ridge, cycle((1e-4, 1e-3, 0.01, 0.1, 1.0)))),
    )
    with window_on(load_example("ten-points")) as user:
        user.session.go_to_workspace(Workspace.BIAS)
        for method, name, models in cases:
            user.session.change({"method": method, "cursor": Cursor(SETS)})
            user.settle()
            assert user.session.snapshot.combined == SETS
            ours, work = dragged(user, name), f"{name} slider, {SETS} training sets"
            peer = at_once(models, user.plot_view.size())
            yield Row(work, ours, peer, "scikit-learn + matplotlib", 10)
            yield Row(work, ours, FRAME, "a frame")


def dragged(user, name):
    """Seconds for each move of the mouse, to and fro over the whole slider."""
    slider = user.find(name, QSlider)
    slider.setValue(0)
    stops = [
        QPoint(round(8 + share * (slider.width() - 16)), slider.height() // 2)
        for share in np.linspace(0, 1, POINTS)
    ]
    spots = cycle([*stops[1:], *stops[-2::-1]])

    def nudge():
        before = user.plot_view.grid
        move(slider, next(spots), LEFT)
        painted_with_filmstrip(user)
        assert user.plot_view.grid is not before

    QTest.mousePress(slider, LEFT, PLAIN, stops[0])
    seconds = timed(nudge, repeats=54)
    QTest.mouseRelease(slider, LEFT, PLAIN, stops[0])
    return seconds


def least_squares(degree):
    return make_pipeline(PolynomialFeatures(degree), LinearRegression())


def ridge(penalty):
    return make_pipeline(PolynomialFeatures(POINTS - 1), Ridge(POINTS * penalty))


def at_once(models, size):
    """Seconds to fit all the sets as the outputs of one model, and redraw the canvas alone."""
    x, grid = np.linspace(-1, 1, POINTS)[:, None], np.linspace(-1, 1, 201)[:, None]
    noise = np.random.default_rng(0).normal(0, 0.3, (SETS, POINTS))
    targets = np.sin(0.75 * np.pi * (x[:, 0] + 1)) + noise
    canvas = FigureCanvasAgg(Figure((size.width() / 100, size.height() / 100), 100))
    axes = canvas.figure.add_subplot(ylim=(-1.9, 1.9))
    lines = axes.add_collection(LineCollection([], color="C0", lw=1, alpha=0.1))
    (mean,) = axes.plot(grid, np.zeros(len(grid)), "C1")

    def redraw():
        fits = next(models).fit(x, targets.T).predict(grid).T
        lines.set_segments(np.stack(np.broadcast_arrays(grid.T, fits), axis=-1))
        mean.set_ydata(fits.mean(axis=0))
        canvas.draw()

    return timed(redraw, repeats=15)
