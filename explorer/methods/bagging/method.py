"""The methods that grow their trees independently."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any

import numpy as np

import ensembles
from ensembles.arrays import Floats, Ints
from explorer.document.scene import MAX_TREES, Change, Scene, Workspace
from explorer.document.timeline import Phase, Timeline
from explorer.methods import plane
from explorer.methods.bagging import captions, settings
from explorer.methods.base import Progress, Snapshot
from explorer.methods.point_method import PointRun, layered
from explorer.plotspec.controls import Control
from explorer.plotspec.formatting import counted, sub
from explorer.plotspec.marks import ColourRole, Mark, Markers
from explorer.plotspec.plots import Caption, Column, Film, LegendEntry, Plot, Sign, Table

MAX_FITTED = 20_000
"""Of more points than this a seeded sample is fitted, so that the panels stay live."""


class GrownRun(PointRun):
    workspace = Workspace.CLASSIFY
    unit = "tree"
    model: Any

    def __init__(self, scene: Scene, progress: Progress) -> None:
        if (n := len(scene.data.points)) > MAX_FITTED:
            drawn = np.random.default_rng(scene.bagging.seed).choice(n, MAX_FITTED, replace=False)
            self.rows = np.sort(drawn)
        super().__init__(scene)
        self.model = self.estimator(scene)
        self.model.fit(self.points.features, self.target(self.points), progress=progress)
        self.timeline = Timeline(self.phases, len(self.model.trees_))
        self.test_errors = self.errors_on(self.data.test)
        self.training_errors = self.errors_of_training()

    @classmethod
    @abstractmethod
    def estimator(cls, scene: Scene) -> Any: ...

    @classmethod
    def inputs(cls, scene: Scene) -> tuple[Any, ...]:
        return *super().inputs(scene), cls.estimator(scene).get_params(), scene.bagging.seed

    @classmethod
    def settings(cls, scene: Scene) -> tuple[str, tuple[Control, ...]]:
        return settings.summary(scene), settings.controls(scene)

    def dots(self, scene: Scene) -> Markers:
        return plane.markers(scene, self.rows if self.matches(scene) else None)

    def canvas_notice(self) -> str:
        return "" if self.rows is None else sample_notice(len(self.data.points))

    def table(self) -> Table:
        count = np.arange(1, self.timeline.rounds + 1)
        train = "train" if self.rows is None else "sample"
        columns = [Column("trees", "trees", count)]
        columns.append(self.error_column(train, train, self.training_errors))
        if self.test_errors is not None:
            columns.append(self.error_column("test", "test", self.test_errors))
        return Table(tuple(columns))


class TreeRun(GrownRun):
    name = "tree"
    title = "One tree"
    colour = ColourRole.MUTED
    phases = (Phase("fit", "What boundary will one tree draw?"),)

    @classmethod
    def estimator(cls, scene: Scene) -> Any:
        return ensembles.DecisionTreeClassifier(**settings.of_a_tree(scene))

    def plot(self, snapshot: Snapshot) -> Plot:
        marks = layered(snapshot.scene, self.ensemble_marks(snapshot.scene, snapshot.combined))
        plot = plane.canvas(snapshot.scene, self.dots(snapshot.scene), marks)
        return replace(plot, notice=self.canvas_notice())

    def caption(self, snapshot: Snapshot) -> Caption:
        return captions.single_tree(self, snapshot)

    def film(self, snapshot: Snapshot) -> Film | None:
        return None


class BaggingRun(GrownRun):
    name = "bagging"
    title = "Bagging"
    colour = 2
    film_opening = r"H=\mathrm{majority}\,("
    phases = (
        Phase("sample", "What share of the points will n draws with replacement catch?"),
        Phase("fit", "What will a tree make of this sample?"),
        Phase("combine", "What does the ensemble say, now that this tree has joined?"),
    )
    out_of_bag_errors: Floats

    def __init__(self, scene: Scene, progress: Progress) -> None:
        super().__init__(scene, progress)
        self.out_of_bag_errors = self.model.staged_oob_errors(root=True)

    @classmethod
    def estimator(cls, scene: Scene) -> Any:
        return ensembles.BaggingClassifier(**settings.of_an_ensemble(scene))

    @classmethod
    def more(cls, scene: Scene) -> Change | None:
        trees = settings.tree_count(scene)
        path = "boosting.rounds" if scene.bagging.tied else "bagging.trees"
        return {path: min(2 * trees, MAX_TREES)} if trees < MAX_TREES else None

    def draws(self, tree: int) -> Ints:
        """How often each point is in the sample of a tree, counted from 1."""
        return np.asarray(self.model.bootstrap_counts(tree - 1))

    def plot(self, snapshot: Snapshot) -> Plot:
        scene, (number, phase) = snapshot.scene, (snapshot.cursor.round, snapshot.cursor.phase)
        dots = self.dots(scene)
        marks: tuple[Mark, ...] = ()
        keys: tuple[LegendEntry, ...] = ()
        if phase == "combine":
            marks = layered(scene, self.ensemble_marks(scene, number))
            keys = (LegendEntry("shading: the vote"),) if self.classifies and number else ()
        else:
            if self.matches(scene):
                dots = plane.drawn(scene, dots, self.draws(number))
                keys = (LegendEntry("out of bag", Sign.HOLLOW),)
            if phase == "fit" and scene.layers.learner:
                marks = (self.learner_mark(scene, self.learner(number), plane.LEARNER),)
                keys += (LegendEntry(sub("h", number), plane.LEARNER),)
            if so_far := self.outline_so_far(scene, number - 1):
                marks += so_far
                keys += (LegendEntry("ensemble so far", plane.SO_FAR),)
        plot = plane.canvas(scene, dots, marks, subject=keys, unit="drawn once")
        return replace(plot, notice=self.canvas_notice())

    def caption(self, snapshot: Snapshot) -> Caption:
        number, phase = snapshot.cursor.round, snapshot.cursor.phase
        if number == 0:
            return captions.start(len(self.points), len(self.data.points))
        if phase == "sample":
            return captions.sample(self.draws(number), number)
        if phase == "fit":
            return captions.fit(self, number, getattr(self.model, "max_features", None))
        return captions.combine(self, number, self.out_of_bag_errors[number - 1])

    def describe(self, snapshot: Snapshot, row: int) -> str:
        if self.rows is not None or snapshot.cursor.phase == "combine":
            return ""
        return f"drawn {counted(int(self.draws(snapshot.cursor.round)[row]), 'time')}"

    def table(self) -> Table:
        out_of_bag = self.error_column("out_of_bag", "out of bag", self.out_of_bag_errors)
        return Table((*super().table().columns, out_of_bag))


class ForestRun(BaggingRun):
    name = "forest"
    title = "Random forest"
    colour = 3

    @classmethod
    def estimator(cls, scene: Scene) -> Any:
        allowed = min(scene.bagging.features_per_split, scene.data.points.features.shape[1])
        shared = settings.of_an_ensemble(scene)
        return ensembles.RandomForestClassifier(**shared, max_features=allowed)


class RegressionTreeRun(TreeRun):
    name = "regression-tree"
    workspace = Workspace.REGRESS

    @classmethod
    def estimator(cls, scene: Scene) -> Any:
        return ensembles.DecisionTreeRegressor(**settings.of_a_tree(scene))


class RegressionBaggingRun(BaggingRun):
    name = "regression-bagging"
    workspace = Workspace.REGRESS
    film_opening = r"H=\mathrm{mean}\,("

    @classmethod
    def estimator(cls, scene: Scene) -> Any:
        return ensembles.BaggingRegressor(**settings.of_an_ensemble(scene))


def sample_notice(n: int) -> str:
    return f"Trees are fitted to a seeded sample of {MAX_FITTED:,} of the {n:,} points."
