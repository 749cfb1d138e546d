"""A document from JSON. What a scene leaves out is as it would be had its data just been opened."""

import json
from dataclasses import replace
from typing import Any

from explorer.data.dataset import InputError
from explorer.model import edits
from explorer.model.document import Document, opening_scene
from explorer.model.saved.checks import check_scene
from explorer.model.saved.datasets import MOST_POINTS, dataset_from
from explorer.model.saved.shapes import Fault, merged, require, typed, within
from explorer.model.saved.writing import FORMAT, TRANSIENT, VERSION, settings_of
from explorer.model.scene import Scene, Workspace

MOST_SCENES = 500
_MOST_IN_ALL = 10 * MOST_POINTS
"""A recipe of a few bytes can ask for a million points, so the size of the file is no limit."""


def decoded(content: bytes) -> Document:
    given = _parsed(content)
    listed = typed(list[Any], given.get("scenes"), "scenes")
    require(0 < len(listed) <= MOST_SCENES, f"should number from 1 to {MOST_SCENES}", "scenes")
    scenes, points = [], 0
    for place, value in enumerate(listed):
        with within("scenes", place):
            scenes.append(scene := _scene(typed(dict[str, Any], value)))
        points += len(scene.data.points)
        require(points <= _MOST_IN_ALL, f"hold more than {_MOST_IN_ALL:,} points", "scenes")
    document = typed(Document, {**given, "scenes": scenes})
    last = len(scenes) - 1
    require(0 <= document.current <= last, f"should be a scene from 0 to {last}", "current")
    return replace(document, scenes=Document.of(*scenes).scenes)


def _parsed(content: bytes) -> dict[str, Any]:
    try:
        given = json.loads(content)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno:,}, column {error.colno:,}"
        raise InputError(f"it is damaged or cut short. Its JSON breaks off at {place}.") from None
    except (ValueError, RecursionError):
        raise InputError("it is damaged, or it is not an Ensemble Explorer document.") from None
    ours = isinstance(given, dict) and given.pop("format", None) == FORMAT
    require(ours, "is not an Ensemble Explorer document")
    version = typed(int, given.pop("version", None), "version")
    require(version <= VERSION, "is from a newer version of Ensemble Explorer. Update to open it")
    require(version >= 1, "should be 1 or more", "version")
    return dict(given)


def _scene(given: dict[str, Any]) -> Scene:
    for key in TRANSIENT & given.keys():
        raise Fault("is not kept in a document", key)
    with within("data"):
        data, example = dataset_from(given["data"]) if "data" in given else (None, None)
    named = given.get("workspace", data and data.points.task.value)
    start = opening_scene(typed(Workspace, named, "workspace"))
    if data and start.workspace.has_points:
        start = edits.applied(start, edits.opening(start, data, example))
    scene = typed(Scene, {**merged(settings_of(start), given), "data": data or start.data})
    check_scene(scene)
    return scene
