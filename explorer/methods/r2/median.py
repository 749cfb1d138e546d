"""The weighted median at the probe: predictions sorted, votes stacked, and the halfway line."""

from dataclasses import replace

import numpy as np

from ensembles.median import median_rank
from explorer.document.bounds import Bounds
from explorer.document.scene import Scene, Workspace
from explorer.methods import plane
from explorer.methods.base import Snapshot
from explorer.methods.charts import LIMIT
from explorer.methods.model_marks import ensemble_marks
from explorer.methods.probe import probe_features, probe_mark, probe_text
from explorer.methods.r2 import captions, panels, plots
from explorer.methods.r2.fit import R2Fit
from explorer.plotspec.formatting import sub
from explorer.plotspec.marks import Bars, ColourRole, Dots, HoverRows, Mark, Rule
from explorer.plotspec.plots import Axis, Plot, PlotGrid

_MAX_NAMED = 20
_MIN_ROWS = 6


def median_panel(snapshot: Snapshot, fit: R2Fit) -> PlotGrid:
    size = snapshot.size(fit)
    bars = replace(median_plot(fit, snapshot.scene, size) if size else _no_votes_yet(), weight=2.6)
    return PlotGrid((bars, panels.mean_loss_chart(snapshot, fit)), columns=1)


def beside_classify(snapshot: Snapshot, fit: R2Fit) -> PlotGrid:
    """The Regress workspace, at the round that Classify has reached."""
    index = snapshot.document.index_of(Workspace.REGRESS)
    scene, asked = snapshot.document.scenes[index], snapshot.combined
    size = min(asked, fit.timeline.rounds)
    marks = (
        *plots.earlier_learners(fit, scene, size)[0],
        *ensemble_marks(fit, scene, size),
        *plots.lit_learner(fit, scene, size)[0],
    )
    dots = plane.plain_markers(scene, scene.data.points)
    if fit.matches(scene):
        dots = plane.weighted(scene, dots, fit.model.sample_weights(size))
    note = ""
    if asked > size:
        note = f"It holds still after its last round. {captions.stop_notice(fit)}"
    curve = Plot(
        scene.view,
        (*marks, dots, probe_mark(scene)),
        title=f"AdaBoost.R2 · round {size}",
        headline=fit.headline(size),
        note=note if size else "Step to round 1 to see both kinds of boosting side by side.",
    )
    return PlotGrid(
        (curve, median_plot(fit, scene, size)) if size else (curve,), columns=1, scene=index
    )


def _no_votes_yet() -> Plot:
    note = "Each round adds a bar here: a learner's prediction at the probe, as long as its vote."
    marks = (Rule(0, 0.5, LIMIT, high_text="half"),)
    x_axis = Axis("running total of votes", ticks=())
    return Plot(Bounds.of(0, 1, 0, 1), marks, x_axis, title="Weighted median", note=note)


def median_plot(fit: R2Fit, scene: Scene, size: int) -> Plot:
    probe, votes = probe_features(scene), fit.model.estimator_weights_[:size]
    predictions = fit.model.trees_[:size].predict(probe)[:, 0]
    order, crossing = median_rank(predictions, votes)
    ends, rank = np.cumsum(votes[order]), np.arange(size, dtype=np.float64)
    starts = ends - votes[order]

    def bars(ranks: slice, colour: ColourRole, least: float = 0.0) -> Bars:
        reach = max(0.4 if size <= _MAX_NAMED else 0.5, least)
        middle = rank[ranks] + 0.5
        return Bars(starts[ranks], ends[ranks], middle - reach, middle + reach, colour)

    def tick(index: int) -> tuple[float, str]:
        t = order[index]
        return index + 0.5, f"{sub('h', t + 1)} = {fit.digits.value(predictions[t], finer=4)}"

    marks: list[Mark] = [bars(slice(None), ColourRole.FAINT)]
    for lit in np.flatnonzero(order + 1 == scene.highlight):
        marks.append(bars(slice(lit, lit + 1), ColourRole.INK, size / 120))
    marks += [
        bars(slice(crossing, crossing + 1), ColourRole.ACCENT, size / 120),
        Rule(0, ends[-1] / 2, LIMIT, high_text="half"),
        *([Dots(ends[-1:] / 2, rank[[crossing]] + 0.5, size=11)] if size > _MAX_NAMED else []),
        HoverRows(tuple({"highlight": int(t) + 1} for t in order), {"highlight": None}),
    ]
    # The painter skips a tick that would touch an earlier one, so the median's goes first.
    named = (crossing, *range(0, size, (size - 1) // _MAX_NAMED + 1))
    winner, mean = order[crossing], fit.model.mean_after(probe, size)[0]
    answer = fit.digits.value(predictions[winner])
    note = f"{sub('h', winner + 1)} brings the votes to half, so the answer is {answer}. "
    return Plot(
        Bounds.of(0, ends[-1] * 1.02, 0, max(size, _MIN_ROWS)),
        tuple(marks),
        Axis("running total of votes"),
        Axis(ticks=tuple(map(tick, named))),
        f"Weighted median at {probe_text(scene)}",
        note=note + f"The weighted mean is {fit.digits.value(mean)}.",
    )
