"""Use an installed copy as a newcomer would. Run by the Python of a clean environment."""

import json
import subprocess
import sys
from importlib.metadata import files, version
from pathlib import Path

import numpy as np

import explorer


def app(*arguments: str, name: str = "ensemble-explorer") -> str:
    program = Path(sys.executable).with_name(name)
    return subprocess.check_output([program, *arguments], encoding="utf-8")


def check_layout() -> None:
    assert Path(explorer.__file__).is_relative_to(sys.prefix), explorer.__file__
    paths = files("ensemble-explorer") or []
    tops = {path.parts[0] for path in paths if not path.parts[0].endswith((".dist-info", ".."))}
    assert tops == {"ensembles", "explorer"}, tops


def check_command_line() -> None:
    assert version("ensemble-explorer") in app("--version")
    assert app("--version", name="ensemble-explorer-gui") == app("--version")

    rounds = json.loads(app("trace", "--example", "ten-points", "--format", "json"))["rounds"]
    errors = [entry["error"] for entry in rounds]
    np.testing.assert_allclose(errors, [3 / 10, 3 / 14, 3 / 22], rtol=1e-12)

    # Penguins come from a data file in the wheel: 344 birds, with the two that were never measured.
    assert app("trace", "--example", "penguins").strip()
    penguins = json.loads(app("trace", "--example", "penguins", "--format", "json"))
    assert penguins["rows_used"] == 344, penguins["rows_used"]
    assert penguins["rounds"]

    # A web page's script, style sheet and font come from the wheel too.
    app("export", "--example", "ten-points", "--out", "page.html")


def check_notebook() -> None:
    X, y = [1, 2, 3], ["a", "b", "a"]
    np.testing.assert_allclose(explorer.trace(X, y)["error"][0], 1 / 3)
    explorer.figure(X, y, round=1).save("figure.svg")
    assert "Round 1" in Path("figure.svg").read_text("utf-8")


def check_window() -> None:
    from PySide6.QtGui import QFontDatabase
    from PySide6.QtTest import QTest

    # Qt only prints an exception raised in a slot or a paint event.
    raised: list[BaseException] = []
    X = np.array([[1.0, 5.0], [2.0, 2.0], [3.0, 1.0], [4.0, 6.0], [6.0, 8.0]])
    window = explorer.show(X, np.array([1, 1, -1, -1, 1]), block=False)
    sys.excepthook = lambda kind, error, traceback: raised.append(error)
    exposed = QTest.qWaitForWindowExposed(window)
    image = window.grab().toImage()
    closed = window.close()
    sys.excepthook = sys.__excepthook__
    if raised:
        raise raised[0]
    assert exposed
    assert closed
    assert "Inter" in QFontDatabase.applicationFontFamilies(0)
    colours = {
        image.pixel(x, y) for x in range(0, image.width(), 4) for y in range(0, image.height(), 4)
    }
    assert len(colours) > 10, "The window is blank."


if __name__ == "__main__":
    check_layout()
    check_command_line()
    check_notebook()
    check_window()
    print(f"The copy in {sys.prefix} works.")
