"""Dragging the degree and λ sliders over 200 training sets, until the pixels are painted.

Both sides redraw the fits, the two charts, the step card's words and formula, and the filmstrip.
"""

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
PROBE = 60
"""The place of x = 0.3 on the peer's grid."""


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
            peer = at_once(models, user)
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


def at_once(models, user):
    """Seconds to fit all the sets as the outputs of one model, and redraw the same pictures.

    The figure and its artists are made once. The errors of the whole family are taken as known.
    """
    x, grid = np.linspace(-1, 1, POINTS)[:, None], np.linspace(-1, 1, 201)[:, None]
    noise = np.random.default_rng(0).normal(0, 0.3, (SETS, POINTS))
    targets = truth(x[:, 0]) + noise
    canvas = FigureCanvasAgg(Figure((user.window.width() / 100, user.window.height() / 100), 100))
    (plot,), (errors, histogram), film = (
        axes_like(view, canvas.figure, user.window)
        for view in (user.plot_view, user.panel, user.window.filmstrip)
    )
    cloud = plot.add_collection(LineCollection([], color="C0", lw=1, alpha=0.1))
    mean, newest, _ = plot.plot(grid, truth(grid).repeat(3, axis=1))
    plot.plot(x, targets[-1], "ko")
    plot.set(xlabel="x", ylabel="y", ylim=(-1.9, 1.9))
    light = error_chart(errors, user.session.snapshot.fit.results[-1])
    edges = np.linspace(-1.9, 1.9, 49)
    counts = histogram.stairs(np.zeros(48), edges, fill=True)
    middle, _ = histogram.axvline(0), histogram.axvline(truth(grid[PROBE, 0]))
    histogram.set(title="Predictions at x = 0.30", ylim=(0, 60))
    thumbnails = [axes.plot(grid, truth(grid))[0] for axes in film]
    for axes, y in zip(film, targets, strict=False):
        axes.plot(x, y, "k.")
        axes.set(xticks=[], yticks=[], xlabel="h", ylim=(-1.9, 1.9))
    caption = user.session.snapshot.fit.caption(user.session.snapshot)
    canvas.figure.text(0.01, 0.2, caption.sentence)
    canvas.figure.text(0.4, 0.2, f"${caption.formula}$")
    numbers = canvas.figure.text(0.55, 0.2, "")

    def redraw():
        fits = next(models).fit(x, targets.T).predict(grid).T
        cloud.set_segments(np.stack(np.broadcast_arrays(grid.T, fits), axis=-1))
        mean.set_ydata(mean_fit := fits.mean(axis=0))
        newest.set_ydata(fits[-1])
        light.set_x((light.get_x() + 1) % POINTS)
        counts.set_data(np.histogram(fits[:, PROBE], edges)[0])
        middle.set_xdata([mean_fit[PROBE]] * 2)
        for line, y in zip(thumbnails, [mean_fit, *fits], strict=False):
            line.set_ydata(y)
        numbers.set_text(f"variance {fits.var(axis=0).mean():.3f}")
        canvas.draw()

    return timed(redraw, repeats=15)


def truth(x):
    return np.sin(0.75 * np.pi * (x + 1))


def axes_like(view, figure, window):
    """Axes of the place and size of each plot in one of the window's views."""
    found = []
    for box in view.item.boxes:
        rect = box.sceneBoundingRect().translated(view.mapTo(window, QPoint()))
        place = rect.left(), window.height() - rect.bottom(), rect.width(), rect.height()
        found.append(figure.add_axes(np.divide(place, window.size().toTuple() * 2)))
    return found


def error_chart(axes, result):
    """Stacked bars as one patch for each part. Returns the patch that marks the chosen model."""
    edges = np.arange(len(result.test_error) + 1) - 0.5
    parts = {"variance": result.split.error, "bias²": result.split.bias2, "noise": 0 * edges[1:]}
    for name, top in parts.items():
        axes.stairs(0.09 + top, edges, fill=True, label=name)
    axes.plot(result.test_error, "k", result.training_error, "k:")
    axes.set(title="Squared error", ylim=(0, 0.6))
    axes.legend(loc="upper center", ncols=3)
    return axes.axvspan(-0.5, 0.5, alpha=0.3)
