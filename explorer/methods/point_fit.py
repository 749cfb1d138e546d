"""What every fit to the scene's points has in common. All of it derives from one `Ensemble`."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from ensembles.arrays import Floats, Ints
from ensembles.columns import Coded
from ensembles.ensemble import Combiner, Ensemble
from ensembles.stops import StopReason
from ensembles.trees.structure import Trees
from explorer.data.points import Points
from explorer.document.projection import Projection
from explorer.document.scene import Scene
from explorer.document.timeline import Phase, Timeline
from explorer.methods import filmstrip, hidden_columns, model_marks, plane
from explorer.methods.base import FitProgress, FitRequest, FitResult, Snapshot
from explorer.methods.curves import GrowingCurve
from explorer.methods.label_encoding import LabelEncoding
from explorer.methods.node_sums import TreeSample
from explorer.plotspec.digits import Digits, digits_of
from explorer.plotspec.formatting import brief, percent, quiet, sub
from explorer.plotspec.marks import (
    ColourRef,
    ColourRole,
    Line,
    Markers,
)
from explorer.plotspec.plots import Column, Film, Plot, PlotGrid, Table, Term

if TYPE_CHECKING:
    from ensembles.fractions import ExactWeights
    from ensembles.trees.cuts import Cuts

_MAX_RESTRICTED = 16
"""Enough for the plane and two pages of strips."""
_MAX_RESTRICTED_BYTES = 1_000_000_000
"""Each can be nearly as large as the model. The newest is always kept."""
_ADDED = Combiner.VOTE, Combiner.SUM
_STOPS = {
    StopReason.PERFECT: "no mistakes",
    StopReason.NO_BETTER_THAN_CHANCE: "no better than chance",
    StopReason.WEIGHTS_COLLAPSED: "weights collapsed",
    StopReason.MODEL_TOO_LARGE: "the model reached 2 GB",
    StopReason.DIVERGED: "it diverged",
    StopReason.NO_IMPROVEMENT: "no improvement",
}


class PointFit(FitResult):
    """A subclass supplies `train` and `caption`, and may draw more than the ensemble."""

    colour: ColourRef = ColourRole.ACCENT
    """Of its curve in charts."""
    stop_words = _STOPS
    grown_at = learnt_at = Phase.FIT
    """The phases after which a round's learner has its splits, and is complete."""
    rejected_at: Phase | None = None
    """The phase at which a learner can be dropped."""
    weighed_at: Phase | None = None
    """The phase after which a round's new weights are known, if the model has `sample_weights`."""
    rows: Ints | None = None
    """The rows that were fitted, if not all."""
    out_of_bag_errors: Floats | None = None
    _curve: tuple[object, GrowingCurve | None] = None, None

    def __init__(self, request: FitRequest, progress: FitProgress) -> None:
        super().__init__(request)
        self.data = request.scene.data
        self.points = self.data.points if self.rows is None else self.data.points.take(self.rows)
        self.classifies = bool(self.points.classes)
        if self.classifies:
            self.encoding = LabelEncoding.of(self.points, request.scene.positive)
        X = Coded(self.points.features, tuple(column.categories for column in self.points.columns))
        self.model = self.train(request, X, self.target(self.points), progress)
        self._restricted: dict[Projection, Ensemble] = {}
        self.thumbnails: tuple[Scene | None, dict[int, Plot]] = None, {}
        """Kept by the filmstrip, with the scene that they show."""
        self.ensemble: Ensemble = self.model.ensemble_
        self.nbytes = self.ensemble.nbytes
        self.stop_reason = getattr(self.model, "stop_reason_", StopReason.COMPLETED)
        self.stop = self.stop_words.get(self.stop_reason, "")
        self.dropped = getattr(self.model, "dropped_", None)
        rejected_at = self.rejected_at if self.dropped else None
        phases = self.method.phases(self.settings, request.scene)
        self.timeline = Timeline(phases, len(self.ensemble), rejected_at)
        test = self.data.test
        self.training_errors = self.errors_on(self.points, self.ensemble, progress)
        self.test_errors = self.errors_on(test, self.ensemble, progress) if test else None

    @abstractmethod
    def train(self, request: FitRequest, X: Coded, y: Floats | Ints, progress: FitProgress) -> Any:
        """A fitted estimator, which has an `ensemble_`. Classes are numbered from 0."""

    def is_compatible(self, scene: Scene) -> bool:
        """It is if the points have only been edited, and not drawn or read afresh."""
        then, now = self.data, scene.data
        alike = (then.title, then.recipe) == (now.title, now.recipe) and then.origin is now.origin
        alike &= (then.points.columns, then.points.task) == (now.points.columns, now.points.task)
        return alike and then.points.classes == now.points.classes[: len(then.points.classes)]

    def matches(self, scene: Scene) -> bool:
        """Whether this result's numbers for each point line up with the scene's points."""
        return len(self.data.points) == len(scene.data.points)

    def target(self, points: Points) -> Floats | Ints:
        return self.encoding.encode(points) if self.classifies else points.target

    def errors_on(self, points: Points, ensemble: Ensemble, progress: FitProgress) -> Floats:
        """After 1, 2, … learners: the share of mistakes, or the root mean squared error."""
        X, y, weights = points.features, self.target(points), points.usable_weights
        return ensemble.staged_errors(X, y, True, lambda _: progress(1.0), sample_weight=weights)

    def ensemble_at(self, size: int) -> Ensemble:
        """The model after so many rounds."""
        return self.ensemble[:size]

    def on_plane(self, projection: Projection, size: int) -> Ensemble:
        """`ensemble_at`, restricted. All the rounds are restricted at once, so a step is quick."""
        if len(self.ensemble) == 1:
            return projection.restricted(self.ensemble_at(size))
        if (whole := self._restricted.get(projection)) is None:
            whole = projection.restricted(self.ensemble)
            # Replaced and never edited, as another thread may be reading it.
            recent = [*self._restricted.items(), (projection, whole)][-_MAX_RESTRICTED:]
            while len(recent) > 1 and sum(e.nbytes for _, e in recent) > _MAX_RESTRICTED_BYTES:
                del recent[0]
            self._restricted = dict(recent)
        return whole[:size]

    def curve(self, scene: Scene, size: int) -> Line:
        """`on_plane` as steps."""
        key, (known, curve) = (scene.view.x, scene.projection), self._curve
        if curve is None or key != known:
            self._curve = key, (curve := GrowingCurve(scene.view.x))
        return curve.of(size, self.on_plane(scene.projection, size))

    @cached_property
    def is_of_stumps(self) -> bool:
        """Whether it is a sum, or a vote, of one function of each column."""
        shallow = len([*islice(self.ensemble.trees.levels(), 3)]) < 3
        return shallow and self.ensemble.width == 1 and self.ensemble.combiner in _ADDED

    def newest_split(self, snapshot: Snapshot) -> tuple[Trees, int] | None:
        """The tree that the cursor's round has grown, and its root or the node just split."""
        number = snapshot.cursor.round
        if number == 0 or self.timeline.reached(snapshot.cursor, self.grown_at) < number:
            return None
        tree, node = self.diagram(snapshot, number)[0], self.current_node(snapshot)
        return tree, int(tree.roots[0]) if node is None else node

    def cuts(self, snapshot: Snapshot, feature: int) -> "Cuts":
        """Those of a feature that `newest_split` could choose from."""
        node = self.current_node(snapshot)
        cuts: Cuts = self.model.cuts(snapshot.cursor.round if node is None else 1, feature, node)
        return cuts

    def best_cuts(self, snapshot: Snapshot, features: list[int]) -> tuple[str, dict[int, float]]:
        """What cuts are judged by, and the best score of each of these features that has a cut."""
        scores = {feature: self.cuts(snapshot, feature).scores for feature in features}
        at_root = self.current_node(snapshot) is None and not self.is_of_stumps
        name = "root's best gain" if at_root else "best gain"
        return name, {f: float(each.max()) for f, each in scores.items() if len(each)}

    def current_node(self, snapshot: Snapshot) -> int | None:
        """The node that has just been split, where a tree is stepped split by split."""
        return None

    def learner(self, round_: int) -> Trees:
        dropped = self.dropped and round_ > len(self.ensemble)
        return self.model.dropped_.tree if dropped else self.ensemble[round_ - 1 : round_].trees

    @property
    def digits(self) -> Digits:
        """For numbers in the units of the target."""
        return digits_of(self.points, len(self.points.columns))

    def error_text(self, error: float) -> str:
        text = f"error {percent(error)}" if self.classifies else f"RMSE {brief(error)}"
        return text if self.points.weights is None else f"{text} by weight"

    def headline(self, size: int) -> str:
        """The test error of the first `size` learners if there are test points, else training."""
        if size == 0:
            return ""
        if self.test_errors is not None:
            return f"test {self.error_text(self.test_errors[size - 1])}"
        error = self.error_text(self.training_errors[size - 1])
        return f"training {error}" if self.rows is None else f"{error} on its sample"

    @property
    def sample_notice(self) -> str:
        if self.rows is None:
            return ""
        n = len(self.data.points)
        return f"Trees are fitted to a seeded sample of {len(self.rows):,} of the {n:,} points."

    def footnote(self, size: int) -> str:
        """What stands below its picture in Compare."""
        return ""

    def canvas(self, snapshot: Snapshot) -> PlotGrid:
        headline, number = self.headline(snapshot.combined), snapshot.cursor.round
        if headline and number > snapshot.combined:  # the picture is of a learner yet to join
            headline = f"before {sub('h', number)}: {headline}"
        plot = self.plot(snapshot)
        if snapshot.scene.projection.hides_columns:
            plot = hidden_columns.explained(self, snapshot, plot)
        return PlotGrid((replace(plot, title=self.title, headline=headline),))

    def plot(self, snapshot: Snapshot) -> Plot:
        """The canvas at the cursor."""
        scene = snapshot.scene
        marks = plane.layered(scene, model_marks.ensemble_marks(self, scene, snapshot.combined))
        return plane.canvas(scene, self.markers(scene), marks)

    def markers(self, scene: Scene) -> Markers:
        return plane.markers(scene, self.rows if self.matches(scene) else None)

    def film(self, snapshot: Snapshot) -> Film | None:
        return filmstrip.film(self, snapshot)

    def term(self, snapshot: Snapshot, round_: int, picture: Plot) -> Term:
        """A learner's picture in the filmstrip, with the name that stands below it."""
        if self.ensemble.combiner is not Combiner.SUM:
            return Term(sub("h", round_), picture)
        factor = quiet(self.ensemble.weights[round_ - 1], 2)
        return filmstrip.multiplied_term(round_, factor, picture)

    def thumbnail(self, scene: Scene, tree: Trees) -> Plot:
        return filmstrip.thumbnail(self, scene, tree)

    def describe(self, snapshot: Snapshot, row: int) -> str:
        """What a point's marker shows, for a tooltip."""
        return ""

    def inspector(self, snapshot: Snapshot) -> str:
        """The name of the panel that says most about the step."""
        return "diagram"

    def diagram(self, snapshot: Snapshot, round_: int) -> tuple[Trees, str]:
        """The tree that the diagram shows for a round, and its name."""
        return self.learner(round_), sub("h", round_)

    def sample_of(self, snapshot: Snapshot, round_: int) -> TreeSample:
        """For the tree diagram, the rows that a learner was grown on."""
        once, weights = np.ones(len(self.points)), self.points.weights
        return TreeSample(once, once if weights is None else weights, self.target(self.points))

    def offered_features(self, round_: int) -> dict[int, tuple[int, ...]]:
        """By node, the features that each split of a learner could choose from, if not all."""
        return {}

    def split_notes(self, snapshot: Snapshot, round_: int) -> Callable[[int], str]:
        """For the tree diagram, what to say of each node of a learner."""
        gini = getattr(self.model, "criterion", "") == "gini"
        of_classes = self.ensemble.combiner is Combiner.VOTE
        kind = ("Gini" if gini else "entropy") if of_classes else "variance"
        return lambda node: f"{kind} {brief(self.learner(round_).impurity[node])}"

    def point_values(self, snapshot: Snapshot) -> dict[str, Floats]:
        """What is known of each point at the cursor, by the titles of the table of points."""
        return {}

    def report(self) -> dict[str, Any]:
        """What `trace` adds to its JSON."""
        return {"settings": {k: v for k, v in vars(self.settings).items() if k != "picks"}}

    def summary(self) -> str:
        """What `trace` says below its table."""
        return ""

    def table(self) -> Table:
        return self._table

    def exact_weights(self, after: int) -> "ExactWeights | None":
        """The points' weights after so many rounds as fractions, if they are known."""
        return None

    def round_columns(self, errors: list[Column]) -> list[Column]:
        """The table of rounds after its first column, given the columns of errors."""
        return errors

    def error_column(self, key: str, title: str, errors: Floats | None) -> list[Column]:
        if errors is None:
            return []
        if self.classifies:
            return [Column(f"{key}_error", title, errors)]
        return [Column(f"{key}_rmse", f"{title} RMSE", errors, write=self.digits.amount)]

    @cached_property
    def _table(self) -> Table:
        errors = [
            *self.error_column(
                "training", "train" if self.rows is None else "sample", self.training_errors
            ),
            *self.error_column("test", "test", self.test_errors),
            *self.error_column("out_of_bag", "out of bag", self.out_of_bag_errors),
        ]
        rounds = Column("round", "t", np.arange(1, self.timeline.rounds + 1))
        return Table((rounds, *self.round_columns(errors)))
