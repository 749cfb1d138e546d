"""What the single tree asks at each split: the impurity, the cut, its sides and its gain."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from ensembles.arrays import Bools, Floats
from explorer.document.scene import Scene
from explorer.document.timeline import Phase
from explorer.methods import solutions
from explorer.methods.bagging.captions import GAIN
from explorer.methods.bagging.settings import BaggingSettings
from explorer.methods.point_fit import PointFit
from explorer.methods.questions import Given, Question, Solution
from explorer.methods.solutions import UNWEIGHTED, named, term
from explorer.methods.tree_walk import path_to, splits_of
from explorer.plotspec.formatting import quiet
from explorer.plotspec.questions import question


def _shares(y: Floats, w: Floats) -> Floats:
    totals = np.bincount(y.astype(np.intp), w)
    return np.asarray(totals[totals > 0] / w.sum())


def _entropy(y: Floats, w: Floats) -> float:
    return float(_shares(y, w) @ np.log2(1 / _shares(y, w)))


def _gini(y: Floats, w: Floats) -> float:
    return float(1 - _shares(y, w) @ _shares(y, w))


def _variance(y: Floats, w: Floats) -> float:
    return float(np.average((y - y[0] - np.average(y - y[0], weights=w)) ** 2, weights=w))


def _share_texts(y: Floats, w: Floats) -> list[str]:
    return [f"({quiet(share * w.sum())}/{quiet(w.sum())})" for share in _shares(y, w)]


def _entropy_text(y: Floats, w: Floats) -> str:
    return "−" + " − ".join(f"{share} log₂{share}" for share in _share_texts(y, w))


def _gini_text(y: Floats, w: Floats) -> str:
    return "1 − " + " − ".join(f"{share}²" for share in _share_texts(y, w))


def _variance_text(y: Floats, w: Floats) -> str:
    deviations = solutions.tidied(y - np.average(y, weights=w), np.abs(y).max())
    pairs = zip(deviations, w, strict=True)
    squares = (f"{quiet(weight)} × " * bool(weight != 1) + f"{term(d)}²" for d, weight in pairs)
    return f"({' + '.join(squares)}) / {quiet(w.sum())}"


Measure = Callable[[Floats, Floats], float]
"""The impurity of some targets, with their weights."""


@dataclass(frozen=True)
class Impurity:
    name: str
    formula: str
    hint: str
    of: Measure
    text: Callable[[Floats, Floats], str]
    slips: dict[str, Measure]


_ENTROPY = Impurity(
    "entropy",
    r"I={-\sum_k p_k\log_2 p_k}",
    "Find each class's share p of the node. The entropy is in bits, and is 0 for one class alone.",
    _entropy,
    _entropy_text,
    {
        "You used ln. Entropy in bits takes log₂.": lambda y, w: _entropy(y, w) * math.log(2),
        "You used log₁₀. Entropy in bits takes log₂.": lambda y, w: _entropy(y, w) * math.log10(2),
        "You left out the minus sign of the entropy.": lambda y, w: -_entropy(y, w),
        "You used the Gini impurity, and this tree uses entropy.": _gini,
    },
)
_GINI = Impurity(
    "Gini impurity",
    r"I=1-\sum_k p_k^2",
    "Find each class's share p of the node. The impurity is 0 for one class alone.",
    _gini,
    _gini_text,
    {
        "You did not subtract the squared shares from 1.": lambda y, w: 1 - _gini(y, w),
        "You took p(1 − p) once. Each class adds such a term.": lambda y, w: _gini(y, w) / 2,
        "You used entropy, and this tree uses the Gini impurity.": _entropy,
    },
)
_VARIANCE = Impurity(
    "variance",
    r"I=\frac{1}{n}\sum_i(y_i-\bar{y})^2",
    "Find the mean of y in the node, and then the mean of the squared distances from it.",
    _variance,
    _variance_text,
    {
        "You summed the squares. The variance is their mean.": lambda y, w: (
            _variance(y, w) * w.sum()
        ),
        "You divided by n − 1. A node's variance divides by n.": (
            lambda y, w: _variance(y, w) * w.sum() / (w.sum() - 1) if w.sum() > 1 else 0.0
        ),
        "You took the square root. Keep the variance.": lambda y, w: math.sqrt(_variance(y, w)),
    },
)


def impurity_in(settings: BaggingSettings, scene: Scene) -> Impurity:
    if not scene.data.points.classes:
        return _VARIANCE
    return _GINI if settings.criterion == "gini" else _ENTROPY


def questions(settings: BaggingSettings, scene: Scene) -> tuple[Question, ...]:
    impurity = impurity_in(settings, scene)

    def solver(
        solve: Callable[[Split], Solution | None],
    ) -> Callable[[PointFit, int], Solution | None]:
        def of_split(fit: PointFit, number: int) -> Solution | None:
            splits = splits_of(fit.ensemble.trees)
            return solve(Split(fit, splits[number - 1], impurity)) if len(splits) else None

        return of_split

    ask = partial(Question, Phase.FIT)
    return (
        ask("the tree", "What boundary will one tree draw?"),
        ask(
            f"the {impurity.name}",
            f"What is the {impurity.name} of all the points together?",
            solver(_root_impurity),
            impurity.formula,
            impurity.hint,
        ),
        ask(
            "the cut",
            "Which cut gains most? Nodes are split from the root down, and from left to right.",
            solver(_cut),
            GAIN,
            f"For each cut, find the {impurity.name} of each side, and weigh it by its share p.",
        ),
        ask(
            "the two sides",
            f"What is the {impurity.name} on each side of that cut?",
            solver(_sides),
            impurity.formula,
            impurity.hint,
        ),
        ask(
            "the gain",
            "What does that cut gain?",
            solver(_gain),
            GAIN,
            "Each side counts by its share p of the node's points.",
            "What does that cut gain? Each side counts by its share p of the node.",
        ),
    )


class Split:
    """A node of the tree that is split, and the points on its two sides."""

    def __init__(self, fit: PointFit, node: int, impurity: Impurity) -> None:
        self.fit, self.node, self.impurity = fit, node, impurity
        self.points, self.tree = points, tree = fit.points, fit.ensemble.trees
        self.name = impurity.name.removesuffix(" impurity")
        self.is_root = node == tree.roots[0]
        self.y = np.asarray(fit.target(points), np.float64)
        self.w = np.ones(len(points)) if points.weights is None else points.weights
        self.left, self.right = (
            tree.reaches(side[node], points.features) & (self.w > 0)
            for side in (tree.left, tree.right)
        )
        self.inside = self.left | self.right

    def measures(self, *parts: Bools) -> dict[str, Floats]:
        """The impurity of each part, by the slip that leads to it; "" has the right ones."""
        right = self.impurity.of
        ways = {
            "": right,
            UNWEIGHTED: lambda y, _: right(y, np.ones(len(y))),
            **self.impurity.slips,
        }
        return {
            cause: np.array([measure(self.y[rows], self.w[rows]) for rows in parts])
            for cause, measure in ways.items()
        }

    def text(self, rows: Bools) -> str:
        return self.impurity.text(self.y[rows], self.w[rows])

    def means_text(self, *parts: Bools) -> str:
        if self.fit.classifies:
            return ""
        means = (quiet(np.average(self.y[rows], weights=self.w[rows])) for rows in parts)
        where = "{}" if len(parts) == 1 else "{} on the left and {} on the right"
        return f"The mean of y is {where.format(*means)}."

    @property
    def place(self) -> str:
        if self.is_root:
            return ""
        path = path_to(self.tree, self.points.features[self.inside][0])
        conditions = (
            question(self.points, self.tree, parent, left=self.tree.left[parent] == child)
            for parent, child in pairwise(path[: path.index(self.node) + 1])
        )
        return f"The node holds the points where {' and '.join(conditions)}."

    @property
    def cut(self) -> str:
        return f"{self.place} A point goes left if {question(self.points, self.tree, self.node)}."

    @property
    def sides_given(self) -> tuple[Given, ...]:
        sides = np.select([self.left, self.right], ["left", "right"], "")
        return *solutions.weights_given(self.points), Given("side", tuple(sides.tolist()))


def _root_impurity(split: Split) -> Solution | None:
    """A later node has been asked about already, as one side of its parent."""
    if not split.is_root:
        return None
    slips, givens = split.measures(split.inside), solutions.weights_given(split.points)
    first = [split.means_text(split.inside)]
    return named(
        [split.name], slips.pop(""), [split.text(split.inside)], slips, givens, first=first
    )


def _cut(split: Split) -> Solution | None:
    features, givens = range(len(split.points.columns)), solutions.weights_given(split.points)
    if not split.is_root:
        givens += (Given("in node", tuple(np.where(split.inside, "yes", "").tolist())),)
    before = quiet(split.measures(split.inside)[""][0])
    return solutions.best_cut(
        split.points,
        {feature: split.fit.model.cuts(1, feature, split.node) for feature in features},
        split.tree,
        split.node,
        givens,
        f"{split.place} The {split.name} before the cut is {before}.",
        gain_follows=True,
    )


def _sides(split: Split) -> Solution:
    sides = split.left, split.right
    slips, texts = split.measures(*sides), [*map(split.text, sides)]
    first = [split.means_text(*sides)]
    return named(
        [f"left {split.name}", f"right {split.name}"],
        slips.pop(""),
        texts,
        slips,
        split.sides_given,
        split.cut,
        first,
    )


def _gain(split: Split) -> Solution:
    measures = split.measures(split.inside, split.left, split.right)
    whole, *sides = measures[""]
    sizes = np.array([split.w[split.left].sum(), split.w[split.right].sum()])
    counts, after = [split.left.sum(), split.right.sum()], np.average(sides, weights=sizes)
    slips = {
        "You averaged the two sides evenly. Weigh each by its share.": whole - np.mean(sides),
        "You subtracted both sides in full. Weigh each by its share.": whole - np.sum(sides),
        "That is what remains after the cut. The gain is how much has gone.": after,
        "Take each side's share of this node, and not of all the points.": (
            whole - sizes @ sides / split.w.sum()
        ),
        UNWEIGHTED: whole - np.average(sides, weights=counts),
    }
    text = quiet(whole) + "".join(
        f" − {quiet(size)}/{quiet(sizes.sum())} × {quiet(side)}"
        for size, side in zip(sizes, sides, strict=True)
    )
    left, right = map(quiet, sides)
    known = f"The {split.name} is {quiet(whole)} in all, {left} on the left"
    detail = f"{split.cut} {known} and {right} on the right."
    gain = solutions.tidied(whole - after, whole)
    return named(["gain"], gain, [text], slips, split.sides_given, detail)
