"""Pinning the run on the canvas, and the changes that unpin or restore one."""

from dataclasses import replace
from itertools import count

from explorer.document.equality import same
from explorer.document.scene import MAX_PINNED, Change, FitSpec, Scene
from explorer.methods.bagging.fit import tree_count
from explorer.methods.base import FitRequest
from explorer.methods.registry import METHODS
from explorer.methods.run_names import UNNAMED, run_names


def requests(scene: Scene) -> dict[str, FitRequest]:
    return {run.id: FitRequest(METHODS[run.method], run.settings, scene) for run in scene.pinned}


def names(scene: Scene) -> dict[str, str]:
    return run_names(scene, requests(scene))


def why_not_pinnable(scene: Scene) -> str:
    inputs = METHODS[scene.method].request(scene).inputs
    for request in requests(scene).values():
        if same(request.inputs, inputs):
            return "This run is pinned already. Change a setting or the method, and pin that."
    if len(scene.pinned) == MAX_PINNED:
        return f"{MAX_PINNED} runs are pinned, which is the limit. Step ▸ Unpin makes room."
    return ""


def pin(scene: Scene) -> Change:
    key, taken = METHODS[scene.method].settings_key, {run.id for run in scene.pinned}
    settings = scene.settings[key]
    if key == "bagging":  # Its size may be tied to the round, but a pinned run's is its own.
        settings = replace(settings, trees=tree_count(settings, scene))
    id_ = next(id_ for id_ in map(UNNAMED.format, count(1)) if id_ not in taken)
    return {"pinned": (*scene.pinned, FitSpec(id_, scene.method, settings))}


def unpin(scene: Scene, id_: str) -> Change:
    return {"pinned": tuple(run for run in scene.pinned if run.id != id_)}


def restore(run: FitSpec) -> Change:
    """A copy of its settings, since `tree_count` knows the scene's own by their identity."""
    key = METHODS[run.method].settings_key
    return {"method": run.method, key: replace(run.settings), "layers.all_models": False}
