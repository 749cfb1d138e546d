"""Why this colour here: the votes at the probe."""

from dataclasses import replace

import numpy as np

from ensembles.arrays import ROUNDING, Floats
from explorer.data.phrases import listed
from explorer.methods.adaboost.fit import AdaBoostFit
from explorer.methods.base import Snapshot
from explorer.methods.charts import LIMIT, Series, by_round, vote_bars
from explorer.methods.label_encoding import LabelEncoding
from explorer.methods.point_fit import PointFit
from explorer.methods.probe import probe_features, probe_text
from explorer.plotspec.formatting import quiet
from explorer.plotspec.marks import Bars, ColourRole, Mark, Rule, Stroke
from explorer.plotspec.plots import Plot, PlotGrid

_MAX_TERMS = 5


def why_this_colour(snapshot: Snapshot, fit: AdaBoostFit) -> PlotGrid:
    others = (each for each in snapshot.fits.values() if isinstance(each, PointFit))
    counts = (_vote_counts(snapshot, each) for each in others if each.out_of_bag_errors is not None)
    return PlotGrid((_running_sum(snapshot, fit), *counts), columns=1)


def _running_sum(snapshot: Snapshot, fit: AdaBoostFit) -> Plot:
    encoding, size, votes = fit.encoding, snapshot.size(fit), fit.model.estimator_weights_
    predictions = fit.model.trees_.predict(probe_features(snapshot.scene))[:, 0]
    title = f"AdaBoost at {probe_text(snapshot.scene)}"
    tally = (predictions[:size] == np.arange(len(encoding))[:, None]) @ votes[:size]
    note = _outcome(encoding, tally) if size else _before_any_vote(fit)
    if len(encoding) > 2:
        sums = [np.append(0, np.cumsum(votes * (predictions == k))) for k in range(len(encoding))]
        lines = zip(encoding.names, sums, map(Stroke, encoding.colours), strict=True)
        chart = by_round(title, [Series(n, s, size + 1, line, 0) for n, s, line in lines], size)
        return replace(chart, note=note, weight=3.0)
    terms = np.where(predictions == 1, votes, -votes)
    total = np.append(0, np.cumsum(terms))
    marks: list[Mark] = [Rule(1, 0.0, LIMIT, encoding.names[0], encoding.names[1])]
    for code, colour in enumerate(encoding.colours):
        t = np.flatnonzero(predictions[:size] == code)
        middle = t.astype(np.float64) + 1
        marks.append(Bars(middle - 0.4, middle + 0.4, total[t], total[t + 1], colour))
    reach = (1.25 * abs(total).max() or 1.0) * np.array([-1, 1])
    series = [Series("", total, size + 1, Stroke(ColourRole.INK, 1.0), 0)]
    chart = by_round(title, series, size, beneath=tuple(marks), covering=tuple(reach))
    bounds = replace(chart.bounds, x=chart.bounds.x.part(0, 1 + 0.4 / max(len(terms), 2)))
    note = f"{_sum_text(terms[:size])} {note}" if size else note
    return replace(chart, bounds=bounds, note=note, weight=3.0)


def _before_any_vote(fit: AdaBoostFit) -> str:
    if fit.rounds.kept:
        return "No learner has voted yet."
    commonest = fit.encoding.names[fit.model.predict(fit.points.features[:1])[0]]
    return f"No learner was kept, so it says the commonest class, {commonest}."


def _sum_text(terms: Floats) -> str:
    total = quiet(terms.sum() if abs(terms.sum()) > ROUNDING * abs(terms).sum() else 0.0)
    if not 1 < len(terms) <= _MAX_TERMS:
        return f"Σαh = {total}."
    signed = (f"{'−' if term < 0 else '+'} {quiet(abs(term))}" for term in terms[1:])
    return f"Σαh = {quiet(terms[0])} {' '.join(signed)} = {total}."


def _outcome(encoding: LabelEncoding, tally: Floats) -> str:
    leaders = np.flatnonzero(tally >= tally.max() - ROUNDING * tally.sum())
    names = [encoding.names[code] for code in leaders]
    if len(names) == 1:
        return f"So it says {names[0]}."
    return f"{listed(names)} tie, and a tie goes to {names[0]}."


def _vote_counts(snapshot: Snapshot, fit: PointFit) -> Plot:
    size, encoding = snapshot.size(fit), fit.encoding
    probe = probe_features(snapshot.scene)
    counts = fit.ensemble[:size].scores(probe)[0]
    voted = np.flatnonzero(counts) if len(encoding) > 3 else np.arange(len(encoding))
    votes = ((encoding.names[code], encoding.colours[code], counts[code]) for code in voted)
    return vote_bars(votes, size, f"{fit.method.title}: votes of {size:,}")
