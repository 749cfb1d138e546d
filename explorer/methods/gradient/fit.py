"""A run of gradient boosting on the scene's points, and the words for each of its steps."""

from typing import Any

import ensembles
from ensembles.arrays import Floats, Ints
from ensembles.columns import Coded
from ensembles.losses import Huber
from explorer.data.phrases import sub
from explorer.document.timeline import Phase
from explorer.methods.additive import words
from explorer.methods.additive.fit import AdditiveFit
from explorer.methods.base import FitProgress, FitRequest, Snapshot
from explorer.methods.gradient.settings import GradientSettings
from explorer.plotspec.plots import Caption

LEAST_SQUARES = r"h_t=\arg\min_h\sum_i(r_i-h(x_i))^2"


class GradientFit(AdditiveFit):
    colour = 4
    fits_values = True
    settings: GradientSettings

    def train(self, request: FitRequest, X: Coded, y: Floats | Ints, progress: FitProgress) -> Any:
        settings = self.settings
        self.words = settings.loss_in(request.scene)
        self.is_squared, self.leaf_reason = self.words.title == "squared", self.words.of_leaf
        shared: dict[str, Any] = {
            **settings.for_estimator(),
            "loss": self.words.estimator_name,
            "init": settings.start_for(request.scene),
            "max_leaf_nodes": settings.leaves if settings.leaves > 1 else None,
            "n_iter_no_change": settings.patience if settings.patience and len(y) > 2 else None,
        }
        if self.classifies:
            return ensembles.GradientBoostingClassifier(**shared).fit(
                X, y, self.points.weights, progress=progress
            )
        alpha = settings.quantile if settings.loss == "quantile" else 0.9
        return ensembles.GradientBoostingRegressor(**shared, alpha=alpha).fit(
            X, y, self.points.weights, progress=progress
        )

    def step_caption(self, snapshot: Snapshot) -> Caption:
        number, phase, scene = snapshot.cursor.round, snapshot.cursor.phase, snapshot.scene
        if number == 0:
            return words.start(
                self,
                snapshot,
                self.words.best,
                f"F_0={self.words.start}",
                self.model.init is not None,
            )
        stage, name = self.stage(number), sub("h", number) + words.for_class(self, scene)
        if phase == Phase.RESIDUAL:
            numbers = [words.values(self, "r", stage.a[:, self.output(scene)])]
            if isinstance(stage.loss, Huber):
                numbers.append(f"δ = {self.value_text(stage.loss.delta)}")
            return Caption(self.words.of_residual, f"r_i={self.words.residual}", tuple(numbers))
        if phase == Phase.FIT:
            lines = words.cut_lines(self, snapshot)
            sentence = f"{name} is fitted to the residuals by least squares, whatever the loss."
            if not lines:
                sentence = f"No cut explains any of the residuals, so {name} is a single leaf."
            return Caption(sentence, LEAST_SQUARES, lines)
        leaves = words.leaves(self, self.tree(stage.trees, scene))
        return Caption(self.words.of_leaf, f"c={self.words.leaf}", (leaves,))
