"""Where the app keeps what is its own: recent files, copies of unsaved work and the log."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

MAX_RECENT = 8


def home() -> Path:
    if chosen := os.environ.get("ENSEMBLE_EXPLORER_HOME"):
        return Path(chosen)
    shared = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(shared) / "ensemble-explorer"


def recovery_folder() -> Path:
    return home() / "recovery"


def set_aside_folder() -> Path:
    return home() / "set-aside"


def recent_files() -> list[Path]:
    stored = _settings().value("recent", [], list)
    return [Path(str(name)) for name in stored] if isinstance(stored, list) else []


def remember(path: Path) -> None:
    set_recent([*dict.fromkeys([path.absolute(), *recent_files()])])


def set_recent(paths: list[Path]) -> None:
    _settings().setValue("recent", [str(path) for path in paths[:MAX_RECENT]])


def _settings() -> QSettings:
    return QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)


def wants_motion() -> bool:
    return bool(_settings().value("motion", True, bool))


def remember_motion(on: bool) -> None:
    _settings().setValue("motion", on)


def chosen_theme() -> str:
    return str(_settings().value("theme", ""))


def remember_theme(name: str) -> None:
    _settings().setValue("theme", name)
