"""Ensemble methods on arrays, written to be read beside the formulas."""

from importlib import import_module
from typing import TYPE_CHECKING

# Each name is imported on first use, so that a window can open before numba has loaded.
_HOMES = {
    "AdaBoostClassifier": "adaboost_classifier",
    "AdaBoostRegressor": "adaboost_regressor",
    "BaggingClassifier": "bagging",
    "BaggingRegressor": "bagging",
    "DecisionTreeClassifier": "decision_tree",
    "DecisionTreeRegressor": "decision_tree",
    "RandomForestClassifier": "bagging",
    "RandomForestRegressor": "bagging",
    "StopReason": "stops",
    "Stump": "trees",
    "Trees": "trees",
    "compile_kernels": "warm_up",
    "weighted_median": "median",
}

if TYPE_CHECKING:
    from ensembles.adaboost_classifier import AdaBoostClassifier as AdaBoostClassifier
    from ensembles.adaboost_regressor import AdaBoostRegressor as AdaBoostRegressor
    from ensembles.bagging import BaggingClassifier as BaggingClassifier
    from ensembles.bagging import BaggingRegressor as BaggingRegressor
    from ensembles.bagging import RandomForestClassifier as RandomForestClassifier
    from ensembles.bagging import RandomForestRegressor as RandomForestRegressor
    from ensembles.decision_tree import DecisionTreeClassifier as DecisionTreeClassifier
    from ensembles.decision_tree import DecisionTreeRegressor as DecisionTreeRegressor
    from ensembles.median import weighted_median as weighted_median
    from ensembles.stops import StopReason as StopReason
    from ensembles.trees import Stump as Stump
    from ensembles.trees import Trees as Trees
    from ensembles.warm_up import compile_kernels as compile_kernels
else:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})
