"""Each method's settings from JSON, as the record that the method declares."""

from dataclasses import replace
from typing import Any

from explorer.document.scene import FitSpec, Workspace
from explorer.methods.registry import METHODS, methods_of
from explorer.storage.validation import merged, one_of, require, typed, within
from explorer.storage.writing import plain


def with_records(given: dict[str, Any], workspace: Workspace) -> dict[str, Any]:
    """A scene or stop with its settings, and those of its pinned runs, as typed records."""
    offered = {method.id: method for method in methods_of(workspace)}
    settings, pinned = typed(dict[str, Any], given["settings"], "settings"), []
    for key in settings:
        known = any(method.settings_key == key for method in METHODS.values())
        require(known, "is not a known key", "settings", key)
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
