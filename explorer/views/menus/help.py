"""The Help menu."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from explorer.views.commands import Command, Commands, Menu
from explorer.views.dialogs.help import HelpSheet


def help_menu(window: QWidget, commands: Callable[[], Commands]) -> Menu:
    def about() -> None:
        from importlib.metadata import metadata

        facts = metadata("ensemble-explorer")
        text = f"Ensemble Explorer {facts['Version']}\n\n{facts['Summary']}."
        _open(QMessageBox(QMessageBox.Icon.NoIcon, "About", text, parent=window))

    keys = Command("keys", "Keys and mouse", lambda: _open(HelpSheet(window, commands())), ("F1",))
    return Menu("&Help", (keys, Command("about", "About", about)))


def _open(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
