"""The edits a user can make, each as a change to a scene."""

import math
from dataclasses import replace
from itertools import count

import numpy as np

from ensembles.arrays import Bools, Floats
from explorer.data.dataset import Dataset
from explorer.data.examples.catalog import EXAMPLES
from explorer.data.examples.redraw import redrawn
from explorer.data.holdout import all_points, hold_out
from explorer.data.labels import class_looks, find_label
from explorer.data.points import Points, Task
from explorer.document.bounds import Bounds, Span
from explorer.document.scene import Boosting, Change, Scene, Tool, with_value
from explorer.document.timeline import Cursor

EMPTY_VIEW = Bounds.of(0, 10, 0, 10)
_BY_HAND_ROUNDS = 3


def apply_change(scene: Scene, change: Change) -> Scene:
    """The scene after a change and whatever follows from it."""
    before = scene
    for path, value in change.items():
        scene = with_value(scene, path, value)
    if scene.data.recipe and any(path.startswith("data.recipe.") for path in change):
        data = redrawn(before.data, scene.data.recipe)
        scene = replace(scene, data=data, view=view_of(data))
    if "data.held_out" in change:
        scene = replace(scene, data=hold_out(before.data, scene.data.held_out))
    if len(scene.data.points) != len(before.data.points) and "selection" not in change:
        scene = replace(scene, selection=None)
    if "trial" not in change and any(map(_ends_a_trial, change)):
        scene = replace(scene, trial=None, highlight=None)
    last_class = max(len(scene.data.points.classes) - 1, 0)
    return replace(scene, chosen_class=min(scene.chosen_class, last_class))


def _ends_a_trial(path: str) -> bool:
    return path in {"cursor", "data", "method", "versus"} or path.startswith("boosting")


def positions(points: Points) -> Floats:
    """(n, 2): where the points stand on the canvas. One classified feature lies on a line."""
    if points.features.shape[1] == 2:
        return points.features
    height = points.target if points.task is Task.REGRESS else np.zeros(len(points))
    return np.column_stack([points.features[:, 0], height])


def on_a_line(points: Points) -> bool:
    return points.task is Task.CLASSIFY and points.features.shape[1] == 1


def view_of(data: Dataset) -> Bounds:
    """The view that fits the points. Few points have large markers, which need more room."""
    points = all_points(data)
    if not len(points):
        return EMPTY_VIEW
    xy, few = positions(points), len(points) <= 30
    across, up = (
        Span.around(xy[:, 0], 0.1 if few else 0.04),
        Span.around(xy[:, 1], 0.14 if few else 0.08),
    )
    return Bounds(across, up)


def opening(scene: Scene, data: Dataset, example: str | None = None) -> Change:
    """New data at step 0. The by-hand examples bring the settings of the textbook."""
    by_hand = example is not None and EXAMPLES[example].by_hand
    # A stray click must not add to data that someone has measured.
    invented = by_hand or data.recipe is not None or not len(data.points)
    return {
        **_fresh(data),
        "boosting": _boosting_for(scene, by_hand),
        "cursor": Cursor(),
        "snap": by_hand,
        "tool": Tool.PLACE if invented else Tool.MOVE,
    }


def cleared(scene: Scene) -> Change:
    """An empty canvas, with the cursor at round 1 so that a model shows as soon as it can."""
    task = scene.data.points.task
    width, classes = (2, ("+1", "-1")) if task is Task.CLASSIFY else (1, ())
    data = Dataset("Your points", Points.of(np.empty((0, width)), [], classes))
    return {**opening(scene, data), "cursor": Cursor(1), "snap": scene.snap}


def _fresh(data: Dataset) -> Change:
    forgotten = dict.fromkeys(("versus", "probe", "selection", "trial"))
    return {"data": data, "view": view_of(data), "chosen_class": 0, **forgotten}


def usual_boosting(task: Task) -> Boosting:
    return Boosting(depth=3 if task is Task.REGRESS else 1)


def _boosting_for(scene: Scene, by_hand: bool) -> Boosting:
    """The user's settings carry over to new data; those that a by-hand example brought do not."""
    if by_hand:
        return Boosting(rounds=_BY_HAND_ROUNDS, resample=False)
    if any(known.by_hand and known.title == scene.data.title for known in EXAMPLES.values()):
        return usual_boosting(scene.data.points.task)
    return replace(scene.boosting, picks=())


