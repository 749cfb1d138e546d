"""Format 1 as format 2. Whatever is malformed passes through, for the reader to name."""

from typing import Any

_RENAMED = {
    "settings.adaboost": "boosting",
    "settings.r2": "boosting",
    "settings.": "",
    "positive": "versus",
}


class EveryWorkspace(dict[str, Any]):
    """Settings of format 1, where each scene held those of every workspace."""


def scene_from_format_1(scene: Any) -> Any:
    """A scene, or one of its stops, which has the same keys."""
    if not isinstance(scene, dict):
        return scene
    scene, settings = dict(scene), {}
    # One record served both kinds of boosting.
    if "boosting" in scene:
        boosting = scene.pop("boosting")
        settings["adaboost"] = _without(boosting, "loss", "resample", "seed")
        settings["r2"] = _without(boosting, "picks")
    if isinstance(scene.get("bagging"), dict) and "tied" in scene["bagging"]:
        scene["tied"] = scene["bagging"]["tied"]
    settings |= {k: _without(scene.pop(k), "tied") for k in ("bagging", "experiment") if k in scene}
    if "versus" in scene:
        scene["positive"] = scene.pop("versus")
    if isinstance(scene.get("method"), str):
        scene["method"] = scene["method"].removeprefix("regression-")
    if isinstance(scene.get("stops"), list):
        scene["stops"] = [scene_from_format_1(stop) for stop in scene["stops"]]
    if isinstance(scene.get("data"), dict):
        scene["data"] = {key: _with_columns(value) for key, value in scene["data"].items()}
    return scene | {"settings": EveryWorkspace(settings)}


def in_words_of_format_1(message: str) -> str:
    """A complaint about the migrated document, with the keys that the file itself has."""
    path, _, complaint = message.partition(" ")
    for new, old in _RENAMED.items():
        path = path.replace(new, old)
    return f"{path} {complaint}"


def _with_columns(points: Any) -> Any:
    if not (isinstance(points, dict) and isinstance(points.get("feature_names"), list)):
        return points
    columns = [{"name": name} for name in points["feature_names"]]
    return _without(points, "feature_names") | {"columns": columns}


def _without(record: Any, *keys: str) -> Any:
    return (
        {k: v for k, v in record.items() if k not in keys} if isinstance(record, dict) else record
    )
