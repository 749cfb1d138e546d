"""The kinds of solution that several methods share: numbers, the best cut, and a spot."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ensembles.arrays import ROUNDING, Floats, Ints
from ensembles.trees.structure import Trees
from explorer.data.points import Points
from explorer.methods.point_fit import PointFit
from explorer.methods.questions import (
    MAX_ROUNDS_ASKED,
    Given,
    Mistake,
    Numbers,
    OneOf,
    Role,
    Solution,
)
from explorer.methods.tree_walk import splits_of
from explorer.plotspec.digits import digits_of
from explorer.plotspec.formatting import quiet, short, sub
from explorer.plotspec.questions import question

if TYPE_CHECKING:
    from ensembles.trees.cuts import Cuts

Slips = Mapping[str, ArrayLike]
"""The values that each slip leads to, by the sentence that names it."""

UNWEIGHTED = "You counted the points, and not their weights."

_MAX_WORKED, _MAX_OPTIONS = 6, 4
_MARKUP, _NUMBERED = re.compile(r"[\\`*_$]|^[#>+~-]"), re.compile(r"^(\d+)([.)] )")
_AS_ROUNDED = 0.003
_TOO_CLOSE = 1e-3
"""Of the best gain. Work that is rounded cannot tell a cut this close from the best."""


def term(value: float) -> str:
    """A number to follow an operator, so in brackets if it is negative."""
    return f"({quiet(value)})" if value < 0 else quiet(value)


def listed(values: Iterable[float]) -> str:
    return ", ".join(map(quiet, values))


def summed(values: Floats, weights: Floats | None = None) -> str:
    """Such as "2 − 3 × 0.5", which leaves out a weight of 1."""
    pairs = zip(values, np.ones(len(values)) if weights is None else weights, strict=True)
    text = " ".join(
        f"{'−' if value < 0 else '+'} {f'{quiet(w)} × ' * bool(w != 1)}{quiet(abs(value))}"
        for value, w in pairs
    )
    return "−" * text.startswith("−") + text[2:]


def mean_text(values: Floats, weights: Floats) -> str:
    if len(values) == 1:
        return quiet(values[0])
    return f"({summed(values, weights)}) / {quiet(weights.sum())}"


def tidied(values: ArrayLike, scale: float) -> Floats:
    """With 0 for what is only rounding, among numbers of this size."""
    return np.where(np.abs(values) > ROUNDING * scale, values, 0.0)


def paragraphs(*lines: str) -> str:
    """Plain lines as Markdown, so that nothing in a user's names is taken for markup."""
    plain = (_MARKUP.sub(r"\\\g<0>", " ".join(line.split())) for line in lines if line)
    return "\n\n".join(_NUMBERED.sub(r"\1\\\2", line) for line in plain)


def given(title: str, values: Floats | Ints, role: Role | None = None) -> Given:
    return Given(title, tuple(values.tolist()), role)


def weights_column(weights: Floats) -> Given:
    return given("weight", weights, Role.WEIGHTS)


def weights_given(points: Points) -> tuple[Given, ...]:
    return () if points.weights is None else (weights_column(points.weights),)


def named(
    names: Sequence[str],
    values: ArrayLike,
    calculations: Sequence[str],
    slips: Slips,
    givens: tuple[Given, ...] = (),
    detail: str = "",
    first: Sequence[str] = (),
) -> Solution:
    """A number for each name. The working has the `first` lines, and then each calculation."""
    answer = Numbers(tuple(np.ravel(values).tolist()), tuple(names))
    results = zip(names, calculations, map(quiet, np.ravel(values)), strict=True)
    lines = (" = ".join(dict.fromkeys(parts)) for parts in results)
    working, brief = paragraphs(*first, *lines), "\n".join(calculations)
    return Solution(
        answer, working, _mistakes(answer, slips), paragraphs(detail), givens, brief=brief
    )


def for_each_point(
    points: Points,
    name: str,
    values: Floats,
    calculation: Callable[[int], str],
    slips: Slips,
    givens: tuple[Given, ...] = (),
    detail: str = "",
    first: Sequence[str] = (),
) -> Solution:
    """A number for each point that has any weight. The working shows the first few in full."""
    rows = np.flatnonzero(points.shares)
    answer = Numbers(tuple(values[rows].tolist()), (name,), tuple(rows.tolist()))
    distinct: dict[str, int] = {}
    for row in answer.rows:
        distinct.setdefault(calculation(row), row)
    results = [(short(points.name_of(r)), text, quiet(values[r])) for text, r in distinct.items()]
    lines = [f"Point {point}: {text} = {value}" for point, text, value in results[:_MAX_WORKED]]
    if rest := ", ".join(f"{value} at point {point}" for point, _, value in results[_MAX_WORKED:]):
        lines.append(f"Likewise {rest}.")
    mistakes = _mistakes(answer, {cause: np.asarray(v)[rows] for cause, v in slips.items()})
    working, asked = paragraphs(*first, *lines), tuple(distinct.values())
    return Solution(answer, working, mistakes, paragraphs(detail), givens, distinct=asked)


def _mistakes(answer: Numbers, slips: Slips) -> tuple[Mistake, ...]:
    """A value that rounding could give as well as the slip could is not blamed on the slip."""
    right, mistakes = np.array(answer.values, np.float64), []
    for cause, values in slips.items():
        if np.isfinite(values := np.ravel(values)).all():
            values = np.where(np.isclose(values, right, rtol=_AS_ROUNDED, atol=0), right, values)
            mistakes.append(Mistake(replace(answer, values=tuple(values.tolist())), cause))
    return tuple(mistakes)


