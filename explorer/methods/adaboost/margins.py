"""What happened to one point, and how sure the ensemble is of them all."""

from dataclasses import replace

import numpy as np

from ensembles.arrays import ROUNDING, Floats
from explorer.document.bounds import Bounds, Span
from explorer.document.timeline import Phase
from explorer.methods.adaboost.fit import AdaBoostFit
from explorer.methods.base import Snapshot
from explorer.methods.charts import LIMIT, MAIN, Series, by_round
from explorer.plotspec.formatting import counted, exactly, quiet, short
from explorer.plotspec.marks import Bars, ColourRole, Line, Rule
from explorer.plotspec.plots import Axis, Plot, PlotGrid

_BINS = np.linspace(-1, 1, 41)


def point_history(snapshot: Snapshot, fit: AdaBoostFit) -> PlotGrid:
    row, cursor = snapshot.scene.selection, snapshot.cursor_of(fit)
    if row is None or not fit.matches(snapshot.scene):
        hint = "Click a point to see its weight and margin over the rounds."
        return PlotGrid(message=snapshot.hint(hint))
    weights, margins = fit.model.point_history(row)
    weighed, size = fit.timeline.reached(cursor, Phase.NORMALISE), snapshot.size(fit)
    exact = fit.rounds.exact_after(weighed)
    name = short(snapshot.scene.data.points.name_of(row))
    weight = by_round(
        f"Weight of point {name}",
        [Series("", weights, weighed + 1, first=0)],
        weighed,
        beneath=(Rule(1, weights[0], LIMIT),),
    )
    margin = by_round(
        f"Margin of point {name}",
        [Series("", margins, size)],
        size,
        beneath=(Rule(1, 0.0, LIMIT, "wrong", "right"),),
        covering=(-1.0, 1.0),
    )
    weight = replace(weight, headline=exactly(exact[row] if exact else None, weights[weighed]))
    note = "The margin is the vote for the point's own class less the best other, here over Σα."
    margin = replace(margin, headline=quiet(margins[size - 1]) if size else "", note=note)
    return PlotGrid((weight, margin), columns=1)


def margin_distribution(snapshot: Snapshot, fit: AdaBoostFit) -> PlotGrid:
    size = snapshot.size(fit)
    if size == 0:
        return PlotGrid(message="Complete a round to see how sure the ensemble is of each point.")
    margins = np.clip(fit.model.margins(size), -1, 1)
    margins[abs(margins) <= ROUNDING] = 0.0
    # Bins are closed on the right, so that a margin of 0 does not count as right.
    bins = np.clip(np.searchsorted(_BINS, margins) - 1, 0, len(_BINS) - 2)
    counts = np.bincount(bins, minlength=len(_BINS) - 1).astype(np.float64)
    low, high, floor, half = _BINS[:-1], _BINS[1:], np.zeros(len(counts)), len(counts) // 2
    wrong, right = slice(None, half), slice(half, None)
    marks = (
        Bars(low[wrong], high[wrong], floor[wrong], counts[wrong], ColourRole.INK),
        Bars(low[right], high[right], floor[right], counts[right]),
        Rule(0, 0.0, LIMIT, "wrong", "right"),
    )
    below = counted(int(counts[wrong].sum()), "point")
    note = f"{below} at or below 0; the least margin is {quiet(margins.min())}. "
    note += "A margin measures agreement among the voters. It is not a probability."
    bounds = Bounds(Span(-1.05, 1.05), Span(0, counts.max() * 1.3))
    title = f"Margins after {counted(size, 'round')}"
    histogram = Plot(bounds, marks, Axis("margin/Σα"), Axis("points", whole=True), title)
    return PlotGrid((histogram, _cumulative(margins, note)), columns=1)


def _cumulative(margins: Floats, note: str) -> Plot:
    levels, counts = np.unique(margins.round(3), return_counts=True)
    x = np.concatenate([[-1.0], np.repeat(levels, 2), [1.0]])
    y = np.repeat(np.append(0.0, np.cumsum(counts) / len(margins)), 2)
    marks = Rule(0, 0.0, LIMIT), Line(x, y, MAIN)
    bounds, title = Bounds.of(-1.05, 1.05, -0.04, 1.04), "Share of points at or below a margin"
    return Plot(bounds, marks, Axis("margin/Σα"), Axis(percent=True), title, note=note)
