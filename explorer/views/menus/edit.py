"""The Edit menu."""

from dataclasses import replace
from functools import partial
from itertools import count

from PySide6.QtGui import QKeySequence

from explorer.controllers.session import Session
from explorer.data.points import MAX_CLASSES
from explorer.document import edits
from explorer.document.scene import Tool, value_at
from explorer.document.undo import Edit
from explorer.methods.opening import clear_points
from explorer.panels.registry import panels_of, with_panel
from explorer.panels.tables import table_buttons
from explorer.plotspec.controls import Button
from explorer.plotspec.formatting import label
from explorer.views.commands import Command, Menu
from explorer.views.presenter.controller import PresentationController

_Key = QKeySequence.StandardKey
_TOOLS = {
    Tool.PLACE: ("Place points", "P"),
    Tool.SPRAY: ("Spray with a brush", "S"),
    Tool.ERASE: ("Erase", "E"),
    Tool.MOVE: ("Move only", "M"),
}


def edit_menu(session: Session, presentation: PresentationController, features: Menu) -> Menu:
    def delete() -> None:
        if session.scene.selection is not None:
            session.change(
                edits.remove_points(session.scene, session.scene.selection), "deleting a point"
            )

    def let_go() -> None:
        if presentation.screen:
            presentation.back_out()
        else:
            session.change({"selection": None, "trial": None})

    def selected() -> bool:
        return session.scene.selection is not None

    tools = (
        *(about_points(session, _tool(session, tool)) for tool in _TOOLS),
        None,
        about_points(session, switch(session, "snap", "Snap to grid", "G")),
    )
    each_class = (_class(session, class_index) for class_index in range(MAX_CLASSES))
    classes = (*each_class, None, _add_class(session), _swap_signs(session))
    return Menu(
        "&Edit",
        (
            _history(session, "undo", _Key.Undo),
            _history(session, "redo", _Key.Redo),
            None,
            Command(
                "delete",
                "Delete the selected point",
                delete,
                (_Key.Delete, "Backspace"),
                enabled=selected,
            ),
            Command("deselect", "Select nothing, or stop presenting", let_go, ("Esc",)),
            clear_command(session),
            None,
            Menu("Tools", tools),
            Menu("Class", classes),
            Menu("Table of points", _table_commands(session)),
            features,
        ),
    )


def _table_commands(session: Session) -> tuple[Command, ...]:
    """The table's own buttons. Each opens it first, since typing comes next."""

    def command(index: int, name: str) -> Command:
        def button() -> Button:
            return table_buttons(session.scene)[index]

        def run() -> None:
            table = panels_of(session.scene.workspace)["points"]
            session.change({"panels": with_panel(session.scene, table)})
            session.change(button().change_in(session.scene), f"“{button().label}”")

        return Command(
            name,
            button().label,
            run,
            enabled=lambda: session.scene.workspace.has_points and button().enabled,
            checked=None if button().checked is None else lambda: bool(button().checked),
        )

    return tuple(map(command, count(), ("add-column", "name-points", "starting-weights")))


def clear_command(session: Session) -> Command:
    def clear() -> None:
        session.leave_lesson()
        session.change(clear_points(session.scene), "clearing")
        session.said.emit("")

    return about_points(session, Command("clear", "Clear the points", clear, ("Ctrl+L",)))


def about_points(session: Session, command: Command) -> Command:
    """The command, disabled in a workspace that has no points."""
    return replace(command, enabled=lambda: session.scene.workspace.has_points)


def switch(session: Session, path: str, text: str, *keys: str) -> Command:
    """A command that turns a setting of the scene on and off."""

    def on() -> bool:
        return bool(value_at(session.scene, path))

    name = path.replace("_", "-")
    return Command(name, text, lambda: session.change({path: not on()}), keys, checked=on)


def _history(session: Session, name: str, keys: QKeySequence.StandardKey) -> Command:
    def steps() -> list[Edit]:
        return session.history.done if name == "undo" else session.history.undone

    def live_text() -> str:
        return f"{name.capitalize()} {steps()[-1].text if steps() else ''}".strip()

    run = getattr(session, name)
    return Command(
        name, name.capitalize(), run, (keys,), enabled=lambda: bool(steps()), live_text=live_text
    )


def _tool(session: Session, tool: Tool) -> Command:
    text, key = _TOOLS[tool]
    choose = partial(session.change, {"tool": tool})
    return Command(tool.value, text, choose, (key,), checked=lambda: session.scene.tool is tool)


def _class(session: Session, class_index: int) -> Command:
    def choose() -> None:
        scene = session.scene
        if scene.selection is None:
            session.change(edits.choose_class(scene, class_index))
        else:
            session.change(
                edits.relabel_point(scene, scene.selection, class_index), "relabelling a point"
            )

    def live_text() -> str:
        verb = "Place" if session.scene.selection is None else "Relabel as"
        return f"{verb} {label(session.scene.data.points.classes[class_index])}"

    def exists() -> bool:
        return class_index < len(session.scene.data.points.classes)

    number = class_index + 1
    return Command(
        f"class-{number}",
        f"Class {number}",
        choose,
        (str(number % 10),),
        visible=exists,
        live_text=live_text,
    )


def _add_class(session: Session) -> Command:
    def add() -> None:
        session.change(edits.add_class(session.scene), "adding a class")

    def possible() -> bool:
        return 0 < len(session.scene.data.points.classes) < MAX_CLASSES

    return Command("add-class", "Add a class", add, enabled=possible)


def _swap_signs(session: Session) -> Command:
    def swap() -> None:
        session.change(edits.swap_signs(session.scene), "swapping +1 and −1")

    def possible() -> bool:
        return edits.can_swap_signs(session.scene)

    return Command("swap-signs", "Swap +1 and −1", swap, enabled=possible)
