"""A single tree, for classes or for numbers."""

from dataclasses import dataclass

from ensembles._numba.rng import NO_SAMPLING
from ensembles.checks import whole_number
from ensembles.ensemble import Ensemble
from ensembles.estimators.base import Estimator
from ensembles.estimators.classifier import Classifier
from ensembles.estimators.regressor import Regressor
from ensembles.parallel import grow_members
from ensembles.progress import Monitor
from ensembles.trees.grower import tree_params
from ensembles.trees.sorted_data import TrainingSet

TREE_PARAMETERS = """max_depth : int or None
        None sets no limit.
    min_samples_leaf : int
        The fewest points, or draws, that a leaf may hold.
    criterion : str
        "entropy" or "gini" for classes, "squared_error" for numbers."""

_SECTIONS = f"""

    An impure node is split even when no split gains anything, so a full tree learns XOR.

    Parameters
    ----------
    {TREE_PARAMETERS}

    Attributes
    ----------
    ensemble_ : Ensemble
        An ensemble of one. `trees_` is its tree.
    """


@dataclass(eq=False)
class DecisionTree(Estimator):
    max_depth: int | None = None
    min_samples_leaf: int = 1
    criterion: str = "entropy"

    def _fit(self, data: TrainingSet, monitor: Monitor) -> Ensemble:
        min_leaf = whole_number("min_samples_leaf", self.min_samples_leaf, 1)
        params = tree_params(data, self.criterion, self.max_depth, min_leaf)
        tree = grow_members(data, params, NO_SAMPLING, 1, 1, monitor)
        return Ensemble.of_equals(tree, data.n_classes)


@dataclass(eq=False)
class DecisionTreeClassifier(DecisionTree, Classifier):
    __doc__ = "A tree whose leaves name their commonest class." + _SECTIONS


@dataclass(eq=False)
class DecisionTreeRegressor(DecisionTree, Regressor):
    __doc__ = "A tree whose leaves hold the mean of their targets." + _SECTIONS

    criterion: str = "squared_error"
