"""Moving one of 200 points: refit every model, and repaint every panel and the filmstrip."""

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier, RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from explorer.document.timeline import Cursor
from tests.benchmarks.harness import Row, timed
from tests.benchmarks.window import FRAME, drawn, holding, painted_with_filmstrip, window_on

ROUNDS = 200
REPEATS = 40
GRID = 100
"""The default of scikit-learn's DecisionBoundaryDisplay."""


def ours(user):
    seen = []
    with holding(user, user.spot(*user.points.features[0])) as nudge:

        def drag():
            nudge()
            painted_with_filmstrip(user)
            seen.append(user.points)

        seconds = timed(drag, REPEATS)
    assert len(set(seen)) == len(seen)
    assert all(run.points is user.points for run in user.session.snapshot.fits.values())
    return seconds


def theirs(user, cores):
    """The same four pictures, each predicted on a grid, in a figure that is made once."""
    X, y, view = user.points.features, user.points.class_index, user.scene.view
    tree = DecisionTreeClassifier(criterion="entropy")
    models = (
        AdaBoostClassifier(n_estimators=ROUNDS),
        tree,
        BaggingClassifier(tree, n_estimators=100, n_jobs=cores),
        RandomForestClassifier(criterion="entropy", n_jobs=cores),
    )
    figure, panels = Figure((14.4, 9), dpi=100), []
    canvas = FigureCanvasAgg(figure)
    for model, item, left in zip(
        models, (*user.plot_view.plot_items, *user.panel.plot_items), (0, 1, 1, 1), strict=False
    ):
        x, top, width, height = item.frame.rect.toRect().getRect()
        axes = figure.add_axes(
            (0.74 * left + x / 1440, 0.9 - (top + height) / 900, width / 1440, height / 900)
        )
        grid = np.meshgrid(np.linspace(*view.x.ends, GRID), np.linspace(*view.y.ends, GRID))
        image = axes.imshow(
            grid[0], extent=(*view.x.ends, *view.y.ends), vmin=0, vmax=1, aspect="auto"
        )
        axes.scatter(*X.T, c=y)
        panels.append((model, image, np.stack(grid, axis=-1)))

    def redraw():
        for model, image, grid in panels:
            shares = model.fit(X, y).predict_proba(grid.reshape(-1, 2))[:, 0]
            image.set_data(shares.reshape(grid.shape[:2]))
        canvas.draw()

    return timed(redraw, 5)


def run():
    settings = {"adaboost__rounds": ROUNDS, "cursor": Cursor(ROUNDS)}
    for name in ("moons", "spirals"):
        with window_on(drawn(name, 200), **settings) as user:
            assert user.position == f"Round {ROUNDS} of {ROUNDS}"
            seconds = ours(user)
            # On so few points, scikit-learn's workers can cost more than they save.
            peer = min(theirs(user, cores) for cores in (1, -1))
            yield Row(f"{name}: all four models", seconds, peer, "scikit-learn + matplotlib", 50)
            yield Row(f"{name}: all four models", seconds, FRAME, "a frame")
        with window_on(drawn(name, 200), panels=("errors",), **settings) as user:
            yield Row(f"{name}: AdaBoost and its charts", ours(user), FRAME, "a frame")
