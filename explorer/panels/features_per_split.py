"""A forest's out-of-bag error against its features per split, with a forest for each number."""

import math
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np

from ensembles.arrays import Floats
from explorer.document.bounds import Bounds, Span
from explorer.document.equality import same
from explorer.document.scene import Scene
from explorer.methods.bagging.fit import ForestFit
from explorer.methods.bagging.method import FOREST
from explorer.methods.base import WAITING, FitProgress, FitRequest, Snapshot
from explorer.methods.charts import LIMIT, MAIN
from explorer.methods.point_fit import PointFit
from explorer.methods.studies import NOT_MEASURED, StudyResult, after, not_started
from explorer.plotspec.marks import Dots, Line, Rule
from explorer.plotspec.plots import Axis, Plot, PlotGrid

_MAX_EVERY, _SPACED = 15, 9
"""With more features than the first number, about the second are tried, evenly on a log axis."""


class _Forests(StudyResult):
    errors: dict[int, Floats]
    """By features per split, the out-of-bag error after each tree. They come in rising order."""

    def __init__(self, request: FitRequest, progress: FitProgress) -> None:
        super().__init__(request)
        self.columns, self.errors = request.scene.data.points.columns, {}
        self.inputs = request.inputs
        counts = _counts(len(self.columns))
        for count in counts:
            done = sum(self.errors)  # A forest's work grows with its count.

            def report(share: float, _: object = None, done: int = done, own: int = count) -> None:
                progress((done + share * own) / sum(counts))

            settings = replace(request.settings, features_per_split=count)
            scene = replace(request.scene, settings={**request.scene.settings, "bagging": settings})
            forest = ForestFit(FOREST.request(scene), report)
            self.errors = {**self.errors, count: forest.out_of_bag_errors}
            progress(sum(self.errors) / sum(counts), copy(self))

    def is_compatible(self, scene: Scene) -> bool:
        return scene.data.points.columns == self.columns


_SWEEP = replace(
    FOREST,
    id="study: features per split",
    fit=_Forests,
    depends_on=lambda settings, scene: replace(
        FOREST.depends_on(settings, scene),  # type: ignore[type-var]
        features_per_split=0,
    ),
)


def forests_request(snapshot: Snapshot) -> FitRequest | None:
    return _SWEEP.request(snapshot.scene) if snapshot.scene.method == FOREST.id else None


def features_per_split_panel(snapshot: Snapshot) -> PlotGrid:
    fit, forests, size = snapshot.fit, snapshot.fits.get(_SWEEP.id), snapshot.combined
    if snapshot.scene.method != FOREST.id:
        return PlotGrid(message="This page is about the Random forest. Put it on the canvas.")
    if not isinstance(fit, PointFit):
        return WAITING
    if not size:
        return PlotGrid(message=not_started(snapshot, fit))
    if not isinstance(forests, _Forests):
        return PlotGrid(message="This fills in as a forest is grown for each number of features.")
    d, own = len(forests.columns), fit.model.max_features_
    # Forests of earlier points or settings would make this one look better or worse than it is.
    others = forests.errors if same(forests.inputs, _SWEEP.request(snapshot.scene).inputs) else {}
    errors = {**others, own: fit.out_of_bag_errors}
    known = {
        m: each[size - 1] for m, each in errors.items() if each is not None and size <= len(each)
    }
    x, y = np.array(sorted(known.items()), np.float64).T
    place: Callable[[Any], Any] = np.log if d > _MAX_EVERY else np.float64
    x, ticks = place(x), tuple((float(place(m)), f"{m:,}") for m in _counts(d))
    heights = y[np.isfinite(y)]
    # A closer view would make chance differences look large.
    heights = np.outer(heights, [0.8, 1.1]).ravel() if heights.any() else np.arange(2.0)
    own_line = Rule(0, float(place(own)), LIMIT, high_text=f"this forest: {own}")
    plot = Plot(
        Bounds(Span.around(place(np.array([1, d]))), Span.around(heights)),
        (own_line, Line(x, y, MAIN), Dots(x, y)),
        Axis("features per split", ticks=ticks),
        Axis(percent=fit.classifies),
        title=f"Out-of-bag {'error' if fit.classifies else 'RMSE'}",
        headline=after(fit, size) if d in others else NOT_MEASURED,
        note=f"With all {d:,} features, a forest is Bagging. {fit.sample_notice}".strip(),
    )
    return PlotGrid((plot,))


def _counts(d: int) -> list[int]:
    if d <= _MAX_EVERY:
        return list(range(1, d + 1))
    return sorted({round(math.pow(d, k / (_SPACED - 1))) for k in range(_SPACED)})
