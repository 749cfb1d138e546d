"""A sum of trees, F = F₀ + ν Σ hₜ, on the scene's points."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ensembles.arrays import Bools, Floats
from ensembles.stops import StopReason
from ensembles.trees.structure import Trees
from explorer.data.phrases import sub
from explorer.document.scene import Scene
from explorer.document.timeline import Phase
from explorer.methods import boosting, plane
from explorer.methods.additive import plots, words
from explorer.methods.base import Snapshot
from explorer.methods.node_sums import TreeSample
from explorer.methods.point_fit import PointFit
from explorer.plotspec.controls import Choice
from explorer.plotspec.formatting import brief, quiet
from explorer.plotspec.plots import Caption, Column, LegendEntry, Plot, PlotGrid

if TYPE_CHECKING:
    from ensembles.additive import Additive
    from ensembles.stage import Stage
    from ensembles.trees.cuts import Cuts

_MAX_LISTED = 30
"""Points whose predictions `trace` lists."""
_NOTICES = {
    StopReason.DIVERGED: "Boosting stops, as the sum is running away. Lower the learning rate.",
    StopReason.NO_IMPROVEMENT: "Boosting stops early: the points set aside no longer improve.",
    StopReason.MODEL_TOO_LARGE: boosting.TOO_LARGE,
}


class AdditiveFit(PointFit):
    """A subclass supplies `train`, and `step_caption` for the start and its own phases."""

    learnt_at = Phase.LEAF
    fits_values = False
    """Whether a tree has values before its leaf phase: the means of the residuals."""
    is_squared = False
    """Whether the trees are fitted to y − F itself."""
    leaf_reason: str
    symbol = "r"
    """What each point hands to the tree."""
    _latest: "tuple[int, Stage] | None" = None

    @property
    def additive(self) -> "Additive":
        additive: Additive = self.model.additive_
        return additive

    def stage(self, number: int) -> "Stage":
        """Round `number`, from 1. The canvas, the card and the panels all ask for the same one."""
        latest = self._latest  # Another thread may replace it.
        if latest is None or latest[0] != number:
            latest = self._latest = number, self.additive.stage(number)
        return latest[1]

    def output(self, scene: Scene) -> int:
        """With a tree for each class, the one on show."""
        return max(self.encoding.code_of(scene.chosen_class), 0) if self.ensemble.width > 1 else 0

    def tree(self, trees: Trees, scene: Scene) -> Trees:
        return trees[(k := self.output(scene)) : k + 1]

    def grown(self, stage: "Stage") -> Trees:
        """The round's trees within any limit on leaves, before the loss sets their values."""
        return Trees(stage.trees.roots, *stage.trees.nodes._replace(value=stage.grown.value))

    def handed(self, stage: "Stage") -> Floats:
        """(n, width): each point's `symbol`. Markers have areas in proportion to its size."""
        return stage.a

    def parabola(self, stage: "Stage", rows: Bools, k: int, c: Floats) -> Floats | None:
        """The change in these rows' loss for each step c, as the method approximates it."""
        return None

    def pull_text(self, pull: float) -> str:
        return f"|{self.symbol}| = {brief(pull)}"

    @cached_property
    def usual_pull(self) -> float:
        """The mean size in round 1, which has a marker of area 1 in every round."""
        return float(np.abs(self.handed(self.additive.stage(1))).mean()) or 1.0

    @cached_property
    def largest_error(self) -> float:
        """How far the plot of residuals reaches, in the units of y."""
        at_start = float(np.abs(self.points.target - self.additive.start[0]).max())
        return max(at_start, self.additive.largest_residual * self.is_squared) or 1.0

    @property
    def total_weight(self) -> float:
        return float(self.additive.data.weights.sum())

    def value_text(self, value: float) -> str:
        """A value of F, or of a leaf."""
        return quiet(value) if self.classifies else self.digits.value(value)

    def notice(self, snapshot: Snapshot) -> str:
        ended = snapshot.combined == self.timeline.rounds
        start, view = self.additive.start[0], snapshot.scene.view.y
        is_curve = not (self.classifies or snapshot.scene.projection.is_heat_map)
        if is_curve and not (snapshot.combined or view.low <= start <= view.high):
            side = "below" if start < view.low else "above"
            return f"F₀ = {self.value_text(start)} lies {side} the view."
        return _NOTICES.get(self.stop_reason, "") if ended else ""

    @abstractmethod
    def step_caption(self, snapshot: Snapshot) -> Caption: ...

    def caption(self, snapshot: Snapshot) -> Caption:
        shared = {
            Phase.SAMPLE: words.sample,
            Phase.SHRINK: words.shrink,
            Phase.COMBINE: words.combine,
        }
        tell = shared.get(snapshot.cursor.phase) if snapshot.cursor.round else None
        told = tell(self, snapshot) if tell else self.step_caption(snapshot)
        if self.ensemble.width == 1:
            return told
        indices = list(self.encoding.class_indices)
        indices[self.output(snapshot.scene)] = snapshot.scene.chosen_class  # It may have no points.
        classes = tuple(zip(indices, self.encoding.names, strict=True))
        tip = "Each class has a tree in every round"
        return replace(told, controls=(Choice("chosen_class", "Class", classes, tip),))

    def plot(self, snapshot: Snapshot) -> Plot:
        numbers = plots.heat_map if snapshot.scene.projection.is_heat_map else plots.curves
        draw = plots.probabilities if self.classifies else numbers
        plot, bins = draw(self, snapshot), getattr(self.model, "max_bins", None)
        binned = (LegendEntry(f"cuts between {bins} bins"),) if bins else ()
        return replace(plot, legend=plot.legend + binned, notice=self.notice(snapshot))

    def canvas(self, snapshot: Snapshot) -> PlotGrid:
        grid, scene = super().canvas(snapshot), snapshot.scene
        if self.classifies or scene.projection.is_heat_map or not scene.layers.residuals:
            return grid
        both = replace(grid.plots[0], x=None, weight=2.0), plots.residuals(self, snapshot)
        return PlotGrid(both, columns=1, shared_x=True)

    def thumbnail(self, scene: Scene, tree: Trees) -> Plot:
        if scene.projection.is_heat_map:
            return plane.miniature(scene, (plots.signed_shading(self, scene, tree),), 0)
        plot = super().thumbnail(scene, tree)
        return (
            plot
            if self.classifies
            else replace(plot, bounds=plots.residual_view(scene, self.largest_error))
        )

    def inspector(self, snapshot: Snapshot) -> str:
        cursor = snapshot.cursor
        if cursor.round == 0 or cursor.phase in {Phase.LEAF, Phase.SHRINK}:
            return "leaf"
        by_phase = {Phase.FIT: "split", Phase.GROW: "split", Phase.PRUNE: "pruning"}
        return by_phase.get(cursor.phase, "diagram" if cursor.phase == Phase.COMBINE else "losses")

    def diagram(self, snapshot: Snapshot, round_: int) -> tuple[Trees, str]:
        name = sub("h", round_) + words.for_class(self, snapshot.scene)
        tree, has_values = self.tree_so_far(snapshot, round_)
        blank = tree.nodes._replace(value=np.full(len(tree.value), np.nan))
        return tree if has_values else Trees(tree.roots, *blank), name

    def tree_so_far(self, snapshot: Snapshot, round_: int) -> tuple[Trees, bool]:
        """A round's tree as far as the cursor has made it, and whether it has values yet."""
        stage = self.stage(round_)
        phase = snapshot.cursor.phase if round_ == snapshot.cursor.round else Phase.COMBINE
        tree = self.tree(
            self.grown(stage) if phase == self.grown_at else stage.trees, snapshot.scene
        )
        return tree, self.fits_values or phase not in {self.grown_at, Phase.PRUNE}

    def cuts(self, snapshot: Snapshot, feature: int) -> "Cuts":
        return self.additive.cuts(snapshot.cursor.round, self.output(snapshot.scene), feature)

    def sample_of(self, snapshot: Snapshot, round_: int) -> TreeSample:
        sample, stage = super().sample_of(snapshot, round_), self.stage(round_)
        sample = replace(sample, counts=stage.used.astype(int), weights=stage.used * sample.weights)
        if self.classifies:
            return sample
        return replace(sample, target=self.handed(stage)[:, 0], mean_name=f"mean {self.symbol}")

    def split_notes(self, snapshot: Snapshot, round_: int) -> Callable[[int], str]:
        return lambda node: f"gain {words.gain(self.stage(round_).gains[node])}"

    def describe(self, snapshot: Snapshot, row: int) -> str:
        values = self.point_values(snapshot).items()
        return " · ".join(f"{name} = {self.value_text(each[row])}" for name, each in values)

    def point_values(self, snapshot: Snapshot) -> dict[str, Floats]:
        k, number = self.output(snapshot.scene), snapshot.cursor.round
        values = {"F": self.additive.scores(snapshot.combined)[:, k]}
        if number > snapshot.combined:
            values[self.symbol] = self.handed(self.stage(number))[:, k]
        return values

    def round_columns(self, errors: list[Column]) -> list[Column]:
        rounds, losses = range(1, self.timeline.rounds + 1), self.additive.losses[1:]
        columns = [Column("loss", "mean loss", losses), *errors]
        if not self.classifies:
            with np.errstate(over="ignore"):
                columns.append(Column("sse", "Σe²", self.total_weight * self.training_errors**2))
        if self.ensemble.width > 1:
            return columns
        trees = [self.learner(t) for t in rounds]
        texts = {"gains": map(words.gains, trees), "learner": (words.rule(self, t) for t in trees)}
        return columns + [
            Column(key, key, np.array([*each], object)) for key, each in texts.items()
        ]

    def report(self) -> dict[str, Any]:
        """F holds a number for each class if there are more than two."""
        flat = (lambda F: F[..., 0]) if self.ensemble.width == 1 else np.asarray
        report = {"settings": self.model.get_params(), "start": flat(self.additive.start).tolist()}
        if len(self.points) <= _MAX_LISTED:
            report["scores"] = flat(self.additive.scores(self.timeline.rounds)).tolist()
        return report

    def summary(self) -> str:
        rounds, start = self.timeline.rounds, words.values(self, "F₀", self.additive.start)
        return " ".join(f"{each}." for each in (start, words.scores(self, rounds)) if each)
