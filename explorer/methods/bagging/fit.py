"""Runs of the methods that grow their trees independently."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any

import numpy as np

import ensembles
from ensembles.arrays import Floats, Ints
from ensembles.columns import Coded
from explorer.document.scene import MAX_TREES, Scene
from explorer.document.timeline import Phase
from explorer.methods import plane
from explorer.methods.bagging import captions
from explorer.methods.bagging.outline import lines_of, outline
from explorer.methods.base import FIRST_METHOD, FitProgress, FitRequest, Snapshot
from explorer.methods.model_marks import ensemble_marks, learner_mark, outline_so_far
from explorer.methods.node_sums import TreeSample
from explorer.methods.point_fit import PointFit
from explorer.plotspec.controls import Switch
from explorer.plotspec.formatting import counted, sub
from explorer.plotspec.marks import ColourRole, Line
from explorer.plotspec.plots import Caption, Film, LegendEntry, Plot, Sign

MAX_FITTED = 20_000
"""Of more points than this a seeded sample is fitted, so that the panels stay live."""
BY_SPLIT = Switch("bagging.by_split", "Split by split", "Grow the tree by one split at each step")


def tree_count(settings: Any, scene: Scene) -> int:
    """While the scene's own ensembles are tied to the round, there is a tree for each round."""
    if scene.tied and settings is scene.settings["bagging"]:
        return int(min(scene.settings[FIRST_METHOD[scene.workspace]].rounds, MAX_TREES))
    return int(settings.trees)


class _TreesFit(PointFit):
    """What one tree and an ensemble of them share."""

    def __init__(self, request: FitRequest, progress: FitProgress) -> None:
        if len(points := request.scene.data.points) > MAX_FITTED:
            rng = np.random.default_rng(request.settings.seed)
            counted_rows = np.flatnonzero(points.shares)
            size = min(MAX_FITTED, len(counted_rows))
            self.rows = np.sort(rng.choice(counted_rows, size, replace=False))
        super().__init__(request, progress)

    def train(self, request: FitRequest, X: Coded, y: Floats | Ints, progress: FitProgress) -> Any:
        settings = request.settings
        model = self.estimator(request).set_params(
            max_depth=settings.depth or None,
            min_samples_leaf=settings.leaf_size,
            criterion=settings.criterion if self.classifies else "squared_error",
        )
        return model.fit(X, y, sample_weight=self.points.weights, progress=progress)

    @abstractmethod
    def estimator(self, request: FitRequest) -> Any:
        """Unfitted, and without the settings of its trees."""


class TreeFit(_TreesFit):
    colour = ColourRole.MUTED

    def estimator(self, request: FitRequest) -> Any:
        if self.classifies:
            return ensembles.DecisionTreeClassifier()
        return ensembles.DecisionTreeRegressor()

    def plot(self, snapshot: Snapshot) -> Plot:
        return replace(super().plot(snapshot), notice=self.sample_notice)

    def caption(self, snapshot: Snapshot) -> Caption:
        return replace(self.step_caption(snapshot), controls=(BY_SPLIT,))

    def step_caption(self, snapshot: Snapshot) -> Caption:
        return captions.single_tree(self, snapshot)

    def film(self, snapshot: Snapshot) -> Film | None:
        return None

    def report(self) -> dict[str, Any]:
        return super().report() | {"tree": outline(self)}

    def summary(self) -> str:
        return "\n".join(["The tree is:", "", *lines_of(outline(self))])


class BaggingFit(_TreesFit):
    colour = 2
    out_of_bag_errors: Floats

    def __init__(self, request: FitRequest, progress: FitProgress) -> None:
        super().__init__(request, progress)
        self.out_of_bag_errors = self.model.staged_oob_errors(True, progress=lambda _: progress(1))

    def estimator(self, request: FitRequest) -> Any:
        kind = ensembles.BaggingClassifier if self.classifies else ensembles.BaggingRegressor
        trees = tree_count(request.settings, request.scene)
        return kind(n_estimators=trees, random_state=request.settings.seed)

    def draws(self, tree: int) -> Ints:
        """How often each point is in the sample of a tree, counted from 1."""
        return np.asarray(self.model.bootstrap_counts(tree - 1))

    def plot(self, snapshot: Snapshot) -> Plot:
        scene, number, phase = snapshot.scene, snapshot.cursor.round, snapshot.cursor.phase
        if phase == Phase.COMBINE:
            marks = plane.layered(scene, ensemble_marks(self, scene, number))
            names = (
                LegendEntry("the mean", mark.stroke)
                if isinstance(mark, Line)
                else LegendEntry(f"shading: the {'vote' if self.classifies else 'mean'}")
                for mark in marks
            )
            return plane.canvas(scene, self.markers(scene), marks, subject=tuple(names))
        dots = self.markers(scene)
        marks = ()
        entries: tuple[LegendEntry, ...] = ()
        if self.matches(scene):
            dots = plane.drawn(scene, dots, self.draws(number))
            entries = (LegendEntry("out of bag", Sign.HOLLOW),)
        if phase == Phase.FIT and scene.layers.learner:
            marks = (learner_mark(self, scene, self.learner(number), plane.LEARNER),)
            entries += (LegendEntry(sub("h", number), plane.LEARNER),)
        if so_far := outline_so_far(self, scene, number - 1):
            marks += so_far
            entries += (LegendEntry("ensemble so far", plane.SO_FAR),)
        plot = plane.canvas(scene, dots, marks, subject=entries, unit="drawn once")
        return replace(plot, notice=self.sample_notice)

    def caption(self, snapshot: Snapshot) -> Caption:
        number, phase = snapshot.cursor.round, snapshot.cursor.phase
        if number == 0:
            return captions.start(len(self.points), len(self.data.points))
        if phase == Phase.SAMPLE:
            return captions.sample(self.draws(number), number, self.points.weights)
        return (
            captions.grown(self, number) if phase == Phase.FIT else captions.combine(self, number)
        )

    def sample_of(self, snapshot: Snapshot, round_: int) -> TreeSample:
        return super().sample_of(snapshot, round_).drawn(self.draws(round_))

    def footnote(self, size: int) -> str:
        if size == 0 or np.isnan(error := self.out_of_bag_errors[size - 1]):
            return "out-of-bag error: none yet"
        return f"out-of-bag {self.error_text(error)}" + " on its sample" * (self.rows is not None)

    def describe(self, snapshot: Snapshot, row: int) -> str:
        if self.rows is not None or snapshot.cursor.phase == Phase.COMBINE:
            return ""
        return f"drawn {counted(int(self.draws(snapshot.cursor.round)[row]), 'time')}"


class ForestFit(BaggingFit):
    colour = 3

    def estimator(self, request: FitRequest) -> Any:
        params = super().estimator(request).get_params()
        kind = (
            ensembles.RandomForestClassifier if self.classifies else ensembles.RandomForestRegressor
        )
        return kind(**params, max_features=request.settings.features_per_split or None)

    def best_cuts(self, snapshot: Snapshot, features: list[int]) -> tuple[str, dict[int, float]]:
        number = snapshot.cursor.round
        offered = self.offered_features(number).get(int(self.learner(number).roots[0]), ())
        name, scores = super().best_cuts(snapshot, [f for f in features if f in offered])
        return f"{name}, if offered", scores

    def offered_features(self, round_: int) -> dict[int, tuple[int, ...]]:
        return dict(self.model.allowed_features(round_ - 1))
