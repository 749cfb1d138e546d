"""`explorer.figure` from arrays to a PNG, beside scikit-learn and matplotlib.

Both sides fit the same AdaBoost, and draw the same things in the same number of pixels: the
ensemble's shading and boundary, the newest stump, markers sized by weight, rings on mistakes,
axes, a legend, a formula and, for a few points, their weights. The peer shades a grid of
100 × 100, needs no pyplot, and saves once, without a tight layout. Each call has new points, so
neither side can reuse a result.
"""

import io
from collections.abc import Iterator
from itertools import count

import numpy as np

import explorer
from explorer.methods.plane import MAX_LABELLED
from tests.benchmarks.harness import Row, timed

GRID = 100
INCHES, DPI = (9.6, 6.0), 200


def ours(X, y, model):
    return explorer.figure(X, y, model=model)._repr_png_()[0]


def peer(X, y, model):
    from matplotlib.figure import Figure

    model.fit(X, y)
    x1, x2 = np.meshgrid(*np.linspace(X.min(0), X.max(0), GRID).T)
    score = model.decision_function(np.column_stack([x1.ravel(), x2.ravel()])).reshape(x1.shape)
    # A point's weight is e^(−margin), and scikit-learn's score is 2 Σαh / Σα.
    margins = (2 * y - 1) * model.decision_function(X)
    weights = np.exp(-margins * model.estimator_weights_.sum() / 4)
    sizes, wrong = 30 * weights / weights.mean(), margins < 0

    figure = Figure(INCHES, DPI)
    axes = figure.add_subplot(xlabel="x1", ylabel="x2", title=f"training error {wrong.mean():.1%}")
    axes.contourf(x1, x2, score, cmap="RdBu", alpha=0.3)
    axes.contour(x1, x2, score, levels=[0], colors="k")
    stump = model.estimators_[-1].tree_
    (axes.axhline if stump.feature[0] else axes.axvline)(stump.threshold[0])
    for label, marker in enumerate("so"):
        axes.scatter(*X[y == label].T, sizes[y == label], marker=marker, label=label)
    axes.scatter(*X[wrong].T, 2 * sizes[wrong], facecolors="none", edgecolors="k")
    if len(X) <= MAX_LABELLED:
        for point, weight in zip(X, weights / weights.sum(), strict=True):
            axes.text(*point, f"{weight:.3g}")
    axes.legend(loc="upper right")
    axes.set_title(r"$H(x)=\mathrm{sign}\sum_t\alpha_t h_t(x)$", loc="right")
    figure.savefig(png := io.BytesIO(), format="png")
    return png.getvalue()


def seconds(side, size, rounds):
    from sklearn.datasets import make_moons
    from sklearn.ensemble import AdaBoostClassifier

    seeds = count()

    def work():
        X, y = make_moons(size, noise=0.3, random_state=next(seeds))
        side(X, y, AdaBoostClassifier(n_estimators=rounds))

    return timed(work, repeats=11)


def run() -> Iterator[Row]:
    for size, rounds in ((30, 10), (200, 50), (2000, 50), (2000, 200)):
        times = (seconds(side, size, rounds) for side in (ours, peer))
        work = f"Inline figure, {rounds} rounds, {size:,} points"
        yield Row(work, *times, "scikit-learn, matplotlib", 5)