@dataclass(frozen=True, order=True)
class _Cut:
    feature: int
    place: int
    gain: float


def best_cut(
    points: Points,
    cuts: Mapping[int, "Cuts"],
    tree: Trees,
    node: int,
    givens: tuple[Given, ...],
    detail: str = "",
    first: Sequence[str] = (),
    *,
    gain_follows: bool = False,
) -> Solution | None:
    """A choice among the best cut, which the tree made at `node`, and its nearest rivals.

    A cut that ties with it is not offered, so exactly one option is right. Where a question
    on its gain follows, the working keeps that back.
    """
    every = [_Cut(f, *cut) for f, own in cuts.items() for cut in enumerate(own.scores.tolist())]
    top, feature = max(cut.gain for cut in every), tree.feature[node]
    best = min(cut for cut in every if cut.feature == feature and math.isclose(cut.gain, top))
    rivals = sorted((c for c in every if c.gain < top * (1 - _TOO_CLOSE)), key=lambda c: -c.gain)
    if not rivals:
        return None
    offered = sorted([best, *rivals[: _MAX_OPTIONS - 1]])
    options = tuple(_cut_text(points, cut, cuts[cut.feature]) for cut in offered)
    gains = [quiet(float(tidied(cut.gain, abs(top)))) for cut in offered]
    chosen = offered.index(best)
    mistakes = tuple(
        Mistake(OneOf(options, k), f"“{options[k]}” gains {gain}, and another cut gains more.")
        for k, gain in enumerate(gains)
        if k != chosen
    )
    gains[chosen] = "the most" if gain_follows else f"{gains[chosen]}, which is the most"
    lines = (f"“{option}” gains {gain}" for option, gain in zip(options, gains, strict=True))
    working = paragraphs(*first, *lines)
    answer, brief = OneOf(options, chosen), question(points, tree, node)
    return Solution(answer, working, mistakes, paragraphs(detail), givens, brief=brief)


def _cut_text(points: Points, cut: _Cut, cuts: "Cuts") -> str:
    column, threshold = points.columns[cut.feature], float(cuts.thresholds[cut.place])
    if cuts.order is not None:
        fewer = min(cuts.order[: cut.place + 1], cuts.order[cut.place + 1 :], key=len)
        names = (short(column.categories[k]) for k in sorted(fewer))
        return f"{short(column.name)} is {' or '.join(names)}"
    return f"{short(column.name)} ≤ {digits_of(points, cut.feature).threshold(threshold)}"


def spots(points: Points) -> Floats:
    """(m, d) places to ask about. Those where there is no point come first.

    On a line they lie in the gaps, off the cuts. Otherwise they mix two points' features.
    """
    X = points.features
    if X.shape[1] == 1 and not points.columns[0].categories and len(x := np.unique(X)) > 2:
        return (x[:-1] + np.diff(x) * [[0.25], [0.75]]).reshape(-1, 1)
    mixed = np.tile(X, (len(X), 1))
    mixed[:, 0] = np.repeat(X[:, 0], len(X))
    is_taken = (mixed[:, None] == X).all(axis=2).any(axis=1)
    return mixed[np.argsort(is_taken, kind="stable")]


def spots_off_cuts(fit: PointFit, size: int) -> Floats:
    """The spots on no cut, if there are any. A tree may cut at a point that its sample lacks."""
    places = spots(fit.points)
    is_on = np.zeros(len(places), bool)
    for tree in map(fit.learner, range(1, size + 1)):
        splits = splits_of(tree)
        is_on |= (places[:, tree.feature[splits]] == tree.threshold[splits]).any(axis=1)
    return places if is_on.all() else places[~is_on]


def is_last(fit: PointFit, number: int) -> bool:
    """Whether no later round is asked about."""
    return number == min(fit.timeline.rounds, MAX_ROUNDS_ASKED)


def spot_text(points: Points, spot: Floats) -> str:
    values = (
        f"{short(name)} = {short(digits_of(points, feature).datum(spot[feature]))}"
        for feature, name in enumerate(points.feature_names)
    )
    return f"The spot is {', '.join(values)}."


def at_spot(fit: PointFit, spot: Floats, size: int, solution: Solution) -> Solution:
    """The solution, with the spot and what a student needs of the first `size` trees."""
    rules = (f"{sub('h', t)} says {_rule(fit, fit.learner(t), spot)}." for t in range(1, size + 1))
    detail = f"{paragraphs(spot_text(fit.points, spot), *rules)}\n\n{solution.detail}".strip()
    return replace(solution, detail=detail, spot=tuple(spot.tolist()))


def _rule(fit: PointFit, tree: Trees, spot: Floats) -> str:
    """A stump in full, and of any other tree what it says at the spot."""
    root = tree.roots[0]
    if tree.feature[root] < 0 or tree.stump(0) is None:
        return f"{prediction_text(fit, tree.predict(spot[None])[0, 0])} there"
    left, right = (prediction_text(fit, tree.value[side[root]]) for side in (tree.left, tree.right))
    return f"{left} if {question(fit.points, tree, root)}, and otherwise {right}"


def prediction_text(fit: PointFit, value: float) -> str:
    return short(fit.encoding.names[int(value)]) if fit.classifies else quiet(value)
