"""How a model's score depends on one column: on average, and for single rows."""

from dataclasses import replace

import numpy as np

from ensembles.arrays import Floats
from ensembles.dependence import partial_dependence
from ensembles.ensemble import Combiner
from ensembles.progress import Progress
from explorer.data.samples import averaged_rows, some_rows
from explorer.document.bounds import Bounds, Span
from explorer.document.scale import Scale, scale_of
from explorer.methods.point_fit import PointFit
from explorer.plotspec.axes import axis_of
from explorer.plotspec.end_labels import named_at_ends
from explorer.plotspec.formatting import short
from explorer.plotspec.marks import ColourRef, ColourRole, Dash, Dots, Line, Mark, Stroke
from explorer.plotspec.plots import Axis, LegendEntry, Plot

_SINGLE_ROWS, _GRID = 30, 200
_FAINT = Stroke(ColourRole.MUTED, 1.0, opacity=0.25)
_SELECTED = Stroke(ColourRole.INK, 1.5, Dash.DASHED)
_LEAST_HEIGHT = 90


def dependence_plot(
    fit: PointFit, size: int, feature: int, selected: int | None, progress: Progress
) -> Plot:
    """With more than two classes each has a mean curve, and a row shows its own class's score."""
    ensemble, points = fit.ensemble_at(size), fit.data.points
    scale = scale_of(points, feature)
    x, grid = _grid(scale)
    is_vote, is_median = (ensemble.combiner is each for each in (Combiner.VOTE, Combiner.MEDIAN))

    def curves(X: Floats) -> Floats:
        """(curves, grid), where two classes need only the second's."""
        scores = partial_dependence(ensemble, X, [feature], [grid]).reshape(len(x), -1).T
        scores = scores / ensemble.weights.sum() if is_vote else scores
        return np.where(np.isnan(x), np.nan, scores[1:] if len(scores) == 2 else scores)

    def own_curve(row: int) -> Floats:
        progress(0.0)
        each = curves(points.features[row : row + 1])
        return np.asarray(each[fit.target(points)[row] if len(each) > 1 else 0])

    singles = [own_curve(row) for row in some_rows(len(points), _SINGLE_ROWS)]
    faint = np.column_stack([singles, np.full(len(singles), np.nan)]).ravel()
    lines = [Line(np.tile(np.append(x, np.nan), len(singles)), faint, _FAINT)]
    legend = [LegendEntry("a row's own class" if ensemble.n_classes > 2 else "one row", _FAINT)]
    dots: list[Mark] = []
    if not is_median:
        rows = averaged_rows(points)
        plain = points.weights is None
        names = _curve_names(fit, f"mean of {len(rows):,} rows" if plain else "weighted mean")
        for mean, (name, colour) in zip(curves(points.features[rows]), names, strict=True):
            lines.append(Line(x, mean, Stroke(colour, 2.5)))
            legend.append(LegendEntry(name, lines[-1].stroke))
            dots += [Dots(x[x >= 0], mean[x >= 0], colour)] * scale.has_categories
    if selected is not None and selected < len(points):
        lines.append(Line(x, own_curve(selected), _SELECTED))
        legend.append(LegendEntry("selected row", _SELECTED))
    heights = np.concatenate([line.y[np.isfinite(line.y)] for line in lines])
    kind = "Slices along" if is_median else "Partial dependence on"
    plot = Plot(
        Bounds(scale.span(0.02), Span.around(heights)),
        (*lines, *dots),
        replace(axis_of(points, feature), label="", gap=scale.gap, roomy=True),
        Axis(_score_name(fit), percent=is_vote),
        title=f"{kind} {points.columns[feature].name}",
        legend=tuple(legend),
        note="A median does not add up over its trees, so only single rows are shown." * is_median,
        least_height=_LEAST_HEIGHT,
    )
    return named_at_ends(plot)


def _grid(scale: Scale) -> tuple[Floats, Floats]:
    """Positions along the axis, broken by NaN after the missing values, and the value at each."""
    if scale.has_categories:
        values = np.arange(len(scale.column.categories), dtype=np.float64)
    else:
        low, high = scale.extremes
        values = Span(low, high if scale.tail is None else scale.tail).evenly(_GRID)
    if scale.gap is None:
        return values, values
    band = [scale.gap.at(0.2), scale.gap.at(0.8), np.nan]
    return np.append(band, values), np.append([np.nan] * len(band), values)


def _curve_names(fit: PointFit, only: str) -> list[tuple[str, ColourRef]]:
    if fit.ensemble.n_classes > 2:
        return list(zip(fit.encoding.names, fit.encoding.colours, strict=True))
    return [(only, ColourRole.ACCENT)]


def _score_name(fit: PointFit) -> str:
    if not fit.classifies:
        return fit.points.target_name
    name = "vote" if fit.ensemble.combiner is Combiner.VOTE else "score"
    return f"{name} for {short(fit.encoding.names[1])}" if fit.ensemble.n_classes == 2 else name
