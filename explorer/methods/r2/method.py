"""The AdaBoost.R2 method."""

import numpy as np

from ensembles.estimators.adaboost_regressor import AdaBoostRegressor
from ensembles.r2 import LOSSES
from ensembles.stops import StopReason
from ensembles.trees.structure import Trees
from explorer.document.scene import Scene, Workspace
from explorer.document.timeline import Phase, Timeline
from explorer.methods import boosting
from explorer.methods.base import Progress, Snapshot
from explorer.methods.r2 import captions, plots
from explorer.methods.r2.rounds import Round
from explorer.plotspec.controls import Choice, Control, Switch, seed
from explorer.plotspec.formatting import fixed, sub
from explorer.plotspec.plots import Caption, Column, Plot, Table

_STOPS = {
    StopReason.PERFECT: "a perfect fit",
    StopReason.NO_BETTER_THAN_CHANCE: "mean loss reached ½",
    StopReason.WEIGHTS_COLLAPSED: "weights collapsed",
}


class R2Run(boosting.BoostingRun):
    name = "r2"
    title = "AdaBoost.R2"
    workspace = Workspace.REGRESS
    film_opening = r"H=\mathrm{weighted\ median}\,("
    phases = (
        Phase("sample", "Which points will count for most this round?"),
        Phase("fit", "What curve will a small tree draw through them?"),
        Phase("loss", "Which point does the tree miss by most?"),
        Phase("vote", "Is the mean loss below ½, and what vote does it earn?"),
        Phase("reweight", "Which markers will grow, and which will shrink?"),
        Phase("combine", "Where does the weighted median run, now that this tree has joined?"),
    )
    model: AdaBoostRegressor

    def __init__(self, scene: Scene, progress: Progress) -> None:
        super().__init__(scene)
        settings = scene.boosting
        self.model = AdaBoostRegressor(
            n_estimators=settings.rounds,
            learning_rate=settings.learning_rate,
            max_depth=settings.depth,
            loss=settings.loss,
            resample=settings.resample,
            random_state=settings.seed,
        ).fit(self.points.features, self.points.target, progress=progress)
        rejected_at = "vote" if self.model.dropped_ else None
        self.timeline = Timeline(self.phases, len(self.model.trees_), rejected_at)
        self.stop = _STOPS.get(self.model.stop_reason_, "")
        self.training_errors = self.errors_of_training()
        self.test_errors = self.errors_on(self.data.test)
        judged = self.data.test or self.points
        self.mean_errors = self.model.staged_mean_errors(judged.features, judged.target, root=True)
        """Of the weighted mean, on the points that the headline is about."""

    @classmethod
    def settings(cls, scene: Scene) -> tuple[str, tuple[Control, ...]]:
        losses = tuple((loss, loss) for loss in LOSSES)
        controls = (
            *boosting.CONTROLS,
            Choice("boosting.loss", "Loss", losses, "How a residual becomes a loss from 0 to 1"),
            Switch("boosting.resample", "Resample", "Off fits each tree to the weights themselves"),
            *([seed("boosting.seed", "Decides the samples")] if scene.boosting.resample else []),
        )
        return f"{boosting.summary(scene)} · {scene.boosting.loss}", controls

    def plot(self, snapshot: Snapshot) -> Plot:
        return plots.plot(self, self.model, self.mean_errors, snapshot)

    def caption(self, snapshot: Snapshot) -> Caption:
        return captions.caption(self, self.model, snapshot)

    def learner(self, round_: int) -> Trees:
        return Round(self.model, round_).tree

    def term_name(self, snapshot: Snapshot, round_: int) -> str:
        known = round_ <= min(self.timeline.reached(snapshot.cursor, "vote"), self.timeline.rounds)
        name, votes = sub("h", round_), self.model.estimator_weights_
        return f"{name}: vote {fixed(votes[round_ - 1], 2)}" if known else name

    def describe(self, snapshot: Snapshot, row: int) -> str:
        reweighted = self.timeline.reached(snapshot.cursor, "reweight")
        return f"weight {fixed(self.model.sample_weights(reweighted)[row])}"

    def table(self) -> Table:
        model = self.model
        columns = [
            Column("round", "t", np.arange(1, self.timeline.rounds + 1)),
            self.error_column("largest_residual", "D", model.largest_residuals_),
            Column("mean_loss", "L̄", model.estimator_errors_),
            Column("beta", "β", model.betas_),
            Column("vote", "vote", model.estimator_weights_),
            self.error_column("training_rmse", "train RMSE", self.training_errors),
        ]
        if self.test_errors is not None:
            columns.append(self.error_column("test_rmse", "test RMSE", self.test_errors))
        return Table(tuple(columns))
