"""The words for each step of a tree, Bagging and the forest."""

import math

import numpy as np

from ensembles.arrays import Floats, Ints
from explorer.methods.base import Snapshot
from explorer.methods.impurities import IMPURITY
from explorer.methods.point_fit import PointFit
from explorer.plotspec.formatting import brief, counted, percent, sub
from explorer.plotspec.plots import Caption
from explorer.plotspec.questions import question

GAIN = r"\mathrm{gain}=I-p_LI_L-p_RI_R"


def single_tree(fit: PointFit, snapshot: Snapshot) -> Caption:
    if snapshot.cursor.round == 0:
        return Caption("One tree will be grown on these points.")
    sentence = "The tree takes the best split again and again, until no leaf may be split."
    return Caption(sentence, _impurity(fit), (_size(fit, 1), fit.headline(1)))


def split(fit: PointFit, number: int, node: int, gain: str) -> Caption:
    """I is the impurity, and p the share of the node that goes to each side."""
    tree = fit.ensemble.trees
    left, right = (brief(tree.weight[side[node]], 6) for side in (tree.left, tree.right))
    what = "points" if fit.points.weights is None else "by weight"
    sentence = f"The best cut asks if {question(fit.points, tree, node)}. "
    sentence += (
        f"It parts {'the root' if number == 1 else 'a leaf'} into {left} and {right} {what}."
    )
    numbers = f"gain {gain}", fit.headline(number)
    return Caption(sentence, GAIN, numbers)


def start(n: int, of: int) -> Caption:
    points = f"these {n:,} points" if n == of else f"the same {n:,} of these points"
    return Caption(f"Each tree will get its own sample of {points}.")


def sample(draws: Ints, number: int, weights: Floats | None) -> Caption:
    n, n_draws, caught = len(draws), int(draws.sum()), int(np.count_nonzero(draws))
    sentence = f"For {sub('h', number)}, {counted(n_draws, 'draw')} with replacement catch "
    sentence += f"{caught:,} of the points; {n - caught:,} stay out of bag."
    this_sample = f"this sample: {percent(caught / n)}"
    if weights is not None:
        chances = weights / weights.sum()
        average = f"on average: {percent(np.mean(1 - (1 - chances) ** n_draws))}"
        sentence += " Heavier points are drawn more often."
        return Caption(sentence, r"1-(1-w_i)^n", (this_sample, average))
    numbers = (
        this_sample,
        f"on average: {percent(1 - (1 - 1 / n) ** n)}",
        f"in the limit: {percent(1 - 1 / math.e)}",
    )
    return Caption(sentence, r"1-\left(1-\frac{1}{n}\right)^n\to 1-\frac{1}{e}", numbers)


def grown(fit: PointFit, number: int) -> Caption:
    sentence = f"{sub('h', number)} is grown on that sample alone."
    if (allowed := fit.model.max_features_) < len(fit.points.columns):
        features = "a feature" if allowed == 1 else f"{allowed} features"
        sentence += f" At each split it may use only {features} drawn at random."
    return Caption(sentence, _impurity(fit), (_size(fit, number),))


def combine(fit: PointFit, number: int) -> Caption:
    name, trees = sub("h", number), counted(number, "tree")
    if fit.classifies:
        sentence = f"{name} joins the vote of {trees}. The colour is deeper where they agree."
    else:
        model = "curve" if len(fit.points.columns) == 1 else "prediction"
        sentence = f"{name} joins in, and the {model} is now the mean of {trees}."
    numbers = fit.headline(number), fit.footnote(number)
    return Caption(sentence, combination(fit.classifies), numbers)


def combination(classifies: bool) -> str:
    return r"H(x)=\arg\max_k\sum_t[h_t(x)=k]" if classifies else r"H(x)=\frac{1}{m}\sum_t h_t(x)"


def _impurity(fit: PointFit) -> str:
    if not fit.classifies:
        return r"\mathrm{error}=\sum_i(y_i-\bar{y})^2"
    return IMPURITY[fit.model.get_params()["criterion"]]


def _size(fit: PointFit, number: int) -> str:
    levels = list(fit.learner(number).levels())
    leaves = (sum(map(len, levels)) + 1) // 2
    return f"{counted(leaves, 'leaf', 'leaves')}, depth {len(levels) - 1}"
