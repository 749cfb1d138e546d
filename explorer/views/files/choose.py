"""The small dialogs: which file, which answer, and what went wrong."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from explorer.views.files.places import recent_files

Role = QMessageBox.ButtonRole
APP_NAME = "Ensemble Explorer"

Filters = str | Sequence[str]
"""Qt's name filters, such as "PNG image (*.png)": a sequence, or one text joined by ;;."""


def path_to_open(parent: QWidget, title: str, filters: Filters) -> Path | None:
    dialog = _file_dialog(parent, title, filters)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def path_to_save(parent: QWidget, title: str, suggested_name: str, filters: Filters) -> Path | None:
    """A name typed without an extension gets that of the chosen filter. None if cancelled."""
    dialog = _file_dialog(parent, title, filters)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)

    def follow(chosen: str) -> None:
        dialog.setDefaultSuffix(next(iter(re.findall(r"\*\.(\w+)", chosen)), ""))

    follow(dialog.nameFilters()[0])
    dialog.filterSelected.connect(follow)
    dialog.selectFile(re.sub(r'[\\/:*?"<>|\x00-\x1f]', "-", suggested_name))
    return _chosen(dialog)


def complain(parent: QWidget, message: str) -> None:
    """Show why something could not be done. Returns at once."""
    box = message_box(parent, message)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def ask(parent: QWidget, question: str, detail: str, answers: dict[str, Role]) -> Role:
    """The role of the answer given. The first is the default, and Esc rejects."""
    box = message_box(parent, question, detail)
    box.setIcon(QMessageBox.Icon.Question)
    buttons = [box.addButton(text, role) for text, role in answers.items()]
    for made in buttons:
        made.setAccessibleName(made.text())
    box.setDefaultButton(buttons[0])
    box.exec()
    box.deleteLater()
    return box.buttonRole(box.clickedButton()) if box.clickedButton() else Role.RejectRole


def message_box(parent: QWidget | None, text: str, detail: str = "") -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, APP_NAME, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setInformativeText(detail)
    return box


def _file_dialog(parent: QWidget, title: str, filters: Filters) -> QFileDialog:
    folder = next((path.parent for path in recent_files() if path.parent.is_dir()), "")
    joined = filters if isinstance(filters, str) else ";;".join(filters)
    return QFileDialog(parent, title, str(folder), joined)


def _chosen(dialog: QFileDialog) -> Path | None:
    accepted = dialog.exec()
    dialog.deleteLater()
    return Path(dialog.selectedFiles()[0]) if accepted else None
