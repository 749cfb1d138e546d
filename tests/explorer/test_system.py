import ctypes
import os
import socket
import sys

import pytest

from explorer import system

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux is checked")

VARIABLES = ("DISPLAY", "QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_SESSION_TYPE")


@pytest.fixture(autouse=True)
def absent(monkeypatch, tmp_path):
    """A Debian with no display, DejaVu as its one font, and every library not in this set."""
    libraries = set()

    def load(name):
        if name in libraries:
            raise OSError(name)

    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "dejavu").mkdir()
    (tmp_path / "dejavu" / "DejaVuSans.ttf").touch()
    monkeypatch.setattr(ctypes, "CDLL", load)
    monkeypatch.setattr(system, "FONT_FOLDERS", (str(tmp_path), str(tmp_path / "none")))
    monkeypatch.setattr(system, "is_debian", lambda: True)
    return libraries


@pytest.fixture
def x11(monkeypatch):
    """The socket of DISPLAY, dead until it is told to listen."""
    number = 10_000 + os.getpid()
    with socket.socket(socket.AF_UNIX) as server:
        server.bind(f"\0/tmp/.X11-unix/X{number}")
        monkeypatch.setenv("DISPLAY", f":{number}.0")
        yield server


@pytest.fixture
def wayland(monkeypatch, tmp_path):
    """The socket of WAYLAND_DISPLAY, dead until it is told to listen."""
    with socket.socket(socket.AF_UNIX) as server:
        server.bind(str(tmp_path / "w"))
        monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
        monkeypatch.setenv("WAYLAND_DISPLAY", "w")
        yield server


def test_no_display_points_to_trace_before_any_library(absent):
    absent.add("libxcb-cursor.so.0")
    assert "no display" in system.window_problem()
    assert "ensemble-explorer trace" in system.window_problem()


@pytest.mark.parametrize("platform", ["offscreen", "minimal:enable_fonts", "xcb;offscreen"])
def test_a_platform_without_a_screen_needs_no_display(monkeypatch, platform):
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    assert system.window_problem() is None


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_other_systems_lack_nothing(monkeypatch, absent, platform):
    absent.add("libEGL.so.1")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        assert system.window_problem() is None
        assert system.missing_packages() == []


def test_a_dead_display_is_named(x11):
    assert f"{os.environ['DISPLAY']} does not answer" in system.window_problem()
    x11.listen()
    assert system.window_problem() is None


def test_a_dead_forwarded_display_is_named(monkeypatch):
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        monkeypatch.setenv("DISPLAY", f"localhost:{server.getsockname()[1] - 6000}.0")
        assert "does not answer" in system.window_problem()
        server.listen()
        assert system.window_problem() is None


def test_a_malformed_display_is_named(monkeypatch):
    monkeypatch.setenv("DISPLAY", "0")
    assert "display 0 does not answer" in system.window_problem()


def test_missing_libraries_come_with_the_install_command(x11, absent):
    x11.listen()
    absent.update({"libEGL.so.1", "libxcb-cursor.so.0"})
    assert system.window_problem().endswith("sudo apt-get install libegl1 libxcb-cursor0")


def test_another_linux_is_not_told_to_use_apt(monkeypatch, x11, absent):
    monkeypatch.setattr(system, "is_debian", lambda: False)
    x11.listen()
    absent.add("libxcb-cursor.so.0")
    assert "libxcb-cursor0" in system.window_problem()
    assert "apt-get" not in system.window_problem()


def test_wayland_needs_no_x11(wayland, x11, absent):
    absent.add("libxcb-cursor.so.0")
    assert "does not answer" in system.window_problem()
    wayland.listen()
    assert system.window_problem() is None


def test_x11_stands_in_for_a_dead_wayland(wayland, x11):
    x11.listen()
    assert system.window_problem() is None


def test_drawing_needs_fewer_packages_than_a_window(absent):
    absent.update({"libEGL.so.1", "libxcb-cursor.so.0"})
    assert system.missing_packages() == ["libegl1", "libxcb-cursor0"]
    assert system.missing_packages(window=False) == ["libegl1"]


def test_dejavu_is_needed(tmp_path):
    assert system.missing_packages() == []
    (tmp_path / "dejavu" / "DejaVuSans.ttf").unlink()
    assert system.missing_packages() == ["fonts-dejavu-core"]
