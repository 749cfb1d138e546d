"""The command line as a process: what it loads, and what it needs of its surroundings."""

import os
import subprocess
import sys

import pytest

TRACE = ("trace", "--example", "ten-points")
DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM")
linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")


def run(*arguments, before="", stdout=subprocess.PIPE, **variables):
    """`before` is Python that runs first."""
    environment = {k: v for k, v in os.environ.items() if k not in DISPLAYS} | variables
    code = f"import runpy, sys\n{before}\nrunpy.run_module('explorer', run_name='__main__')"
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(
        command,
        env=environment,
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        timeout=300,
    )


def without(*modules):
    return f"sys.modules.update(dict.fromkeys({modules}))"


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_and_version_load_no_library(flag):
    done = run(flag, before=without("numpy", "numba", "PySide6"))
    assert (done.returncode, done.stderr) == (0, "")
    assert "ensemble-explorer" in done.stdout


@pytest.mark.parametrize("command", [(), ("trace",), ("export",), ("worksheet",)])
def test_help_can_be_piped_on_windows(command):
    done = run(*command, "--help", PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (0, "")


def test_trace_needs_no_qt_and_writes_utf_8_in_any_locale(tmp_path):
    (path := tmp_path / "a.csv").write_text("x,kind\n0,가\n1,가\n2,b\n3,b\n", "utf-8")
    done = run("trace", path, before=without("PySide6", "pyqtgraph"), PYTHONIOENCODING="ascii")
    assert done.returncode == 0, done.stderr
    assert "ε" in done.stdout
    assert "가 if x ≤ 1.5, else b" in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no broken pipes of this kind")
def test_a_closed_pipe_ends_it_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = run(*TRACE, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, "")


@linux
def test_export_needs_no_display(tmp_path):
    done = run("export", "--example", "ten-points", "--out", path := tmp_path / "a.pdf")
    assert (done.returncode, done.stderr) == (0, f"Wrote {path}.\n")
    assert path.read_bytes().startswith(b"%PDF")


@linux
def test_with_no_display_the_window_points_to_trace():
    done = run()
    assert done.returncode == 2
    assert "no display" in done.stderr
    assert " ".join(TRACE) in done.stderr


@pytest.mark.parametrize("padding", [0, 5_000_000], ids=["small", "read in the window"])
def test_the_window_opens_on_the_source_with_its_settings(tmp_path, padding):
    rows = "".join(f"{x},{kind},{'.' * (padding // 1000)}\n" for x, kind in enumerate("ab" * 500))
    (path := tmp_path / "a.csv").write_text(f"x,kind,note\n{rows}")
    watcher = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
application = QApplication([])
def look():
    for window in application.topLevelWidgets():
        if hasattr(window, "session") and window.session.scene.data.title == "a.csv":
            scene = window.session.scene
            print(len(scene.data.points), scene.settings["adaboost"].rounds)
            timer.stop()
            window.close()
timer = QTimer(interval=20)
timer.timeout.connect(look)
timer.start()
"""
    flags = "--x", "x", "--target", "kind", "--rounds", 7
    done = run(path, *flags, before=watcher, QT_QPA_PLATFORM="offscreen")
    assert (done.returncode, done.stdout) == (0, "1000 7\n"), done.stderr


def test_pythonw_has_no_streams_and_needs_none(tmp_path):
    flags = "--example", "ten-points", "--every", "round", "--out", (path := tmp_path / "a.pdf")
    done = run("export", *flags, before="sys.stdout = sys.stderr = None")
    assert done.returncode == 0
    assert path.read_bytes().startswith(b"%PDF")


def test_with_no_console_the_window_says_what_is_wrong_with_a_file(tmp_path):
    watcher = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
sys.stderr = sys.__stderr__ = None
application = QApplication([])
def look():
    if box := application.activeModalWidget():
        if hasattr(box, "text"):
            print("In a box:", box.text(), box.informativeText())
            application.exit()
timer = QTimer(interval=20)
timer.timeout.connect(look)
timer.start()
"""
    done = run(tmp_path / "gone.csv", before=watcher, QT_QPA_PLATFORM="offscreen")
    assert done.stdout.startswith("In a box:")
    assert "gone.csv cannot be opened" in done.stdout


def test_quit_does_not_wait_for_the_first_compile():
    quitter = """
import threading
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from explorer.views import app, warm_up
warm_up.WarmUp._run = lambda _: threading.Event().wait()  # a compile that never ends
application = QApplication([])
QTimer.singleShot(0, lambda: app._open[0].commands.actions["quit"].trigger())
"""
    assert run(before=quitter, QT_QPA_PLATFORM="offscreen").returncode == 0


def test_pyside_does_not_inspect_imports_once_there_are_workers(tmp_path):
    """Like pydantic's, this module runs code for any attribute. The race itself is too rare."""
    (tmp_path / "lazy.py").write_text(
        "def __getattr__(name):\n    print(name)\n    raise AttributeError(name)"
    )
    code = f"""
from explorer.views.app import open_window
open_window().close()
sys.path.append({str(tmp_path)!r})
import lazy
"""
    done = run("--version", before=code, QT_QPA_PLATFORM="offscreen")
    assert done.returncode == 0, done.stderr
    assert "__wrapped__" not in done.stdout
