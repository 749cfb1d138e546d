"""Why this stump, and why this α."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ensembles.arrays import ROUNDING, Floats
from explorer.document.bounds import Bounds, Span
from explorer.document.timeline import Phase
from explorer.methods.adaboost import trial
from explorer.methods.adaboost.captions import condition, error_line, same_class
from explorer.methods.adaboost.fit import AdaBoostFit
from explorer.methods.adaboost.rounds import Round
from explorer.methods.base import Snapshot
from explorer.methods.charts import LIMIT, MAIN, SECOND
from explorer.methods.cut_scores import MAX_DOTS, cut_marks
from explorer.plotspec.axes import along_cuts
from explorer.plotspec.digits import digits_of
from explorer.plotspec.formatting import quiet, sub
from explorer.plotspec.marks import ColourRole, Dots, Line, Mark, Rule
from explorer.plotspec.plots import Axis, LegendEntry, Plot, PlotGrid, Sign

if TYPE_CHECKING:
    from ensembles.trees.cuts import Cuts


def why_this_stump(snapshot: Snapshot, fit: AdaBoostFit) -> PlotGrid:
    number = snapshot.cursor_of(fit).round
    if fit.model.max_depth != 1:
        found = f"These learners are trees, which split on {fit.settings.impurity}."
        return PlotGrid(message=f"{found} See the tree diagram.")
    if number == 0:
        return PlotGrid(message="Step to a round to see every stump that it could have chosen.")
    now = trial.tried(fit.rounds, snapshot.scene) or fit.rounds[number]
    assert now.stump
    # With many columns, the winner may be one that is not on the plane.
    features = [
        k for k in dict.fromkeys((*snapshot.scene.projection.shown, now.stump.feature)) if k >= 0
    ]
    candidates = {feature: fit.rounds.cuts(number, feature) for feature in features}
    least = min(cuts.scores.min(initial=np.inf) for cuts in candidates.values())
    plots = [_candidates(snapshot, fit, now, *each, least) for each in candidates.items()]
    legend = (
        LegendEntry(sub("h", now.number), Sign.MARKER, ColourRole.ACCENT),
        LegendEntry("best cut", Sign.RING, ColourRole.ACCENT),
    )
    plots[0] = replace(plots[0], legend=legend)
    plots[-1] = replace(plots[-1], note=_verdict(now, fit))
    return PlotGrid(tuple(plots), columns=1)


def _candidates(
    snapshot: Snapshot, fit: AdaBoostFit, now: Round, feature: int, cuts: "Cuts", least: float
) -> Plot:
    stump, scores = now.stump, cuts.scores
    assert stump is not None
    own, limit, limit_name = now.error, float(fit.rounds.chance), "chance"
    heights = Span(-0.03, max(limit, own) * 1.2)
    if now.impurity is not None:
        own, limit, limit_name = now.impurity, fit.rounds.impurity_uncut(now.number), "no cut"
        # Cuts lower an impurity only a little, so the axis need not reach 0.
        margin = max(limit - min(least, own), 0.01) / 4
        heights = Span(min(least, own) - margin, limit + margin)
    x, axis, span = along_cuts(fit.points, feature, cuts)
    if cuts.order is None and (shown := snapshot.scene.projection.axis_of(feature)) is not None:
        span = snapshot.scene.view.span(shown)
    marks: list[Mark] = [Rule(1, limit, LIMIT, high_text=limit_name), *cut_marks(x, cuts)]
    best = np.flatnonzero(scores <= least + ROUNDING)[:MAX_DOTS]
    marks.append(Dots(x[best], scores[best], ColourRole.ACCENT, 13.0, hollow=True))
    if stump.feature == feature:
        at = np.array([stump.threshold]) if now.by_hand else x[best[:1]]
        marks.append(Dots(at, np.full(len(at), own), size=8.0))
    elif stump.feature < 0 and now.impurity is None:
        marks.append(Rule(1, now.error, MAIN, low_text=f"no cut: {quiet(now.error)}"))
    return Plot(
        Bounds(span, heights),
        tuple(marks),
        x=axis,
        y=Axis(),
        title=f"Cuts of {axis.label}",
        headline=f"{fit.least} {quiet(scores.min())}" if len(scores) else "no cut",
    )


def _verdict(now: Round, fit: AdaBoostFit) -> str:
    stump, name = now.stump, sub("h", now.number)
    assert stump is not None
    if stump.feature < 0:
        why = "beats every cut" if now.impurity is None else "is all that these points allow"
        return f"Naming one class everywhere {why}: {error_line(now)}."
    cut = f"asks whether {condition(stump, fit.points)}"
    if stump.categories is None and np.isfinite(stump.threshold):
        at = digits_of(fit.points, stump.feature).threshold(stump.threshold)
        cut = f"cuts {fit.points.feature_names[stump.feature]} at {at}"
    impurity = "" if now.impurity is None else f"{fit.settings.impurity} {quiet(now.impurity)} and "
    said = f"{name} {cut}, with {impurity}{error_line(now)}."
    if stump.left == stump.right and not now.by_hand:
        said += f" {same_class(fit.rounds, stump)}"
    if now.ties > 1 and not now.by_hand:
        said += f" {now.ties:,} stumps tie; the first feature wins, then the lowest threshold."
    return said


def why_this_alpha(snapshot: Snapshot, fit: AdaBoostFit) -> PlotGrid:
    cursor = snapshot.cursor_of(fit)
    voted = fit.timeline.reached(cursor, Phase.VOTE)
    now = trial.tried(fit.rounds, snapshot.scene) or (fit.rounds[voted] if voted else None)
    if now is None or now.vote is None:
        return PlotGrid(message="Step to a vote to see where its α comes from.")
    if now.mistakes == 0:
        return PlotGrid(
            message="With no mistakes the loss falls for ever as α grows: it has no minimum."
        )
    plots = [_loss_along_alpha(fit, now, now.vote)]
    if len(fit.encoding) == 2:
        plots.append(_loss_of_a_point(fit, snapshot.size(fit)))
    return PlotGrid(tuple(plots), columns=1)


def _loss_along_alpha(fit: AdaBoostFit, now: Round, vote: float) -> Plot:
    """The loss after adding α·h, over the loss before. With K = 2 it is (1 − ε)e^−α + εe^α.

    An α without the ½ enters the loss halved.
    """
    classes, error, rate = len(fit.encoding), now.error, fit.model.learning_rate

    def loss(alpha: Floats) -> Floats:
        rise = (2 if now.half else 1) * alpha / classes
        return np.asarray((1 - error) * np.exp(-rise * (classes - 1)) + error * np.exp(rise))

    best, taken = np.array([vote / rate]), np.array([vote])
    alphas = np.linspace(-0.3, 2.3, 80) * best[0]
    note = f"Along {sub('h', now.number)} the loss is least at α = {quiet(best[0])}, "
    note += f"where it is {quiet(loss(best)[0])} of what it was."
    if rate != 1:
        note += f" The learning rate takes {rate:g} of that step: α = {quiet(vote)}."
    marks = (
        Rule(1, 1.0, LIMIT, high_text="before"),
        Line(alphas, loss(alphas), MAIN),
        Dots(best, loss(best), size=13.0, hollow=True),
        Dots(taken, loss(taken), size=8.0),
    )
    heights = np.append(np.minimum(loss(alphas), 2.0), 1.0)
    bounds = Bounds(Span.around(alphas, 0.02), Span.around(heights, 0.12))
    return Plot(bounds, marks, Axis("α"), Axis(), "Exponential loss along α", note=note)


def _loss_of_a_point(fit: AdaBoostFit, size: int) -> Plot:
    scale, exponent = (1, "y·Σαh") if fit.settings.half else (0.5, "½y·Σαh")
    along = np.linspace(-1.3, 3, 60)
    marks: list[Mark] = [
        Line(np.array([-1.3, 0, 0, 3]), np.array([1.0, 1, 0, 0]), SECOND),
        Line(along, np.exp(-along), MAIN),
    ]
    scores = np.zeros(1)  # before any vote is in, every point is at 0
    if size:
        scores = fit.model.margins(size)[:2000] * fit.model.estimator_weights_[:size].sum() * scale
        scores = np.unique(np.round(scores[(scores > -1.3) & (scores < 3)], 1))
    marks.append(Dots(scores, np.exp(-scores), ColourRole.INK, 5.0))
    return Plot(
        Bounds.of(-1.3, 3, -0.15, 3.7),
        tuple(marks),
        Axis(exponent),
        Axis(),
        "The loss of one point",
        legend=(
            LegendEntry(f"exp(−{exponent})", MAIN),
            LegendEntry("0/1 loss", SECOND),
            LegendEntry("points", Sign.MARKER, ColourRole.INK),
        ),
        note="The exponential lies above the 0/1 loss, so pushing it down pushes mistakes down.",
    )
