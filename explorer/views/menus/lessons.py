"""The Lessons menu."""

from collections.abc import Callable
from functools import partial

from explorer.controllers.lesson_navigator import LessonNavigator
from explorer.controllers.session import Session
from explorer.document.scene import MAX_SCENES
from explorer.lessons import editing
from explorer.lessons.stops import MAX_STOPS
from explorer.storage.shipped_lessons import LESSONS, PREVIEWS, lesson_title, load_lesson
from explorer.views.commands import Command, Menu
from explorer.views.files.document_file import DocumentFile


def lessons_menu(
    session: Session,
    navigator: LessonNavigator,
    document_file: DocumentFile,
    open_gallery: Callable[[], None],
    show_outline: Callable[[], None],
    show_editor: Callable[[], None],
) -> Menu:
    def open_lesson(name: str) -> None:
        if document_file.may_discard():
            document_file.replace(load_lesson(name), None)

    def inside() -> bool:
        return bool(session.scene.title)

    def written() -> bool:
        return bool(session.document.lesson)

    def left() -> bool:
        return written() and not inside()

    shipped = (
        Command(name, lesson_title(name), partial(open_lesson, name), tip=PREVIEWS[name].summary)
        for name in LESSONS
    )
    return Menu(
        "&Lessons",
        (
            Command("lesson-gallery", "Gallery of lessons…", open_gallery),
            None,
            *shipped,
            None,
            Command("outline", "Outline…", show_outline, ("O",)),
            Command("leave-lesson", "Leave the lesson", session.leave_lesson, enabled=inside),
            Command("resume-lesson", "Return to the lesson", navigator.resume, enabled=left),
            Command("restart-lesson", "Start the lesson again", navigator.restart, enabled=written),
            None,
            *_adding(session),
            Command("edit-lesson", "Edit the lesson…", show_editor),
        ),
    )


def _adding(session: Session) -> tuple[Command, Command]:
    def add_scene() -> None:
        session.edit_document(editing.scene_added(session.document), "adding a scene")

    def add_stop() -> None:
        session.edit_document(editing.stop_added(session.document), "adding a stop")

    def room_for_scene() -> bool:
        return len(session.document.scenes) < MAX_SCENES

    def room_for_stop() -> bool:
        return len(session.scene.stops) < MAX_STOPS if session.scene.title else room_for_scene()

    return (
        Command(
            "add-scene",
            "Add this view as a scene",
            add_scene,
            ("Ctrl+Shift+K",),
            enabled=room_for_scene,
        ),
        Command(
            "add-stop", "Add this view as a stop", add_stop, ("Ctrl+K",), enabled=room_for_stop
        ),
    )
