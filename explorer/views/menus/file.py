"""The File menu."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from explorer.controllers.session import Session
from explorer.views.commands import Command, Menu
from explorer.views.files.app_paths import recent_files, set_recent
from explorer.views.files.document_file import DocumentFile
from explorer.views.files.file_actions import FileActions
from explorer.views.widgets.basic import as_button_text, as_tooltip

RECENT = "Open recent"
_Key = QKeySequence.StandardKey


def file_menu(
    quit_all: Callable[[], None],
    session: Session,
    document_file: DocumentFile,
    file_actions: FileActions,
    export: Menu,
) -> Menu:
    def has_points() -> bool:
        return len(session.scene.data.points) > 0

    def has_table() -> bool:
        return session.scene.data.origin is not None

    return Menu(
        "&File",
        (
            Command("new", "New", file_actions.new, (_Key.New,)),
            Command("open", "Open…", file_actions.choose_and_open, (_Key.Open,)),
            Menu(RECENT, ()),
            Command("columns", "Choose columns…", file_actions.change_columns, enabled=has_table),
            None,
            Command("save", "Save", document_file.save, (_Key.Save,)),
            Command(
                "save-as", "Save as…", document_file.save_as, _platform(_Key.SaveAs, "Ctrl+Shift+S")
            ),
            None,
            Command("paste", "Paste a table…", file_actions.paste, (_Key.Paste,)),
            Command("type-table", "Type a table…", file_actions.type_table),
            Command(
                "copy",
                "Copy the points",
                file_actions.copy_points,
                (_Key.Copy,),
                enabled=has_points,
            ),
            Command(
                "export-points",
                "Export the points…",
                file_actions.export_points,
                enabled=has_points,
            ),
            export,
            None,
            Command("quit", "Quit", quit_all, _platform(_Key.Quit, "Ctrl+Q")),
        ),
    )


def offer_recent_files(menu: QMenu, file_actions: FileActions) -> None:
    """The list is read as the menu opens, since other windows add to it too."""

    def add(path: Path) -> None:
        action = menu.addAction(as_button_text(path.name))
        action.setToolTip(as_tooltip(str(path)))
        action.triggered.connect(lambda: file_actions.open(path))

    def fill() -> None:
        menu.clear()
        for path in (paths := recent_files()):
            add(path)
        menu.addSeparator()
        clear = menu.addAction("Clear the list" if paths else "No recent files")
        clear.setEnabled(bool(paths))
        clear.triggered.connect(lambda: set_recent([]))

    menu.aboutToShow.connect(fill)


def _platform(keys: QKeySequence.StandardKey, otherwise: str) -> tuple[str | _Key, ...]:
    """Some platforms have no keys of their own for Save as and Quit, or only a media key."""
    bound = (sequence.toString() for sequence in QKeySequence.keyBindings(keys))
    return (keys,) if otherwise in bound else (otherwise, keys)
