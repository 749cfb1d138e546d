"""The way through a lesson: the stops of each titled scene, in order."""

from dataclasses import replace

from explorer.document import edits
from explorer.document.document import Document
from explorer.document.equality import same
from explorer.document.scene import Scene
from explorer.document.timeline import START, Cursor
from explorer.lessons.slide import reveals, slide_of
from explorer.lessons.stops import at_stop, strayed
from explorer.methods.questions import asked_first
from explorer.methods.registry import METHODS


def visiting(document: Document, index: int, stop_index: int = 0, revealed: int = 0) -> Document:
    """The document at a stop of one of its scenes; at the start, if the scene has none."""
    scene = document.scenes[index]
    if scene.stops:
        scene = at_stop(scene, stop_index, revealed)
    else:
        scene = edits.apply_change(scene, {"cursor": START})
    return replace(document.with_scene(index, scene), current=index)


def in_full(document: Document, index: int, stop_index: int) -> Document:
    """The document at a stop, with all of its text revealed."""
    stops = document.scenes[index].stops
    return visiting(document, index, stop_index, reveals(stops[stop_index]) if stops else 0)


def revealing(document: Document, direction: int) -> Document | None:
    """The document with one more (+1) or one fewer (−1) of its stop's blocks, if there is one."""
    scene = document.scene
    last = reveals(scene.stops[scene.stop]) if scene.stops else 0
    if not 0 <= (revealed := min(scene.revealed, last) + direction) <= last:
        return None
    if strayed(scene):
        return visiting(document, document.current, scene.stop, revealed)
    return document.with_scene(document.current, replace(scene, revealed=revealed))


def neighbour(document: Document, direction: int) -> Document | None:
    """The document at the next (+1) or previous (−1) stop, which may be in another scene."""
    scene, lesson = document.scene, document.lesson
    if 0 <= scene.stop + direction < len(scene.stops):
        arriving = visiting if direction > 0 else in_full
        return arriving(document, document.current, scene.stop + direction)
    if not 0 <= (number := lesson.index(document.current) + direction) < len(lesson):
        return None
    return entering(document, lesson[number], direction)


def entering(document: Document, index: int, direction: int) -> Document:
    """The document at a scene's first stop or, going back (−1), at the end of its last."""
    if direction > 0:
        return visiting(document, index)
    return in_full(document, index, len(document.scenes[index].stops) - 1)


def position_text(document: Document) -> str:
    """Such as "Scene 1 of 3 · stop 2 of 6". A picture that is no stop's has only the scene."""
    scene, lesson = document.scene, document.lesson
    if not scene.title:
        return ""
    text = f"Scene {lesson.index(document.current) + 1} of {len(lesson)}"
    if not scene.stops or strayed(scene):
        return text
    return f"{text} · stop {scene.stop + 1} of {len(scene.stops)}"


def question_at(scene: Scene, cursor: Cursor) -> str:
    """What a class can guess before this step is shown."""
    if not cursor.round:
        return ""
    questions = METHODS[scene.method].questions_in(scene)
    phase = cursor.phase if any(q.phase == cursor.phase for q in questions) else questions[-1].phase
    return asked_first(questions, phase, len(scene.data.points))


def asks_in_markdown(document: Document) -> bool:
    """A question is written in the scene of the stop that answers it."""
    beyond = neighbour(document, 1) if document.scene.stops else None
    return beyond is not None and beyond.scene.markdown


def question_of_next_stop(document: Document) -> str:
    """The stop's own question or, if it takes a step from this picture, that of its phase."""
    beyond = neighbour(document, 1) if document.scene.title else None
    if beyond is None or not beyond.scene.stops or revealing(document, 1):
        return ""
    now, then = document.scene, beyond.scene
    steps = then.cursor != now.cursor and slide_of(now).shows_canvas
    if beyond.current != document.current:  # it may be about points that the class has not seen
        carries_on = then.method == now.method and same(then.data, now.data)
        steps &= carries_on and then.cursor.round >= now.cursor.round
    return then.stops[then.stop].question or (question_at(then, then.cursor) if steps else "")
