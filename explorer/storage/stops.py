"""A scene's stops from JSON. What a stop leaves out is as in the stop before it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from explorer.document import edits
from explorer.document.scene import LessonStop, Scene, Workspace
from explorer.lessons.stops import MAX_STOPS, at_stop, stop_of
from explorer.storage.checks import check_scene
from explorer.storage.datasets import dataset_from
from explorer.storage.settings import for_workspace, with_records
from explorer.storage.validation import merged, require, typed, within
from explorer.storage.writing import picture_of, plain


def stops_from(value: object, scene: Scene) -> Iterator[LessonStop]:
    listed = typed(list[Any], value, "stops")
    require(len(listed) <= MAX_STOPS, f"should number at most {MAX_STOPS}", "stops")
    require(scene.title or not listed, "should be given, as the scene has stops", "title")
    stop = stop_of(scene)
    for stop_index, given in enumerate(listed):
        with within("stops", stop_index):
            keys = for_workspace(typed(dict[str, Any], given), scene.workspace)
            stop = _following(stop, keys, scene.workspace)
            rows = range(len(stop.data.points))
            require(stop.selection is None or stop.selection in rows, "is no point", "selection")
            check_scene(at_stop(replace(scene, stops=(stop,)), 0))
        if "axes" in keys and "view" not in keys:
            stop = replace(stop, view=edits.view_of(stop.data, stop.axes))
        yield stop


def _following(before: LessonStop, given: dict[str, Any], workspace: Workspace) -> LessonStop:
    inherited, data = {"caption": "", "question": "", **picture_of(before)}, before.data
    if "data" in given:
        with within("data"):
            data = dataset_from(given["data"])[0]
        inherited |= {"axes": [], "view": plain(edits.view_of(data))}
    return typed(LessonStop, with_records(merged(inherited, given), workspace) | {"data": data})
