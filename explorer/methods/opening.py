"""How a workspace starts, and what new data does to a scene."""

from dataclasses import replace
from typing import Any

import numpy as np

from explorer.data.dataset import Dataset
from explorer.data.examples.catalog import EXAMPLES, load_example
from explorer.data.examples.generators import SIGNS
from explorer.data.points import Points, Task
from explorer.document import edits
from explorer.document.bounds import Bounds
from explorer.document.document import Document
from explorer.document.scene import Change, Scene, Tool, Workspace
from explorer.document.timeline import Cursor
from explorer.methods.base import FIRST_METHOD, Method
from explorer.methods.experiments.settings import OPENING_STEP
from explorer.methods.first_axes import first_axes
from explorer.methods.plane import MAX_LABELLED
from explorer.methods.registry import methods_of

_OPENINGS = {
    Workspace.CLASSIFY: ("ten-points", "compare", ("adaboost", "tree", "bagging", "forest")),
    Workspace.REGRESS: ("wave", "median", ("r2", "tree", "bagging")),
}
"""The example, the panel and the compared methods."""
_PANELS = {
    "moons": "compare",
    "spirals": "errors",
    "vertical": "errors",
    "step": "compare",
    "friedman": "importance",
    "rents": "algorithm",
    "dosage": "algorithm",
}
"""The examples that make their point in a panel, and that panel."""


def new_document(*scenes: Scene, current: int = 0) -> Document:
    """These scenes, and the opening scene of each workspace that has no untitled one."""
    present = {scene.workspace for scene in scenes if not scene.title}
    missing = (opening_scene(space) for space in Workspace if space not in present)
    return Document((*scenes, *missing), current)


def showing(data: Dataset, example: str | None = None) -> Document:
    """A new document that opens on this data, in the workspace of its task."""
    scene = opening_scene(Workspace(data.points.task))
    return new_document(edits.apply_change(scene, open_data(scene, data, example)))


def opening_scene(workspace: Workspace) -> Scene:
    settings = {method.settings_key: method.defaults for method in methods_of(workspace)}
    data = Dataset(workspace.heading, Points.of(np.empty((0, 1)), []))
    scene = Scene(workspace, data, FIRST_METHOD[workspace], Bounds.of(0, 1, 0, 1), settings)
    if not workspace.has_points:
        return replace(scene, cursor=OPENING_STEP, panels=("charts",))
    example, panel, compared = _OPENINGS[workspace]
    scene = replace(scene, panels=(panel,), compared=compared)
    return edits.apply_change(scene, open_data(scene, load_example(example), example))


def open_data(
    scene: Scene, data: Dataset, example: str | None = None, axes: tuple[int, ...] | None = None
) -> Change:
    """New data at step 0. An example brings the settings and the panel that show its point."""
    axes = first_axes(data) if axes is None else axes
    by_hand = example is not None and EXAMPLES[example].by_hand
    # A stray click must not add to data that someone has measured.
    invented = by_hand or data.recipe is not None or not len(data.points)
    own = [method.id for method in methods_of(scene.workspace) if example in method.opens]
    return {
        **({"method": own[0]} if own else {}),
        **({"panels": (_PANELS[example],)} if example in _PANELS else {}),
        **dict.fromkeys(("positive", "probe", "selection", "trial", "inspected")),
        "data": data,
        "axes": axes,
        "view": edits.view_of(data, axes),
        "layers.columns": False,
        "page": 0,
        "compared": _compared_on(scene, data),
        "chosen_class": 0,
        "settings": _settings_for(scene, example),
        "pinned": tuple(replace(run, settings=_no_picks(run.settings)) for run in scene.pinned),
        "cursor": Cursor(),
        **({"by_phase": True} if _is_pasted_sheet(data) else {}),
        "snap": by_hand,
        "tool": Tool.PLACE if invented else Tool.MOVE,
    }


def _is_pasted_sheet(data: Dataset) -> bool:
    is_pasted = data.origin is not None and isinstance(data.origin.source, str)
    return is_pasted and len(data.points) <= MAX_LABELLED


def _compared_on(scene: Scene, data: Dataset) -> tuple[str, ...]:
    """With one feature a forest is only Bagging. The user's own choice of methods stays."""
    *_, of_one = _OPENINGS[Workspace.REGRESS]
    of_many = (*of_one, "forest")
    if scene.compared not in (of_one, of_many):
        return scene.compared
    return of_many if len(data.points.columns) > 1 else of_one


def clear_points(scene: Scene) -> Change:
    """An empty canvas, with the cursor at round 1 so that a model shows as soon as it can."""
    width, classes = (2, SIGNS) if scene.data.points.task is Task.CLASSIFY else (1, ())
    data = Dataset("Your points", Points.of(np.empty((0, width)), [], classes))
    return {**open_data(scene, data), "cursor": Cursor(1), "snap": scene.snap}


def _settings_for(scene: Scene, example: str | None) -> dict[str, Any]:
    """The user's settings carry over to new data; those that an example brought do not.

    No example changes a course's conventions.
    """
    settings = {key: _no_picks(record) for key, record in scene.settings.items()}
    previous = next((e.name for e in EXAMPLES.values() if e.title == scene.data.title), None)
    for method in methods_of(scene.workspace):
        own = settings[method.settings_key]
        conventions = {name: getattr(own, name) for name in method.as_scikit_learn}
        if brought := _brought_by(example, method):
            settings[method.settings_key] = replace(brought, **conventions)
        elif _brought_by(previous, method):
            settings[method.settings_key] = replace(method.defaults, **conventions)
    return settings


def _brought_by(example: str | None, method: Method) -> Any:
    """The settings that the example has for the method, if any."""
    if example is None:
        return None
    usual = method.for_examples.get("") if EXAMPLES[example].by_hand else None
    return method.for_examples.get(example, usual)


def _no_picks(settings: Any) -> Any:
    return edits.with_picks(settings, lambda _: None)
