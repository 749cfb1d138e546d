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
from ensembles.trees.cuts import Cuts, node_cuts
from ensembles.trees.grower import UNLIMITED, tree_params
from ensembles.trees.sorted_data import TrainingSet

TREE_PARAMETERS = """max_depth : int or None
        None sets no limit.
    min_samples_leaf : int
        The fewest points, or draws, that a leaf may hold. 1 is no limit, whatever the weights.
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
        if data.is_weighted:
            params = tree_params(data, self.criterion, self.max_depth)
            params = params._replace(min_leaf=data.least_weight(min(min_leaf, UNLIMITED)))
        else:
            params = tree_params(data, self.criterion, self.max_depth, min_leaf)
        self._data, self._params = data, params
        tree = grow_members(data, params, NO_SAMPLING, 1, 1, monitor)
        return Ensemble.of_equals(tree, data.n_classes)

    def cuts(self, t: int, feature: int, node: int | None = None) -> Cuts:
        """One feature's cuts at a node, by default the root, and their gains. t is always 1."""
        whole_number("t", t, 1, len(self.trees_))
        return node_cuts(self._data, self._params, self.trees_, self._data.weights, feature, node)


@dataclass(eq=False)
class DecisionTreeClassifier(DecisionTree, Classifier):
    __doc__ = "A tree whose leaves name their commonest class." + _SECTIONS


@dataclass(eq=False)
class DecisionTreeRegressor(DecisionTree, Regressor):
    __doc__ = "A tree whose leaves hold the mean of their targets." + _SECTIONS

    criterion: str = "squared_error"
