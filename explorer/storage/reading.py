"""A document from JSON. What a scene leaves out is as it would be had its data just been opened."""

import json
from dataclasses import replace
from typing import Any

from explorer.data.dataset import Dataset, InputError
from explorer.document import edits
from explorer.document.document import Document
from explorer.document.equality import same
from explorer.document.scene import MAX_SCENES, Scene, Workspace
from explorer.lessons.stops import at_stop
from explorer.methods.opening import new_document, open_data, opening_scene
from explorer.storage.checks import check_scene
from explorer.storage.datasets import MAX_POINTS, dataset_from
from explorer.storage.migration import in_words_of_format_1, scene_from_format_1
from explorer.storage.settings import for_workspace, with_records
from explorer.storage.stops import stops_from
from explorer.storage.validation import Fault, merged, require, typed, within
from explorer.storage.writing import FORMAT, TRANSIENT, VERSION, settings_of

_MAX_IN_ALL = 10 * MAX_POINTS
"""A recipe of a few bytes can ask for a million points, so the size of the file is no limit."""


class _PointCount:
    """Counts points as they are read. Stops that share their data count once."""

    def __init__(self) -> None:
        self._points = 0
        self._last: Dataset | None = None

    def add(self, data: Dataset) -> None:
        self._points += 0 if data is self._last else len(data.points)
        self._last = data
        require(self._points <= _MAX_IN_ALL, f"makes more than {_MAX_IN_ALL:,} points in all")


def decoded(content: bytes) -> Document:
    given, version = _parsed(content)
    listed = typed(list[Any], given.get("scenes"), "scenes")
    if version == VERSION:
        return _document(given, listed)
    try:
        return _document(given, [scene_from_format_1(scene) for scene in listed])
    except Fault as fault:
        raise InputError(in_words_of_format_1(str(fault))) from None


def _document(given: dict[str, Any], listed: list[Any]) -> Document:
    require(0 < len(listed) <= MAX_SCENES, f"should number from 1 to {MAX_SCENES}", "scenes")
    require("shipped" not in given, "is not kept in a document", "shipped")
    scenes, count = [], _PointCount()
    for index, value in enumerate(listed):
        with within("scenes", index):
            scenes.append(_with_stops(dict(typed(dict[str, Any], value)), count))
    document = typed(Document, {**given, "scenes": scenes})
    last = len(scenes) - 1
    require(0 <= document.current <= last, f"should be a scene from 0 to {last}", "current")
    return replace(document, scenes=new_document(*scenes).scenes)


def _parsed(content: bytes) -> tuple[dict[str, Any], int]:
    try:
        given = json.loads(content)
    except json.JSONDecodeError as error:
        position = f"line {error.lineno:,}, column {error.colno:,}"
        raise InputError(
            f"it is damaged or cut short. Its JSON breaks off at {position}."
        ) from None
    except (ValueError, RecursionError):
        raise InputError("it is damaged, or it is not an Ensemble Explorer document.") from None
    ours = isinstance(given, dict) and given.pop("format", None) == FORMAT
    require(ours, "is not an Ensemble Explorer document")
    version = typed(int, given.pop("version", None), "version")
    require(version <= VERSION, "is from a newer version of Ensemble Explorer. Update to open it")
    require(version >= 1, "should be 1 or more", "version")
    return dict(given), version


def _with_stops(given: dict[str, Any], count: _PointCount) -> Scene:
    listed, stops = given.pop("stops", []), []
    scene = _scene(given)
    count.add(scene.data)
    for stop in stops_from(listed, scene):
        count.add(stop.data)
        stops.append(stop)
    require(0 <= scene.stop < max(len(stops), 1), "should be one of the scene's stops", "stop")
    scene = replace(scene, stops=tuple(stops))
    if not stops:
        return scene
    if "stop" not in given:
        return at_stop(scene, 0)
    # A scene's selection is not saved, and without the stop's it would seem to have left it.
    here = stops[scene.stop]
    return replace(scene, selection=here.selection) if same(here.data, scene.data) else scene


def _scene(given: dict[str, Any]) -> Scene:
    for key in TRANSIENT & given.keys():
        raise Fault("is not kept in a document", key)
    with within("data"):
        data, example = dataset_from(given["data"]) if "data" in given else (None, None)
    named = given.get("workspace", data and data.points.task.value)
    start = opening_scene(typed(Workspace, named, "workspace"))
    if data and start.workspace.has_points:
        start = edits.apply_change(start, open_data(start, data, example))
    values = with_records(
        merged(settings_of(start), for_workspace(given, start.workspace)), start.workspace
    )
    scene = typed(Scene, values | {"data": data or start.data})
    check_scene(scene)
    if scene.axes and "view" not in given:
        return replace(scene, view=edits.view_of(scene.data, scene.axes))
    return scene
