"""Line charts against the round, cut off at the cursor."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ensembles.arrays import Floats
from explorer.document.bounds import Bounds, Span
from explorer.methods.base import Snapshot
from explorer.methods.point_fit import PointFit
from explorer.plotspec.marks import (
    Bars,
    ColourRef,
    ColourRole,
    Dash,
    Dots,
    Line,
    Mark,
    Rule,
    Stroke,
    Text,
)
from explorer.plotspec.plots import Axis, LegendEntry, Plot

MAIN = Stroke(ColourRole.ACCENT)
SECOND = Stroke(2)
LIMIT = Stroke(ColourRole.MUTED, 1.5, Dash.DASHED)
_THIRD = Stroke(3)
_CURSOR = Stroke(ColourRole.MUTED, 1.0, opacity=0.5)
_MAX_DOTTED = 20


@dataclass(frozen=True)
class Series:
    name: str
    values: Floats
    """For every round, so that the axes hold still."""
    shown: int
    """How many of them the cursor has reached."""
    stroke: Stroke = MAIN
    first: int = 1


def by_round(
    title: str,
    series: list[Series],
    cursor: int,
    percent: bool = False,
    unit: str = "round",
    beneath: tuple[Mark, ...] = (),
    covering: tuple[float, ...] = (0.0,),
    max_linear: int = 200,
) -> Plot:
    """A chart whose y axis covers every value and `covering`. Long runs get a log x axis."""
    first = min(line.first for line in series)
    last = max(2, *(len(line.values) + line.first - 1 for line in series))
    log = last > max_linear and first > 0
    marks = [*beneath, Rule(0, cursor, _CURSOR)] if cursor >= first else [*beneath]
    for line in series:
        y = line.values[: line.shown]
        x = np.arange(len(y), dtype=np.float64) + line.first
        dotted = slice(None) if last <= _MAX_DOTTED else slice(-1, None)
        marks += [Line(x, y, line.stroke), Dots(x[dotted], y[dotted], line.stroke.colour, 6.0)]
    values = np.concatenate([covering, *(line.values for line in series)])
    values = values[np.isfinite(values)]
    values = np.append(values, 0.1) if not values.any() else values
    x_span = Span(0.85, last * 1.15) if log else Span.around(np.array([first, last]), 0.04)
    return Plot(
        Bounds(x_span, Span.around(values)),
        tuple(marks),
        x=Axis(unit, log=log, whole=True),
        y=Axis(percent=percent),
        title=title,
        legend=tuple(LegendEntry(line.name, line.stroke) for line in series if line.name),
    )


def error_chart(snapshot: Snapshot, fit: PointFit) -> Plot:
    size = snapshot.size(fit)
    series = [Series("training" if fit.rows is None else "sample", fit.training_errors, size)]
    if fit.test_errors is not None:
        series.append(Series("test", fit.test_errors, size, SECOND))
    if fit.out_of_bag_errors is not None:
        series.append(Series("out of bag", fit.out_of_bag_errors, size, _THIRD))
    title = f"{'Error' if fit.classifies else 'RMSE'} by {fit.method.unit}"
    return by_round(title, series, size, fit.classifies, fit.method.unit)


def vote_bars(votes: Iterable[tuple[str, ColourRef, float]], voters: int, title: str) -> Plot:
    """A bar for each class, from the top down: its name, its colour and its votes."""
    marks: list[Mark] = []
    ticks = []
    for row, (name, colour, count) in enumerate(votes):
        x0, x1, y0, y1 = np.array([[0], [count], [-row - 0.85], [-row - 0.15]], np.float64)
        marks.append(Bars(x0, x1, y0, y1, colour))
        marks.append(Text(count, -row - 0.5, f"{count:.0f}", ColourRole.INK, (1, 0)))
        ticks.append((-row - 0.5, name))
    bounds = Bounds.of(0, max(voters, 1) * 1.2, -max(len(ticks), 1), 0)
    return Plot(bounds, tuple(marks), y=Axis(ticks=tuple(ticks)), title=title)
