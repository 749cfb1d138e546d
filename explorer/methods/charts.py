"""Line charts against the round, cut off at the cursor."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from ensembles.arrays import Floats
from explorer.document.bounds import Bounds, Span
from explorer.methods.base import Snapshot
from explorer.methods.point_fit import PointFit
from explorer.methods.run_names import differences, run_names
from explorer.plotspec.end_labels import named_at_ends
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
from explorer.plotspec.plots import Axis, EndLabel, LegendEntry, Plot

MAIN = Stroke(ColourRole.ACCENT)
SECOND = Stroke(2)
LIMIT = Stroke(ColourRole.MUTED, 1.5, Dash.DASHED)
_THIRD = Stroke(3)
_CURSOR = Stroke(ColourRole.MUTED, 1.0, opacity=0.5)
_LEADER = Stroke(ColourRole.FAINT, 1.0)
_PINNED = [
    Stroke(colour, width, dash)
    for colour, width in ((ColourRole.INK, 1.3), (ColourRole.MUTED, 2.2))
    for dash in (Dash.DASHED, Dash.DOTTED, Dash.DASH_DOT)
]
_MAX_DOTTED = 20
_MAX_END_LABEL = 18
"""Characters. Longer names go in the legend, and the curves are numbered."""


@dataclass(frozen=True)
class Series:
    name: str
    values: Floats
    """For every round, so that the axes hold still."""
    shown: int
    """How many of them the cursor has reached."""
    stroke: Stroke = MAIN
    first: int = 1
    end_label: str = ""
    """Written at the end of the curve, which is shown whole."""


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
    x_span = Span(0.85, last * 1.15) if log else Span.around(np.array([first, last]), 0.04)
    labelled = [line for line in series if line.end_label and line.shown]
    for line in labelled:
        across = np.array([line.shown + line.first - 1, x_span.high])
        marks.append(Line(across, line.values[[-1, -1]], _LEADER))
    for line in series:
        y = line.values[: line.shown]
        x = np.arange(len(y), dtype=np.float64) + line.first
        dotted = slice(None) if last <= _MAX_DOTTED and not line.end_label else slice(-1, None)
        marks += [Line(x, y, line.stroke), Dots(x[dotted], y[dotted], line.stroke.colour, 6.0)]
    values = np.concatenate([covering, *(line.values for line in series)])
    values = values[np.isfinite(values)]
    values = np.append(values, 0.1) if not values.any() else values
    plot = Plot(
        Bounds(x_span, Span.around(values)),
        tuple(marks),
        x=Axis(unit, log=log, whole=True, ticks=_log_ticks(last) if log else None),
        y=Axis(percent=percent),
        title=title,
        legend=_entries(line for line in series if not line.end_label),
        end_labels=tuple(
            EndLabel(float(line.values[-1]), line.end_label, line.stroke.colour)
            for line in labelled
        ),
        least_height=14 * len(series),
    )
    plot = named_at_ends(plot)
    return replace(plot, legend=_entries(line for line in series if line.end_label) + plot.legend)


def _entries(series: Iterable[Series]) -> tuple[LegendEntry, ...]:
    return tuple(LegendEntry(line.name, line.stroke) for line in series if line.name)


def _log_ticks(last: int) -> tuple[tuple[float, str], ...]:
    """The powers of ten, and the last round."""
    powers = (10**k for k in range(len(str(last))) if 2 * 10**k <= last)
    return tuple((float(round_), f"{round_:,}") for round_ in (*powers, last))


def run_series(snapshot: Snapshot, fit: PointFit, name: str, stroke: Stroke) -> Series:
    """A run's test error if there are test points, and otherwise its training error."""
    errors = fit.training_errors if fit.test_errors is None else fit.test_errors
    name += " (sample)" if name and fit.rows is not None and fit.test_errors is None else ""
    size = snapshot.size(fit)
    if len(fit.timeline.phases) > 1:
        return Series(name, errors, size, stroke)
    # A single tree is a level line, however it is stepped.
    growing = (each.timeline for each in snapshot.fits.values() if len(each.timeline.phases) > 1)
    length = max([2, *(timeline.rounds for timeline in growing)])
    return Series(name, np.full(length, errors[size - 1]), length * bool(size), stroke)


def pinned_series(snapshot: Snapshot) -> list[Series]:
    series: list[Series] = []
    for id_, name in run_names(snapshot.scene, snapshot.fits).items():
        if isinstance(fit := snapshot.fits[id_], PointFit):
            series.append(run_series(snapshot, fit, name, _PINNED[len(series)]))
    if all(len(line.name) <= _MAX_END_LABEL for line in series):
        return [replace(line, name="", end_label=line.name) for line in series]
    return [
        replace(line, name=f"{number}: {line.name}", end_label=str(number))
        for number, line in enumerate(series, 1)
    ]


def error_chart(snapshot: Snapshot, fit: PointFit) -> Plot:
    size = snapshot.size(fit)
    series = [Series("training" if fit.rows is None else "sample", fit.training_errors, size)]
    if fit.test_errors is not None:
        series.append(Series("test", fit.test_errors, size, SECOND))
    if fit.out_of_bag_errors is not None:
        series.append(Series("out of bag", fit.out_of_bag_errors, size, _THIRD))
    title = f"{'Error' if fit.classifies else 'RMSE'} by {fit.method.unit}"
    scene = snapshot.scene
    pinned = pinned_series(snapshot) if scene.workspace in fit.method.workspaces else []
    floor = () if pinned else (0.0,)  # Runs of one method lie close together.
    chart = by_round(
        title, pinned + series, size, fit.classifies, fit.method.unit, covering=floor, max_linear=20
    )
    if not pinned:
        return chart
    own = ", ".join(differences(scene, fit.method, fit.settings)) or fit.method.title
    legend = LegendEntry(f"this run: {own}", MAIN), *chart.legend
    headline = f"pinned runs: {'training' if fit.test_errors is None else 'test'}"
    return replace(chart, legend=legend, headline=headline)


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
