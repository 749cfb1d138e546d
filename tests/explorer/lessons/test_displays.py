"""A laptop and a projector. Qt takes its displays at the start, so this needs a process."""

import json
import os
import subprocess
import sys
from pathlib import Path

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


def test_the_projector_is_taken_until_another_display_is_chosen(tmp_path):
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
    command = [sys.executable, "-c", LECTURE]
    said = subprocess.check_output(command, cwd=tmp_path, env=os.environ | settings, text=True)
    assert said.splitlines() == ["projector 1024 True", "laptop 1440 False", "wall", "wall"]
