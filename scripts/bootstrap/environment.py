"""The project's virtual environment, made once and mended when it no longer fits."""

import hashlib
import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from importlib.util import find_spec
from pathlib import Path

from . import debian
from .process import ROOT, say, succeeds

VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
SUFFIX = ".exe" if sys.platform == "win32" else ""
PYTHON = PROGRAMS / f"python{SUFFIX}"
APP = PROGRAMS / f"ensemble-explorer{SUFFIX}"

_RECEIPT = VENV / "receipt.json"
_LOCK = VENV / "lock"
_FLOOR = (
    "They exist for Python 3.11 to 3.15 (3.13 on an Intel Mac), on 64-bit Windows, "
    "macOS 13 or later, and Linux with glibc 2.34 or later (2.39 on ARM)."
)


@dataclass(frozen=True)
class Receipt:
    """What the last install left. With no pins, the first install never finished."""

    root: str
    pins: str = ""
    extras: list[str] = field(default_factory=list)
    modules: list[str] = field(default_factory=list)


def install_python_packages(*extras: str) -> None:
    """Make .venv hold the project and these extras at the pinned versions, or exit."""
    if _is_ready(extras):
        return
    try:
        with _only_installer():
            if not _is_ready(extras):  # Another script may have done it while we waited.
                _install(extras)
    except OSError as error:
        sys.exit(f"Could not set up {VENV}: {error}")


def install_system_packages(*, window: bool) -> None:
    """Get what Qt needs."""
    debian.install(debian.system.missing_packages(window=window))


def _is_ready(extras: tuple[str, ...]) -> bool:
    receipt = _read_receipt()
    return (
        receipt is not None
        and receipt.pins == _pins()
        and set(extras) <= set(receipt.extras)
        and APP.exists()
        and _is_sound(receipt)
    )


def _is_sound(receipt: Receipt | None) -> bool:
    """Whether pip can build on what is there. An environment the user made has no receipt."""
    if receipt is None:
        return "pip" in _modules()
    return receipt.root == str(ROOT) and bool(receipt.pins) and set(receipt.modules) <= _modules()


def _install(extras: tuple[str, ...]) -> None:
    receipt = _read_receipt()
    wanted = sorted({*extras, *(receipt.extras if receipt else ())})
    if not _is_sound(receipt):
        _create()
    say(f"Installing Python packages into {VENV}. The first time takes a few minutes.")
    project = f".[{','.join(wanted)}]" if wanted else "."
    pip = (PYTHON, "-I", "-m", "pip", "--disable-pip-version-check", "--no-input")
    # The old receipt stays until pip succeeds, so a failure offline spoils nothing that worked.
    wheels = ("--only-binary", ":all:", "--constraint", "constraints.txt")
    if not succeeds(*pip, "install", *wheels, "--editable", project):
        sys.exit(f"The Python packages could not be installed; pip gives the cause above. {_FLOOR}")
    _write_receipt(Receipt(str(ROOT), _pins(), wanted, sorted(_modules())))


def _create() -> None:
    if VENV.is_symlink():
        sys.exit(f"{VENV} links to an environment that does not work here. Remove the link.")
    if find_spec("ensurepip") is None:  # Debian ships this part of Python separately.
        debian.install([f"python3.{sys.version_info.minor}-venv"])
    say(f"Making a virtual environment in {VENV}.")
    # With .venv activated, sys.executable is about to be deleted.
    python = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
    _write_receipt(Receipt(str(ROOT)))
    for entry in set(VENV.iterdir()) - {_LOCK, _RECEIPT}:
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        else:
            entry.unlink()
    if not succeeds(python, "-m", "venv", VENV):
        sys.exit("The virtual environment could not be made; the cause is above.")


def _pins() -> str:
    files = (ROOT / "pyproject.toml", ROOT / "constraints.txt")
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def _modules() -> set[str]:
    """What the environment's own Python finds installed; nothing if it cannot start."""
    listing = "import os, sysconfig; print(*os.listdir(sysconfig.get_path('purelib')))"
    try:
        result = subprocess.run([PYTHON, "-I", "-c", listing], capture_output=True, text=True)
    except OSError:
        return set()
    return {name for name in result.stdout.split() if not name.endswith(("-info", "__pycache__"))}


def _read_receipt() -> Receipt | None:
    try:
        return Receipt(**json.loads(_RECEIPT.read_bytes()))
    except FileNotFoundError:
        return None
    except (OSError, TypeError, ValueError):
        return Receipt(str(ROOT))


def _write_receipt(receipt: Receipt) -> None:
    _RECEIPT.write_text(json.dumps(asdict(receipt)), encoding="utf-8")


@contextmanager
def _only_installer() -> Iterator[None]:
    """Wait for any other script that is installing. The system frees the lock of one that dies."""
    VENV.mkdir(exist_ok=True)
    with _LOCK.open("a") as lock:
        if sys.platform == "win32":
            import msvcrt

            # Gives up with an OSError after ten seconds.
            msvcrt.locking(lock.fileno(), msvcrt.LK_LOCK, 1)
        else:
            import fcntl

            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                say("Waiting for another script to finish setting up.")
                fcntl.flock(lock, fcntl.LOCK_EX)
        yield
