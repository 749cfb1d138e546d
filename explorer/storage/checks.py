"""What a scene must satisfy beyond its types, for the window to be able to show it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from explorer.document.bounds import Span
from explorer.document.scene import (
    MAX_PINNED,
    MAX_ROUNDS,
    Pick,
    Scene,
    Workspace,
    value_at,
    with_value,
)
from explorer.methods.opening import opening_scene
from explorer.methods.registry import METHODS, methods_of
from explorer.panels.registry import panels_of
from explorer.plotspec.controls import (
    Choice,
    Number,
    Switch,
    allows,
    bound,
    limits,
)
from explorer.storage.validation import one_of, require, within

_Controls = dict[str, list[Number | Choice | Switch]]
"""By the path that they set."""


def check_scene(scene: Scene) -> None:
    """Raises InputError, naming the first field that is out of bounds."""
    workspace, points = scene.workspace, scene.data.points
    if workspace.has_points:
        require(points.task == workspace.value, f"does not suit the {workspace} workspace", "data")
    methods, panels = [method.id for method in methods_of(workspace)], panels_of(workspace)
    require(scene.method in methods, one_of(methods), "method")
    for index, method in enumerate(scene.compared):
        require(method in methods, one_of(methods), "compared", index)
    shown = len({*scene.axes} & {*range(len(points.columns))}) == len(scene.axes) <= 2
    require(shown, "should be up to 2 different features, counted from 0", "axes")
    for index, panel in enumerate(scene.panels):
        require(panel in panels, one_of(panels), "panels", index)
    require(len(set(scene.panels)) == len(scene.panels), "should all differ", "panels")
    for axis, span in (("x", scene.view.x), ("y", scene.view.y)):
        require(_has_room(span), "should have its low end clearly below its high", "view", axis)
    require(0 <= scene.cursor.round < 2**31, "should be a round, or 0", "cursor", "round")
    if scene.positive is not None:
        _check_index(scene.positive, len(points.classes), "positive")
    _check_index(scene.chosen_class, max(len(points.classes), 1), "chosen_class")
    require(scene.revealed >= 0, "should be 0 or more", "revealed")
    _check_settings(scene)
    require(len(scene.pinned) <= MAX_PINNED, f"should number at most {MAX_PINNED}", "pinned")
    require(workspace.has_points or not scene.pinned, "needs a scene with points", "pinned")
    ids = [*METHODS, *(run.id for run in scene.pinned)]
    for index, run in enumerate(scene.pinned):
        with within("pinned", index):
            require(run.id and ids.count(run.id) == 1, "should be a name of its own", "id")
            _check_settings(with_value(scene, METHODS[run.method].settings_key, run.settings))


def _has_room(span: Span) -> bool:
    """Whether floats can tell positions within it apart."""
    return span.half >= max(abs(span.low) * 1e-15, 1e-300) / 2


def _check_pick(pick: Pick, scene: Scene) -> None:
    points = scene.data.points
    require(1 <= pick.round <= MAX_ROUNDS, f"should be from 1 to {MAX_ROUNDS:,}", "round")
    _check_index(pick.feature, points.features.shape[1], "feature")
    _check_index(pick.left, len(points.classes), "left")
    _check_index(pick.right, len(points.classes), "right")
    known = range(len(points.columns[pick.feature].categories))
    require(all(code in known for code in pick.categories), "should be its feature's", "categories")


def _check_index(index: int, count: int, key: str) -> None:
    require(count, "needs points with classes", key)
    require(0 <= index < count, f"should be from 0 to {count - 1}", key)


def _check_settings(scene: Scene) -> None:
    """Each setting must be one that some control offers.

    A scene hides the controls that have no effect on it, so the opening scene's are used too,
    and those that one choice there brings out.
    """
    for key, record in scene.settings.items():
        for index, pick in enumerate(getattr(record, "picks", ())):
            with within("settings", key, "picks", index):
                _check_pick(pick, scene)
    opening = opening_scene(scene.workspace)
    for path, controls in (_brought_out(scene.workspace) | _controls(opening, scene)).items():
        value = value_at(scene, path)
        allowed = value == value_at(opening, path) or any(allows(c, value) for c in controls)
        require(allowed, f"should be {limits(controls[-1])}", "settings", path)


@cache
def _brought_out(workspace: Workspace) -> _Controls:
    opening = opening_scene(workspace)
    return _controls(
        *(
            with_value(opening, path, value)
            for path, (control, *_) in _controls(opening).items()
            for value in _extremes(control)
        )
    )


def _extremes(control: Number | Choice | Switch) -> Iterable[object]:
    if isinstance(control, Number):
        return control.low, control.high
    return dict(control.options) if isinstance(control, Choice) else (False, True)


def _controls(*scenes: Scene) -> _Controls:
    found: _Controls = defaultdict(list)
    for scene in scenes:
        for method in methods_of(scene.workspace):
            for control in bound(method.controls(scene)[1]):
                found[control.path].append(control)
    return found
