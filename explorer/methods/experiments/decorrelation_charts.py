"""The charts of Decorrelation."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ensembles.arrays import Floats
from ensembles.bias_variance import Comparison, significant
from explorer.document.bounds import Bounds, Span
from explorer.methods.experiments import style
from explorer.methods.experiments.settings import FEATURES
from explorer.plotspec.marks import ColourRef, ColourRole, Dash, Dots, Line, Mark, Rule, Stroke
from explorer.plotspec.plots import Axis, LegendEntry, Plot

_METHODS = ("One tree", "Bagging", "Forest", "AdaBoost.R2")
_BY_METHOD = Axis(ticks=tuple((float(k), name) for k, name in enumerate(_METHODS)))
_BY_FEATURES = Axis(
    "features per split", ticks=tuple((float(k), str(k + 1)) for k in range(FEATURES))
)
_BAGGING = Stroke(ColourRole.INK, 1.5, Dash.DASHED)
_PLACES = np.arange(FEATURES, dtype=np.float64)
_X_SPAN = Span(-0.6, FEATURES - 0.4)
_NEEDS_MORE = "This needs more sets."

Measure = Callable[[Comparison], Floats]


def rho(result: Comparison) -> Floats:
    return significant(result.likeness, lambda each: each.rho)


@dataclass(frozen=True)
class Charts:
    results: tuple[Comparison, ...]
    sets: int
    """How many of the results the cursor has reached."""
    features: int

    @property
    def now(self) -> Comparison | None:
        return self.results[self.sets - 1] if self.sets else None

    def _ever(self, figure: Measure) -> Floats:
        """Every value that a figure takes, for an axis that holds still while stepping."""
        values = np.array([figure(result) for result in self.results]).ravel()
        known = values[~np.isnan(values)]
        return known if len(known) else np.zeros(1)

    def methods(self) -> Plot:
        marks: list[Mark] = []
        if now := self.now:
            stacks = _of_each_method(now, self.features)
            marks += stacks.marks(width=0.62)
            marks += (stacks.total(bar, 2) for bar in range(len(_METHODS)))
        errors = self._ever(
            lambda r: np.hstack([r.tree.error, r.forests.error, r.boosting.error[-1]])
        )
        bounds = Bounds(Span(-0.5, len(_METHODS) - 0.4), style.from_zero(errors.max(), 1.08))
        return Plot(bounds, tuple(marks), _BY_METHOD, Axis(), "Squared error", legend=style.PARTS)

    def forests(self) -> Plot:
        marks: list[Mark] = []
        if now := self.now:
            stacks, k = (
                style.Stacks(*style.parts(now.forests), now.forests.error),
                self.features - 1,
            )
            marks += [*stacks.marks(k), Rule(1, float(stacks.tops[-1]), _BAGGING)]
            marks.append(replace(stacks.total(k, 2), boxed=True))
        bounds = Bounds(_X_SPAN, style.from_zero(self._ever(lambda r: r.forests.error).max(), 1.08))
        entries = (LegendEntry("Bagging", _BAGGING),)
        return Plot(
            bounds, tuple(marks), _BY_FEATURES, Axis(), "The forest's error", legend=entries
        )

    def correlation(self) -> Plot:
        y_span = Span.around(np.append(self._ever(rho), 0))
        return self._by_features("Correlation ρ between trees", rho, y_span, ColourRole.ACCENT, 3)

    def own_error(self) -> Plot:
        def error(result: Comparison) -> Floats:
            return result.likeness.error

        y_span = Span.around(self._ever(error))
        return self._by_features("One member's own error", error, y_span, ColourRole.INK, 2)

    def _by_features(
        self, title: str, figure: Measure, y_span: Span, colour: ColourRef, decimals: int
    ) -> Plot:
        plot = Plot(Bounds(_X_SPAN, y_span), (), _BY_FEATURES, Axis(), title)
        if self.now is None:
            return plot
        values, k = figure(self.now), self.features - 1
        if np.isnan(values).all():
            return replace(plot, notice=_NEEDS_MORE)
        line, dots = Line(_PLACES, values, Stroke(colour, 2.0)), Dots(_PLACES, values, colour, 5.0)
        marks = line, dots, style.dot(k, values[k], colour, 11.0)
        return replace(plot, marks=marks, headline=style.figure(values[k], decimals))

    def boosting(self) -> Plot:
        rounds = np.arange(1.0, len(self.results[0].boosting.bias2) + 1)
        y_span = style.from_zero(self._ever(lambda r: r.boosting.bias2).max(), 1.05)
        bounds = Bounds(Span.around(rounds, 0.04), y_span)
        plot = Plot(bounds, (), Axis("round", whole=True), Axis(), "AdaBoost.R2's bias²")
        if self.now is None:
            return plot
        bias2, _ = style.parts(self.now.boosting)
        if np.isnan(bias2).all():
            return replace(plot, notice=_NEEDS_MORE)
        headline = " → ".join(style.figure(end, 2) for end in bias2[[0, -1]])
        return replace(plot, marks=(Line(rounds, bias2, style.MEAN),), headline=headline)


def _of_each_method(result: Comparison, features: int) -> style.Stacks:
    tree, forests, boosted = (
        np.array([*style.parts(split), split.error])
        for split in (result.tree, result.forests, result.boosting)
    )
    bars = tree, forests[:, -1], forests[:, features - 1], boosted[:, -1]
    return style.Stacks(*np.column_stack(bars))
