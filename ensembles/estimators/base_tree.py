"""A base tree, ours or scikit-learn's, is read for its settings. It is never fitted itself."""

from typing import Any

from ensembles.estimators.sklearn_protocol import changed_settings

TREE_DEFAULTS: dict[str, Any] = {
    "criterion": None,
    "max_depth": None,
    "min_samples_leaf": 1,
    "min_samples_split": 2,
    "max_leaf_nodes": None,
    "max_features": None,
}
"""The settings that our trees have, as they are where an estimator does not offer them."""

CRITERION_SYNONYMS = {"log_loss": "entropy", "friedman_mse": "squared_error"}
"""scikit-learn's other names for the criteria that choose the same splits."""


def tree_settings(tree: Any) -> dict[str, Any]:
    """A decision tree's `TREE_DEFAULTS`, and any other setting that is not at its default.

    Its `random_state` is left out, since the ensemble's own takes its place.
    """
    if type(tree).__name__ not in ("DecisionTreeClassifier", "DecisionTreeRegressor"):
        raise ValueError(
            f"estimator must be a DecisionTreeClassifier() or a DecisionTreeRegressor(), not "
            f"{tree!r}. No other kind of base estimator is supported."
        )
    settings = changed_settings(tree) | {name: getattr(tree, name) for name in TREE_DEFAULTS}
    settings.pop("random_state", None)
    return settings | {"criterion": usual_name(tree.criterion)}


def usual_name(criterion: Any) -> Any:
    return CRITERION_SYNONYMS.get(criterion, criterion) if isinstance(criterion, str) else criterion


def settings_of_trees(model: Any, unsupported: tuple[str, ...] = ()) -> dict[str, Any]:
    """How a model's trees are to be grown: as its `estimator` says, or else as it says itself."""
    name, tree = type(model).__name__, getattr(model, "estimator", None)
    if tree is None:
        return {key: getattr(model, key, default) for key, default in TREE_DEFAULTS.items()}
    settings = tree_settings(tree)
    kind = "DecisionTree" + model._estimator_type.title()
    if type(tree).__name__ != kind:
        raise ValueError(f"The estimator of {name} must be a {kind}, not {tree!r}.")
    for key, value in settings.items():
        if key not in TREE_DEFAULTS or (key in unsupported and value != TREE_DEFAULTS[key]):
            raise ValueError(f"{name} does not support an estimator with {key}={value!r}.")
    for key, value in changed_settings(model).items():
        if key in settings and usual_name(value) != settings[key]:
            raise ValueError(
                f"{name} has {key}={value!r}, but its estimator has {key}={settings[key]!r}. "
                f"Set it on the estimator alone, which in a search is estimator__{key}."
            )
    return settings
