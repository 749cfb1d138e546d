"""Averaging for classes: trees on independent samples, and their majority vote at the probe."""

from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter

import numpy as np

from ensembles.arrays import Floats
from ensembles.bias_variance import Border, Voting, voting
from ensembles.ensemble import Ensemble
from explorer.document.bounds import Bounds
from explorer.document.scene import Scene
from explorer.methods.base import Snapshot
from explorer.methods.charts import LIMIT, Series, by_round, vote_bars
from explorer.methods.experiments import settings, style
from explorer.methods.experiments.base import ExperimentFit, experiment
from explorer.methods.experiments.settings import ExperimentSettings
from explorer.plotspec.controls import Control
from explorer.plotspec.formatting import counted, percent, sub
from explorer.plotspec.marks import (
    ColourRole,
    Dash,
    Line,
    Mark,
    Markers,
    Probe,
    Shading,
    Stroke,
)
from explorer.plotspec.plots import Caption, Column, Film, Plot, PlotGrid, Table, Term

_SQUARE = Bounds.of(0, 1, 0, 1)
_NAMES, _COLOURS = ("−1", "+1"), (1, 0)
_IN_SIGHT = 5
_FIRST_PROBE = (0.48, 0.58)
_TRUTH = Stroke(style.TRUE, 2.5, Dash.DASHED)
_FORMULA = r"H(x)=\mathrm{sign}\;\sum_t h_t(x)"


