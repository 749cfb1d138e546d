"""One colour for each idea, and the marks and charts that the experiments have in common."""

import math
from dataclasses import dataclass

import numpy as np

from ensembles.arrays import ROUNDING, Floats
from ensembles.bias_variance import Curve, Split, significant
from explorer.document.bounds import Bounds, Span
from explorer.plotspec.formatting import fixed, minus
from explorer.plotspec.marks import (
    Bars,
    ColourRef,
    ColourRole,
    Dash,
    Dots,
    Line,
    Mark,
    Stroke,
    Text,
)
from explorer.plotspec.plots import Column, LegendEntry, Sign

VARIANCE, BIAS, TRUE = 0, 1, 2
"""Colours. The fits, whose spread is the variance, have its colour;
their mean has that of the bias."""
TRUTH = Stroke(TRUE, 3.0, Dash.DASHED)
MEAN = Stroke(BIAS, 3.5)
NEWEST = Stroke(ColourRole.ACCENT, 2.0)
OTHERS = Stroke(VARIANCE, 1.2, opacity=0.7)
PARTS = (LegendEntry("bias²", Sign.PATCH, BIAS), LegendEntry("variance", Sign.PATCH, VARIANCE))
CORRELATED_MEAN = r"\mathrm{Var}=\rho\sigma^2+\frac{(1-\rho)\,\sigma^2}{m}"
ALONG = np.linspace(0, 1, 201)
DIMMED = 0.5
TOO_FEW = "too few sets"


def curve_bounds(curve: Curve) -> Bounds:
    """Room for the truth and its noise. It takes no notice of the fits, however wild."""
    reach = 1.15 + 2.5 * curve.noise
    return Bounds.of(-0.02, 1.02, -reach, reach)


def true_line(curve: Curve, stroke: Stroke = TRUTH) -> Line:
    return Line(ALONG, curve.truth(ALONG[:, None]), stroke)


def sample_dots(x: Floats, y: Floats) -> tuple[Dots, Dots]:
    """Points with a rim of paper, which keeps them clear of the lines beneath."""
    size = 11.0 if len(x) <= 30 else 8.0 if len(x) <= 80 else 5.0
    return Dots(x, y, ColourRole.PAPER, size + 3), Dots(x, y, ColourRole.INK, size)


def faint(count: int) -> Stroke:
    """For so many curves at once that they read as a cloud."""
    return Stroke(VARIANCE, 1.2, opacity=min(0.5, 1.6 / math.sqrt(max(count, 1))))


def figure(value: float | Floats, decimals: int = 3) -> str:
    """An error, or a question mark for one that is not known. A wild one is kept short."""
    if abs(float(value)) >= 1000:
        return minus(f"{float(value):.1e}")
    return "?" if np.isnan(value) else fixed(round(float(value), decimals), decimals)


def parts(split: Split) -> tuple[Floats, Floats]:
    """Bias² and variance as they may be shown: NaN where the sets cannot tell them from 0."""
    bias2 = significant(split, lambda each: each.bias2)
    return np.where(bias2 < -ROUNDING, np.nan, bias2), significant(split, lambda s: s.variance)


def dot(x: float, y: float | Floats, colour: ColourRef, size: float = 9.0) -> Dots:
    return Dots(np.array([float(x)]), np.array([float(y)]), colour, size)


def from_zero(highest: float | Floats, headroom: float = 1.15) -> Span:
    """An axis for errors, even if there are none or they are not known yet."""
    return Span(0.0, headroom * float(highest) if highest > 1e-12 else 1.0)


@dataclass(frozen=True)
class Stacks:
    """Bars of bias² and variance at 0, 1, 2, …, standing on the noise."""

    bias2: Floats
    variance: Floats
    error: Floats
    noise: float = 0.0

    @property
    def layers(self) -> list[tuple[ColourRef, Floats]]:
        """The colour and heights of each part, from the ground up. What is not known is grey."""
        bias2, variance = np.nan_to_num([self.bias2, self.variance]).clip(0, self.error)
        rest = (self.error - bias2 - variance).clip(0)
        noise = np.full(len(self.error), self.noise)
        return [
            (ColourRole.FAINT, noise),
            (BIAS, bias2),
            (ColourRole.MUTED, rest),
            (VARIANCE, variance),
        ]

    @property
    def tops(self) -> Floats:
        return self.noise + self.error

    def marks(self, lit: int | None = None, width: float = 0.84) -> list[Mark]:
        """With `lit`, the other bars are dimmed."""
        x = np.arange(len(self.error), dtype=np.float64)
        chosen = np.ones(len(x), bool) if lit is None else x == lit
        marks: list[Mark] = []
        foot = np.zeros(len(x))
        for colour, heights in self.layers:
            sides = np.array([x - width / 2, x + width / 2, foot, foot + heights])
            for some, opacity in ((chosen, 1.0), (~chosen, DIMMED)):
                left, right, low, high = sides[:, some]
                marks.append(Bars(left, right, low, high, colour, opacity))
            foot = foot + heights
        return marks

    def total(self, bar: int, decimals: int) -> Text:
        top = float(self.tops[bar])
        return Text(bar, top, figure(top, decimals), ColourRole.INK, (0, 1), bold=True)


def column(key: str, title: str, values: Floats, decimals: int = 3) -> Column:
    """Measured errors for a table, as `figure` would write them."""
    return Column(key, title, values.round(decimals) + 0.0, decimals=decimals)
