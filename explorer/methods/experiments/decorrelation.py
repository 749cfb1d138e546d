"""Decorrelation: one tree, Bagging, the forest and boosting, over repeated training sets."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ensembles.arrays import Floats
from ensembles.bias_variance import Comparison, Correlated, Friedman, decorrelation, significant
from explorer.document.bounds import Bounds, Span
from explorer.document.scene import Scene
from explorer.methods.base import Snapshot
from explorer.methods.experiments import settings, style
from explorer.methods.experiments.base import ExperimentFit, experiment
from explorer.methods.experiments.decorrelation_charts import Charts, rho
from explorer.methods.experiments.settings import ExperimentSettings
from explorer.methods.experiments.style import figure
from explorer.plotspec.controls import Control
from explorer.plotspec.formatting import counted, sub
from explorer.plotspec.marks import ColourRef, ColourRole, Dots, Line, Stroke
from explorer.plotspec.plots import Caption, Column, Film, Plot, PlotGrid, Table, Term

_PROBLEMS = {"correlated": Correlated, "friedman": Friedman}
_IN_A_THUMBNAIL = slice(40)


class DecorrelationFit(ExperimentFit[Comparison]):
    def simulate(self, chosen: ExperimentSettings) -> tuple[int, Iterator[Comparison]]:
        problem = _PROBLEMS[chosen.problem](chosen.problem_points, chosen.problem_noise)
        sizes = chosen.members, chosen.repeats
        return chosen.repeats, decorrelation(problem, *sizes, chosen.seed, chosen.boosted_depth)

    def _charts(self, snapshot: Snapshot) -> Charts:
        return Charts(self.results, snapshot.combined, settings.of(snapshot.scene).features)

    def canvas(self, snapshot: Snapshot) -> PlotGrid:
        charts = self._charts(snapshot)
        return PlotGrid((charts.methods(), charts.forests()), columns=2)

    def charts(self, snapshot: Snapshot) -> PlotGrid:
        charts = self._charts(snapshot)
        return PlotGrid((charts.correlation(), charts.own_error(), charts.boosting()), columns=1)

    def numbers(self, snapshot: Snapshot) -> Table:
        now = self.results[snapshot.combined - 1]
        bias2, variance = style.parts(now.forests)
        columns = (
            Column("features", "feat.", np.arange(1, settings.FEATURES + 1)),
            style.column("rho", "ρ", rho(now)),
            style.column("member", "alone", now.likeness.error, 2),
            style.column("bias2", "bias²", bias2),
            style.column("variance", "var.", variance),
        )
        current = settings.of(snapshot.scene).features - 1
        return Table(columns, current=current, choose=lambda row: {"experiment.features": row + 1})

    def caption(self, snapshot: Snapshot) -> Caption:
        sets, features = snapshot.combined, settings.of(snapshot.scene).features
        controls = settings.PROBLEM, settings.FEATURES_PER_SPLIT
        numbers: tuple[str, ...] = ()
        if sets == 0:
            sentence = "Four methods will learn from the same training sets."
        elif sets == 1:
            sentence = (
                "One set gives each method's error. More sets split it into bias² and variance."
            )
        else:
            now = self.results[sets - 1]
            sentence = _verdict(now, features)
            sigma2 = significant(now.likeness, lambda each: each.sigma2)
            numbers = tuple(
                f"{name}: ρ = {figure(rho(now)[k])}, σ² = {figure(sigma2[k], 2)}"
                for name, k in (("forest", features - 1), ("Bagging", -1))
            )
        return Caption(
            sentence, style.CORRELATED_MEAN, numbers, heading=self.method.title, controls=controls
        )

    def film(self, snapshot: Snapshot) -> Film:
        """What each set's forest says, against the truth. On the diagonal it is right."""
        truth, k = self.results[0].truth[_IN_A_THUMBNAIL], settings.of(snapshot.scene).features - 1
        predictions = [
            result.predictions[k, _IN_A_THUMBNAIL] for result in self.results[: snapshot.combined]
        ]
        span = Span.around(truth)
        diagonal = Line(np.array(span.ends), np.array(span.ends), Stroke(style.TRUE, 1.0))

        def picture(some: slice, colour: ColourRef) -> Plot | None:
            if not predictions[some]:
                return None
            dots = Dots(truth, np.mean(predictions[some], axis=0), colour, 3.0)
            return Plot(Bounds(span, span), (diagonal, dots))

        def term(number: int) -> Term:
            return Term(
                sub("forest", number), plot=picture(slice(number - 1, number), ColourRole.MUTED)
            )

        return Film(
            r"\mathrm{mean}\,(", len(predictions), term, picture(slice(None), style.BIAS), ","
        )


def _verdict(now: Comparison, features: int) -> str:
    if features == settings.FEATURES:
        return "With every feature allowed at each split, the forest is Bagging."

    def over_bagging(values: Floats) -> Floats:
        return values[..., features - 1] - values[..., -1]

    alike = significant(now.likeness, lambda each: over_bagging(each.rho))
    alone = significant(now.likeness, lambda each: over_bagging(each.error))
    error = significant(now.forests, lambda each: over_bagging(each.error))
    trees = (
        f"{_by_sign(alone, 'better', 'about as good', 'worse')} alone and "
        f"{_by_sign(alike, 'less', 'about as', 'more')} alike"
    )
    outcome = _by_sign(error, "beats", "cannot be told from", "does not beat")
    allowed = counted(features, "feature")
    return f"With {allowed} a split, trees are {trees}. The forest {outcome} Bagging here."


def _by_sign(difference: Floats, negative: str, unclear: str, positive: str) -> str:
    return negative if difference < 0 else positive if difference > 0 else unclear


def _decorrelation_controls(scene: Scene) -> tuple[str, tuple[Control, ...]]:
    data = settings.PROBLEM, settings.PROBLEM_NOISE, settings.PROBLEM_POINTS
    models = settings.MEMBERS, settings.FEATURES_PER_SPLIT, settings.BOOSTED_DEPTH
    summary = settings.summary(settings.of(scene).problem_points, settings.of(scene).problem_noise)
    return summary, (*data, *models, settings.REPEATS, settings.SEED)


DECORRELATION = experiment(
    id="decorrelation",
    title="Decorrelation",
    fit=DecorrelationFit,
    controls=_decorrelation_controls,
    count=settings.REPEATS,
    depends_on=lambda chosen: replace(chosen, features=1),
)
