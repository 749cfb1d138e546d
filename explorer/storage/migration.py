"""Format 1 as format 2. Whatever is malformed passes through, for the reader to name."""

from typing import Any

from explorer.storage.validation import merged

_RENAMED = {
    "settings.adaboost": "boosting",
    "settings.r2": "boosting",
    "settings.": "",
    "positive": "versus",
}


_RECIPES = {
    "moons": {"flipped": 0.0},
    "spirals": {"size": 200, "seed": 0},
    "vertical": {"size": 200, "flipped": 0.1},
}
_STUMPS = {"boosting": {"rounds": 50, "depth": 1}, "panels": ["compare"]}
_TREES = {"boosting": {"depth": 3}, "bagging": {"depth": 0}, "panels": ["median"]}
_OPENINGS = {"spirals": _STUMPS, "vertical": _STUMPS, "step": _TREES, "nile": _TREES}
_ANY_DATA = {"bagging": {"features_per_split": 1}}
"""These tables hold the defaults of format 1 that have since changed."""


class EveryWorkspace(dict[str, Any]):
    """Settings of format 1, where each scene held those of every workspace."""


def scene_from_format_1(scene: Any) -> Any:
    defaults = merged(_ANY_DATA, _OPENINGS.get(_example_of(scene), {}))
    return _converted(merged(defaults, scene))


def _example_of(scene: Any) -> str:
    """The name of the example that stands in for the points of a scene or stop, if one does."""
    data = scene.get("data") if isinstance(scene, dict) else None
    return str(data.get("example")) if isinstance(data, dict) and "points" not in data else ""


def _converted(scene: Any) -> Any:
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
        scene["stops"] = [_converted(stop) for stop in scene["stops"]]
    if recipe := _RECIPES.get(_example_of(scene)):
        given = scene["data"].get("recipe")
        scene["data"] = scene["data"] | {"recipe": merged(recipe, {} if given is None else given)}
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
