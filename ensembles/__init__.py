"""Ensemble methods on arrays, written to be read beside the formulas."""

from importlib import import_module
from typing import TYPE_CHECKING

# Each name is imported on first use, so that a window can open before numba has loaded.
_HOMES = {
    "AdaBoostClassifier": "estimators.adaboost_classifier",
    "AdaBoostRegressor": "estimators.adaboost_regressor",
    "BaggingClassifier": "estimators.bagging",
    "BaggingRegressor": "estimators.bagging",
    "DecisionTreeClassifier": "estimators.decision_tree",
    "DecisionTreeRegressor": "estimators.decision_tree",
    "GradientBoostingClassifier": "estimators.gradient_boosting",
    "GradientBoostingRegressor": "estimators.gradient_boosting",
    "NewtonBoostingClassifier": "estimators.gradient_boosting",
    "NewtonBoostingRegressor": "estimators.gradient_boosting",
    "RandomForestClassifier": "estimators.bagging",
    "RandomForestRegressor": "estimators.bagging",
    "StopReason": "stops",
    "Stump": "trees.structure",
    "Trees": "trees.structure",
    "compile_kernels": "_numba.warm_up",
    "partial_dependence": "dependence",
    "permutation_importance": "importance",
    "weighted_median": "median",
}

if TYPE_CHECKING:
    from ensembles._numba.warm_up import compile_kernels as compile_kernels
    from ensembles.dependence import partial_dependence as partial_dependence
    from ensembles.estimators.adaboost_classifier import AdaBoostClassifier as AdaBoostClassifier
    from ensembles.estimators.adaboost_regressor import AdaBoostRegressor as AdaBoostRegressor
    from ensembles.estimators.bagging import BaggingClassifier as BaggingClassifier
    from ensembles.estimators.bagging import BaggingRegressor as BaggingRegressor
    from ensembles.estimators.bagging import RandomForestClassifier as RandomForestClassifier
    from ensembles.estimators.bagging import RandomForestRegressor as RandomForestRegressor
    from ensembles.estimators.decision_tree import DecisionTreeClassifier as DecisionTreeClassifier
    from ensembles.estimators.decision_tree import DecisionTreeRegressor as DecisionTreeRegressor
    from ensembles.estimators.gradient_boosting import (
        GradientBoostingClassifier as GradientBoostingClassifier,
    )
    from ensembles.estimators.gradient_boosting import (
        GradientBoostingRegressor as GradientBoostingRegressor,
    )
    from ensembles.estimators.gradient_boosting import (
        NewtonBoostingClassifier as NewtonBoostingClassifier,
    )
    from ensembles.estimators.gradient_boosting import (
        NewtonBoostingRegressor as NewtonBoostingRegressor,
    )
    from ensembles.importance import permutation_importance as permutation_importance
    from ensembles.median import weighted_median as weighted_median
    from ensembles.stops import StopReason as StopReason
    from ensembles.trees.structure import Stump as Stump
    from ensembles.trees.structure import Trees as Trees
else:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})
