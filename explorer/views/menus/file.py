"""The File menu."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from explorer.views.commands import Command, Menu


def file_menu(window: QWidget) -> Menu:
    return Menu("&File", (Command("quit", "Quit", window.close, (QKeySequence.StandardKey.Quit,)),))
