"""One tree, stepped split by split: from the root down, and from left to right in each level."""

from dataclasses import replace

import numpy as np

from ensembles.arrays import Floats
from ensembles.ensemble import Ensemble
from ensembles.trees.nodes import LEAF
from ensembles.trees.structure import Trees
from explorer.data.points import Points
from explorer.document.timeline import Timeline
from explorer.methods import plane
from explorer.methods.bagging import captions, gains
from explorer.methods.bagging.fit import TreeFit
from explorer.methods.base import FitProgress, FitRequest, Snapshot
from explorer.methods.node_marks import cell_marks, with_node
from explorer.methods.node_sums import NodeSums
from explorer.methods.point_fit import PointFit
from explorer.methods.tree_walk import splits_of
from explorer.plotspec.formatting import counted
from explorer.plotspec.plots import Caption, LegendEntry, Plot


class GrowingTreeFit(TreeFit):
    """A round is a split. Its learner, and the model, is the tree as far as it has grown."""

    def __init__(self, request: FitRequest, progress: FitProgress) -> None:
        super().__init__(request, progress)
        self.splits = splits_of(self.ensemble.trees)
        if len(self.splits):  # A lone leaf still takes one step.
            self.method = replace(self.method, unit="split")
            self.timeline = Timeline(self.timeline.phases, len(self.splits))
            self.training_errors = self._errors_by_split(self.points)
            self.test_errors = self._errors_by_split(self.data.test) if self.data.test else None

    def learner(self, round_: int) -> Trees:
        tree = self.ensemble.trees
        cut_back = {name: getattr(tree, name).copy() for name in ("feature", "left", "right")}
        for array in cut_back.values():
            array[self.splits[round_:]] = LEAF
        return Trees(tree.roots, *tree.nodes._replace(**cut_back))

    def ensemble_at(self, size: int) -> Ensemble:
        return replace(self.ensemble, trees=self.learner(size)) if size else self.ensemble[:0]

    def current_node(self, snapshot: Snapshot) -> int | None:
        number = snapshot.cursor_of(self).round
        return int(self.splits[number - 1]) if 0 < number <= len(self.splits) else None

    def diagram(self, snapshot: Snapshot, round_: int) -> tuple[Trees, str]:
        return self.learner(round_), f"after {counted(min(round_, len(self.splits)), 'split')}"

    def plot(self, snapshot: Snapshot) -> Plot:
        plot, scene, tree = super().plot(snapshot), snapshot.scene, self.ensemble.trees
        if (node := self.current_node(snapshot)) is None or not scene.layers.learner:
            return plot
        left, right = (cell_marks(scene, tree, side[node]) for side in (tree.left, tree.right))
        if scene.lit_node is None:
            plot = with_node(plot, scene, tree, node, left + right)
        entry = LegendEntry("the leaf that is split", plane.LEARNER)
        return replace(plot, subject=(*(plot.subject or ()), entry))

    def step_caption(self, snapshot: Snapshot) -> Caption:
        if (node := self.current_node(snapshot)) is None:
            return super().step_caption(snapshot)
        told = captions.split(self, snapshot.cursor.round, node, gains.gain_of(self, node))
        return replace(told, inset=gains.inset(self, node))

    def _errors_by_split(self, points: Points) -> Floats:
        """(splits,) as `errors_on`. Each node is charged what its rows would cost in a leaf."""
        tree, y = self.ensemble.trees, self.target(points)
        sums = NodeSums(tree, points.features)
        weights = points.shares
        # In this unit no square overflows.
        unit = max(np.abs(y).max(), np.abs(tree.value[: sums.size]).max()) or 1.0
        cost = np.zeros(sums.size)
        for rows, nodes in sums.visits():
            said, truth = tree.value[nodes], y[rows]
            losses = said != truth if self.classifies else (said / unit - truth / unit) ** 2
            cost += np.bincount(nodes, weights[rows] * losses, sums.size)
        saved = cost[self.splits] - cost[tree.left[self.splits]] - cost[tree.right[self.splits]]
        # Summed from the end, so that a tree without mistakes comes to exactly 0.
        still_to_save = np.append(saved[:0:-1].cumsum()[::-1], 0.0)
        errors = np.maximum(cost[sums.is_leaf].sum() + still_to_save, 0.0)
        return np.asarray(errors if self.classifies else unit * np.sqrt(errors))


def fit_tree(request: FitRequest, progress: FitProgress) -> PointFit:
    return (GrowingTreeFit if request.settings.by_split else TreeFit)(request, progress)
