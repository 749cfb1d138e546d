"""The words for each step of a tree, Bagging and the forest."""

import math

import numpy as np

from ensembles.arrays import Ints
from explorer.methods.base import Snapshot
from explorer.methods.nodes import levels_of
from explorer.methods.point_method import PointRun
from explorer.plotspec.formatting import counted, percent, sub
from explorer.plotspec.plots import Caption


def single_tree(run: PointRun, snapshot: Snapshot) -> Caption:
    if snapshot.cursor.round == 0:
        return Caption("One tree will be grown on these points.")
    sentence = "The tree takes the best split again and again, until no leaf may be split."
    return Caption(sentence, _impurity(run), (_size(run, 1), run.headline(1)))


def start(n: int, of: int) -> Caption:
    points = f"these {n:,} points" if n == of else f"the same {n:,} of these points"
    return Caption(f"Each tree will get its own sample of {points}.")


def sample(draws: Ints, number: int) -> Caption:
    n, caught = len(draws), int(np.count_nonzero(draws))
    sentence = f"For {sub('h', number)}, {counted(n, 'draw')} with replacement catch {caught:,} "
    sentence += f"of the points; {n - caught:,} stay out of bag."
    numbers = (
        f"this sample: {percent(caught / n)}",
        f"on average: {percent(1 - (1 - 1 / n) ** n)}",
        f"in the limit: {percent(1 - 1 / math.e)}",
    )
    return Caption(sentence, r"1-\left(1-\frac{1}{n}\right)^n\to 1-\frac{1}{e}", numbers)


def fit(run: PointRun, number: int, allowed: int | None) -> Caption:
    sentence = f"{sub('h', number)} is grown on that sample alone."
    if allowed is not None and allowed < run.points.features.shape[1]:
        sentence += " At each split it may use only a feature drawn at random."
    return Caption(sentence, _impurity(run), (_size(run, number),))


def combine(run: PointRun, number: int, out_of_bag: float) -> Caption:
    name, trees = sub("h", number), counted(number, "tree")
    if run.classifies:
        sentence = f"{name} joins the vote of {trees}. The colour is deeper where they agree."
        formula = r"H(x)=\arg\max_k\sum_t[h_t(x)=k]"
    else:
        sentence = f"{name} joins in, and the curve is now the mean of {trees}."
        formula = r"H(x)=\frac{1}{m}\sum_t h_t(x)"
    return Caption(sentence, formula, (run.headline(number), out_of_bag_text(run, out_of_bag)))


def out_of_bag_text(run: PointRun, error: float) -> str:
    if math.isnan(error):
        return "out-of-bag error: none yet"
    return f"out-of-bag {run.error_text(error)}" + ("" if run.rows is None else " on its sample")


def _impurity(run: PointRun) -> str:
    if not run.classifies:
        return r"\mathrm{error}=\sum_i(y_i-\bar{y})^2"
    if getattr(run.model, "criterion", "") == "gini":
        return r"\mathrm{Gini}=1-\sum_k p_k^2"
    return r"\mathrm{entropy}={-\sum_k p_k\log_2 p_k}"


def _size(run: PointRun, number: int) -> str:
    levels = list(levels_of(run.learner(number)))
    leaves = (sum(map(len, levels)) + 1) // 2
    return f"{counted(leaves, 'leaf', 'leaves')}, depth {len(levels) - 1}"
