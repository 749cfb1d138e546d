"""The Export menu. What it needs is imported when a command is chosen."""

from PySide6.QtWidgets import QWidget

from explorer.data.dataset import InputError
from explorer.model.atomic import write_atomically
from explorer.model.session import Session
from explorer.views.commands import Command, Menu
from explorer.views.files.choose import complain, path_to_save

_TABLES = ("CSV table (*.csv)", "LaTeX table (*.tex)")
_STILL_FITTING = "The model is still being fitted. Export it once that is done."


def export_menu(window: QWidget, session: Session) -> Menu:
    def figure() -> None:
        from explorer.views.exporting.figure import FigureDialog

        FigureDialog(window, session).open()

    def copy() -> None:
        from explorer.export.figure import Figure
        from explorer.export.layout import Parts
        from explorer.views.exporting.figure import copy_figure

        if session.fitter.progress is None:
            copy_figure(session, Figure(Parts(card=False)), session.moment)
        else:
            complain(window, _STILL_FITTING)

    def worksheet() -> None:
        from explorer.views.exporting.homework import WorksheetDialog

        WorksheetDialog(window, session).open()

    def has_rounds() -> bool:
        return session.moment.run is not None and session.scene.workspace.has_points

    return Menu(
        "Export",
        (
            Command("export-figure", "Figure or animation…", figure, ("Ctrl+E",)),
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
    from explorer.views.exporting.figure import file_stem

    path = path_to_save(window, "Export the rounds", f"{file_stem(session)}-rounds", _TABLES)
    if path is None:
        return
    run, form = session.moment.run, {".csv": as_csv, ".tex": as_latex}.get(path.suffix.lower())
    try:
        if form is None:
            raise InputError("The name of the table must end in .csv or .tex.")
        if session.fitter.progress is not None or not (table := run and run.table()):
            raise InputError(_STILL_FITTING)
        write_atomically(path, form(table).encode())
    except InputError as error:
        complain(window, str(error))
    else:
        session.said.emit(f"Wrote {path.name}.")
