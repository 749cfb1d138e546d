"""The Export menu. What it needs is imported when a command is chosen."""

from functools import partial

from PySide6.QtWidgets import QWidget

from explorer.controllers.session import Session
from explorer.data.dataset import CSV_ENCODING, InputError
from explorer.panels import weights
from explorer.plotspec.plots import Table
from explorer.storage.atomic import write_atomically
from explorer.views.commands import Command, Menu
from explorer.views.dialogs.choose import complain, complaining, path_to_save
from explorer.views.files.document_file import files_in_use
from explorer.views.files.file_actions import CSV_TABLES
from explorer.views.panels.table import copy_table

_TABLES = (CSV_TABLES, "LaTeX table (*.tex)")
_STILL_FITTING = "The model is still being fitted. Export it once that is done."


def export_menu(window: QWidget, session: Session) -> Menu:
    def figure(title: str = "", suffix: str = "") -> None:
        from explorer.views.dialogs.export_figure import FigureDialog

        dialog = FigureDialog(window, session)
        if suffix:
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

    def has_weights() -> bool:
        return has_rounds() and weights.has_weights(session.scene)

    return Menu(
        "Export",
        (
            Command("export-figure", "Figure or animation…", figure, ("Ctrl+E",)),
            Command("export-slides", "Slides as PDF…", partial(figure, "Export slides", ".pdf")),
            Command("export-web-page", "Web page…", partial(figure, "Export a web page", ".html")),
            Command("copy-figure", "Copy the canvas as a figure", copy, ("Ctrl+Shift+C",)),
            None,
            Command(
                "export-rounds",
                "Table of rounds…",
                partial(_export_table, window, session, "rounds"),
                enabled=has_rounds,
            ),
            Command(
                "export-weights",
                "Table of weights…",
                partial(_export_table, window, session, "weights"),
                enabled=has_weights,
            ),
            Command(
                "copy-weights",
                "Copy the table of weights",
                partial(_copy_weights, window, session),
                enabled=has_weights,
            ),
            Command("export-worksheet", "Worksheet…", worksheet),
        ),
    )


def _table(session: Session, name: str) -> tuple[Table, str]:
    """That of the rounds or of the weights, whole, and a note on what it lacks."""
    fit = session.snapshot.fit
    if session.scheduler.progress is not None or not fit or not (rounds := fit.table()):
        raise InputError(_STILL_FITTING)
    if name == "rounds":
        return rounds, ""
    return weights.weights_table(fit), weights.limit_note(fit.timeline.rounds)


def _export_table(window: QWidget, session: Session, name: str) -> None:
    from explorer.export.latex import as_latex
    from explorer.export.tables import as_csv
    from explorer.views.dialogs.export_figure import file_stem

    stem, in_use = f"{file_stem(session)}-{name}", files_in_use(window, session)
    path = path_to_save(window, f"Export the {name}", stem, _TABLES, in_use)
    if path is None:
        return
    is_csv = path.suffix.lower() == ".csv"
    with complaining(window):
        table, note = _table(session, name)
        content = as_csv(table).encode(CSV_ENCODING) if is_csv else as_latex(table).encode()
        write_atomically(path, content)
        session.said.emit(f"Wrote {path.name}. {note}".strip())


def _copy_weights(window: QWidget, session: Session) -> None:
    with complaining(window):
        copy_table(session, *_table(session, "weights"))
