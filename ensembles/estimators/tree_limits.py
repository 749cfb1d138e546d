"""From the settings of a tree, as users write them, to the `TreeParams` that the grower takes."""

import math
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np

from ensembles.checks import fraction, one_of, positive_number, whole_number
from ensembles.estimators.base_tree import usual_name
from ensembles.trees.grower import UNLIMITED, TreeParams, tree_params, with_max_leaves
from ensembles.trees.sorted_data import TrainingSet

SizeUnit = Literal["draws", "weight", "rows"]
"""What `min_samples_leaf` and `min_samples_split` count."""


def checked_params(data: TrainingSet, settings: Mapping[str, Any], unit: SizeUnit) -> TreeParams:
    """`settings` has the keys of `TREE_DEFAULTS`."""
    criterion, depth = usual_name(settings["criterion"]), settings["max_depth"]
    min_leaf, min_split = least_sizes(data, settings, unit)
    params = tree_params(data, criterion, depth, min_leaf if unit == "draws" else None)
    if unit == "weight":
        params = params._replace(
            min_leaf=data.least_weight(min_leaf), min_split=least_split_weight(data, min_split)
        )
    elif min_leaf > 1 or min_split > 2:
        params = params._replace(
            min_leaf=float(min_leaf), min_split=float(min_split), counts_rows=unit == "rows"
        )
    if settings["max_features"] is not None:
        count = feature_count(settings["max_features"], params.max_features)
        params = params._replace(max_features=count)
    if settings["max_leaf_nodes"] is not None:
        params = with_max_leaves(params, leaf_count(settings["max_leaf_nodes"]))
    return params


def least_sizes(data: TrainingSet, settings: Mapping[str, Any], unit: SizeUnit) -> tuple[int, int]:
    """The smallest leaf, and the smallest node that may split, from counts or shares."""
    leaf, split = settings["min_samples_leaf"], settings["min_samples_split"]
    if type(leaf) is type(split) is int and (leaf, split) == (1, 2):
        return 1, 2  # The checks below would take a twentieth of a small fit's time.
    if is_share(leaf) or is_share(split):
        weights = data.weights
        n = weights.sum() / data.row_weight if unit == "weight" else np.count_nonzero(weights)
        if is_share(leaf):
            leaf = math.ceil(n * fraction("min_samples_leaf, as a share,", leaf))
        if is_share(split):
            split = max(
                2, math.ceil(n * positive_number("min_samples_split, as a share,", split, 1))
            )
    return (
        min(whole_number("min_samples_leaf", leaf, 1), UNLIMITED),
        min(whole_number("min_samples_split", split, 2), UNLIMITED),
    )


def least_split_weight(data: TrainingSet, min_split: int) -> float:
    """What a node must weigh to split. A limit of 2 admits any two points, however light."""
    return data.least_weight(min_split) if min_split > 2 else 0.0


def leaf_count(max_leaf_nodes: int | None) -> int:
    if max_leaf_nodes is None:
        return UNLIMITED
    return min(whole_number("max_leaf_nodes", max_leaf_nodes, 2), UNLIMITED)


def feature_count(max_features: object, d: int) -> int:
    """From a count, a share of the d features, "sqrt" or "log2"; never less than 1."""
    if isinstance(max_features, str):
        counts = {"sqrt": math.isqrt(d), "log2": d.bit_length() - 1}
        count = counts[one_of("max_features", max_features, counts)]
    elif is_share(max_features):
        count = int(positive_number("max_features, as a share,", max_features, 1) * d)
    else:
        count = min(whole_number("max_features", max_features, 1), d)
    return max(1, count)


def is_share(value: object) -> bool:
    """As in scikit-learn, 1 is a count and 1.0 is a share."""
    return not isinstance(value, Integral) and isinstance(value, Real)
