"""The flags that choose a method and set it."""

from argparse import Namespace
from collections.abc import Iterable

import numpy as np

from explorer.cli.flags import chosen, given, ignore
from explorer.data.dataset import InputError
from explorer.data.labels import find_label
from explorer.data.points import Points
from explorer.document import edits
from explorer.document.document import Document
from explorer.document.scene import MAX_TREES, Change, Scene
from explorer.methods import boosting
from explorer.methods.base import FIRST_METHOD, Method
from explorer.methods.registry import METHODS, methods_of
from explorer.panels.compare import on_canvas
from explorer.plotspec import controls

MODEL_FLAGS = ("rounds", "learning_rate", "depth", "loss", "resample")
_RANGES = {c.path.removeprefix("."): c for c in (*boosting.controls(""), controls.seed("seed", ""))}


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
    first = METHODS[FIRST_METHOD[scene.workspace]]
    change = {
        f"{method.settings_key}.{field}": value
        for method in methods_of(scene.workspace)
        for flag, field in method.flags.items()
        if (value := getattr(options, flag)) is not None
        and (flag == "seed" or method.id in (first.id, scene.method))
    }
    if (trees := change.get("bagging.trees", 0)) > MAX_TREES:
        raise InputError(f"--rounds must be from 1 to {MAX_TREES:,} trees here, not {trees:,}.")
    if not scene.data.points.classes:
        ignore(options, ("positive",), "it belongs to classification (--task classify)")
    else:
        ignore(options, ("loss", "resample"), "it belongs to regression (--task regress)")
        if options.positive is not None:
            change["positive"] = _class_named(options.positive, scene.data.points)
    # A document's points may have been edited since they were drawn.
    if options.seed is not None and options.example and scene.data.recipe:
        scene = edits.apply_change(scene, {"data.recipe.seed": options.seed})
    return document.with_scene(document.current, edits.apply_change(scene, change))


def report_idle_flags(options: Namespace, scene: Scene, fitted: Iterable[Method]) -> None:
    """Say which flags neither the points nor any of the fitted methods take."""
    fitted = list(fitted)
    offered = METHODS[FIRST_METHOD[scene.workspace]].flags.keys() & MODEL_FLAGS
    if idle := sorted(offered - {flag for method in fitted for flag in method.flags}):
        ignore(
            options,
            idle,
            f"{fitted[0].title} has no such setting" if fitted else "nothing is fitted",
        )
    # Of the methods that take a seed, one that can be told not to resample may have no use for it.
    records = (scene.settings.get(m.settings_key) for m in fitted if "seed" in m.flags)
    draws = any(getattr(record, "resample", True) for record in records)
    if not draws and not (options.example and scene.data.recipe):
        ignore(options, ("seed",), "nothing here is drawn at random")


def _method(scene: Scene, options: Namespace) -> Change:
    if options.method is None:
        return {}
    changes = {method.id: on_canvas(method.id) for method in methods_of(scene.workspace)}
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
