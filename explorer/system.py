"""What Qt needs from a Linux system, checked first because Qt aborts the process without it.

Standard library only: scripts/ loads this file before anything is installed.
"""

import ctypes
import os
import re
import socket
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

# Each table maps a file to the Debian package that holds it.
DRAWING_LIBRARIES = {
    "libdbus-1.so.3": "libdbus-1-3",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libX11.so.6": "libx11-6",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
WAYLAND_LIBRARIES = {
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}
NEEDED_FONTS = {"DejaVuSans.ttf": "fonts-dejavu-core"}
"""For the few symbols that Inter lacks."""
FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")

_WITHOUT_A_WINDOW = (
    "To see the rounds without a window, run: ensemble-explorer trace --example ten-points"
)
_FIRST_X11_PORT = 6000


def missing_packages(*, window: bool = True) -> list[str]:
    """The Debian packages that drawing needs and this system lacks; a window needs more."""
    if sys.platform != "linux":
        return []
    libraries = DRAWING_LIBRARIES | X11_LIBRARIES if window else DRAWING_LIBRARIES
    return _missing_libraries(libraries) + _missing_fonts(NEEDED_FONTS)


def is_debian() -> bool:
    """True on Debian and its descendants, such as Ubuntu."""
    return Path("/etc/debian_version").exists()


def install_advice(packages: Iterable[str]) -> str:
    """A sentence that says how to get these Debian packages here."""
    names = " ".join(packages)
    if is_debian():
        return f"To install what is missing, run: sudo apt-get install {names}"
    return f"Install your system's packages for what Debian calls: {names}"


def with_advice(cause: str) -> str:
    """Why nothing can be drawn, and which of the system's packages to install."""
    packages = missing_packages(window=False)
    return f"{cause} {install_advice(packages)}" if packages else cause


def window_problem() -> str | None:
    """Why no window can open, and what to do about it; None when one can."""
    if sys.platform != "linux":
        return None
    problems = [_platform_problem(name) for name in _qt_platforms()]
    # Qt takes the first platform that works, and gives up after the last.
    return problems[-1] if all(problems) else None


def drawing_platforms() -> str:
    """Qt's platforms to try in turn on Linux: those that can open a window, then offscreen."""
    usable = (name for name in _qt_platforms() if not _platform_problem(name))
    return ";".join([*usable, "offscreen"])


def _qt_platforms() -> list[str]:
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return [entry.partition(":")[0].lower() for entry in chosen.split(";")]
    if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        return ["wayland", "xcb"] if os.environ.get("DISPLAY") else ["wayland"]
    return ["xcb"]


def _platform_problem(name: str) -> str | None:
    if name == "xcb":
        display = os.environ.get("DISPLAY", "")
        if not display:
            return f"There is no display to open a window on. {_WITHOUT_A_WINDOW}"
        answers, libraries = _x11_answers(display), X11_LIBRARIES
    elif name.startswith("wayland"):
        display = os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
        answers, libraries = _wayland_answers(display), WAYLAND_LIBRARIES
    else:
        return None
    if not answers:
        return f"The display {display} does not answer, so no window can open. {_WITHOUT_A_WINDOW}"
    if packages := _missing_libraries(DRAWING_LIBRARIES | libraries):
        return f"The window needs system libraries that are missing. {install_advice(packages)}"
    return None


def _x11_answers(display: str) -> bool:
    """False only for a display that is surely dead; one on another host gets the doubt."""
    parts = re.fullmatch(r"(.*):([0-9]+)(\.[0-9]+)?", display)
    if parts is None:
        return "/" in display
    host, number = parts[1], int(parts[2])
    if host in ("", "unix"):
        path = f"/tmp/.X11-unix/X{number}"
        return _listens(socket.AF_UNIX, f"\0{path}") or _listens(socket.AF_UNIX, path)
    if host == "localhost":  # Forwarded by ssh, and left behind in tmux when ssh ends.
        return _listens(socket.AF_INET, ("127.0.0.1", _FIRST_X11_PORT + number))
    return True


def _wayland_answers(display: str) -> bool:
    path = Path(os.environ.get("XDG_RUNTIME_DIR", ""), display)
    return "WAYLAND_SOCKET" in os.environ or _listens(socket.AF_UNIX, str(path))


def _listens(family: socket.AddressFamily, address: str | tuple[str, int]) -> bool:
    # No handshake: an X server resets when its only client leaves, and would then turn Qt away.
    with socket.socket(family) as probe:
        probe.settimeout(0.2)
        try:
            probe.connect(address)
        except (TimeoutError, BlockingIOError):
            return True  # Busy, not dead.
        except (OSError, OverflowError):
            return False
    return True


def _missing_libraries(libraries: Mapping[str, str]) -> list[str]:
    return [package for library, package in libraries.items() if not _loads(library)]


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _missing_fonts(fonts: Mapping[str, str]) -> list[str]:
    folders = [Path(folder).expanduser() for folder in FONT_FOLDERS]
    return [
        package
        for pattern, package in fonts.items()
        if not any(any(folder.rglob(pattern)) for folder in folders)
    ]
