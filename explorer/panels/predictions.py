"""Predictions against the truth: a confusion matrix for classes, and a scatter for numbers."""

from dataclasses import replace

import numpy as np

from ensembles.arrays import Floats, Ints
from ensembles.progress import Progress
from explorer.document.bounds import Bounds, Span
from explorer.methods.base import WAITING, Snapshot
from explorer.methods.charts import LIMIT
from explorer.methods.label_encoding import ABSENT
from explorer.methods.point_fit import PointFit
from explorer.methods.studies import NOT_MEASURED, Study, after, not_started
from explorer.panels.judged import Judged
from explorer.plotspec.formatting import short
from explorer.plotspec.marks import Bars, ColourRole, Line, Mark, Markers, Text
from explorer.plotspec.plots import Axis, Plot, PlotGrid

_MAX_HEIGHT = 360
_CELL = np.array([[0.02], [0.98]])


def predictions_panel(snapshot: Snapshot) -> PlotGrid:
    fit = snapshot.fit
    if not isinstance(fit, PointFit):
        return WAITING
    controls = Judged(fit).controls(snapshot.scene)
    if not snapshot.combined:
        return PlotGrid(controls=controls, message=not_started(snapshot, fit))
    plot, _ = PREDICTIONS.result(snapshot)
    return (
        PlotGrid((plot,), controls) if plot else PlotGrid(controls=controls, message=NOT_MEASURED)
    )


def _plot(fit: PointFit, size: int, progress: Progress) -> Plot:
    judged = Judged(fit)
    truth, predicted = judged.predictions(size, progress)
    rows = f"On {judged.named(len(truth))}"
    if fit.classifies:
        plot = _confusion_matrix(fit, truth, predicted)
        note = f"{rows}, with {np.count_nonzero(truth != predicted):,} wrong."
    else:
        plot = _scatter(fit, truth, predicted)
        note = f"{rows}. Those on the dashed line are exact."
    if judged.points.weights is not None:
        note += " Here a row counts once, whatever its weight."
    return replace(plot, title=fit.title, headline=after(fit, size), note=note + judged.caveat)


def _confusion_matrix(fit: PointFit, truth: Ints, predicted: Ints) -> Plot:
    """A row for each true class, and a last one for test rows of a class that was never fitted."""
    names = list(fit.encoding.names)
    true_names = names + ["another class"] * bool((truth == ABSENT).any())
    counts = np.zeros((len(true_names), len(names)), np.intp)
    np.add.at(counts, (truth, predicted), 1)
    marks: list[Mark] = []
    for (row, column), count in np.ndenumerate(counts):
        colour = ColourRole.ACCENT if row == column else ColourRole.MUTED
        opacity = 0.05 + 0.45 * count / max(counts[row].sum(), 1)
        (x0, x1), (y0, y1) = column + _CELL, -row - _CELL
        ink = ColourRole.INK if count else ColourRole.MUTED
        marks.append(Bars(x0, x1, y0, y1, colour, opacity))
        marks.append(Text(column + 0.5, -row - 0.5, f"{count:,}", ink, bold=row == column))
    room = 32 // len(names)
    return Plot(
        Bounds.of(0, len(names), -len(true_names), 0),
        tuple(marks),
        Axis("predicted", ticks=tuple((k + 0.5, short(n, room)) for k, n in enumerate(names))),
        Axis("true", ticks=tuple((-k - 0.5, name) for k, name in enumerate(true_names))),
        least_height=16 * len(true_names),
        max_height=_MAX_HEIGHT,
    )


def _scatter(fit: PointFit, truth: Floats, predicted: Floats) -> Plot:
    span = Span.around(np.concatenate([truth, predicted]) if len(truth) else fit.points.target)
    ends, name = np.array([span.low, span.high]), fit.points.target_name
    dots = Markers(np.column_stack([truth, predicted]), np.zeros(len(truth), np.intp))
    return Plot(
        Bounds(span, span),
        (dots, Line(ends, ends, LIMIT)),
        Axis(f"true {name}"),
        Axis(f"predicted {name}"),
        max_height=_MAX_HEIGHT,
    )


PREDICTIONS = Study("study: predictions", _plot)
