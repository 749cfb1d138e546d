"""What only a real display shows. Each test is a process on an X server of its own."""

import os
import shutil
import subprocess
import sys

import pytest

from explorer.system import missing_packages
from tests.explorer.export.readers import need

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
def on_x11():
    """Runs Python code there, and returns what it prints."""
    tools = all(map(shutil.which, ("Xvfb", "setxkbmap", "xdotool")))
    need(tools and not missing_packages(), "Xvfb with setxkbmap, xdotool and Qt's X11 libraries")
    command = ["Xvfb", "-displayfd", "1", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        chosen = ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE")
        settings = {name: value for name, value in os.environ.items() if name not in chosen}
        settings["DISPLAY"] = f":{int(server.stdout.readline())}"
        yield lambda *code: subprocess.check_output(
            [sys.executable, "-c", *code], env=settings, text=True, timeout=300
        )
        server.terminate()


def test_exports_and_windows_follow_each_other_in_one_process(on_x11, tmp_path):
    assert on_x11(ANY_ORDER, tmp_path / "a.png").splitlines() == ["xcb True", "xcb True"]


def test_the_presenter_obeys_a_russian_keyboard(on_x11):
    on_x11(RUSSIAN)
