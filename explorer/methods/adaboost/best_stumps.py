"""Every stump that a student may rightly choose, found by trying them all."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from ensembles.arrays import ROUNDING, Floats
from ensembles.trees.nodes import LEAF
from explorer.document.scene import Pick
from explorer.methods.adaboost.fit import AdaBoostFit
from explorer.methods.adaboost.rounds import Round, stump_of
from explorer.methods.picks import every_cut, is_same, says


def best_stumps(fit: AdaBoostFit, now: Round) -> tuple[Pick, ...]:
    """The fit's own, and then all that tie with it. Where a side is even, any class may be said."""
    assert now.stump is not None
    cuts, features = every_cut(fit.points, now.number), fit.points.features
    best = [fit.rounds.pick_of(now.number, now.stump)]
    if now.impurity is None:
        everywhere = [Pick(now.number, LEAF, 0.0, k, k) for k in fit.encoding.class_indices]
        tied = least_wrong(fit, [*labelled(fit, cuts), *everywhere], now.weights)
    else:
        tied = ()
        for cut in cuts:
            stumps = labelled(fit, [cut], alike=True)
            _, impurity = fit.model.stump_impurity(now.number, stump_of(stumps[0], fit.encoding))
            if impurity <= now.impurity + ROUNDING:
                tied += least_wrong(fit, stumps, now.weights)
    for pick in tied:
        if not any(is_same(pick, other, features) for other in best):
            best.append(pick)
    return tuple(best)


def labelled(fit: AdaBoostFit, cuts: Sequence[Pick], alike: bool = False) -> list[Pick]:
    """Each cut with each pair of classes on its sides. With `alike`, both may say the same."""
    sides = [(a, b) for a, b in product(fit.encoding.class_indices, repeat=2) if alike or a != b]
    return [replace(cut, left=left, right=right) for cut in cuts for left, right in sides]


def least_wrong(fit: AdaBoostFit, stumps: Sequence[Pick], weights: Floats) -> tuple[Pick, ...]:
    """Those of the stumps that get the least of these weights wrong."""
    codes, points = fit.encoding.codes, fit.points
    errors = {
        pick: weights[codes[says(pick, points.features)] != codes[points.class_index]].sum()
        for pick in stumps
    }
    least = min(errors.values(), default=0.0)
    return tuple(pick for pick, error in errors.items() if error <= least + ROUNDING)
