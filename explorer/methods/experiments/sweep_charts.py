"""Beside the fits: the trade-off across a family of models, and the predictions at the probe."""

from dataclasses import dataclass

import numpy as np

from ensembles.arrays import Floats
from ensembles.bias_variance import Curve, Family, Polynomials, TradeOff
from ensembles.bias_variance.sampling_error import significant_statistic
from explorer.document.bounds import Bounds, Span
from explorer.methods.experiments import style
from explorer.plotspec.end_labels import named_at_ends
from explorer.plotspec.marks import Bars, ColourRole, Dash, Dots, Line, Mark, Rule, Stroke, Text
from explorer.plotspec.plots import Axis, Column, LegendEntry, Plot, Sign, Table

_TEST, _TRAINING = Stroke(ColourRole.INK, 2.0), Stroke(ColourRole.INK, 2.0, Dash.DOTTED)
_LEGEND = (
    *style.PARTS,
    LegendEntry("noise", Sign.PATCH, ColourRole.FAINT),
    LegendEntry("test", _TEST),
    LegendEntry("train", _TRAINING),
)
_BINS = 48


@dataclass(frozen=True)
class Scale:
    """What tells the models of a family apart."""

    setting: str
    """Its name in `ExperimentSettings`."""
    name: str
    values: tuple[float, ...]
    texts: tuple[str, ...]
    axis: Axis
    """For a chart that has the models at 0, 1, 2, …"""

    def nearest(self, value: float) -> int:
        return min(range(len(self.values)), key=lambda level: abs(self.values[level] - value))


def errors(curve: Curve, scale: Scale, now: TradeOff | None, last: TradeOff, level: int) -> Plot:
    """`last` sets the axis, so that it holds still while stepping."""
    noise, count = curve.noise**2, len(scale.values)
    # A wild fit runs off the top: no model much worse than a constant is worth room.
    constant = curve.truth(style.ALONG[:, None]).var() + noise
    y_span = style.from_zero(min(last.test_error.max(), 1.25 * constant), 1.12)
    none = np.empty(0)  # Curves that are still to come keep the room for their names.
    marks: list[Mark] = [Line(none, none, _TRAINING), Line(none, none, _TEST)]
    headline = "best: not known yet"
    if now:
        x = np.arange(count, dtype=np.float64)
        stacks = style.Stacks(*style.parts(now.split), now.split.error, noise)
        marks += stacks.marks(level)
        marks += [Line(x, now.training_error, _TRAINING), Line(x, now.test_error, _TEST)]
        marks.append(style.dot(level, now.test_error[level], ColourRole.INK))
        wild = np.flatnonzero(stacks.tops > y_span.high)
        marks += [
            Text(bar, y_span.high, "↑", ColourRole.INK, (0, -1), bold=True) for bar in wild.tolist()
        ]
        first, *others = now.contenders
        if not others:
            marks += _best(first, stacks.tops[first], y_span, count)
            headline = f"best: {scale.name} = {scale.texts[first]}"
        elif len(others) + 1 < count:
            headline = f"best: {scale.name} {scale.texts[first]} to {scale.texts[others[-1]]}"
    plot = Plot(
        Bounds(Span(-0.6, count - 0.4), y_span),
        tuple(marks),
        scale.axis,
        Axis(),
        "Squared error",
        headline,
        _LEGEND,
        weight=1.7,
    )
    return named_at_ends(plot)


def _best(level: int, top: float, y_span: Span, count: int) -> list[Mark]:
    foot = min(top + 0.04 * y_span.high, 0.8 * y_span.high)
    head = foot + 0.08 * y_span.high
    side = 1 if level < 0.08 * count else -1 if level + 1 > 0.92 * count else 0
    pointer = Line(np.full(2, float(level)), np.array([foot, head]), Stroke(ColourRole.ACCENT, 2.0))
    return [pointer, Text(level, head, "best", ColourRole.ACCENT, (side, 1), boxed=True, bold=True)]


def histogram(family: Family, level: int, at: float, predictions: Floats, note: str) -> Plot:
    """The predictions (sets,) at x, on the scale of the canvas, so that models can be compared.

    The `note` stands below until there are enough of them for a bias and a variance.
    """
    curve = family.curve
    x_span, truth = style.curve_bounds(curve).y, float(curve.truth(np.array([[at]]))[0])
    counts, edges = np.histogram(predictions, _BINS, x_span.ends)
    bars = Bars(edges[:-1], edges[1:], np.zeros(_BINS), counts * 1.0, style.VARIANCE, style.DIMMED)
    marks: list[Mark] = [bars]
    mean = float(predictions.mean()) if len(predictions) else truth
    words = ("truth", "") if mean >= truth else ("", "truth")
    marks.append(Rule(0, truth, Stroke(style.TRUE, 2.0, Dash.DASHED), *words))
    if len(predictions):
        words = ("", "mean") if mean >= truth else ("mean", "")
        marks.append(Rule(0, mean, Stroke(style.BIAS, 2.0), *words))
        marks.append(
            Dots(predictions[-1:], np.array([0.05 * max(counts.max(), 3)]), ColourRole.ACCENT, 9.0)
        )
    if len(predictions) > 1:
        note = _bias_and_variance(family, level, at, predictions - truth)
    beyond = len(predictions) - counts.sum()
    return Plot(
        Bounds(x_span, style.from_zero(max(counts.max(), 3), 1.25)),
        tuple(marks),
        Axis(),
        Axis(whole=True),
        f"Predictions at x = {at:.2f}",
        f"{beyond:,} off the scale" if beyond else "",
        note=note,
    )


def _bias_and_variance(family: Family, level: int, at: float, misses: Floats) -> str:
    if isinstance(family, Polynomials):
        bias, variance = (part[level, 0] for part in family.bias_and_variance(np.array([at])))
        return f"Exact: bias {style.figure(bias)} · variance {style.figure(variance)}"
    bias = significant_statistic(misses, np.mean)
    variance = significant_statistic(misses, lambda some: some.var(ddof=1))
    note = f"bias {style.figure(bias)} · variance {style.figure(variance)}"
    return f"{note} · {style.TOO_FEW}" if "?" in note else note


def table(scale: Scale, now: TradeOff, level: int) -> Table:
    bias2, variance = style.parts(now.split)
    columns = (
        Column(scale.setting, scale.name, np.arange(len(scale.values)), scale.texts),
        style.column("bias2", "bias²", bias2),
        style.column("variance", "var.", variance),
        style.column("train", "train", now.training_error),
        style.column("test", "test", now.test_error),
    )
    path = f"experiment.{scale.setting}"
    return Table(columns, current=level, choose=lambda row: {path: scale.values[row]})
