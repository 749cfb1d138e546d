import os
import subprocess
import sys
from uuid import uuid4

import pytest

from ensembles._numba.kernel import interpreter

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # There Qt's offscreen platform does not look for the system's fonts.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
interpreter.seconds_left = 0  # The tests of plain Python ask for it.


def pytest_sessionstart(session):
    """Compile before any worker starts, so that they do not all do it, into the same files."""
    if session.config.getoption("numprocesses", None):
        subprocess.run([sys.executable, "-m", "explorer.views.warm_up"], check=True)


@pytest.fixture(scope="session", autouse=True)
def _homes(tmp_path_factory):
    """Keeps even the fixtures of wide scope away from the user's own settings, log and recovery."""
    homes = tmp_path_factory.mktemp("homes")
    os.environ["ENSEMBLE_EXPLORER_HOME"] = str(homes / "shared")
    return homes


@pytest.fixture(autouse=True)
def app_home(_homes, monkeypatch):
    """A home for this test alone, so that none is offered another's work to recover."""
    home = _homes / uuid4().hex
    monkeypatch.setenv("ENSEMBLE_EXPLORER_HOME", str(home))
    return home
