"""The squared paper of a worksheet, with the points on it. No Qt."""

import math
from dataclasses import replace

from ensembles.arrays import Floats
from ensembles.ensemble import Ensemble
from explorer.document.bounds import Bounds, Span
from explorer.document.projection import Projection
from explorer.export.homework.problems import GRID, ROUNDS, Exercise
from explorer.plotspec.formatting import minus, sub
from explorer.plotspec.marks import ColourRole, Mark, Markers, Rule, Shading, Stroke
from explorer.plotspec.plots import Axis, LegendEntry, Plot, Sign

_GRID_LINE = Stroke(ColourRole.MUTED, 0.6, opacity=0.3)
_MAX_SQUARES = 12

Ticks = tuple[tuple[float, str], ...]


def posed(problem: Exercise) -> Plot:
    """The numbered points."""
    points, encoding = problem.points, problem.encoding
    numbers = tuple(str(i + 1) for i in range(len(points)))
    plot = _squared(problem, (), replace(_markers(problem), labels=numbers))
    x, *y = map(Axis, points.feature_names)
    ticks = [_ticks(values) for values in points.features.T]
    symbols = zip(encoding.class_indices, (1, 0), strict=True)
    entries = (
        LegendEntry(encoding.legend_text(p, points.classes[p]), Sign.MARKER, symbol)
        for p, symbol in symbols
    )
    return replace(
        plot,
        x=replace(x, ticks=ticks[0]),
        y=replace(y[0], ticks=ticks[1]) if y else None,
        legend=tuple(entries)[::-1],
    )


def sketches(problem: Exercise, solved: bool) -> list[Plot]:
    """One for each stump and one for the ensemble: to draw on, or drawn."""
    dots, model, colours = _markers(problem), problem.rounds.model, (1, 0)
    titles = [*(sub("h", number + 1) for number in range(ROUNDS)), "H"]
    if not solved:
        return [replace(_squared(problem, (), dots), title=title) for title in titles]
    line = Stroke(width=1.5)
    plots = [
        _squared(
            problem,
            (Shading(Ensemble.of_equals(step.tree, len(colours)), colours, outline=line),),
            replace(dots, areas=len(dots.xy) * step.weights, ringed=step.wrong),
        )
        for step in problem.steps
    ]
    ensemble = Shading(
        model.ensemble_,
        colours,
        outline=line,
    )
    plots.append(_squared(problem, (ensemble,), dots))
    return [replace(plot, title=title) for plot, title in zip(plots, titles, strict=True)]


def _markers(problem: Exercise) -> Markers:
    """+1 is the blue circle, even where the points have a third class that none of them is in."""
    points = problem.points
    return Markers(Projection.of(points).positions(points), 1 - problem.encoding.encode(points))


def _squared(problem: Exercise, under: tuple[Mark, ...], dots: Mark) -> Plot:
    lines = [[value for value, _ in _ticks(values)] for values in problem.points.features.T]
    spans = [Span(2 * at[0] - at[1], 2 * at[-1] - at[-2]) for at in lines]
    if len(lines) == 1:
        lines, spans = [*lines, [0.0]], [*spans, Span(-1, 1)]
    grid = (Rule(axis, value, _GRID_LINE) for axis, at in enumerate(lines) for value in at)
    return Plot(Bounds(*spans), (*under, *grid, dots))


def _ticks(values: Floats) -> Ticks:
    """Round numbers that take in the values: 1 to 9 wherever that will do."""
    low, high = float(values.min()), float(values.max())
    if 1 <= low <= high <= GRID and (values % 1 == 0).all():
        low, high = 1, GRID
    least = (high - low) / _MAX_SQUARES or 1.0
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    first = math.floor(low / step)
    multiples = range(first, max(math.ceil(high / step), first + 1) + 1)
    return tuple((k * step, minus(f"{k * step:.10g}")) for k in multiples)
