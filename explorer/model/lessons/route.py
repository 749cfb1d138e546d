"""The way through a lesson: the stops of each titled scene, in order."""

from dataclasses import replace

from explorer.model import catalogue, edits
from explorer.model.cursor import START, Cursor, Timeline
from explorer.model.document import Document
from explorer.model.lessons.stops import at_stop
from explorer.model.scene import Scene


def visiting(document: Document, index: int, place: int = 0) -> Document:
    """The document at a stop of one of its scenes; at the start, if the scene has none."""
    scene = document.scenes[index]
    scene = at_stop(scene, place) if scene.stops else edits.applied(scene, {"cursor": START})
    return replace(document.with_scene(index, scene), current=index)


def neighbour(document: Document, direction: int) -> Document | None:
    """The document at the next (+1) or previous (−1) stop, which may be in another scene."""
    scene, lesson = document.scene, document.lesson
    if 0 <= scene.stop + direction < len(scene.stops):
        return visiting(document, document.current, scene.stop + direction)
    if not 0 <= (number := lesson.index(document.current) + direction) < len(lesson):
        return None
    last = len(document.scenes[lesson[number]].stops) - 1
    return visiting(document, lesson[number], 0 if direction > 0 else last)


def place_of(document: Document) -> str:
    """Such as "Scene 1 of 3 · stop 2 of 6"."""
    scene, lesson = document.scene, document.lesson
    if not scene.title:
        return ""
    place = f"Scene {lesson.index(document.current) + 1} of {len(lesson)}"
    return f"{place} · stop {scene.stop + 1} of {len(scene.stops)}" if scene.stops else place


def question_at(scene: Scene, cursor: Cursor) -> str:
    """What a class can guess before this step is shown."""
    phases = catalogue.METHODS[scene.method].phases
    index = Timeline(phases).index(cursor)
    return phases[(index - 1) % len(phases)].question if index else ""


def question_of_next_stop(scene: Scene) -> str:
    """The stop's own question or, if it takes a step, that of its phase."""
    if scene.stop + 1 >= len(scene.stops):
        return ""
    stop = scene.stops[scene.stop + 1]
    if stop.question or stop.cursor == scene.cursor:
        return stop.question
    return question_at(replace(scene, method=stop.method), stop.cursor)