def snapped(scene: Scene, x: float, y: float) -> tuple[float, float]:
    """The nearest grid position while snapping is on: whole numbers on axes of 0 to 10."""
    if not scene.snap:
        return x, y
    try:
        return round(x, _grid_digits(scene.view.x)) + 0.0, round(
            y, _grid_digits(scene.view.y)
        ) + 0.0
    except OverflowError:  # the nearest grid line is beyond the largest float
        return x, y


def snapped_cut(scene: Scene, axis: int, position: tuple[float, float]) -> float:
    """A threshold at the mouse: between grid lines while snapping is on, else a short decimal."""
    digits = _grid_digits(scene.view.span(axis))
    if not scene.snap:
        return round(position[axis], digits + 2)
    half = grid_step(scene.view.span(axis)) / 2
    return round(round(position[axis] - half, digits) + half, digits + 1)


def grid_step(span: Span) -> float:
    return 10.0 ** -_grid_digits(span)


def _grid_digits(span: Span) -> int:
    return -math.floor(math.log10(span.half / 2.5))


def add_points(scene: Scene, xy: Floats, place: int) -> Change:
    """New points of the class at `place`, at these (m, 2) canvas positions."""
    points = scene.data.points
    target = xy[:, 1] if points.task is Task.REGRESS else np.full(len(xy), place)
    return {"data.points": points.joined(Points.of(xy[:, : points.features.shape[1]], target))}


def move_point(scene: Scene, row: int, x: float, y: float) -> Change:
    points = scene.data.points
    features = points.features.copy()
    features[row] = (x, y)[: features.shape[1]]
    points = replace(points, features=features)
    return {"data.points": _with_target(points, row, y) if points.task is Task.REGRESS else points}


def relabel_point(scene: Scene, row: int, place: int) -> Change:
    return {"data.points": _with_target(scene.data.points, row, place)}


def _with_target(points: Points, row: int, value: float) -> Points:
    target, flipped = points.target.copy(), points.flipped.copy()
    flipped[row] &= target[row] == value
    target[row] = value
    return replace(points, target=target, flipped=flipped)


def remove_points(scene: Scene, rows: Bools | int) -> Change:
    keep = np.ones(len(scene.data.points), bool)
    keep[rows] = False
    return {"data.points": scene.data.points.take(keep), "selection": None}


def add_class(scene: Scene, name: str = "") -> Change:
    """One more class, by default named by the first free number, and chosen for placing."""
    classes = scene.data.points.classes
    free = (str(number) for number in count(2) if find_label(classes, str(number)) is None)
    name = name or next(free)
    # From three classes on, a class's place is its look, so each moves to the look that it has.
    places = class_looks(classes, scene.versus)
    longer = (*(classes[places.index(place)] for place in range(len(classes))), name)
    picks = (replace(p, left=places[p.left], right=places[p.right]) for p in scene.boosting.picks)
    test = scene.data.test
    return {
        "data.points": scene.data.points.with_classes(longer),
        "data.test": None if test is None else test.with_classes(longer),
        "boosting.picks": tuple(picks),
        "versus": None if len(classes) == 2 else scene.versus,
        **choose_class(scene, len(classes)),
        "selection": None,
    }


def can_swap_signs(scene: Scene) -> bool:
    return len(scene.data.points.classes) == 2


def swap_signs(scene: Scene) -> Change:
    """Of two classes, the one that is −1 becomes +1."""
    classes = scene.data.points.classes
    negative = class_looks(classes, scene.versus).index(1)
    return {"versus": None if class_looks(classes, None)[negative] == 0 else negative}


def choose_class(scene: Scene, place: int) -> Change:
    """Choosing a class switches placing on."""
    return {"chosen_class": place, "tool": Tool.SPRAY if scene.tool is Tool.SPRAY else Tool.PLACE}


def class_to_place(scene: Scene, other: bool) -> int:
    """The chosen class or, with `other`, the next one: of two classes, the other."""
    return (scene.chosen_class + other) % max(len(scene.data.points.classes), 1)


def move_cut(scene: Scene, position: tuple[float, float]) -> Change:
    """Put the stump on trial through this position of the canvas."""
    assert scene.trial
    return {"trial.threshold": snapped_cut(scene, scene.trial.feature, position)}


def canvas_positions(scene: Scene) -> Floats:
    return positions(scene.data.points)
