"""A PDF with a page for each of 20 rounds, beside scikit-learn and matplotlib.

Both sides fit, and then draw the same things on each page: the ensemble's shading and boundary,
the new stump, markers sized by weight, rings on mistakes, axes, a legend and a formula. The peer
shades scikit-learn's default grid of 100 × 100, and keeps one figure, with its axes, legend and
formula, for all its pages.
"""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from explorer.data.examples.catalog import EXAMPLES, generate
from explorer.document import edits
from explorer.methods.opening import showing
from explorer.panels import view_model
from tests.benchmarks.harness import Row, timed

ROUNDS = 20
GRID = 100


def ours(data, path):
    from explorer.export.figure import Figure
    from explorer.export.pages import every_step

    document = showing(data)
    scene = edits.apply_change(document.scene, {"adaboost.rounds": ROUNDS, "panels": ()})
    pages = every_step(view_model.fitted(document.with_scene(0, scene)), by_phase=False)[1:]
    assert len(pages) == ROUNDS
    Figure().job(pages, path).finish()


def peer(data, path):
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure
    from sklearn.ensemble import AdaBoostClassifier

    X, y = data.points.features, data.points.class_index
    model = AdaBoostClassifier(n_estimators=ROUNDS, random_state=0).fit(X, y)
    assert len(model.estimators_) == ROUNDS
    across, up = np.meshgrid(*np.linspace(X.min(0), X.max(0), GRID).T)
    scores = model.staged_decision_function(np.column_stack([across.ravel(), up.ravel()]))
    rounds = zip(model.estimators_, model.estimator_weights_, scores, strict=True)
    weights, figure = np.ones(len(y)), Figure((10, 6.25))
    axes = figure.add_subplot(xlabel="x1", ylabel="x2")
    classes = [axes.scatter(*X[y == k].T, marker=m, label=k, zorder=3) for k, m in enumerate("os")]
    axes.legend(loc="upper right")
    axes.set_title(r"$H(x)=\mathrm{sign}\sum_t\alpha_t h_t(x)$", loc="right")
    with PdfPages(path) as pdf:
        for t, (stump, vote, score) in enumerate(rounds, 1):
            wrong, score = stump.predict(X) != y, score.reshape(GRID, GRID)
            weights *= np.exp(vote * wrong)
            sizes = 30 * weights / weights.mean()
            for label, markers in enumerate(classes):
                markers.set_sizes(sizes[y == label])
            line = axes.axhline if stump.tree_.feature[0] else axes.axvline
            this_round = (
                axes.contourf(across, up, score, cmap="RdBu", alpha=0.3),
                axes.contour(across, up, score, levels=[0], colors="k"),
                line(stump.tree_.threshold[0]),
                axes.scatter(*X[wrong].T, 2 * sizes[wrong], facecolors="none", edgecolors="k"),
            )
            axes.set_title(f"Round {t}: vote {vote:.4f}")
            pdf.savefig(figure)
            for artist in this_round:
                artist.remove()


def run() -> Iterator[Row]:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    QApplication.instance() or QApplication([])
    for size in (30, 200, 2000):
        data = generate(replace(EXAMPLES["moons"].recipe, size=size, noise=0.3, flipped=0.0))
        with TemporaryDirectory() as folder:
            path = Path(folder, "rounds.pdf")
            times = [timed(partial(side, data, path), repeats=3) for side in (ours, peer)]
        yield Row(f"PDF of {ROUNDS} rounds, {size:,} points", *times, "scikit-learn, matplotlib", 5)
