"""The edits that make a lesson. Each takes a document and returns another."""

from dataclasses import replace
from typing import Any, TypeVar

from explorer.document.document import Document
from explorer.lessons.slide import reveals
from explorer.lessons.stops import PICTURE, at_stop, stop_of

_Item = TypeVar("_Item")


def scene_added(document: Document) -> Document:
    """The current view as a scene with one stop: after the current scene, or else the last."""
    view = document.scene
    scene = replace(view, title=view.data.title.strip() or "Scene", caption="", markdown=True)
    scene = at_stop(replace(scene, stops=(stop_of(view),)), 0)
    if view.stops:  # the changes made since its stop now live in the new scene
        document = document.with_scene(document.current, at_stop(view, view.stop))
    index = (document.current if view.title else max(document.lesson, default=-1)) + 1
    return Document((*document.scenes[:index], scene, *document.scenes[index:]), index)


def stop_added(document: Document) -> Document:
    """The current view as a stop after the current one."""
    scene = document.scene
    if not scene.title:
        return scene_added(document)
    index = min(scene.stop + 1, len(scene.stops))
    stops = (*scene.stops[:index], stop_of(scene), *scene.stops[index:])
    return scene_changed(document, stops=stops, stop=index, revealed=0)


def stop_retaken(document: Document) -> Document:
    """The current stop with its words, and the current view."""
    return stop_changed(document, **{name: getattr(document.scene, name) for name in PICTURE})


def scene_changed(document: Document, **values: Any) -> Document:
    return document.with_scene(document.current, replace(document.scene, **values))


def stop_changed(document: Document, **values: Any) -> Document:
    stops, index = list(document.scene.stops), document.scene.stop
    stops[index] = replace(stops[index], **values)
    return scene_changed(document, stops=tuple(stops))


def words_changed(document: Document, **values: Any) -> Document:
    """The current stop with these words, and all of its text on show for the writer."""
    document = stop_changed(document, **values)
    return scene_changed(document, revealed=reveals(document.scene.stops[document.scene.stop]))


def scene_moved(document: Document, direction: int) -> Document:
    lesson = document.lesson
    other = lesson[lesson.index(document.current) + direction]
    return Document(_swapped(document.scenes, document.current, other), other)


def stop_moved(document: Document, direction: int) -> Document:
    scene = document.scene
    stops = _swapped(scene.stops, scene.stop, scene.stop + direction)
    return scene_changed(document, stops=stops, stop=scene.stop + direction)


def scene_deleted(document: Document) -> Document:
    """The scene after it becomes current, or the one before, or the workspace's own."""
    rest = Document(_without(document.scenes, document.current))
    if not rest.lesson:
        return replace(rest, current=rest.scratch_of(document.scene.workspace))
    number = min(document.lesson.index(document.current), len(rest.lesson) - 1)
    return replace(rest, current=rest.lesson[number])


def stop_deleted(document: Document) -> Document:
    scene = replace(document.scene, stops=_without(document.scene.stops, document.scene.stop))
    if scene.stops:
        scene = at_stop(scene, min(scene.stop, len(scene.stops) - 1))
    return document.with_scene(document.current, scene)


def _without(items: tuple[_Item, ...], index: int) -> tuple[_Item, ...]:
    return items[:index] + items[index + 1 :]


def _swapped(items: tuple[_Item, ...], a: int, b: int) -> tuple[_Item, ...]:
    return tuple(items[{a: b, b: a}.get(index, index)] for index in range(len(items)))
