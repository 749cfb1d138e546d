"""What only a real display shows. Each test is a process on an X server of its own."""

import shutil
import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from explorer.system import missing_packages
from tests.explorer.export.readers import need
from tests.explorer.kernel import kernel, pictures, without_display

ANY_ORDER = """
import sys, explorer
from PySide6.QtWidgets import QApplication
from explorer.cli import main

export = ["export", "--example", "ten-points", "--out", sys.argv[1]]
for _ in range(2):
    assert main(export) == 0
    window = explorer.show([1, 2, 3], ["a", "b", "a"], block=False)
    print(QApplication.platformName(), window.isVisible())
    window.close()
"""
FIGURE = "explorer.figure(X, y)"
WINDOW = "window = explorer.show(X, y)"
MATPLOTLIB = "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot(X);"
LATER = "QTimer.singleShot(50, window, lambda: window.isVisible() and Path('{}').touch())"
AWAITING = "await asyncio.sleep(0.1)"
FIRST_CELL = """
import asyncio, sys, threading, traceback
from pathlib import Path
from PySide6.QtCore import QTimer
import explorer
X, y = [1, 2, 3], ["a", "b", "a"]
# In one write, or a cell that ends meanwhile would show only the first lines.
def tell(failure):
    sys.stderr.write("".join(traceback.format_exception(failure.exc_value)))
threading.excepthook = tell
"""
RUSSIAN = """
import subprocess
from explorer.views.app import open_window
from tests.explorer.user import seated_at, wait_until

user = seated_at(window := open_window(), 1000, 700)
subprocess.run(["setxkbmap", "-layout", "ru,us"], check=True)
user.press("F5")
screen, by_phase = window.presentation.screen, user.scene.by_phase
wait_until(screen.isActiveWindow, 5)
for keycode, done in (
    (33, lambda: "are locked" in screen.remark),  # P
    (43, lambda: user.scene.by_phase != by_phase),  # H
    (46, lambda: not screen.locked),  # L
    (56, lambda: screen.blank),  # B
    ("Shift+21", lambda: screen.text_size == 1),  # +
):
    subprocess.run(["xdotool", "key", str(keycode)], check=True)
    wait_until(done, 5)
window.close()
"""


@pytest.fixture
def x11():
    """The environment of a process on a new X server."""
    tools = all(map(shutil.which, ("Xvfb", "setxkbmap", "xdotool")))
    need(tools and not missing_packages(), "Xvfb with setxkbmap, xdotool and Qt's X11 libraries")
    command = ["Xvfb", "-displayfd", "1", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield without_display() | {"DISPLAY": f":{int(server.stdout.readline())}"}
        server.terminate()


@pytest.fixture
def on_x11(x11):
    """Runs Python code there, and returns what it prints."""
    return lambda *code: subprocess.check_output(
        [sys.executable, "-c", *code], env=x11, text=True, timeout=300
    )


def test_exports_and_windows_follow_each_other_in_one_process(on_x11, tmp_path):
    assert on_x11(ANY_ORDER, tmp_path / "a.png").splitlines() == ["xcb True", "xcb True"]


@pytest.mark.parametrize(
    "cells",
    [(MATPLOTLIB, FIGURE, WINDOW, FIGURE), (WINDOW, FIGURE, MATPLOTLIB, FIGURE)],
    ids=["figure first", "window first"],
)
def test_a_live_window_and_inline_figures_share_a_kernel(cells, x11, tmp_path, qtbot):
    notebook = new_notebook()
    with kernel(notebook, x11, tmp_path) as client:

        def run(source):
            notebook.cells.append(new_code_cell(source))
            return client.execute_cell(notebook.cells[-1], len(notebook.cells) - 1)

        run(FIRST_CELL)
        for number, source in enumerate(cells):
            assert len(pictures(run(source))) == (source != WINDOW)
            if WINDOW in cells[: number + 1]:
                # The timer can fire only if Qt's event loop runs while the kernel is idle.
                run(LATER.format(number))
                qtbot.waitUntil((tmp_path / str(number)).exists, timeout=60_000)
                # This cell can end only if that loop gives way without a new message.
                assert run(AWAITING).outputs == []
    first, second = (pictures(cell) for cell in notebook.cells if cell.source == FIGURE)
    assert first == second


def test_the_presenter_obeys_a_russian_keyboard(on_x11):
    on_x11(RUSSIAN)
