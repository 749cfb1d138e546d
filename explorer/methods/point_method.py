"""What all methods that learn from the scene's points have in common."""

from abc import abstractmethod
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Protocol

from ensembles.arrays import Floats, Ints
from ensembles.ensemble import Combiner, Ensemble
from ensembles.trees.structure import Trees
from explorer.data.points import Points, Task
from explorer.document.scene import Scene
from explorer.methods import plane
from explorer.methods.base import Run, Snapshot
from explorer.methods.curves import steps
from explorer.methods.label_encoding import LabelEncoding
from explorer.plotspec.digits import Digits, digits_of
from explorer.plotspec.formatting import brief, percent, sub
from explorer.plotspec.marks import ColourRef, ColourRole, Mark, Shading, Stroke
from explorer.plotspec.plots import Column, Film, Plot, PlotGrid, Term

ENSEMBLE_CURVE = Stroke(ColourRole.ACCENT, 3.0)
_BOUNDARY = Stroke(ColourRole.INK, 3.0)
_THIN = Stroke(ColourRole.INK, 1.5)
_THUMBNAIL_POINTS = 40


class Estimator(Protocol):
    trees_: Trees
    estimator_weights_: Floats

    def staged_errors(self, X: Any, y: Any, root: bool) -> Floats: ...


