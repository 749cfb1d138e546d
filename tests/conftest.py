import os
from uuid import uuid4

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


def pytest_sessionstart(session):
    """Compile before any worker starts, so that they do not all do it, into the same files."""
    if session.config.getoption("numprocesses", None):
        from explorer.views.main_window import _prepare

        _prepare()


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
