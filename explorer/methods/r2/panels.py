"""AdaBoost.R2's own charts."""

import numpy as np

from ensembles.r2 import LOSSES, loss_of
from explorer.document.bounds import Bounds
from explorer.methods.base import Snapshot
from explorer.methods.boosting import with_dropped
from explorer.methods.charts import LIMIT, MAIN, Series, by_round, error_chart
from explorer.methods.r2.method import R2Run
from explorer.plotspec.marks import Line, Rule, Stroke
from explorer.plotspec.plots import Axis, LegendEntry, Plot, PlotGrid


def charts(snapshot: Snapshot, run: R2Run) -> PlotGrid:
    return PlotGrid(
        (error_chart(snapshot, run), mean_loss_chart(snapshot, run), _shapes(run)), columns=1
    )


def mean_loss_chart(snapshot: Snapshot, run: R2Run) -> Plot:
    cursor, model = snapshot.cursor_of(run), run.model
    losses = with_dropped(model.estimator_errors_, model.dropped_)
    series = Series("", losses, run.timeline.reached(cursor, "vote"))
    limit = Rule(1, 0.5, LIMIT, high_text="stops here")
    return by_round("Mean loss L̄", [series], cursor.round, beneath=(limit,), covering=(0.0, 0.68))


def _shapes(run: R2Run) -> Plot:
    relative = np.linspace(0, 1, 40)
    strokes = {
        loss: MAIN if loss == run.model.loss else Stroke(2 + place, 1.0)
        for place, loss in enumerate(LOSSES)
    }
    return Plot(
        Bounds.of(0, 1.02, 0, 1.05),
        tuple(Line(relative, loss_of(relative, loss), line) for loss, line in strokes.items()),
        Axis("residual / D"),
        Axis(),
        "The three losses",
        legend=tuple(LegendEntry(loss, line) for loss, line in strokes.items()),
    )
