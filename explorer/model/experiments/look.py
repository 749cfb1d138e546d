"""One colour for each idea, and the marks and charts that the experiments have in common."""

import math
from dataclasses import dataclass

import numpy as np

from ensembles.arrays import Floats
from ensembles.bias_variance import Curve, Split
from explorer.model.box import Box, Span
from explorer.model.marks import Bars, Dash, Dots, Ink, Line, Mark, Stroke, Text, Tone
from explorer.model.picture import Column, Key, Sign
from explorer.model.wording import fixed

VARIANCE, BIAS, TRUE = 0, 1, 2
"""Inks. The fits, whose spread is the variance, have its ink; their mean has that of the bias."""
TRUTH = Stroke(TRUE, 3.0, Dash.DASHED)
MEAN = Stroke(BIAS, 3.0)
NEWEST = Stroke(Tone.ACCENT, 2.5)
OTHERS = Stroke(VARIANCE, 1.2, opacity=0.7)
PARTS = (Key("bias²", Sign.PATCH, BIAS), Key("variance", Sign.PATCH, VARIANCE))
CORRELATED_MEAN = r"\mathrm{Var}=\rho\sigma^2+\frac{(1-\rho)\,\sigma^2}{m}"
ALONG = np.linspace(0, 1, 201)
DIMMED = 0.5
TOO_FEW = "too few sets to measure bias²"
_PLAIN_MISS, _READS_ZERO = 0.1**2, 0.0005


def curve_box(curve: Curve) -> Box:
    """Room for the truth and its noise. It takes no notice of the fits, however wild."""
    reach = 1.15 + 2.5 * curve.noise
    return Box.of(-0.02, 1.02, -reach, reach)


def true_line(curve: Curve, stroke: Stroke = TRUTH) -> Line:
    return Line(ALONG, curve.truth(ALONG[:, None]), stroke)


def sample_dots(x: Floats, y: Floats) -> tuple[Dots, Dots]:
    """Points with a rim of paper, which keeps them clear of the lines beneath."""
    size = 11.0 if len(x) <= 30 else 8.0 if len(x) <= 80 else 5.0
    return Dots(x, y, Tone.PAPER, size + 3), Dots(x, y, Tone.INK, size)


def faint(count: int) -> Stroke:
    """For so many curves at once that they read as a cloud."""
    return Stroke(VARIANCE, 1.2, opacity=min(0.5, 1.6 / math.sqrt(max(count, 1))))


def figure(value: float | Floats, decimals: int = 3) -> str:
    """A measured error. An estimate just below 0 reads 0."""
    return "?" if np.isnan(value) else fixed(round(max(float(value), 0.0), decimals), decimals)


def measured_bias2(split: Split, sets: int) -> Floats:
    """Bias², or NaN where it would read 0 while chance alone puts the mean visibly off the truth.

    The mean of R fits misses by variance/R in square, which the estimate has had taken off.
    """
    swamped = (split.bias2 < _READS_ZERO) & (split.variance / sets > _PLAIN_MISS)
    return np.where(swamped, np.nan, split.bias2.clip(0))


def dot(x: float, y: float | Floats, ink: Ink, size: float = 9.0) -> Dots:
    return Dots(np.array([float(x)]), np.array([float(y)]), ink, size)


def from_zero(highest: float | Floats, headroom: float = 1.15) -> Span:
    """An axis for errors, even if there are none or they are not known yet."""
    return Span(0.0, headroom * float(highest) if highest > 1e-12 else 1.0)


@dataclass(frozen=True)
class Stacks:
    """Bars of bias² and variance at 0, 1, 2, …, standing on the noise."""

    split: Split
    noise: float = 0.0

    @property
    def layers(self) -> list[tuple[Ink, Floats]]:
        """The ink and heights of each part, from the ground up. One set cannot be split."""
        noise = Tone.FAINT, np.full(len(self.split.error), self.noise)
        if np.isnan(self.split.variance).any():
            return [noise, (Tone.MUTED, self.split.error)]
        return [noise, (BIAS, self.split.bias2.clip(0)), (VARIANCE, self.split.variance)]

    @property
    def tops(self) -> Floats:
        return np.asarray(np.sum([heights for _, heights in self.layers], axis=0))

    def marks(self, lit: int | None = None, width: float = 0.84) -> list[Mark]:
        """With `lit`, the other bars are dimmed."""
        x = np.arange(len(self.split.error), dtype=np.float64)
        chosen = np.ones(len(x), bool) if lit is None else x == lit
        marks: list[Mark] = []
        foot = np.zeros(len(x))
        for ink, heights in self.layers:
            sides = np.array([x - width / 2, x + width / 2, foot, foot + heights])
            for some, opacity in ((chosen, 1.0), (~chosen, DIMMED)):
                left, right, low, high = sides[:, some]
                marks.append(Bars(left, right, low, high, ink, opacity))
            foot = foot + heights
        return marks

    def total(self, bar: int, decimals: int) -> Text:
        top = float(self.tops[bar])
        return Text(bar, top, figure(top, decimals), Tone.INK, (0, 1), bold=True)


def column(key: str, title: str, values: Floats, decimals: int = 3) -> Column:
    """Measured errors for a table, as `figure` would write them."""
    return Column(key, title, values.clip(0).round(decimals), decimals=decimals)
