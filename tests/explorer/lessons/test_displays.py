"""A laptop and a projector. Qt takes its displays at the start, so this needs a process."""

import json
import os
import subprocess
import sys
from pathlib import Path

from explorer.views.presenter.console import elapsed_text

LECTURE = """
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication
from explorer.views.main_window import MainWindow
from tests.explorer.user import seated_at, wait_until

application = QApplication([])
user = seated_at(window := MainWindow())
for choice in ("Present",), ("Display", "laptop (1440 × 900)"):
    user.choose("Present", *choice)
    screen = window.presentation.screen
    screen.activateWindow()
    wait_until(screen.isActiveWindow, 5)
    print(screen.screen().name(), screen.width(), window.updatesEnabled())
user.choose("Present", "Display", "wall (800 × 600)")
wait_until(window.presentation.screen.isVisible, 5)
window.presentation.screen.activateWindow()
wait_until(window.presentation.screen.isActiveWindow, 5)
for _ in range(2):
    user.press("Esc")
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    wait_until(window.isActiveWindow, 5)
    user.press("F5")
    wait_until(window.presentation.screen.isActiveWindow, 5)
    print(window.presentation.screen.screen().name())
window.close()
"""


def on_three_displays(tmp_path, *arguments):
    screens = [
        {"name": "laptop", "x": 0, "y": 0, "width": 1440, "height": 900},
        {"name": "projector", "x": 1440, "y": 0, "width": 1024, "height": 768},
        {"name": "wall", "x": 2464, "y": 0, "width": 800, "height": 600},
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    settings = {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "PYTHONPATH": str(Path(__file__).parents[3]),
    }
    command, environment = [sys.executable, *arguments], os.environ | settings
    done = subprocess.run(command, cwd=tmp_path, env=environment, text=True, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done.stdout


def test_the_projector_is_taken_until_another_display_is_chosen(tmp_path):
    said = on_three_displays(tmp_path, "-c", LECTURE)
    assert said.splitlines() == ["projector 1024 True", "laptop 1440 False", "wall", "wall"]


def test_the_console_is_for_the_lecturer_alone(tmp_path):
    on_three_displays(tmp_path, "-m", "tests.explorer.lessons.console_lecture")


def test_elapsed_time():
    assert [*map(elapsed_text, (0, 245, 3599, 3845))] == ["0:00", "4:05", "59:59", "1:04:05"]
