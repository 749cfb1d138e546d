"""Whether a model can be fitted to the scene's points, and if not, why."""

from explorer.data.dataset import InputError
from explorer.data.points import Points, Task
from explorer.data.signs import in_play
from explorer.document.scene import Scene
from explorer.methods.base import Snapshot
from explorer.plotspec.formatting import counted


def why_not_fittable(scene: Scene) -> str:
    """What the user must do before a model can be fitted; nothing if one can."""
    return " ".join(_what_is_lacking(scene)).strip()


def unfitted_notice(snapshot: Snapshot) -> str:
    """`why_not_fittable`, as the canvas says it."""
    fact, hint = _what_is_lacking(snapshot.scene)
    return f"{fact} {snapshot.hint(hint)}".strip()


def check_fittable(scene: Scene, if_one_class: str = "") -> None:
    """Raise InputError, as only a window can wait for more points. `if_one_class` is advice."""
    points = scene.data.points
    if not (reason := why_not_fittable(scene)):
        return
    if not len(points):
        reason = "There are no points to fit."
    elif _have_one_class(points):
        only = points.classes[int(points.target[0])]
        reason = f"Every point has the class “{only}”, and a classifier needs two. {if_one_class}"
    raise InputError(reason.strip())


def _what_is_lacking(scene: Scene) -> tuple[str, str]:
    """A fact about the points, and a hint at what to do. Either may be empty."""
    if not scene.workspace.has_points:
        return "", ""
    points = scene.data.points
    if not len(points):
        return "", "Click anywhere to place a point."
    if _have_one_class(points):
        so_far = counted(len(points), "point")
        return f"{so_far} of one class.", "Now add another: choose it above, or Shift-click."
    if points.weights is not None and not points.weights.any():
        return "Every point has the weight 0, so there is nothing to fit.", ""
    if points.classes and len(in_play(points)) < 2:
        return "Only the points of one class have any weight, and a classifier needs two.", ""
    return "", ""


def _have_one_class(points: Points) -> bool:
    return points.task is Task.CLASSIFY and points.target.min() == points.target.max()
