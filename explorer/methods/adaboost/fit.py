"""A run of AdaBoost on the scene's points."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ensembles.arrays import Floats, Ints
from ensembles.columns import Coded
from ensembles.estimators.adaboost_classifier import AdaBoostClassifier
from ensembles.fractions import ExactWeights
from explorer.document.scene import Change
from explorer.document.timeline import Phase
from explorer.methods.adaboost import captions, plots, trial
from explorer.methods.adaboost.rounds import Rounds, stump_of
from explorer.methods.base import FitProgress, FitRequest, Snapshot
from explorer.methods.filmstrip import multiplied_term, voting_term
from explorer.methods.node_sums import TreeSample
from explorer.methods.point_fit import PointFit
from explorer.plotspec.controls import Button
from explorer.plotspec.formatting import quiet
from explorer.plotspec.plots import Caption, Column, Film, Plot, Term

_SCORE_NAMES = {"error": "ε", "gini": "Gini", "entropy": "entropy"}


class AdaBoostFit(PointFit):
    rejected_at = Phase.ERROR
    weighed_at = Phase.NORMALISE
    model: AdaBoostClassifier

    def train(
        self, request: FitRequest, X: Coded, y: Floats | Ints, progress: FitProgress
    ) -> AdaBoostClassifier:
        settings = request.settings
        picks = {pick.round: stump_of(pick, self.encoding) for pick in settings.picks}
        model = AdaBoostClassifier(
            n_estimators=settings.rounds,
            learning_rate=settings.learning_rate,
            max_depth=settings.depth,
            criterion=settings.criterion_used,
            half=settings.half,
        )
        return model.fit(X, y, self.points.weights, picks=picks, progress=progress)

    @cached_property
    def rounds(self) -> Rounds:
        return Rounds(self.model, self.encoding, len(self.points))

    def plot(self, snapshot: Snapshot) -> Plot:
        return plots.plot(self, self.rounds, snapshot)

    def caption(self, snapshot: Snapshot) -> Caption:
        told = trial.caption(self.rounds, snapshot) or captions.caption(self, self.rounds, snapshot)
        if begin := self.trial(snapshot):
            tip = "Choose this round's stump by hand"
            return replace(told, controls=(Button("Try your own stump", begin, tip),))
        return told

    def trial(self, snapshot: Snapshot) -> Change | None:
        return trial.begin(self, self.rounds, snapshot)

    def film(self, snapshot: Snapshot) -> Film | None:
        """While a stump is being tried, it stands in for the round's own."""
        film, tried = super().film(snapshot), trial.tried(self.rounds, snapshot.scene)
        assert film is not None

        def term(t: int) -> Term:
            if tried and t == tried.number:
                picture = self.thumbnail(snapshot.scene, tried.tree)
                return replace(self._voting(t, "α", picture), by_hand=True)
            return replace(film.term(t), by_hand=t in self.model.hand_picked_)

        if len(self.encoding) == 2:
            return replace(film, opening=r"H=\mathrm{sign}\,(", term=term, joiner="+")
        return replace(film, opening=r"H=\mathrm{most\ votes}\,(", term=term)

    def term(self, snapshot: Snapshot, round_: int, picture: Plot) -> Term:
        known = round_ <= self.timeline.reached(snapshot.cursor, Phase.VOTE)
        vote = quiet(self.ensemble.weights[round_ - 1], 2) if known else "α"
        return self._voting(round_, vote, picture)

    def _voting(self, round_: int, vote: str, picture: Plot) -> Term:
        """A vote multiplies ±1, but not the name of one class among several."""
        term = multiplied_term if len(self.encoding) == 2 else voting_term
        return term(round_, vote, picture)

    def describe(self, snapshot: Snapshot, row: int) -> str:
        return f"weight {quiet(plots.weights_at(self.rounds, snapshot)[0][row])}"

    def inspector(self, snapshot: Snapshot) -> str:
        cursor = snapshot.cursor
        if cursor.phase in {Phase.FIT, Phase.ERROR} or cursor.round == 0:
            return "stump" if self.settings.depth == 1 else "diagram"
        return "margins" if cursor.phase == Phase.COMBINE else "alpha"

    def sample_of(self, snapshot: Snapshot, round_: int) -> TreeSample:
        return replace(super().sample_of(snapshot, round_), weights=self.rounds[round_].weights)

    def split_notes(self, snapshot: Snapshot, round_: int) -> Callable[[int], str]:
        if self.settings.impurity:
            return super().split_notes(snapshot, round_)
        known = round_ <= self.timeline.reached(snapshot.cursor, Phase.ERROR)
        note = captions.error_line(self.rounds[round_]) if known else "chosen by weighted error"
        return lambda _: note

    def best_cuts(self, snapshot: Snapshot, features: list[int]) -> tuple[str, dict[int, float]]:
        if self.settings.depth > 1:
            return super().best_cuts(snapshot, features)
        scores = {f: self.rounds.cuts(snapshot.cursor.round, f).scores for f in features}
        return self.least, {f: float(each.min()) for f, each in scores.items() if len(each)}

    @property
    def least(self) -> str:
        """What the best stump has."""
        return f"least {_SCORE_NAMES[self.settings.criterion]}"

    def report(self) -> dict[str, Any]:
        settings = super().report()["settings"]
        return {"settings": settings | {"criterion": self.settings.criterion_used}}

    def point_values(self, snapshot: Snapshot) -> dict[str, Floats]:
        margins = {"margin/Σα": self.model.margins(snapshot.combined)} if snapshot.combined else {}
        return {"weight": plots.weights_at(self.rounds, snapshot)[0], **margins}

    def exact_weights(self, after: int) -> ExactWeights | None:
        return self.rounds.exact_after(after)

    def round_columns(self, errors: list[Column]) -> list[Column]:
        model, losses = self.model, self.rounds.losses
        stumps = map(model.trees_.stump, range(self.rounds.kept))
        rules = [captions.rule(s, self.encoding, self.points, model.max_depth) for s in stumps]
        return [
            Column("error", "ε", model.estimator_errors_),
            Column("alpha", "α", model.estimator_weights_),
            *self._unless_perfect("normaliser", "Z", model.normalisers_),
            *errors,
            *self._unless_perfect("exponential_loss", "∏Z" if model.half else "loss", losses),
            Column("learner", "learner", np.array(rules, dtype=object)),
        ]

    def _unless_perfect(self, key: str, title: str, values: Floats | None) -> list[Column]:
        """A column that is blank for a perfect round, which reweights nothing."""
        if values is None:
            return []
        ordinary = values[: self.rounds.kept - self.rounds.perfect]
        return [Column(key, title, np.append(ordinary, [np.nan] * self.rounds.perfect))]
