"""A run of AdaBoost.R2 on the scene's points."""

from dataclasses import replace
from functools import cached_property

from ensembles.arrays import Floats, Ints
from ensembles.columns import Coded
from ensembles.ensemble import Combiner
from ensembles.estimators.adaboost_regressor import AdaBoostRegressor
from ensembles.fractions import ExactWeights, exact_weights
from ensembles.stops import StopReason
from explorer.document.timeline import Phase
from explorer.methods.base import FitProgress, FitRequest, Snapshot
from explorer.methods.filmstrip import voting_term
from explorer.methods.node_sums import TreeSample
from explorer.methods.point_fit import PointFit
from explorer.methods.r2 import captions, plots
from explorer.plotspec.formatting import quiet
from explorer.plotspec.plots import Caption, Column, Plot, Term


class R2Fit(PointFit):
    rejected_at = Phase.VOTE
    weighed_at = Phase.REWEIGHT
    stop_words = PointFit.stop_words | {
        StopReason.PERFECT: "a perfect fit",
        StopReason.NO_BETTER_THAN_CHANCE: "mean loss reached ½",
    }
    model: AdaBoostRegressor

    def train(
        self, request: FitRequest, X: Coded, y: Floats | Ints, progress: FitProgress
    ) -> AdaBoostRegressor:
        settings = request.settings
        return AdaBoostRegressor(
            n_estimators=settings.rounds,
            learning_rate=settings.learning_rate,
            max_depth=settings.depth,
            loss=settings.loss,
            resample=settings.resample,
            random_state=settings.seed,
        ).fit(X, y, self.points.weights, progress=progress)

    @cached_property
    def mean_errors(self) -> Floats:
        """Of the weighted mean, on the points that the headline is about."""
        mean = replace(self.ensemble, combiner=Combiner.MEAN)
        return self.errors_on(self.data.test or self.points, mean, lambda *_: None)

    def plot(self, snapshot: Snapshot) -> Plot:
        return plots.plot(self, snapshot)

    def caption(self, snapshot: Snapshot) -> Caption:
        return captions.caption(self, snapshot)

    def term(self, snapshot: Snapshot, round_: int, picture: Plot) -> Term:
        votes = self.ensemble.weights
        if round_ > min(self.timeline.reached(snapshot.cursor, Phase.VOTE), len(votes)):
            return super().term(snapshot, round_, picture)
        return voting_term(round_, quiet(votes[round_ - 1], 2), picture)

    def sample_of(self, snapshot: Snapshot, round_: int) -> TreeSample:
        sample = super().sample_of(snapshot, round_)
        if self.model.resample:
            return sample.drawn(self.model.draws(round_))
        return replace(sample, weights=self.model.sample_weights(round_ - 1))

    def describe(self, snapshot: Snapshot, row: int) -> str:
        return f"weight {quiet(self.point_values(snapshot)['weight'][row])}"

    def point_values(self, snapshot: Snapshot) -> dict[str, Floats]:
        cursor, reached = snapshot.cursor, self.timeline.reached
        values = {"weight": self.model.sample_weights(reached(cursor, Phase.REWEIGHT))}
        if 0 < cursor.round == reached(cursor, Phase.FIT):
            values["h(x)"] = self.learner(cursor.round).predict(self.points.features)[0]
        if 0 < cursor.round == reached(cursor, Phase.LOSS):
            values["residual"], values["loss L"] = self.model.losses(cursor.round)
        return values

    def exact_weights(self, after: int) -> ExactWeights | None:
        """Only at the start, since a round raises β to a power."""
        start = exact_weights((), len(self.points), 2, self.points.weights) if after == 0 else []
        return start[0] if start else None

    def round_columns(self, errors: list[Column]) -> list[Column]:
        model = self.model
        return [
            Column("largest_residual", "D", model.largest_residuals_, write=self.digits.amount),
            Column("mean_loss", "L̄", model.estimator_errors_),
            Column("beta", "β", model.betas_),
            Column("vote", "vote", model.estimator_weights_),
            *errors,
        ]
