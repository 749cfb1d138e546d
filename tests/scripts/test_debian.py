"""Who may install system packages, with the commands recorded instead of run."""

import io
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no root user")


@pytest.fixture
def install(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts")
    from bootstrap import debian

    def run(*, user, typed=None, on_debian=True, works=True):
        commands = []
        terminal = io.StringIO(typed or "y\n")
        stdin = SimpleNamespace(isatty=lambda: typed is not None, readline=terminal.readline)
        monkeypatch.setattr(sys, "stdin", stdin)
        monkeypatch.setattr(os, "geteuid", lambda: user)
        monkeypatch.setattr(debian.system, "is_debian", lambda: on_debian)
        monkeypatch.setattr(debian, "succeeds", lambda *words: commands.append(words) or works)
        debian.install(["libxcb-cursor0"])
        return commands

    return run


def test_root_installs_without_asking(install, capsys):
    update, installation = install(user=0)
    assert "update" in update
    assert {"apt-get", "install", "libxcb-cursor0"} <= set(installation)
    assert "sudo" not in installation
    assert capsys.readouterr() == ("", "Missing system packages: libxcb-cursor0\n")


def test_another_user_is_asked_first(install, capsys):
    assert [command[0] for command in install(user=1000, typed="y\n")] == ["sudo", "sudo"]
    assert "[y/N]" in capsys.readouterr().err


@pytest.mark.parametrize(
    "situation",
    [
        {"user": 1000, "typed": "n\n"},
        {"user": 1000, "typed": "\n"},
        {"user": 1000, "typed": None},
        {"user": 0, "on_debian": False},
    ],
    ids=["refused", "enter", "no terminal", "not Debian"],
)
def test_otherwise_the_package_is_only_named(install, capsys, situation):
    assert install(**situation) == []
    assert capsys.readouterr().err.count("libxcb-cursor0") == 2


def test_a_failed_install_leaves_advice(install, capsys):
    install(user=0, works=False)
    assert capsys.readouterr().err.count("libxcb-cursor0") == 2
