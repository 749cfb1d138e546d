"""Taking a stop from a scene, and putting a scene at a stop."""

from dataclasses import fields, replace

from explorer.document import edits
from explorer.document.equality import same
from explorer.document.scene import UNDOABLE, Layout, LessonStop, Scene

MAX_STOPS = 200
WORDS = ("caption", "question", "layout", "text", "reveal", "notes")
"""The fields that are a stop's own: the next stop does not inherit them."""
PICTURE = tuple(field.name for field in fields(LessonStop) if field.name not in WORDS)
"""The fields that a stop sets in its scene."""


def stop_of(scene: Scene, caption: str = "", question: str = "") -> LessonStop:
    return LessonStop(caption, question, **{name: getattr(scene, name) for name in PICTURE})


def at_stop(scene: Scene, stop_index: int, revealed: int = 0) -> Scene:
    picture = {name: getattr(scene.stops[stop_index], name) for name in PICTURE}
    return edits.apply_change(replace(scene, stop=stop_index, revealed=revealed), picture)


def strayed(scene: Scene) -> bool:
    """Whether the picture is no longer that of the stop.

    Panning and zooming do not count, nor does selecting a point unless the stop selects one.
    """
    if not scene.stops:
        return False
    free = {"view", "selection"} if scene.stops[scene.stop].selection is None else {"view"}
    return scene.trial is not None or bool(_departures(scene) - free)


def reworked(scene: Scene) -> bool:
    """Whether going to a stop would overwrite points or settings of the user's."""
    return bool(scene.stops) and bool(_departures(scene) & UNDOABLE)


def awaits_panel(scene: Scene) -> bool:
    """Whether to keep room for a panel that another stop opens, so that the canvas holds still."""
    if not scene.stops or scene.stops[scene.stop].layout is not Layout.PICTURE:
        return False
    is_closed = not scene.panels and not scene.stops[scene.stop].panels
    return is_closed and any(stop.panels for stop in scene.stops if stop.layout is Layout.PICTURE)


def caption_of(scene: Scene) -> str:
    """The stop's own words while they describe the picture, and otherwise the scene's.

    The scene's are about its picture, so they do not stand in on a slide of text alone.
    """
    if not scene.stops or strayed(scene):
        return scene.caption
    stop = scene.stops[scene.stop]
    return stop.caption if stop.layout is Layout.TEXT else stop.caption or scene.caption


def _departures(scene: Scene) -> set[str]:
    stop = scene.stops[scene.stop]
    return {name for name in PICTURE if not same(getattr(scene, name), getattr(stop, name))}
