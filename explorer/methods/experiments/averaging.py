"""Averaging: trees on independent training sets, against trees on bootstrap samples of one."""

from collections.abc import Iterator
from operator import attrgetter

import numpy as np

from ensembles.arrays import Floats
from ensembles.bias_variance import Averaged, Averaging, Curve, Likeness, averaging, significant
from ensembles.bias_variance.problems import GRID
from ensembles.ensemble import Ensemble
from explorer.document.bounds import Bounds, Span
from explorer.document.scene import Scene
from explorer.methods.base import Snapshot
from explorer.methods.curves import steps_over
from explorer.methods.experiments import settings, style
from explorer.methods.experiments.base import ExperimentFit, experiment
from explorer.methods.experiments.settings import ExperimentSettings
from explorer.methods.experiments.style import figure
from explorer.plotspec.controls import Control
from explorer.plotspec.formatting import counted, sub
from explorer.plotspec.marks import (
    ColourRef,
    ColourRole,
    Dash,
    Dots,
    Line,
    LineCollection,
    Mark,
    Rule,
    Stroke,
)
from explorer.plotspec.plots import (
    Axis,
    Caption,
    Column,
    Film,
    LegendEntry,
    Plot,
    PlotGrid,
    Sign,
    Table,
    Term,
)

_UNIT = Span(0.0, 1.0)
_INDEPENDENT, _BOOTSTRAP = ColourRole.ACCENT, ColourRole.INK
_MEMBER = Stroke(ColourRole.ACCENT, 2.0)
_MEANS = (
    LegendEntry("the mean", style.MEAN),
    LegendEntry("in other repeats", style.OTHERS),
    LegendEntry("truth", style.TRUTH),
)
_NEWEST = (
    LegendEntry("newest tree", _MEMBER),
    LegendEntry("its points", Sign.MARKER, ColourRole.INK),
    LegendEntry("left out", Sign.HOLLOW),
)
_WAYS = (
    LegendEntry("independent", Sign.MARKER, _INDEPENDENT),
    LegendEntry("bootstrap", Sign.MARKER, _BOOTSTRAP),
)