class VotingFit(ExperimentFit[Voting]):
    def simulate(self, chosen: ExperimentSettings) -> tuple[int, Iterator[Voting]]:
        self.border = Border(chosen.tree_points, chosen.noise, chosen.function)
        self.outcome = voting(self.border, chosen.members, chosen.seed)
        return 1, iter([self.outcome])

    def _predictions(self, snapshot: Snapshot) -> list[int]:
        """The class that each tree up to the cursor gives the probe."""
        predictions = self.outcome.committee.trees.predict([_probe(snapshot.scene)])
        return [int(label) for label in predictions[: snapshot.combined, 0]]

    def _shading(self, first: int, last: int, width: float = 2.0) -> Shading:
        trees = self.outcome.committee.trees[first:last]
        return Shading(
            Ensemble.of_equals(trees, len(_COLOURS)),
            _COLOURS,
            outline=Stroke(ColourRole.INK, width),
        )

    def canvas(self, snapshot: Snapshot) -> PlotGrid:
        m, predictions, committee = (
            snapshot.combined,
            self._predictions(snapshot),
            self.outcome.committee,
        )
        truth, probe = (
            Line(style.ALONG, self.border.height(style.ALONG), _TRUTH),
            _probe(snapshot.scene),
        )
        start, plots = max(m - _IN_SIGHT, 0), []
        for t in range(start, start + min(_IN_SIGHT, self.settings.members)):
            marks: tuple[Mark, ...] = (truth,)
            if t < m:
                points = Markers(committee.X[t], np.take(_COLOURS, committee.y[t].astype(np.intp)))
                tag = Probe(*probe, _NAMES[predictions[t]])
                marks = (self._shading(t, t + 1), truth, points, tag)
            headline = f"error {percent(self.outcome.member_errors[t])}" if t < m else "to come"
            plots.append(Plot(_SQUARE, marks, title=f"Sample {t + 1}", headline=headline))
        vote = Plot(_SQUARE, (truth,), title="Majority", headline="to come")
        if m:
            marks = (self._shading(0, m, 3.0), truth, Probe(*probe, _NAMES[_majority(predictions)]))
            headline = f"error {percent(self.outcome.vote_errors[m - 1])}"
            vote = Plot(_SQUARE, marks, title=f"Majority of {m}", headline=headline)
        return PlotGrid((*plots, vote), columns=3)

    def charts(self, snapshot: Snapshot) -> PlotGrid:
        m, predictions = snapshot.combined, self._predictions(snapshot)
        votes = ((_NAMES[k], _COLOURS[k], predictions.count(k)) for k in (1, 0))
        x, y = _probe(snapshot.scene)
        tally = replace(
            vote_bars(votes, m, f"Votes at ({x:.2f}, {y:.2f})"),
            headline=f"truth: {self._true_name(snapshot.scene)}",
            note=snapshot.hint("Drag the probe. ") + "Dashed: the true border.",
            weight=0.4,
        )
        series = [
            Series("the vote", self.outcome.vote_errors, m),
            Series("one tree, on average", self._mean_errors, m, LIMIT),
        ]
        errors = by_round(
            "Error against the true border", series, m, True, "members", max_linear=10
        )
        note = "A vote's error does not fall as 1/m: that law is for the variance of a mean."
        return PlotGrid((tally, replace(errors, note=note)), columns=1)

    @property
    def _mean_errors(self) -> Floats:
        errors = self.outcome.member_errors
        return np.asarray(errors.cumsum() / np.arange(1, len(errors) + 1))

    def _true_name(self, scene: Scene) -> str:
        return _NAMES[int(self.border.truth(np.array([_probe(scene)]))[0])]

    def numbers(self, snapshot: Snapshot) -> Table:
        m = snapshot.combined
        columns = (
            Column("member", "tree", np.arange(1, m + 1)),
            Column("says", "says", np.array(self._predictions(snapshot)), _NAMES),
            Column("error", "error", self.outcome.member_errors[:m], decimals=3),
            Column("vote", "of vote", self.outcome.vote_errors[:m], decimals=3),
        )
        return Table(columns, current=m - 1)

    def caption(self, snapshot: Snapshot) -> Caption:
        m, predictions = snapshot.combined, self._predictions(snapshot)
        if m == 0:
            sentence = "Each tree will get a fresh sample of two classes."
            return Caption(sentence, _FORMULA, heading=self.method.title)
        sentence = "Each sample gives a boundary with mistakes of its own, "
        sentence += "which the others tend to outvote."
        if m == 1:
            sentence = "One sample gives one boundary. How far will the next differ?"
        outcome = "a tie goes to" if 2 * sum(predictions) == m else "the majority says"
        numbers = (
            f"{counted(sum(predictions), 'vote')} for +1, {m - sum(predictions)} for −1",
            f"{outcome} {_NAMES[_majority(predictions)]}",
        )
        return Caption(sentence, _FORMULA, numbers, heading=self.method.title)

    def film(self, snapshot: Snapshot) -> Film:
        m = snapshot.combined

        def term(number: int) -> Term:
            plot = Plot(_SQUARE, (self._shading(number - 1, number, 1.0),))
            return Term(sub("h", number), plot=plot if number <= m else None)

        result = Plot(_SQUARE, (self._shading(0, m, 1.0),)) if m else None
        return Film(r"\mathrm{sign}\,(", m, term, result)


def _majority(predictions: list[int]) -> int:
    return int(2 * sum(predictions) > len(predictions))


def _probe(scene: Scene) -> tuple[float, float]:
    """A probe that another experiment left outside the square starts afresh."""
    inside = scene.probe and 0 <= min(scene.probe) <= max(scene.probe) <= 1
    return scene.probe if scene.probe and inside else _FIRST_PROBE


def _voting_controls(scene: Scene) -> tuple[str, tuple[Control, ...]]:
    data = settings.FUNCTION, settings.NOISE, settings.TREE_POINTS
    summary = settings.summary(settings.of(scene).tree_points, settings.of(scene).noise)
    return summary, (*data, settings.MEMBERS, settings.SEED)


VOTING = experiment(
    id="voting",
    title="Averaging: majority vote",
    fit=VotingFit,
    controls=_voting_controls,
    count=settings.MEMBERS,
    depends_on=attrgetter("function", "noise", "tree_points", "members", "seed"),
    question="What will the next tree say at the probe?",
    unit="member",
)
