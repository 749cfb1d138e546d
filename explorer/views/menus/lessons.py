"""The Lessons menu."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from explorer.model.lessons import writing
from explorer.model.lessons.guide import Guide
from explorer.model.lessons.shipped import LESSONS, load_lesson
from explorer.model.lessons.stops import MAX_STOPS
from explorer.model.scene import MAX_SCENES
from explorer.model.session import Session
from explorer.views.commands import Command, Menu
from explorer.views.files.work import Work


def lessons_menu(
    window: QWidget,
    session: Session,
    guide: Guide,
    work: Work,
    actions: Callable[[], Mapping[str, QAction]],
) -> Menu:
    def open_lesson(name: str) -> None:
        if work.may_discard():
            work.replace(load_lesson(name), None)

    def edit() -> None:
        from explorer.views.presenting.editor import Editor

        shown = (editor for editor in window.findChildren(Editor) if editor.isVisible())
        editor = next(shown, None) or Editor(window, session, actions())
        editor.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        editor.show()
        editor.activateWindow()

    def inside() -> bool:
        return bool(session.scene.title)

    def written() -> bool:
        return bool(session.document.lesson)

    def left() -> bool:
        return written() and not inside()

    shipped = (
        Command(name, f"{number}. {title}", partial(open_lesson, name))
        for number, (name, title) in enumerate(LESSONS.items(), 1)
    )
    return Menu(
        "&Lessons",
        (
            *shipped,
            None,
            Command("leave-lesson", "Leave the lesson", session.leave_lesson, enabled=inside),
            Command("resume-lesson", "Return to the lesson", guide.resume, enabled=left),
            Command("restart-lesson", "Start the lesson again", guide.restart, enabled=written),
            None,
            *_adding(session),
            Command("edit-lesson", "Edit the lesson…", edit),
        ),
    )


def _adding(session: Session) -> tuple[Command, Command]:
    def add_scene() -> None:
        session.edit_document(writing.scene_added(session.document), "adding a scene")

    def add_stop() -> None:
        session.edit_document(writing.stop_added(session.document), "adding a stop")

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
