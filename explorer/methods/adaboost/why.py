"""Why this stump, and why this α."""

import numpy as np

from ensembles.arrays import ROUNDING, Floats
from explorer.document.bounds import Bounds, Span
from explorer.document.timeline import Phase
from explorer.methods.adaboost import trial
from explorer.methods.adaboost.captions import error_line, threshold_text
from explorer.methods.adaboost.fit import AdaBoostFit
from explorer.methods.adaboost.rounds import Round
from explorer.methods.base import Snapshot
from explorer.methods.charts import LIMIT, MAIN, SECOND
from explorer.plotspec.formatting import fixed, sub
from explorer.plotspec.marks import ColourRole, Dots, Line, Mark, Rule, Stroke
from explorer.plotspec.plots import Axis, LegendEntry, Plot, PlotGrid, Sign

_MAX_DOTS = 60


def why_this_stump(snapshot: Snapshot, fit: AdaBoostFit) -> PlotGrid:
    number = snapshot.cursor_of(fit).round
    if fit.model.max_depth != 1:
        return PlotGrid(
            message="These learners are trees, which split on entropy. See the tree diagram."
        )
    if number == 0:
        return PlotGrid(message="Step to a round to see every stump that it could have chosen.")
    now = trial.tried(fit.rounds, snapshot.scene) or fit.rounds[number]
    candidates = fit.model.stump_errors(number)
    least = min((float(errors.min()) for _, errors in candidates if len(errors)), default=np.inf)
    plots = [
        _candidates(snapshot, fit, now, axis, *candidates[feature], least)
        for axis, feature in enumerate(snapshot.scene.projection.shown)
    ]
    return PlotGrid(tuple(plots), columns=1)


def _candidates(
    snapshot: Snapshot,
    fit: AdaBoostFit,
    now: Round,
    axis: int,
    thresholds: Floats,
    errors: Floats,
    least: float,
) -> Plot:
    stump, chance, view = now.stump, float(fit.rounds.chance), snapshot.scene.view
    assert stump is not None
    marks: list[Mark] = [
        Rule(1, chance, LIMIT, high_text="chance"),
        Line(thresholds, errors, Stroke(ColourRole.MUTED, 1.5)),
    ]
    if len(thresholds) <= _MAX_DOTS:
        marks.append(Dots(thresholds, errors, ColourRole.MUTED, 5.0))
    best = np.flatnonzero(errors <= least + ROUNDING)[:_MAX_DOTS]
    marks.append(Dots(thresholds[best], errors[best], ColourRole.ACCENT, 13.0, hollow=True))
    shown = snapshot.scene.projection.shown
    name, feature = sub("h", now.number), fit.points.feature_names[shown[axis]]
    if stump.feature == shown[axis]:
        marks.append(Dots(np.array([stump.threshold]), np.array([now.error]), size=8.0))
    elif stump.feature < 0:
        marks.append(Rule(1, now.error, MAIN, low_text=f"no cut: {fixed(now.error)}"))
    last = axis == len(shown) - 1
    return Plot(
        Bounds(view.span(axis), Span(-0.03, max(chance, now.error) * 1.2)),
        tuple(marks),
        x=Axis(feature),
        y=Axis(),
        title=f"Cuts of {feature}",
        headline=f"least ε {fixed(errors.min())}" if len(errors) else "no cut",
        legend=()
        if axis
        else (
            LegendEntry(name, Sign.MARKER, ColourRole.ACCENT),
            LegendEntry("best cut", Sign.RING, ColourRole.ACCENT),
        ),
        note=_verdict(now, fit) if last else "",
    )


def _verdict(now: Round, fit: AdaBoostFit) -> str:
    stump, name = now.stump, sub("h", now.number)
    assert stump is not None
    if stump.feature < 0:
        return f"Naming one class everywhere beats every cut: {error_line(now)}."
    cut = f"{fit.points.feature_names[stump.feature]} at {threshold_text(stump, fit.points)}"
    said = f"{name} cuts {cut}, with {error_line(now)}."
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
    """The loss after adding α·h, over the loss before. With K = 2 it is (1 − ε)e^−α + εe^α."""
    classes, error, rate = len(fit.encoding), now.error, fit.model.learning_rate

    def loss(alpha: Floats) -> Floats:
        rise = 2 * alpha / classes
        return np.asarray((1 - error) * np.exp(-rise * (classes - 1)) + error * np.exp(rise))

    best, taken = np.array([vote / rate]), np.array([vote])
    alphas = np.linspace(-0.3, 2.3, 80) * best[0]
    note = f"Along {sub('h', now.number)} the loss is least at α = {fixed(best[0])}, "
    note += f"where it is {fixed(loss(best)[0])} of what it was."
    if rate != 1:
        note += f" The learning rate takes {rate:g} of that step: α = {fixed(vote)}."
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
    along = np.linspace(-1.3, 3, 60)
    marks: list[Mark] = [
        Line(np.array([-1.3, 0, 0, 3]), np.array([1.0, 1, 0, 0]), SECOND),
        Line(along, np.exp(-along), MAIN),
    ]
    scores = np.zeros(1)  # before any vote is in, every point is at 0
    if size:
        scores = fit.model.margins(size)[:2000] * fit.model.estimator_weights_[:size].sum()
        scores = np.unique(np.round(scores[(scores > -1.3) & (scores < 3)], 1))
    marks.append(Dots(scores, np.exp(-scores), ColourRole.INK, 5.0))
    return Plot(
        Bounds.of(-1.3, 3, -0.15, 3.7),
        tuple(marks),
        Axis("y·Σαh"),
        Axis(),
        "The loss of one point",
        legend=(
            LegendEntry("exp(−y·Σαh)", MAIN),
            LegendEntry("0/1 loss", SECOND),
            LegendEntry("points", Sign.MARKER, ColourRole.INK),
        ),
        note="The exponential lies above the 0/1 loss, so pushing it down pushes mistakes down.",
    )
