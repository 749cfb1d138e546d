"""Each method's settings from JSON, as the record that the method declares."""

from dataclasses import replace
from typing import Any

from explorer.document.scene import FitSpec, Workspace
from explorer.methods.registry import methods_of
from explorer.storage.migration import EveryWorkspace
from explorer.storage.validation import merged, one_of, require, typed, within
from explorer.storage.writing import plain


def for_workspace(given: dict[str, Any], workspace: Workspace) -> dict[str, Any]:
    """A scene or stop of format 1 without the settings that only other workspaces used."""
    if not isinstance(settings := given.get("settings"), EveryWorkspace):
        return given
    return given | {"settings": {key: settings[key] for key in settings if key in _keys(workspace)}}


def _keys(workspace: Workspace) -> set[str]:
    return {method.settings_key for method in methods_of(workspace)}


def with_records(given: dict[str, Any], workspace: Workspace) -> dict[str, Any]:
    """A scene or stop with its settings, and those of its pinned runs, as typed records."""
    offered = {method.id: method for method in methods_of(workspace)}
    settings, pinned = typed(dict[str, Any], given["settings"], "settings"), []
    for key in settings:
        require(key in _keys(workspace), f"is not a key of {workspace.heading}", "settings", key)
    records = {
        method.settings_key: typed(
            type(method.defaults), settings[method.settings_key], "settings", method.settings_key
        )
        for method in offered.values()
    }
    for index, run in enumerate(typed(list[FitSpec], given["pinned"], "pinned")):
        with within("pinned", index):
            require(run.method in offered, one_of(offered), "method")
            defaults = offered[run.method].defaults
            record = typed(type(defaults), merged(plain(defaults), run.settings), "settings")
        pinned.append(replace(run, settings=record))
    return given | {"settings": records, "pinned": pinned}
