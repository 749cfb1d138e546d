"""System packages: installed on Debian and Ubuntu, named elsewhere."""

import os
import runpy
import sys
from types import SimpleNamespace

from .process import ROOT, say, succeeds

# Loaded by path, because importing the explorer package may need what is not installed yet.
system = SimpleNamespace(**runpy.run_path(str(ROOT / "explorer" / "system.py")))


def install(packages: list[str]) -> None:
    """Install the packages or say how to. Never fatal: the command may manage without them."""
    if not packages:
        return
    say(f"Missing system packages: {' '.join(packages)}")
    if not (system.is_debian() and _apt_get(packages)):
        say(system.install_advice(packages))


def _apt_get(packages: list[str]) -> bool:
    is_root = sys.platform != "win32" and os.geteuid() == 0
    if not (is_root or _agrees("Install them now with sudo apt-get?")):
        return False
    sudo = [] if is_root else ["sudo"]
    apt_get = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    # One unreachable source fails the update, yet the others may hold all that we need.
    succeeds(*apt_get, "update")
    return succeeds(*apt_get, "install", "--yes", "--no-install-recommends", *packages)


def _agrees(question: str) -> bool:
    if not sys.stdin.isatty():
        return False
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    try:
        return sys.stdin.readline().strip().lower() in ("y", "yes")
    except KeyboardInterrupt:
        sys.exit("\nNothing was installed.")
