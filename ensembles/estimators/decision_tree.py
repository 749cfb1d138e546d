"""A single tree, for classes or for numbers."""

from dataclasses import dataclass
from typing import Self

from numpy.typing import ArrayLike

from ensembles.bagging import NO_SAMPLING, grow_members
from ensembles.ensemble import Ensemble
from ensembles.estimators.base import Classifier, Estimator, Regressor
from ensembles.progress import Progress
from ensembles.trees.grower import tree_rules


@dataclass(eq=False)
class DecisionTree(Estimator):
    """An impure node is split even when no split gains anything, so a full tree learns XOR."""

    max_depth: int | None = None
    min_samples_leaf: int = 1
    criterion: str = "entropy"

    def fit(self, X: ArrayLike, y: ArrayLike, *, progress: Progress | None = None) -> Self:
        training, learnt = self._prepare(X, y)
        rules = tree_rules(training, self.criterion, self.max_depth, self.min_samples_leaf)
        tree = grow_members(training, rules, NO_SAMPLING, 1, 1, progress)
        self._keep(learnt, Ensemble.of_equals(tree, training.n_classes))
        return self


@dataclass(eq=False)
class DecisionTreeClassifier(DecisionTree, Classifier):
    """A tree split on `entropy` or `gini`, whose leaves name their commonest class."""


@dataclass(eq=False)
class DecisionTreeRegressor(DecisionTree, Regressor):
    """A tree split on squared error, whose leaves hold the mean of their targets."""

    criterion: str = "squared_error"
