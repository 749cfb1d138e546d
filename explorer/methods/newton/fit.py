"""A run of Newton boosting on the scene's points, and the words for each of its steps."""

from typing import TYPE_CHECKING, Any

import numpy as np

import ensembles
from ensembles.arrays import Bools, Floats, Ints
from ensembles.columns import Coded
from ensembles.trees.structure import Trees
from explorer.data.phrases import sub
from explorer.document.timeline import Phase
from explorer.methods.additive import words
from explorer.methods.additive.fit import AdditiveFit
from explorer.methods.base import FitProgress, FitRequest, Snapshot
from explorer.methods.gradient.losses import usual_loss
from explorer.methods.tree_walk import splits_of
from explorer.plotspec.formatting import brief, counted
from explorer.plotspec.plots import Caption

if TYPE_CHECKING:
    from ensembles.stage import Stage

GAIN = r"\frac{G_L^2}{H_L+\lambda}+\frac{G_R^2}{H_R+\lambda}-\frac{G^2}{H+\lambda}"
LEAF = r"c={-G}\,/\,(H+\lambda)"


def derivatives(n_classes: int) -> str:
    if n_classes > 2:
        return r"g=p_k-[y=k],\quad h=2p_k(1-p_k)"
    return r"g=p-[y={+1}],\quad h=p(1-p)" if n_classes else r"g=F(x)-y,\quad h=1"


class NewtonFit(AdditiveFit):
    colour = 6
    symbol = "g"
    grown_at = Phase.GROW
    is_squared = True
    leaf_reason = (
        "Each leaf goes to the bottom of its parabola. λ steepens it, and so shortens the step."
    )

    def train(self, request: FitRequest, X: Coded, y: Floats | Ints, progress: FitProgress) -> Any:
        settings = self.settings
        kind = (
            ensembles.NewtonBoostingClassifier
            if self.classifies
            else ensembles.NewtonBoostingRegressor
        )
        return kind(
            **settings.for_estimator(),
            reg_lambda=settings.reg_lambda,
            gamma=settings.gamma,
            min_child_weight=settings.min_child_weight,
            base_score=settings.start_for(request.scene),
        ).fit(X, y, self.points.weights, progress=progress)

    def grown(self, stage: "Stage") -> Trees:
        return stage.grown

    def parabola(self, stage: "Stage", rows: Bools, k: int, c: Floats) -> Floats:
        G, H = stage.sums(rows, k)
        return G * c + (H + self.settings.reg_lambda) * c**2 / 2  # type: ignore[no-any-return]

    def point_values(self, snapshot: Snapshot) -> dict[str, Floats]:
        values = super().point_values(snapshot)
        if self.symbol in values:
            values["h"] = self.stage(snapshot.cursor.round).b[:, self.output(snapshot.scene)]
        return values

    def step_caption(self, snapshot: Snapshot) -> Caption:
        number, phase, scene = snapshot.cursor.round, snapshot.cursor.phase, snapshot.scene
        if number == 0:
            loss = usual_loss(self.ensemble.n_classes)
            return words.start(
                self, snapshot, loss.best, f"F_0={loss.start}", self.model.base_score is not None
            )
        stage, k = self.stage(number), self.output(scene)
        if phase == Phase.DERIVATIVES:
            sentence = "Each point gives the slope g and the curvature h of its loss."
            numbers = (
                words.values(self, "g", stage.a[:, k]),
                words.values(self, "h", stage.b[:, k]),
            )
            return Caption(sentence, derivatives(self.ensemble.n_classes), numbers)
        if phase == Phase.GROW:
            return self._grow(snapshot, stage)
        tree = self.tree(stage.trees, scene)
        if phase == Phase.PRUNE:
            grown, kept = len(splits_of(self.tree(stage.grown, scene))), len(splits_of(tree))
            sentence = (
                "From the bottom up, a split goes if it gains less than γ and has none below."
            )
            numbers = (
                f"γ = {self.settings.gamma:g}",
                f"{grown - kept} of {counted(grown, 'split')} pruned",
            )
            return Caption(sentence, r"\mathrm{gain}\lt\gamma", numbers)
        sentence = (
            "Each leaf takes a Newton step, which λ shortens most where there are few points."
        )
        return Caption(sentence, LEAF, (words.leaves(self, tree),))

    def _grow(self, snapshot: Snapshot, stage: "Stage") -> Caption:
        name = sub("h", snapshot.cursor.round) + words.for_class(self, snapshot.scene)
        if lines := words.cut_lines(self, snapshot):
            sentence = (
                f"{name} takes the cuts that gain most. G sums the slopes, and H the curvatures."
            )
            return Caption(sentence, GAIN, lines)
        if not np.ptp(self.points.features[stage.used], axis=0).any():
            return Caption(f"The points share one position, so {name} is a single leaf.", GAIN)
        if any(len(self.cuts(snapshot, f).scores) for f in range(len(self.points.columns))):
            return Caption(f"No cut gains anything, so {name} is a single leaf.", GAIN)
        total, least = (
            stage.sums(stage.used, self.output(snapshot.scene))[1],
            self.settings.min_child_weight,
        )
        sentence = f"No cut leaves Σh ≥ {least:g} on each side. To split, lower the least Σh."
        numbers = (
            f"Σh = {brief(total)} in all",
            "h ≤ ¼ at any point" * (self.ensemble.n_classes == 2),
        )
        return Caption(sentence, r"H_L,H_R\geq H_{\min}", numbers)
