"""The Export menu. What it needs is imported when a command is chosen."""

from functools import partial

from PySide6.QtWidgets import QWidget

from explorer.controllers.session import Session
from explorer.data.dataset import CSV_ENCODING, InputError
from explorer.storage.atomic import write_atomically
from explorer.views.commands import Command, Menu
from explorer.views.dialogs.choose import complain, complaining, path_to_save
from explorer.views.files.document_file import files_in_use
from explorer.views.files.file_actions import CSV_TABLES

_TABLES = (CSV_TABLES, "LaTeX table (*.tex)")
_STILL_FITTING = "The model is still being fitted. Export it once that is done."


def export_menu(window: QWidget, session: Session) -> Menu:
    def figure() -> None:
        from explorer.views.dialogs.export_figure import FigureDialog

        FigureDialog(window, session).open()

    def whole(title: str, suffix: str) -> None:
        from explorer.views.dialogs.export_figure import FigureDialog

        dialog = FigureDialog(window, session)
        dialog.offer(title, suffix)
        dialog.open()

    def copy() -> None:
        from explorer.export.figure import Figure
        from explorer.export.layout import Parts
        from explorer.export.pages import Page
        from explorer.views.dialogs.export_figure import copy_page

        if session.scheduler.progress is None:
            copy_page(session, Figure(Parts(card=False)), Page(session.snapshot))
        else:
            complain(window, _STILL_FITTING)

    def worksheet() -> None:
        from explorer.views.dialogs.export_worksheet import WorksheetDialog

        WorksheetDialog(window, session).open()

    def has_rounds() -> bool:
        return session.snapshot.fit is not None and session.scene.workspace.has_points

    return Menu(
        "Export",
        (
            Command("export-figure", "Figure or animation…", figure, ("Ctrl+E",)),
            Command("export-slides", "Slides as PDF…", partial(whole, "Export slides", ".pdf")),
            Command("export-web-page", "Web page…", partial(whole, "Export a web page", ".html")),
            Command("copy-figure", "Copy the canvas as a figure", copy, ("Ctrl+Shift+C",)),
            None,
            Command(
                "export-rounds",
                "Table of rounds…",
                lambda: _export_rounds(window, session),
                enabled=has_rounds,
            ),
            Command("export-worksheet", "Worksheet…", worksheet),
        ),
    )


def _export_rounds(window: QWidget, session: Session) -> None:
    from explorer.export.latex import as_latex
    from explorer.export.tables import as_csv
    from explorer.views.dialogs.export_figure import file_stem

    name, in_use = f"{file_stem(session)}-rounds", files_in_use(window, session)
    path = path_to_save(window, "Export the rounds", name, _TABLES, in_use)
    if path is None:
        return
    fit = session.snapshot.fit
    is_csv = path.suffix.lower() == ".csv"
    with complaining(window):
        if session.scheduler.progress is not None or not (table := fit and fit.table()):
            raise InputError(_STILL_FITTING)
        content = as_csv(table).encode(CSV_ENCODING) if is_csv else as_latex(table).encode()
        write_atomically(path, content)
        session.said.emit(f"Wrote {path.name}.")
