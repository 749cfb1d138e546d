"""AdaBoost.R2's own charts."""

import numpy as np

from ensembles.r2 import LOSSES, loss_of
from explorer.document.bounds import Bounds
from explorer.document.timeline import Phase
from explorer.methods.base import Snapshot
from explorer.methods.boosting import learner_errors
from explorer.methods.charts import LIMIT, MAIN, Series, by_round, error_chart
from explorer.methods.r2.fit import R2Fit
from explorer.plotspec.marks import ColourRole, Dash, Line, Rule, Stroke
from explorer.plotspec.plots import Axis, LegendEntry, Plot, PlotGrid


def charts(snapshot: Snapshot, fit: R2Fit) -> PlotGrid:
    return PlotGrid(
        (error_chart(snapshot, fit), mean_loss_chart(snapshot, fit), _shapes(fit)), columns=1
    )


def mean_loss_chart(snapshot: Snapshot, fit: R2Fit) -> Plot:
    cursor = snapshot.cursor_of(fit)
    series = Series("", learner_errors(fit), fit.timeline.reached(cursor, Phase.VOTE))
    limit = Rule(1, 0.5, LIMIT, high_text="stops here")
    return by_round("Mean loss L̄", [series], cursor.round, beneath=(limit,), covering=(0.0, 0.68))


def _shapes(fit: R2Fit) -> Plot:
    relative = np.linspace(0, 1, 40)
    strokes = {
        loss: MAIN
        if loss == fit.model.loss
        else Stroke(ColourRole.MUTED, 1.5, list(Dash)[index + 1])
        for index, loss in enumerate(LOSSES)
    }
    return Plot(
        Bounds.of(0, 1.02, 0, 1.05),
        tuple(Line(relative, loss_of(relative, loss), line) for loss, line in strokes.items()),
        Axis("residual / D"),
        Axis(),
        "The three losses",
        legend=tuple(LegendEntry(loss, line) for loss, line in strokes.items()),
    )