class PointRun(Run):
    colour: ClassVar[ColourRef]
    """Its colour in charts."""
    film_opening: ClassVar[str]

    model: Estimator
    training_errors: Floats
    """After 1, 2, … learners: the share of mistakes, or the root mean squared error."""
    test_errors: Floats | None
    out_of_bag_errors: Floats | None = None
    rows: Ints | None = None
    """The rows that were fitted, if not all."""

    _curve: tuple[object, Any] = (None, None)

    def __init__(self, scene: Scene) -> None:
        self.data = scene.data
        self.points = self.data.points if self.rows is None else self.data.points.take(self.rows)
        self.classifies = self.points.task is Task.CLASSIFY
        if self.classifies:
            self.encoding = LabelEncoding.of(self.points, scene.versus)

    @classmethod
    def inputs(cls, scene: Scene) -> tuple[Any, ...]:
        data = scene.data
        return data.title, data.recipe, id(data.origin), data.points, data.test, scene.versus

    @classmethod
    def why_not_fittable(cls, scene: Scene) -> str:
        return plane.what_is_missing(scene)

    def is_compatible(self, scene: Scene) -> bool:
        """It does if the points have only been edited, and not drawn or read afresh."""
        then, now = self.data, scene.data
        alike = (then.title, then.recipe) == (now.title, now.recipe) and then.origin is now.origin
        classes = then.points.classes
        alike &= then.points.feature_names == now.points.feature_names
        return alike and classes == now.points.classes[: len(classes)]

    def matches(self, scene: Scene) -> bool:
        """Whether this result's numbers for each point line up with the scene's points."""
        return len(self.data.points) == len(scene.data.points)

    @property
    def digits(self) -> Digits:
        """For numbers in the units of the target."""
        return digits_of(self.points, self.points.features.shape[1])

    @property
    def trained_on(self) -> str:
        """What the training error is measured on, in a word."""
        return "training" if self.rows is None else "sample"

    def error_column(self, key: str, title: str, errors: Floats) -> Column:
        return Column(key, title, errors, write=None if self.classifies else self.digits.amount)

    def target(self, points: Points) -> Floats | Ints:
        return self.encoding.encode(points) if self.classifies else points.target

    def errors_on(self, points: Points | None) -> Floats | None:
        if points is None or not len(points):
            return None
        return self.model.staged_errors(points.features, self.target(points), root=True)

    def errors_of_training(self) -> Floats:
        errors = self.errors_on(self.points)
        assert errors is not None
        return errors

    def error_text(self, error: float) -> str:
        return f"error {percent(error)}" if self.classifies else f"RMSE {brief(error)}"

    def headline(self, size: int) -> str:
        """The test error of the first `size` learners if there are test points, else training."""
        if size == 0:
            return ""
        if self.test_errors is None:
            error = self.error_text(self.training_errors[size - 1])
            return f"training {error}" if self.rows is None else f"{error} on its sample"
        return f"test {self.error_text(self.test_errors[size - 1])}"

    def learner(self, round_: int) -> Trees:
        return self.model.trees_[round_ - 1 : round_]

    def learner_mark(self, scene: Scene, tree: Trees, stroke: Stroke) -> Mark:
        if self.classifies:
            return Shading(
                Ensemble.of_equals(tree, len(self.encoding.colours)),
                self.encoding.colours,
                outline=stroke,
            )
        return steps(tree, scene.view.x, stroke)

    def ensemble_marks(
        self, scene: Scene, size: int, stroke: Stroke | None = None, filled: bool = True
    ) -> tuple[Mark, ...]:
        """The region or the curve of the first `size` learners."""
        if size == 0:
            return ()
        model: Any = self.model
        trees, votes = model.trees_[:size], model.estimator_weights_[:size]
        if self.classifies:
            return (
                Shading(
                    Ensemble(trees, votes, Combiner.VOTE, len(self.encoding.colours)),
                    self.encoding.colours,
                    filled,
                    stroke or _BOUNDARY,
                ),
            )
        # Hovering and probing ask for the same curve again and again.
        if (key := (size, scene.view.x)) != self._curve[0]:
            predict = partial(model.predict_after, t=size)
            self._curve = key, steps(trees, scene.view.x, ENSEMBLE_CURVE, predict)
        return (replace(self._curve[1], stroke=stroke or ENSEMBLE_CURVE),)

    def outline_so_far(self, scene: Scene, size: int) -> tuple[Mark, ...]:
        """The ensemble before a new learner joins it."""
        shown = size if scene.layers.boundary else 0
        return self.ensemble_marks(scene, shown, plane.SO_FAR, filled=False)

    def canvas(self, snapshot: Snapshot) -> PlotGrid:
        headline, number = self.headline(snapshot.combined), snapshot.cursor.round
        if headline and number > snapshot.combined:  # the picture is of a learner yet to join
            headline = f"before {sub('h', number)}: {headline}"
        return PlotGrid((replace(self.plot(snapshot), title=self.title, headline=headline),))

    @abstractmethod
    def plot(self, snapshot: Snapshot) -> Plot:
        """The canvas at the cursor."""

    def term_name(self, snapshot: Snapshot, round_: int) -> str:
        """What stands below a learner's picture in the filmstrip."""
        return sub("h", round_)

    def describe(self, snapshot: Snapshot, row: int) -> str:
        """What a point's marker shows, for a tooltip."""
        return ""

    def by_hand(self, round_: int) -> bool:
        return False

    def film(self, snapshot: Snapshot) -> Film | None:
        scene, cursor = snapshot.scene, snapshot.cursor
        fitted = self.timeline.reached(cursor, "fit")

        def term(round_: int) -> Term:
            if round_ > fitted:
                return Term(sub("h", round_))
            plot = self.thumbnail(scene, self.learner(round_))
            return Term(self.term_name(snapshot, round_), plot, self.by_hand(round_))

        result = None
        if snapshot.combined == cursor.round > 0:
            curve = _THIN if self.classifies else Stroke(ColourRole.ACCENT, 2.0)
            result = self._small(scene, self.ensemble_marks(scene, snapshot.combined, curve))
        return Film(self.opening(), cursor.round, term, result, self.joiner())

    def thumbnail(self, scene: Scene, tree: Trees) -> Plot:
        return self._small(scene, (self.learner_mark(scene, tree, _THIN),))

    def _small(self, scene: Scene, marks: tuple[Mark, ...]) -> Plot:
        return plane.miniature(scene, marks, _THUMBNAIL_POINTS if self.classifies else 0)

    def opening(self) -> str:
        return self.film_opening

    def joiner(self) -> str:
        return ","


def layered(scene: Scene, marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    """An ensemble's marks without the layers that are switched off."""
    layers = scene.layers
    return tuple(
        replace(
            m, filled=m.filled and layers.shading, outline=m.outline if layers.boundary else None
        )
        if isinstance(m, Shading)
        else m
        for m in marks
        if layers.boundary or isinstance(m, Shading)
    )
