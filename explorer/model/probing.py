"""Why this colour here: the votes at the probe."""

from dataclasses import replace

import numpy as np

from ensembles.arrays import ROUNDING, Floats
from explorer.data.wording import listed
from explorer.model import plane
from explorer.model.adaboost.run import AdaBoostRun
from explorer.model.bagging.run import BaggingRun, ForestRun
from explorer.model.box import Box
from explorer.model.charts import LIMIT, Series, by_round
from explorer.model.coding import Coding
from explorer.model.marks import Bars, Mark, Rule, Stroke, Text, Tone
from explorer.model.picture import Axis, Plot, Sheet
from explorer.model.pointrun import PointRun
from explorer.model.run import Moment
from explorer.model.wording import fixed

_MOST_TERMS = 5


def why_this_colour(moment: Moment, run: AdaBoostRun) -> Sheet:
    voters = (moment.result(BaggingRun), moment.result(ForestRun))
    counts = (_vote_counts(moment, voter) for voter in voters if voter)
    return Sheet((_running_sum(moment, run), *counts), columns=1)


def _running_sum(moment: Moment, run: AdaBoostRun) -> Plot:
    coding, size, votes = run.coding, moment.size(run), run.model.estimator_weights_
    said = run.model.trees_.predict(plane.probe_features(moment.scene))[:, 0]
    title = f"AdaBoost at {plane.probe_text(moment.scene)}"
    tally = (said[:size] == np.arange(len(coding))[:, None]) @ votes[:size]
    note = _outcome(coding, tally) if size else _before_any_vote(run)
    if len(coding) > 2:
        sums = [np.append(0, np.cumsum(votes * (said == k))) for k in range(len(coding))]
        lines = zip(coding.names, sums, map(Stroke, coding.inks), strict=True)
        chart = by_round(title, [Series(n, s, size + 1, line, 0) for n, s, line in lines], size)
        return replace(chart, note=note, weight=3.0)
    terms = np.where(said == 1, votes, -votes)
    total = np.append(0, np.cumsum(terms))
    marks: list[Mark] = [Rule(1, 0.0, LIMIT, coding.names[0], coding.names[1])]
    for code, ink in enumerate(coding.inks):
        t = np.flatnonzero(said[:size] == code)
        middle = t.astype(np.float64) + 1
        marks.append(Bars(middle - 0.4, middle + 0.4, total[t], total[t + 1], ink))
    reach = (1.25 * abs(total).max() or 1.0) * np.array([-1, 1])
    series = [Series("", total, size + 1, Stroke(Tone.INK, 1.0), 0)]
    chart = by_round(title, series, size, beneath=tuple(marks), covering=tuple(reach))
    box = replace(chart.box, x=chart.box.x.part(0, 1 + 0.4 / max(len(terms), 2)))
    note = f"{_sum_text(terms[:size])} {note}" if size else note
    return replace(chart, box=box, note=note, weight=3.0)


def _before_any_vote(run: AdaBoostRun) -> str:
    if run.rounds.kept:
        return "No learner has voted yet."
    commonest = run.coding.names[run.model.predict(run.points.features[:1])[0]]
    return f"No learner was kept, so it says the commonest class, {commonest}."


def _sum_text(terms: Floats) -> str:
    total = fixed(terms.sum() if abs(terms.sum()) > ROUNDING * abs(terms).sum() else 0.0)
    if not 1 < len(terms) <= _MOST_TERMS:
        return f"Σαh = {total}."
    signed = (f"{'−' if term < 0 else '+'} {fixed(abs(term))}" for term in terms[1:])
    return f"Σαh = {fixed(terms[0])} {' '.join(signed)} = {total}."


def _outcome(coding: Coding, tally: Floats) -> str:
    leaders = np.flatnonzero(tally >= tally.max() - ROUNDING * tally.sum())
    names = [coding.names[code] for code in leaders]
    if len(names) == 1:
        return f"So it says {names[0]}."
    return f"{listed(names)} tie, and a tie goes to {names[0]}."


def _vote_counts(moment: Moment, run: PointRun) -> Plot:
    size, coding = moment.size(run), run.coding
    probe = plane.probe_features(moment.scene)
    counts = run.model.trees_[:size].tally(probe, np.ones(size), len(coding))[0]
    voted = np.flatnonzero(counts) if len(coding) > 3 else np.arange(len(coding))
    marks: list[Mark] = []
    for row, code in enumerate(voted):
        x0, x1, y0, y1 = np.array([[0], [counts[code]], [-row - 0.85], [-row - 0.15]], np.float64)
        marks += [
            Bars(x0, x1, y0, y1, coding.inks[code]),
            Text(counts[code], -row - 0.5, f"{counts[code]:.0f}", Tone.INK, (1, 0)),
        ]
    ticks = tuple((-row - 0.5, coding.names[code]) for row, code in enumerate(voted))
    box = Box.of(0, max(size, 1) * 1.2, -max(len(voted), 1), 0)
    return Plot(box, tuple(marks), y=Axis(ticks=ticks), title=f"{run.title}: votes of {size:,}")
