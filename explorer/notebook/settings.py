"""A model's parameters as the settings of a scene, within the limits of the window's controls."""

from typing import Any

from ensembles.estimators.base_tree import usual_name
from ensembles.estimators.tree_limits import feature_count
from explorer.document import edits
from explorer.document.scene import Scene
from explorer.methods.gradient.losses import OF_CLASSES, OF_NUMBERS
from explorer.methods.registry import METHODS
from explorer.notebook.estimators import Model, Parameter
from explorer.panels.registry import choose_method
from explorer.plotspec import controls

_TREE = {"max_depth": "depth", "min_samples_leaf": "leaf_size", "criterion": "criterion"}
_BAGGING = _TREE | {"n_estimators": "trees"}
_BOOSTING = {"n_estimators": "rounds", "learning_rate": "learning_rate", "max_depth": "depth"}
_ADDITIVE = _BOOSTING | {"max_iter": "rounds", "subsample": "subsample", "max_bins": "bins"}
_FIELDS = {
    "adaboost": _BOOSTING | {"variant": "variant", "criterion": "criterion", "half": "half"},
    "r2": _BOOSTING | {"loss": "loss", "resample": "resample"},
    "gradient": _ADDITIVE
    | {"loss": "loss", "alpha": "quantile", "quantile": "quantile", "init": "start"}
    | {"max_leaf_nodes": "leaves", "n_iter_no_change": "patience"},
    "newton": _ADDITIVE
    | {"reg_lambda": "reg_lambda", "l2_regularization": "reg_lambda", "gamma": "gamma"}
    | {"min_child_weight": "min_child_weight", "base_score": "start", "max_bin": "bins"},
    "tree": _TREE,
    "bagging": _BAGGING,
    "forest": _BAGGING | {"max_features": "features_per_split"},
}
"""For each method, the setting that a parameter sets. One that brings a control comes first."""
_Bound = controls.Number | controls.Choice | controls.Switch
_NO_LIMIT = float("inf")
_LOSSES = {words.estimator_name: name for name, words in (OF_NUMBERS | OF_CLASSES).items()}


def configured(scene: Scene, model: Model) -> tuple[Scene, list[str]]:
    """The scene with the model's method and settings, and what could not be carried over."""
    scene = edits.apply_change(scene, choose_method(scene, model.method))
    fields, lost = _FIELDS[model.method], []
    parameters = model.parameters(len(scene.data.points))
    for name, field in fields.items():
        if parameter := parameters.pop(name, None):
            scene, loss = _with(scene, *_setting(scene, field, parameter.value), parameter)
            lost += loss
    seed = parameters.pop("random_state", None)
    draws = scene.method != "tree" and METHODS[scene.method].controls_of("seed", scene)
    if draws and seed and seed.value is not None:
        scene, loss = _with(scene, "seed", seed.value, seed)
        lost += loss if model.library == "ensembles" else [f"{seed} (other rows are drawn)"]
    if model.kind == "HistGradientBoosting" and len(scene.data.points.classes) > 2:
        lost.append("its h = p(1 − p) for more than two classes (2p(1 − p) is used)")
    return scene, lost + [str(each) for each in parameters.values() if not each.is_idle]


def _setting(scene: Scene, field: str, value: Any) -> tuple[str, Any]:
    """The setting's name and value, where they are not written as the parameter is."""
    points, method = scene.data.points, METHODS[scene.method]
    match field, value:
        case "depth", None | 0 if method.settings_key != "bagging":
            return field, _NO_LIMIT
        case _, None:
            return field, getattr(method.defaults, field, None)
        case "loss", str() if method.id == "gradient":
            return "class_loss" if points.classes else field, _LOSSES.get(value, value)
        case "criterion", _:
            return field, usual_name(value)
        case "start", "zero":
            return field, 0.0
        case "features_per_split", _:
            d = len(points.columns)
            return field, feature_count(value, d) if d > 1 else 0
    return field, value


def _with(scene: Scene, field: str, value: Any, parameter: Parameter) -> tuple[Scene, list[str]]:
    """The scene with that setting or the nearest, and the parameter if it is not followed."""
    method = METHODS[scene.method]
    key = method.settings_key
    path, lost = f"{key}.{field}", [str(parameter)]
    if not isinstance(value, int | float | str | None):
        return scene, lost
    if value == getattr(scene.settings[key], field, None):
        return scene, []
    # A number for one of these brings the control that offers it.
    brings = field in ("start", "bins") and isinstance(value, int | float)
    own = method.controls_of(field, edits.apply_change(scene, {path: value}) if brings else scene)
    if not own:
        return scene, [] if parameter.is_idle else lost
    nearest = _nearest(own[-1], value)
    if nearest is None:
        return scene, lost
    lost = [] if nearest == value else [f"{parameter} ({nearest:,} is used)"]
    return edits.apply_change(scene, {path: nearest}), lost


def _nearest(control: _Bound, value: Any) -> Any:
    """What the control offers for the value; None if it has nothing of the kind."""
    if not isinstance(control, controls.Number):
        return value if controls.allows(control, value) else None
    kind = int | float if control.decimals or control.percent or value is _NO_LIMIT else int
    return max(control.low, min(control.high, value)) if isinstance(value, kind) else None
