"""Impurity importance: each feature's share of what an ensemble's splits gained."""

import sys

import numpy as np

from ensembles.arrays import ROUNDING, Floats, Ints
from ensembles.ensemble import Combiner, Ensemble
from ensembles.trees.nodes import LEAF
from ensembles.trees.sorted_data import unit_of


def impurity_importances(ensemble: Ensemble, n_features: int) -> Floats:
    """(d,) shares that sum to 1, or all 0 if nothing was gained. `ensemble[:t]` gives round t's.

    A split gains W·I(node) − W·I(left) − W·I(right), for the weight W and the impurity I. A sum of
    trees adds up all its gains. Elsewhere each tree shares out its own vote, as in scikit-learn.
    """
    splits, tree = _splits(ensemble)
    gains = _gains(ensemble, splits)
    if ensemble.combiner != Combiner.SUM:
        of_tree = np.bincount(tree, gains)[tree]
        gains = ensemble.weights[tree] * gains / np.where(of_tree > 0, of_tree, 1)
    totals = np.bincount(ensemble.trees.feature[splits], gains, n_features)
    return np.asarray(totals / (totals.sum() or 1.0))


def _splits(ensemble: Ensemble) -> tuple[Ints, Ints]:
    """The nodes that split, and the tree that each belongs to."""
    trees = ensemble.trees
    tree, splits, owners = np.arange(len(trees)), [trees.roots[:0]], [trees.roots[:0]]
    for level in trees.levels():
        is_split = trees.feature[level] != LEAF
        splits.append(level[is_split])
        owners.append(tree[is_split])
        tree = tree[is_split].repeat(2)
    return np.concatenate(splits), np.concatenate(owners)


def _gains(ensemble: Ensemble, splits: Ints) -> Floats:
    """In any unit, the same for all the splits."""
    trees = ensemble.trees
    left, right, W = trees.left[splits], trees.right[splits], trees.weight
    if ensemble.combiner == Combiner.SUM:
        gains = np.minimum(trees.impurity[splits], sys.float_info.max)
        return np.asarray(gains / (gains.max(initial=0) or 1.0))
    if ensemble.n_classes:
        before, on_left, on_right = (W[k] * trees.impurity[k] for k in (splits, left, right))
        gains = before - on_left - on_right
        return np.where(gains > ROUNDING * before, gains, 0.0)
    # The fall in variance follows from the two means, which hold even where a variance overflows.
    unit = unit_of(np.concatenate([trees.value[left], trees.value[right], [0.0]]))
    gap = trees.value[left] / unit - trees.value[right] / unit
    return np.asarray(W[left] * (W[right] / W[splits]) * gap**2)