class AveragingFit(ExperimentFit[Averaging]):
    def simulate(self, chosen: ExperimentSettings) -> tuple[int, Iterator[Averaging]]:
        self.curve = Curve(chosen.tree_points, chosen.noise, chosen.function)
        sizes = chosen.members, chosen.repeats
        return chosen.repeats, averaging(
            self.curve, *sizes, chosen.seed, chosen.member_depth or None
        )

    def canvas(self, snapshot: Snapshot) -> PlotGrid:
        m = snapshot.combined
        sets, samples = counted(m, "independent set"), counted(m, "bootstrap sample")
        left = self._picture([r.independent for r in self.results], m, sets, _MEANS)
        right = self._picture(
            [r.bootstrap for r in self.results], m, f"{samples} of one set", _NEWEST
        )
        return PlotGrid((left, right), columns=2)

    def _picture(
        self, repeats: list[Averaged], m: int, title: str, entries: tuple[LegendEntry, ...]
    ) -> Plot:
        marks: tuple[Mark, ...] = (style.true_line(self.curve),)
        headline = "variance ?"
        if m:
            first, means = repeats[0].first, np.array([each.means[m - 1] for each in repeats])
            x, y, drawn = first.X[m - 1, :, 0], first.y[m - 1], first.counts[m - 1] > 0
            ensemble = Ensemble.of_equals(first.trees[:m])
            marks = (
                LineCollection(GRID, means[1:], style.faint(len(means))),
                steps_over(_UNIT, ensemble[m - 1 :], _MEMBER),
                *marks,
                steps_over(_UNIT, ensemble, style.MEAN),
                Dots(x[~drawn], y[~drawn], ColourRole.MUTED, 5.0, hollow=True),
                Dots(x[drawn], y[drawn], ColourRole.INK, 6.0),
            )
            headline = f"variance {figure(style.parts(repeats[-1].split)[1][m - 1], 4)}"
        return Plot(
            style.curve_bounds(self.curve), marks, Axis("x"), Axis("y"), title, headline, entries
        )

    def charts(self, snapshot: Snapshot) -> PlotGrid:
        m, sizes, now = snapshot.combined, self._sizes, self.results[-1]
        apart, shared = now.independent, now.bootstrap
        one_over_m, correlated = Stroke(_INDEPENDENT, 1.5), Stroke(_BOOTSTRAP, 1.5, Dash.DASHED)
        (apart_bias2, apart_variance), (shared_bias2, shared_variance) = (
            style.parts(way.split) for way in (apart, shared)
        )
        floor = float(significant(shared.likeness, lambda each: each.covariance))
        variances: tuple[Mark, ...] = (
            Line(sizes, _sigma2(apart.likeness) / sizes, one_over_m),
            Line(sizes, _by_formula(shared.likeness, sizes), correlated),
            *(
                [Rule(1, floor, Stroke(ColourRole.MUTED, 1.0, Dash.DOTTED), "ρσ²")]
                if floor > 0
                else []
            ),
            *self._measured(apart_variance, m, _INDEPENDENT),
            *self._measured(shared_variance, m, _BOOTSTRAP),
        )
        biases = (
            Dots(sizes[:m], apart_bias2[:m], _INDEPENDENT, 10.0),
            Dots(sizes[:m], shared_bias2[:m], _BOOTSTRAP, 5.0),
        )
        unknown = np.isnan([apart_bias2[:m], shared_bias2[:m]]).any()
        gaps = "No dot: too small to measure in these repeats." if unknown else ""
        entries = (
            _WAYS[0],
            LegendEntry("σ²/m", one_over_m),
            _WAYS[1],
            LegendEntry("ρσ² + (1 − ρ)σ²/m", correlated),
        )
        tops = [(way.split.variance[0], way.likeness.sigma2) for way in (apart, shared)]
        highest = np.max([*tops, (apart.split.bias2.max(), shared.split.bias2.max())])
        bounds = Bounds(Span(0.88, 1.14 * len(sizes)), style.from_zero(highest, 1.08))
        ticks = tuple((float(k), str(k)) for k in (1, 2, 5, 10, 20, 50, 100) if k <= len(sizes))
        axes = Axis("members m", log=True, ticks=ticks), Axis()
        repeats = f"over {counted(len(self.results), 'repeat')}"
        note = "Dots: measured. Lines: ρ and σ² from other runs."
        plots = (
            Plot(
                bounds,
                variances,
                *axes,
                "Variance of the mean",
                repeats,
                entries,
                note=note,
                weight=2,
            ),
            Plot(bounds, biases, *axes, "Bias², on the same scale", note=gaps),
        )
        return PlotGrid(plots, columns=1)

    @property
    def _sizes(self) -> Floats:
        return np.arange(1.0, self.settings.members + 1)

    def _measured(self, values: Floats, m: int, colour: ColourRef) -> tuple[Dots, Dots]:
        x, y = self._sizes[:m], values[:m]
        return Dots(x, y, colour, 6.0), Dots(x[-1:], y[-1:], colour, 10.0)

    def numbers(self, snapshot: Snapshot) -> Table:
        m, now = snapshot.combined, self.results[-1]
        apart, shared, sizes = now.independent, now.bootstrap, self._sizes[:m]
        columns = (
            Column("members", "m", np.arange(1, m + 1)),
            Column("independent", "indep.", style.parts(apart.split)[1][:m]),
            Column("over_m", "σ²/m", _sigma2(apart.likeness) / sizes),
            Column("bootstrap", "boot.", style.parts(shared.split)[1][:m]),
            Column("formula", "by ρ", _by_formula(shared.likeness, sizes)),
        )
        return Table(columns, current=m - 1)

    def caption(self, snapshot: Snapshot) -> Caption:
        m, now = snapshot.combined, self.results[-1]
        if m == 0:
            sentence = "Does the mean of many trees vary less than one?"
            return Caption(sentence, style.CORRELATED_MEAN, heading=self.method.title)
        sentence = "Fresh sets divide the variance by m. Trees that share a set "
        sentence += "level off at ρσ². The bias stays."
        if m == 1:
            sentence = "One tree varies widely from repeat to repeat. What of the mean of two?"
        apart, shared = now.independent.likeness, now.bootstrap.likeness
        rho = figure(significant(shared, lambda each: each.rho), 2)
        of_mean = figure(_by_formula(shared, self._sizes)[m - 1], 4)
        numbers = (
            f"ρ = 0, σ² = {figure(_sigma2(apart))} → {figure(_sigma2(apart) / m, 4)}",
            f"ρ = {rho}, σ² = {figure(_sigma2(shared))} → {of_mean}",
        )
        return Caption(sentence, style.CORRELATED_MEAN, numbers, heading=self.method.title)

    def film(self, snapshot: Snapshot) -> Film:
        """The trees on independent sets."""
        m, bounds = snapshot.combined, style.curve_bounds(self.curve)
        first = self.results[0].independent.first

        def term(number: int) -> Term:
            tree = steps_over(
                _UNIT,
                Ensemble.of_equals(first.trees[number - 1 : number]),
                Stroke(ColourRole.ACCENT, 1.0),
            )
            points = Dots(first.X[number - 1, :, 0], first.y[number - 1], ColourRole.MUTED, 2.0)
            return Term(
                sub("h", number), plot=Plot(bounds, (points, tree)) if number <= m else None
            )

        mean = Line(GRID, self.results[0].independent.means[m - 1], Stroke(style.BIAS, 2.0))
        return Film(r"\mathrm{mean}\,(", m, term, Plot(bounds, (mean,)) if m else None, ",")


def _sigma2(likeness: Likeness) -> Floats:
    return significant(likeness, lambda each: each.sigma2)


def _by_formula(likeness: Likeness, sizes: Floats) -> Floats:
    """(sizes,) ρσ² + (1 − ρ)σ²/m, where it is known."""
    return significant(likeness, lambda each: each.variance_of_mean(sizes[:, None]).T).ravel()


def _averaging_controls(scene: Scene) -> tuple[str, tuple[Control, ...]]:
    data = settings.FUNCTION, settings.NOISE, settings.TREE_POINTS
    trees = settings.MEMBER_DEPTH, settings.MEMBERS, settings.REPEATS
    summary = settings.summary(settings.of(scene).tree_points, settings.of(scene).noise)
    return summary, (*data, *trees, settings.SEED)


AVERAGING = experiment(
    id="averaging",
    title="Averaging",
    fit=AveragingFit,
    controls=_averaging_controls,
    count=settings.MEMBERS,
    depends_on=attrgetter(
        "function", "noise", "tree_points", "member_depth", "members", "repeats", "seed"
    ),
    question="How much steadier will one more tree make each mean?",
    unit="member",
)
