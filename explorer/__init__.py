"""Ensemble Explorer: the window, the command line and their files."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from explorer.views.main_window import MainWindow


def show(
    X: "ArrayLike", y: "ArrayLike", task: str | None = None, block: bool | None = None
) -> "MainWindow":
    """Open the window on points X and their classes or numbers y.

    X is an array or a DataFrame. Its columns may hold numbers, text, dates and missing values.
    The task, "classify" or "regress", is guessed from y unless it is given. In a script the call
    waits until the window is closed; in IPython, Jupyter or the REPL it returns at once. `block`
    settles that either way. Points that cannot be shown raise ValueError.
    """
    from explorer.data.arrays import from_arrays
    from explorer.system import window_problem

    data = from_arrays(X, y, task)
    if problem := window_problem():
        raise RuntimeError(problem)

    from explorer.methods.opening import showing
    from explorer.views.app import open_window, wait_until_closed
    from explorer.views.ipython import keep_live

    window = open_window(showing(data))
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is not None and not block:
        keep_live(shell)
    if block or (block is None and shell is None and not hasattr(sys, "ps1")):
        wait_until_closed(window)
    return window
