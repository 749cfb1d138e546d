"""What a scene must satisfy beyond its types, for the window to be able to show it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from explorer.document.bounds import Span
from explorer.document.document import opening_scene
from explorer.document.scene import MAX_ROUNDS, Pick, Scene, Workspace, value_at
from explorer.panels.registry import METHODS, PANELS
from explorer.plotspec.controls import Choice, Control, Number, Popover
from explorer.storage.validation import require, within


def check_scene(scene: Scene) -> None:
    """Raises InputError, naming the first field that is out of bounds."""
    workspace, points = scene.workspace, scene.data.points
    if workspace.has_points:
        require(points.task == workspace.value, f"does not suit the {workspace} workspace", "data")
    methods = [name for name, method in METHODS.items() if method.workspace is workspace]
    require(scene.method in methods, _one_of(methods), "method")
    for place, panel in enumerate(scene.panels):
        require(panel in PANELS[workspace], _one_of(PANELS[workspace]), "panels", place)
    require(len(set(scene.panels)) == len(scene.panels), "should all differ", "panels")
    for axis, span in (("x", scene.view.x), ("y", scene.view.y)):
        require(_has_room(span), "should have its low end clearly below its high", "view", axis)
    require(0 <= scene.cursor.round < 2**31, "should be a round, or 0", "cursor", "round")
    if scene.versus is not None:
        _check_place(scene.versus, len(points.classes), "versus")
    _check_place(scene.chosen_class, max(len(points.classes), 1), "chosen_class")
    for place, pick in enumerate(scene.boosting.picks):
        with within("boosting", "picks", place):
            _check_pick(pick, scene)
    _check_settings(scene)


def _has_room(span: Span) -> bool:
    """Whether floats can tell positions within it apart."""
    return span.half >= max(abs(span.low) * 1e-15, 1e-300) / 2


def _check_pick(pick: Pick, scene: Scene) -> None:
    points = scene.data.points
    require(1 <= pick.round <= MAX_ROUNDS, f"should be from 1 to {MAX_ROUNDS:,}", "round")
    _check_place(pick.feature, points.features.shape[1], "feature")
    _check_place(pick.left, len(points.classes), "left")
    _check_place(pick.right, len(points.classes), "right")


def _check_place(place: int, count: int, key: str) -> None:
    require(count, "needs points with classes", key)
    require(0 <= place < count, f"should be from 0 to {count - 1}", key)


def _check_settings(scene: Scene) -> None:
    """Each setting must be one that some control offers.

    A scene hides the controls that have no effect on it, so the opening scenes' are used too.
    """
    openings = {workspace: opening_scene(workspace) for workspace in Workspace}
    offered: dict[str, list[Number | Choice]] = defaultdict(list)
    for method in METHODS.values():
        shown = [scene] if method.workspace is scene.workspace else []
        for each in (openings[method.workspace], *shown):
            for control in _bounded(method.settings(each)[1]):
                offered[control.path].append(control)
    for path, controls in offered.items():
        value = value_at(scene, path)
        usual = value == value_at(openings[scene.workspace], path)
        require(usual or any(_allows(c, value) for c in controls), _bounds(controls[0]), path)


def _bounded(controls: Iterable[Control]) -> Iterator[Number | Choice]:
    for control in controls:
        if isinstance(control, Popover):
            yield from _bounded(control.controls)
        elif isinstance(control, Number | Choice):
            yield control


def _allows(control: Number | Choice, value: float) -> bool:
    if isinstance(control, Number):
        return control.low <= value <= control.high
    return any(value == option for option, _ in control.options)


def _bounds(control: Number | Choice) -> str:
    if isinstance(control, Number):
        return f"should be from {control.low:,} to {control.high:,}"
    return _one_of(option for option, _ in control.options)


def _one_of(options: Iterable[object]) -> str:
    return f"should be one of: {', '.join(map(str, options))}"
