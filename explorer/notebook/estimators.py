"""An estimator of ours, scikit-learn's or XGBoost's, as the parameters of one of our methods.

Neither of the other libraries is imported: a class is known by its name and its `get_params`.
"""

import re
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ensembles.estimators.base_tree import settings_of_trees
from explorer.data.dataset import InputError
from explorer.data.points import Task
from explorer.methods.registry import METHODS

_LIBRARIES = "ensembles", "sklearn", "xgboost"
_METHOD_OF = {
    "AdaBoost": "adaboost",
    "GradientBoosting": "gradient",
    "HistGradientBoosting": "newton",
    "NewtonBoosting": "newton",
    "XGB": "newton",
    "DecisionTree": "tree",
    "Bagging": "bagging",
    "RandomForest": "forest",
}
_WITHOUT_EFFECT = {
    *("n_jobs", "verbose", "verbosity", "warm_start", "oob_score", "device", "eval_metric"),
    *("importance_type", "enable_categorical", "tree_method", "validate_parameters"),
}
"""These change how a model is computed or reported on, but not what it is."""
_NEUTRAL = {
    **dict.fromkeys(("colsample_bytree", "colsample_bylevel", "colsample_bynode"), 1),
    "reg_alpha": 0,
    "booster": "gbtree",
    "objective": "multi:softprob",
    "min_samples_leaf": 1,
    "max_samples": 1.0,
    "early_stopping": False,
    "criterion": "friedman_mse",
}
"""Values that are not the default, but mean what we do."""
_COUNTS_OR_SHARES = "max_features", "max_samples"
"""For these 1 is a count and 1.0 is all. Elsewhere the two are the same."""
_OF_STOPPING = "n_iter_no_change", "validation_fraction", "scoring", "tol"
_LIMITS = "max_leaf_nodes", "min_samples_leaf"
"""HistGradientBoosting is the one kind whose defaults limit a tree by these."""
_STOPS_EARLY_ABOVE = 10_000
"""Rows, with HistGradientBoosting's early_stopping="auto"."""


@dataclass(frozen=True)
class Parameter:
    name: str
    """As `set_params` takes it, such as estimator__max_depth."""
    value: Any
    is_idle: bool = False
    """Whether a method without such a setting fits the same model."""

    def __str__(self) -> str:
        return f"{self.name}={self.value!r}"


@dataclass(frozen=True)
class Model:
    """An estimator of a kind that can be shown."""

    estimator: Any
    library: str
    kind: str
    """The name of its class, without Classifier or Regressor."""
    task: Task

    @classmethod
    def of(cls, estimator: Any) -> Self:
        if isinstance(estimator, type):
            name = estimator.__name__
            raise InputError(f"model must be an estimator and not a class: write {name}().")
        # A subclass will not do: ExtraTreeClassifier is one, and is another method.
        name, library = type(estimator).__name__, type(estimator).__module__.partition(".")[0]
        parts = re.fullmatch("(.+)(Classifier|Regressor)", name)
        if not parts or parts[1] not in _METHOD_OF or library not in _LIBRARIES:
            raise InputError(
                f"{name} cannot be shown. model must be a Classifier or Regressor of ensembles, "
                f"scikit-learn or XGBoost, of one of these kinds: {', '.join(_METHOD_OF)}."
            )
        task = Task.CLASSIFY if parts[2] == "Classifier" else Task.REGRESS
        return cls(estimator, library, parts[1], task)

    @property
    def method(self) -> str:
        if self.kind == "AdaBoost" and self.task is Task.REGRESS:
            return "r2"
        loss = getattr(self.estimator, "loss", None)
        if self.kind == "HistGradientBoosting" and loss in ("absolute_error", "quantile"):
            return "gradient"  # These have no second derivative.
        return _METHOD_OF[self.kind]

    def parameters(self, n_rows: int) -> dict[str, Parameter]:
        """By their plain names. Those of its base tree take the place of its own."""
        defaults = type(self.estimator)().get_params()
        params = dict(self.estimator.get_params(deep=False))
        tree = params.pop("estimator", None)
        if self.library == "xgboost":
            # None stands for a default, and XGBoost's defaults are ours.
            params = {name: value for name, value in params.items() if value is not None}
            if params.get("tree_method") == "exact":
                params.pop("max_bin", None)
        elif self.kind == "HistGradientBoosting":
            params = self._of_histograms(params, n_rows)
            defaults = {name: value for name, value in defaults.items() if name not in _LIMITS}
        elif self.library == "sklearn":
            params |= self._implied(params)
        found = {}
        for name, value in params.items():
            value = value.item() if isinstance(value, np.generic) else value
            usual = defaults.get(name), _NEUTRAL.get(name, ...)
            is_idle = name in _WITHOUT_EFFECT or any(_same(name, value, each) for each in usual)
            found[name] = Parameter(name, value, is_idle)
        return found if tree is None else self._with_tree(found, tree)

    def _implied(self, params: dict[str, Any]) -> dict[str, Any]:
        """What scikit-learn does unasked, where we would do otherwise."""
        match self.kind, self.task:
            case "RandomForest", _ if params["max_features"] is None:
                return {"max_features": 1.0}
            case "AdaBoost", Task.CLASSIFY:
                return dict(METHODS["adaboost"].as_scikit_learn)
            case "Bagging", Task.CLASSIFY:
                return {"criterion": "gini"}
        return {}

    def _of_histograms(self, params: dict[str, Any], n_rows: int) -> dict[str, Any]:
        params = {name: value for name, value in params.items() if name not in _OF_STOPPING}
        if params["early_stopping"] == "auto":
            params["early_stopping"] = n_rows > _STOPS_EARLY_ABOVE
        if self.method == "newton":
            # For numbers every h is 1, so a leaf's Σh is its number of rows.
            counts_rows = self.task is Task.REGRESS
            params["min_child_weight"] = params.pop("min_samples_leaf") if counts_rows else 0.001
        return params

    def _with_tree(self, own: dict[str, Parameter], tree: Any) -> dict[str, Parameter]:
        name, given = type(self.estimator).__name__, type(tree).__name__
        if given != (needed := name.replace(self.kind, "DecisionTree")):
            raise InputError(
                f"{name} can be shown only with a {needed} as its estimator, not with {given}."
            )
        if self.library == "ensembles":
            settings_of_trees(self.estimator)  # It refuses a setting that contradicts the tree's.
        inner = self.of(tree).parameters(0)
        inner.pop("random_state", None)  # The ensemble seeds its trees.
        named = {key: replace(each, name=f"estimator__{key}") for key, each in inner.items()}
        # Bagging's max_features is for each tree, and the tree's for each split. Both may be lost.
        if "max_features" in named:
            named["estimator__max_features"] = named.pop("max_features")
        return own | named


def _same(name: str, value: Any, default: Any) -> bool:
    """As text, because a value may be an array or NaN."""
    if name in _COUNTS_OR_SHARES:
        return repr(value) == repr(default)
    return repr(value).removesuffix(".0") == repr(default).removesuffix(".0")
