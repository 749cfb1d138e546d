"""A single tree, for classes or for numbers. The members of an ensemble come as these too."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from ensembles._numba.rng import RandomSource, seed_of
from ensembles.arrays import Floats, Ints
from ensembles.checks import whole_number
from ensembles.ensemble import Combiner, Ensemble
from ensembles.estimators.base import Estimator
from ensembles.estimators.base_tree import settings_of_trees
from ensembles.estimators.classifier import Classifier
from ensembles.estimators.regressor import Regressor
from ensembles.estimators.sklearn_protocol import FixedSettings, estimator_class
from ensembles.estimators.tree_limits import SizeUnit, checked_params
from ensembles.parallel import grow_members
from ensembles.progress import Monitor
from ensembles.trees.cuts import Cuts, node_cuts
from ensembles.trees.nodes import LEAF
from ensembles.trees.sorted_data import TrainingSet
from ensembles.trees.structure import Trees

FIXED_IN_TREES: FixedSettings = {
    "ccp_alpha": (0.0,),
    "class_weight": (None,),
    "min_impurity_decrease": (0.0,),
    "min_weight_fraction_leaf": (0.0,),
    "monotonic_cst": (None,),
}

TREE_PARAMETERS = """max_depth : int or None
        None sets no limit.
    min_samples_leaf : int or float
        The fewest points, or draws, that a leaf may hold. 1 is no limit, whatever the weights.
        A float is a share of the rows.
    criterion : str
        "entropy" or "gini" for classes, "squared_error" for numbers.
    min_samples_split : int or float
        The fewest that a node must hold to be split.
    max_leaf_nodes : int or None
        The tree grows by the split that gains most, until it has so many leaves."""

_SECTIONS = f"""

    An impure node is split even when no split gains anything, so a full tree learns XOR.

    Parameters
    ----------
    {TREE_PARAMETERS}
    max_features : int, float, "sqrt", "log2" or None
        The count, or share, of the features that each split may choose among. None is all.
    random_state : int, RandomState or None
        Decides those features, and nothing else: of tied cuts the first always wins.

    Attributes
    ----------
    ensemble_ : Ensemble
        An ensemble of one. `trees_` is its tree.
    feature_importances_ : array of shape (d,)
        Each feature's share of the impurity that the splits removed.
    """


@estimator_class
class DecisionTree(Estimator):
    max_depth: int | None = None
    min_samples_leaf: int | float = 1
    criterion: str = "entropy"
    _: KW_ONLY
    min_samples_split: int | float = 2
    max_leaf_nodes: int | None = None
    max_features: int | float | str | None = None
    random_state: RandomSource = 0

    _fixed: ClassVar[FixedSettings] = {**FIXED_IN_TREES, "splitter": ("best",)}

    def _fit(self, data: TrainingSet, monitor: Monitor) -> Ensemble:
        unit: SizeUnit = "weight" if data.is_weighted else "draws"
        self._data, self._params = data, checked_params(data, settings_of_trees(self), unit)
        seed = seed_of(self.random_state)
        tree = grow_members(data, self._params, seed, 1, 1, monitor, n_draws=0)
        self._leaves = LeafShares(tree, data, data.weights.copy)
        return Ensemble.of_equals(tree, data.n_classes)

    def get_depth(self) -> int:
        """The most splits between the root and a leaf."""
        self._require_fit()
        return sum(1 for _ in self.trees_.levels()) - 1

    def get_n_leaves(self) -> int:
        """The number of leaves."""
        self._require_fit()
        nodes = np.concatenate([*self.trees_.levels()])
        return int(np.count_nonzero(self.trees_.feature[nodes] == LEAF))

    def cuts(self, t: int, feature: int, node: int | None = None) -> Cuts:
        """One feature's cuts at a node, by default the root, and their gains. t is always 1."""
        whole_number("t", t, 1, len(self.trees_))
        if not hasattr(self, "_params"):
            raise ValueError("This tree is a member of an ensemble. Ask that for the cuts.")
        return node_cuts(self._data, self._params, self.trees_, self._data.weights, feature, node)


@estimator_class
class DecisionTreeClassifier(DecisionTree, Classifier):
    __doc__ = "A tree whose leaves name their commonest class." + _SECTIONS

    def predict_proba(self, X: ArrayLike) -> Floats:
        """(n, K) each class's share of the training weight in the leaf that a point ends in."""
        points = self._points(X)
        return self._leaves.at(points)

    def staged_predict_proba(self, X: ArrayLike) -> Iterator[Floats]:
        """`predict_proba`, as the only stage."""
        return iter([self.predict_proba(X)])


@estimator_class
class DecisionTreeRegressor(DecisionTree, Regressor):
    __doc__ = "A tree whose leaves hold the mean of their targets." + _SECTIONS

    criterion: str = "squared_error"


@dataclass(eq=False)
class LeafShares:
    """The classes in a tree's leaves. Nodes do not store them, so they are counted on demand."""

    tree: Trees
    data: TrainingSet
    weights: Callable[[], Floats]
    """Gives (n,) the weights that the tree was grown with."""

    def at(self, points: Floats) -> Floats:
        leaves, shares = self._table
        return np.asarray(shares[np.searchsorted(leaves, self.tree.leaves(points)[0])])

    @cached_property
    def _table(self) -> tuple[Ints, Floats]:
        tree, data = self.tree, self.data
        nodes = np.sort(np.concatenate([*tree.levels()]))
        leaves = nodes[tree.feature[nodes] == LEAF]
        rows = np.searchsorted(leaves, tree.leaves(data.X.columns.T)[0])
        totals = np.zeros((len(leaves), data.n_classes))
        np.add.at(totals, (rows, data.y.astype(np.intp)), self.weights())
        empty = ~totals.any(axis=1)  # A stump that was picked by hand can have an empty side.
        totals[empty, tree.value[leaves[empty]].astype(np.intp)] = 1
        return leaves, totals / totals.sum(axis=1, keepdims=True)


def member_of(
    model: Estimator, i: int, settings: Mapping[str, Any], leaves: LeafShares | None = None
) -> DecisionTree:
    """Tree i of a fitted model as an estimator, which shares its nodes. A vote needs `leaves`."""
    tree, whole = model.trees_[i : i + 1], model.ensemble_
    given = {name: value for name, value in settings.items() if value is not None}
    shared = ["n_features_in_", "feature_names_in_", "categories_", "_takes_codes"]
    member: DecisionTree
    if leaves and whole.combiner == Combiner.VOTE:
        member = DecisionTreeClassifier(**given)
        member._leaves, member.ensemble_ = leaves, Ensemble.of_equals(tree, whole.n_classes)
        shared.append("classes_")
    else:
        member = DecisionTreeRegressor(**given)
        combiner = Combiner.SUM if whole.combiner == Combiner.SUM else Combiner.MEAN
        member.ensemble_ = Ensemble(tree, np.ones(1), combiner)
    member.trees_, member.estimator_weights_ = tree, member.ensemble_.weights
    vars(member).update({name: getattr(model, name) for name in shared if hasattr(model, name)})
    return member
