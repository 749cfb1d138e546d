"""The numbers of a round as text, and the steps that every sum of trees has."""

from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from ensembles.arrays import Floats
from ensembles.trees.structure import Trees
from explorer.data.phrases import sub
from explorer.document.scene import Scene
from explorer.methods.base import Snapshot
from explorer.methods.tree_walk import leaves_of, splits_of
from explorer.plotspec import questions
from explorer.plotspec.formatting import brief, counted, exponent, fixed, percent, quiet, short
from explorer.plotspec.plots import Caption

if TYPE_CHECKING:
    from explorer.methods.additive.fit import AdditiveFit

MAX_LISTED = 5
"""Numbers that fit on a line of the step card."""
COMBINE = r"F_t=F_{t-1}+\nu\,h_t"


def gain(value: float) -> str:
    return (
        fixed(value, 2 * int(abs(value) < 10_000)).removesuffix(".00")
        if abs(value) >= 1
        else brief(value)
    )


def gains(tree: Trees) -> str:
    """Of each split, from the root down, or else their sum."""
    found = tree.impurity[splits_of(tree)]
    return ", ".join(map(gain, found)) if len(found) <= 3 else f"{gain(found.sum())} in all"


def values(fit: "AdditiveFit", name: str, numbers: Floats) -> str:
    """A few numbers in full, such as "F = 1195.42 ×2, 2000", or else their range."""
    if len(numbers) > 2 * MAX_LISTED or len(_runs(fit, numbers)) > MAX_LISTED:
        return f"{name} from {fit.value_text(numbers.min())} to {fit.value_text(numbers.max())}"
    return f"{name} = {', '.join(_runs(fit, numbers))}"


def _runs(fit: "AdditiveFit", numbers: Floats) -> list[str]:
    runs = ((text, len([*same])) for text, same in groupby(map(fit.value_text, numbers)))
    return [text if times == 1 else f"{text} ×{times}" for text, times in runs]


def leaves(fit: "AdditiveFit", tree: Trees, factor: float = 1.0) -> str:
    return values(fit, "c", factor * tree.value[leaves_of(tree)])


def scores(fit: "AdditiveFit", rounds: int) -> str:
    """F at each point, if they are few enough to follow on paper."""
    if len(fit.points) > MAX_LISTED or fit.ensemble.width > 1:
        return ""
    return values(fit, sub("F", rounds), fit.additive.scores(rounds)[:, 0])


def question(fit: "AdditiveFit", tree: Trees, node: int) -> str:
    return questions.question(fit.points, tree, node)


def rule(fit: "AdditiveFit", tree: Trees) -> str:
    """A tree in one line, for tables."""
    texts = [fit.value_text(value) for value in tree.value[leaves_of(tree)[:3]]]
    if len(texts) == 1:
        return f"{texts[0]} everywhere"
    root = questions.question(fit.points, tree, tree.roots[0], in_full=True)
    if len(texts) == 2:
        return f"{texts[0]} if {root}, else {texts[1]}"
    return f"{len(leaves_of(tree))} leaves, first cut {root}"


def for_class(fit: "AdditiveFit", scene: Scene) -> str:
    several = fit.ensemble.width > 1
    return f" for {short(fit.encoding.names[fit.output(scene)])}" if several else ""


def cut_lines(fit: "AdditiveFit", snapshot: Snapshot) -> tuple[str, ...]:
    """The grown tree's first cut, what its rivals would gain, and the gain of each split."""
    stage, number = fit.stage(snapshot.cursor.round), snapshot.cursor.round
    tree = fit.tree(fit.grown(stage), snapshot.scene)
    if not len(splits := splits_of(tree)):
        return ()
    lines = [f"{question(fit, tree, splits[0])} gains {gain(stage.gains[splits[0]])}"]
    if len(fit.points) <= MAX_LISTED and len(fit.points.columns) == 1:
        rivals = fit.additive.cuts(number, fit.output(snapshot.scene), 0).scores
        lines.append(f"cuts: {', '.join(map(gain, rivals))}")
    if len(splits) == 2:
        lines.append(f"then {question(fit, tree, splits[1])} gains {gain(stage.gains[splits[1]])}")
    elif len(splits) > 2:
        lines.append(f"{len(splits)} splits gain {gain(stage.gains[splits].sum())}")
    return tuple(lines)


def start(fit: "AdditiveFit", snapshot: Snapshot, best: str, formula: str, given: bool) -> Caption:
    from explorer.methods.additive.inspectors import loss_of_a_constant

    numbers = (values(fit, "F₀", fit.additive.start),)
    if given:
        return Caption("The sum starts from the constant that you gave.", "", numbers)
    sentence = f"The sum starts from {best}."
    if aside := _set_aside(fit):
        sentence += f" It leaves out {counted(aside, 'point')}, set aside for stopping early."
    inset = loss_of_a_constant(fit, snapshot.scene, small=True)
    return Caption(sentence, formula, numbers, inset)


def _set_aside(fit: "AdditiveFit") -> int:
    """How many points are kept for stopping early. Those that weigh nothing are left out anyway."""
    weights = fit.points.weights
    return int(np.count_nonzero(~fit.additive.training & (weights is None or weights > 0)))


def sample(fit: "AdditiveFit", snapshot: Snapshot) -> Caption:
    used, name = fit.stage(snapshot.cursor.round).used, sub("h", snapshot.cursor.round)
    sentence = f"{name} sees only some of the points, drawn without replacement."
    return Caption(sentence, "", (f"{np.count_nonzero(used):,} of {counted(len(used), 'point')}",))


def shrink(fit: "AdditiveFit", snapshot: Snapshot) -> Caption:
    rate, number = fit.settings.learning_rate, snapshot.cursor.round
    sentence = f"Take only {rate:g} of the tree's step. Later trees correct what is left."
    if rate >= 1:
        sentence = f"With ν = {rate:g}, the step is taken {'in full' if rate == 1 else 'too far'}."
    tree = fit.tree(fit.learner(number), snapshot.scene)
    return Caption(sentence, r"c\leftarrow\nu\,c", (leaves(fit, tree, rate),))


def combine(fit: "AdditiveFit", snapshot: Snapshot, formula: str = COMBINE) -> Caption:
    number, n = snapshot.cursor.round, len(fit.points)
    before, after = fit.additive.losses[number - 1 : number + 1]
    moves = "falls" if after < before else "rises" if after > before else "stays"
    trees = sub("h", number) + " joins" if fit.ensemble.width == 1 else "Each class's tree joins"
    sentence = f"{trees} the sum, and the mean loss on the training points {moves}."
    error = fit.training_errors[number - 1]
    with np.errstate(over="ignore"):
        squares = fit.total_weight * error**2
    decimals = min(max(5 - exponent(squares), 0), 4)  # Six digits, unless the whole part has more.
    result = f"Σe² = {quiet(squares, decimals)}"
    if fit.classifies:
        by_count = fit.points.weights is None
        result = (
            f"{round(error * n):,} of {n:,} wrong"
            if by_count
            else f"{percent(error)} of the weight wrong"
        )
    result += ", with those set aside" if _set_aside(fit) else ""
    numbers = scores(fit, number), f"loss {brief(before, 4)} → {brief(after, 4)}", result
    return Caption(sentence, formula, numbers)
