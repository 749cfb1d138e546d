"""A family of models on one training set after another, with a slider to choose among them."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar

import numpy as np

from ensembles.arrays import Floats
from ensembles.bias_variance import Curve, Family, TradeOff, TreesByDepth, trade_off
from explorer.document.scene import Scene
from explorer.methods.base import Snapshot
from explorer.methods.experiments import settings, style, sweep_charts
from explorer.methods.experiments.base import ExperimentFit
from explorer.methods.experiments.settings import ExperimentSettings
from explorer.methods.experiments.style import figure
from explorer.methods.experiments.sweep_charts import Scale
from explorer.plotspec.controls import Control
from explorer.plotspec.end_labels import named_at_ends
from explorer.plotspec.formatting import sub
from explorer.plotspec.marks import ColourRole, Dots, Line, LineCollection, Mark, Probe, Stroke
from explorer.plotspec.plots import (
    Axis,
    Caption,
    Film,
    LegendEntry,
    Plot,
    PlotGrid,
    Sign,
    Table,
    Term,
)

_FIRST_PROBE = 0.3
_SQUARED_ERROR = r"\mathrm{error}=\frac{1}{n}\sum_i(y_i-h(x_i))^2"
_MEAN = LegendEntry("mean fit", style.MEAN)
_LEGEND = (
    LegendEntry("this training set", Sign.MARKER, ColourRole.INK),
    LegendEntry("this fit", style.NEWEST),
    LegendEntry("earlier fits", style.OTHERS),
    _MEAN,
    LegendEntry("truth", style.TRUTH),
)


class SweepFit(ExperimentFit[TradeOff]):
    """Every model of the family is fitted at once, so that the slider needs no refit."""

    formula: ClassVar[str]
    family: Family
    scale: Scale

    @abstractmethod
    def models(self, chosen: ExperimentSettings) -> tuple[Family, Scale]: ...

    @abstractmethod
    def controls(self, chosen: ExperimentSettings) -> tuple[Control, ...]:
        """Those on the step card."""

    @abstractmethod
    def verdict(self, level: int, now: TradeOff) -> str:
        """How the model at this place in the family compares with the best."""

    @abstractmethod
    def working(self, bias2: float, variance: float) -> str:
        """The line of numbers beside the formula."""

    def simulate(self, chosen: ExperimentSettings) -> tuple[int, Iterator[TradeOff]]:
        self.family, self.scale = self.models(chosen)
        return chosen.sets, trade_off(self.family, chosen.sets, chosen.seed)

    @property
    def curve(self) -> Curve:
        return self.family.curve

    def level(self, scene: Scene) -> int:
        """The place in the family of the model that the slider chooses."""
        return self.scale.nearest(getattr(settings.of(scene), self.scale.setting))

    def fits(self, snapshot: Snapshot) -> Floats:
        """(sets, p) the chosen model's coefficients, up to the cursor."""
        level, width = self.level(snapshot.scene), self.results[0].coefficients.shape[1]
        rows = [result.coefficients[level] for result in self.results[: snapshot.combined]]
        return np.reshape(rows, (-1, width))

    def traced(self, fits: Floats) -> tuple[Floats, Floats]:
        """The corners x and (…, corners) y of these fits: exact steps for trees."""
        if isinstance(self.family, TreesByDepth):
            x = np.concatenate([[0.0], self.family.thresholds.repeat(2), [1.0]])
            return x, fits.repeat(2, axis=-1)
        x, basis = self._basis
        return x, np.einsum("...p,px->...x", fits, basis)

    @cached_property
    def _basis(self) -> tuple[Floats, Floats]:
        """The corners x, and (p, corners) the polynomial that each coefficient multiplies."""
        x = np.union1d(style.ALONG, self.curve.design)
        return x, self.family.predict(np.eye(self.results[0].coefficients.shape[1]), x)

    def canvas(self, snapshot: Snapshot) -> PlotGrid:
        marks: tuple[Mark, ...] = (style.true_line(self.curve),)
        split = snapshot.scene.layers.split
        if count := snapshot.combined:
            x, y = self.traced(self.fits(snapshot))
            marks = (
                LineCollection(x, y[:-1], style.faint(count)),
                *([Line(x, y.mean(axis=0), style.MEAN)] if split else []),
                *marks,
                Line(x, y[-1], style.NEWEST),
                *style.sample_dots(self.curve.design, self.results[count - 1].y),
            )
        at = _probe(snapshot.scene)
        marks += (Probe(at, None, f"x = {at:.2f}"),) if split else ()
        legend = tuple(key for key in _LEGEND if split or key is not _MEAN)
        bounds = style.curve_bounds(self.curve)
        plot = Plot(bounds, marks, Axis("x"), Axis("y"), legend=legend, end_room=True)
        return PlotGrid((named_at_ends(plot),))

    def charts(self, snapshot: Snapshot) -> PlotGrid:
        now = self.results[snapshot.combined - 1] if snapshot.combined else None
        level, at = self.level(snapshot.scene), _probe(snapshot.scene)
        errors = sweep_charts.errors(self.curve, self.scale, now, self.results[-1], level)
        predictions = self.family.predict(self.fits(snapshot), np.array([at]))[:, 0]
        hint = snapshot.hint("Drag the probe along the canvas.")
        histogram = sweep_charts.histogram(self.family, level, at, predictions, hint)
        return PlotGrid((errors, histogram), columns=1)

    def numbers(self, snapshot: Snapshot) -> Table:
        now = self.results[snapshot.combined - 1]
        return sweep_charts.table(self.scale, now, self.level(snapshot.scene))

    def caption(self, snapshot: Snapshot) -> Caption:
        count, level = snapshot.combined, self.level(snapshot.scene)
        if not snapshot.scene.layers.split:
            return self._plain_caption(snapshot)
        numbers: tuple[str, ...] = ()
        if count == 0:
            sentence = "The truth is known here, so the error can be taken apart."
        elif count == 1:
            sentence = "One fit cannot tell bias from variance. How will the next differ?"
        else:
            now = self.results[count - 1]
            sentence = self.verdict(level, now)
            bias2, variance = (part[level] for part in style.parts(now.split))
            test = figure(now.test_error[level])
            if np.isnan(variance):
                numbers = f"{style.TOO_FEW} to split the error", f"measured test error: {test}"
            elif np.isnan(bias2):
                known = f"variance {figure(variance)}, test error {test}"
                numbers = f"{style.TOO_FEW} to measure bias²", known
            else:
                numbers = self.working(bias2, variance), f"measured test error: {test}"
        controls = self.controls(settings.of(snapshot.scene))
        return Caption(
            sentence, self.formula, numbers, heading=self.method.title, controls=controls
        )

    def _plain_caption(self, snapshot: Snapshot) -> Caption:
        """For a class that has not met bias and variance yet."""
        count, level = snapshot.combined, self.level(snapshot.scene)
        sentence = (
            "The truth is known here, so a fit can be tested on as many new points as we like."
        )
        numbers: tuple[str, ...] = ()
        if count:
            now, model = self.results[count - 1], f"{self.scale.name} {self.scale.texts[level]}"
            sets = f"each of {count:,} training sets" if count > 1 else "one training set"
            sentence = f"A model with {model} is fitted to {sets}, and tested on new points."
            numbers = (
                f"training error: {figure(now.training_error[level])}",
                f"test error: {figure(now.test_error[level])}",
            )
        controls = self.controls(settings.of(snapshot.scene))
        return Caption(
            sentence, _SQUARED_ERROR, numbers, heading=self.method.title, controls=controls
        )

    def film(self, snapshot: Snapshot) -> Film:
        fits, bounds = self.fits(snapshot), style.curve_bounds(self.curve)

        def term(number: int) -> Term:
            if number > len(fits):
                return Term(sub("h", number))
            fit = Line(*self.traced(fits[number - 1]), Stroke(style.VARIANCE, 1.0))
            points = Dots(self.curve.design, self.results[number - 1].y, ColourRole.INK, 3.0)
            return Term(sub("h", number), plot=Plot(bounds, (fit, points)))

        result = None
        if len(fits):
            mean = Line(*self.traced(fits.mean(axis=0)), Stroke(style.BIAS, 2.0))
            result = Plot(bounds, (style.true_line(self.curve, Stroke(style.TRUE, 1.0)), mean))
        return Film(r"\mathrm{mean}\,(", len(fits), term, result, ",")


def _probe(scene: Scene) -> float:
    """To the two decimals that its label shows."""
    return round(min(max(scene.probe[0], 0.0), 1.0), 2) if scene.probe else _FIRST_PROBE
