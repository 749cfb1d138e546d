"""The flags that choose a method and set it."""

from argparse import Namespace
from collections.abc import Iterable
from typing import Any

import numpy as np

from explorer.cli.flags import given, ignore
from explorer.data.choices import chosen
from explorer.data.dataset import InputError
from explorer.data.labels import find_label
from explorer.data.points import Points
from explorer.document import edits
from explorer.document.document import Document
from explorer.document.scene import Change, Scene
from explorer.methods import boosting
from explorer.methods.base import FIRST_METHOD, Method
from explorer.methods.registry import METHODS, methods_of
from explorer.panels.registry import choose_method
from explorer.plotspec import controls

MODEL_FLAGS = tuple(
    dict.fromkeys(flag for m in METHODS.values() for flag in m.flags.values() if flag != "seed")
)
_ANYWHERE = *boosting.controls(""), controls.seed("seed", ""), controls.Number("bins", "", 2, 256)
_RANGES = {control.path.removeprefix("."): control for control in _ANYWHERE}


def check_ranges(options: Namespace) -> None:
    for name, limits in _RANGES.items():
        value = getattr(options, name)
        if value is not None and not limits.low <= value <= limits.high:
            span = f"from {limits.low:,} to {limits.high:,}"
            raise InputError(f"{given(options, name)[0]} must be {span}, not {value:,}.")


def configured(document: Document, options: Namespace) -> Document:
    """The flags set the method on the canvas, and boosting, which Compare may show beside it."""
    scene = edits.apply_change(document.scene, _method(document.scene, options))
    if not scene.workspace.has_points:
        flags = (*MODEL_FLAGS, "seed", "positive")
        ignore(options, flags, f"the document is on {scene.workspace.heading}")
        return document.with_scene(document.current, scene)
    # A document's points may have been edited since they were drawn.
    if options.seed is not None and options.example and scene.data.recipe:
        scene = edits.apply_change(scene, {"data.recipe.seed": options.seed})
    if not scene.data.points.classes:
        ignore(options, ("positive",), "it belongs to classification (--task classify)")
    elif options.positive is not None:
        positive = _class_named(options.positive, scene.data.points)
        scene = edits.apply_change(scene, {"positive": positive})
    for method in methods_of(scene.workspace):
        for field, flag in method.flags.items():
            takes = flag == "seed" or method.id in (FIRST_METHOD[scene.workspace], scene.method)
            if takes and (value := getattr(options, flag)) is not None:
                scene = _with_flag(scene, method, field, None if value == "best" else value)
    return document.with_scene(document.current, scene)


def _with_flag(scene: Scene, method: Method, field: str, value: Any) -> Scene:
    """The scene with that setting, if the window would offer it."""
    path, flag = f"{method.settings_key}.{field}", method.flags[field]
    # A start that is a number brings its own control, so that is looked for afterwards.
    changed = edits.apply_change(scene, {path: value})
    own = method.controls_of(field, changed if flag in ("start", "bins") else scene)
    if refusing := [control for control in own if not controls.allows(control, value)]:
        if method.id != scene.method:
            return scene
        limits = controls.limits(refusing[-1])
        raise InputError(f"--{flag.replace('_', '-')} must be {limits} here, not {value}.")
    return changed if own or flag == "seed" else scene


def report_idle_flags(options: Namespace, scene: Scene, fitted: Iterable[Method]) -> None:
    """Say which flags neither the points nor any of the fitted methods take."""
    fitted, taken = list(fitted), set()
    for method in (each for each in fitted if each.settings_key in scene.settings):
        taken |= {flag for field, flag in method.flags.items() if method.controls_of(field, scene)}
    why = f"{fitted[0].title} has no such setting here" if fitted else "nothing is fitted"
    ignore(options, [flag for flag in MODEL_FLAGS if flag not in taken], why)
    if "seed" not in taken and not (options.example and scene.data.recipe):
        ignore(options, ("seed",), "nothing here is drawn at random")


def _method(scene: Scene, options: Namespace) -> Change:
    if options.method is None:
        return {}
    changes = {method.id: choose_method(scene, method.id) for method in methods_of(scene.workspace)}
    if scene.workspace.has_points:
        changes = {"adaboost": changes[FIRST_METHOD[scene.workspace]], **changes}
        changes["all"] = {"layers.all_models": True}
    return chosen("--method", options.method, changes)


def _class_named(text: str, points: Points) -> int:
    """Its index among the classes. Letter case counts only where two labels differ in it."""
    index = find_label(points.classes, text)
    folded = [label.casefold() for label in points.classes]
    if index is None and folded.count(text.casefold()) == 1:
        index = folded.index(text.casefold())
    if index is None or index not in points.class_index:
        labels = ", ".join(points.classes[k] for k in np.unique(points.class_index))
        raise InputError(f"--positive must be one of the classes ({labels}), not “{text}”.")
    return index
