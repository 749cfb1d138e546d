"""Ensemble Explorer: the window, the command line and their files.

Each function imports what it needs when it is called, so importing this package is instant.
"""

import sys
import warnings
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from pandas import DataFrame

    from explorer.notebook.figure import Figure
    from explorer.views.main_window import MainWindow

__all__ = ["figure", "show", "trace"]


def show(
    X: "ArrayLike",
    y: "ArrayLike",
    task: str | None = None,
    block: bool | None = None,
    *,
    model: object = None,
) -> "MainWindow":
    """Open the window on points X and their classes or numbers y.

    X is an array or a DataFrame. Its columns may hold numbers, text, dates and missing values.
    The task, "classify" or "regress", is guessed from y unless it or a `model` is given; see
    `figure` for that. In a script the call waits until the window is closed; in IPython, Jupyter
    or the REPL it returns at once. `block` settles that either way. Points that cannot be shown
    raise ValueError.
    """
    from explorer.notebook.documents import document_of
    from explorer.system import window_problem

    document = document_of(X, y, model, task)
    if problem := window_problem():
        raise RuntimeError(f"{problem}\nexplorer.figure and explorer.trace need no window.")

    from explorer.views.app import open_window, wait_until_closed
    from explorer.views.ipython import keep_live

    window = open_window(document)
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is not None and not block:
        keep_live(shell)
    if block or (block is None and shell is None and not hasattr(sys, "ps1")):
        wait_until_closed(window)
    return window


def figure(
    X: "ArrayLike",
    y: "ArrayLike",
    *,
    model: object = None,
    round: int | None = None,
    phase: str | None = None,
    panel: str | None = None,
) -> "Figure":
    """One step as a picture, which a notebook shows and `.save(path)` writes. It needs no display.

    Parameters
    ----------
    X, y : array or DataFrame, and array
        The points, and their classes or numbers.
    model : estimator of ensembles, scikit-learn or XGBoost; by default AdaBoost
        Its method and settings are fitted afresh to X and y, and it is itself left alone. One
        warning names the settings that cannot be carried over.
    round : int, by default the last
        0 is the start.
    phase : str, by default the round's last
        Such as "fit" or "reweight".
    panel : str
        A panel to draw in place of the points, such as "compare", "diagram" or "rounds".
    """
    from explorer.export.view_choice import ViewChoice
    from explorer.methods.fittable import check_fittable
    from explorer.notebook.documents import document_of
    from explorer.system import with_advice

    document = document_of(X, y, model)
    check_fittable(document.scene)
    try:
        from explorer.views.application import started_for_painting
    except ImportError as error:
        raise RuntimeError(with_advice(f"Qt cannot be loaded ({error}).")) from error
    started_for_painting()

    from explorer.export.fonts import missing_glyphs
    from explorer.notebook.figure import Figure

    if problem := missing_glyphs(document.scene.data.points):
        warnings.warn(problem, stacklevel=2)
    return Figure(document, ViewChoice(round, phase, panel))


def trace(X: "ArrayLike", y: "ArrayLike", *, model: object = None) -> "DataFrame":
    """The table of rounds, with the columns of `ensemble-explorer trace`. It needs no Qt.

    The arguments are those of `figure`. The table's `attrs` say what was fitted and why it ended.
    """
    from explorer.export.trace import Trace
    from explorer.methods.fittable import check_fittable
    from explorer.notebook.documents import document_of

    document = document_of(X, y, model)
    check_fittable(document.scene)
    rounds = Trace(document)
    if rounds.fit.sample_notice:
        warnings.warn(rounds.fit.sample_notice, stacklevel=2)
    return rounds.as_frame()
