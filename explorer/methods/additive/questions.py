"""The questions that gradient and Newton boosting share: the start, the cut and the new sum."""

import math
from collections.abc import Callable

import numpy as np

from ensembles import losses
from ensembles.arrays import Floats
from explorer.data.phrases import sub
from explorer.document.scene import Scene
from explorer.document.timeline import Phase
from explorer.methods import solutions
from explorer.methods.additive import words
from explorer.methods.additive.fit import AdditiveFit
from explorer.methods.additive.method import AdditiveSettings
from explorer.methods.additive.rounds import SumRound
from explorer.methods.label_encoding import class_count
from explorer.methods.questions import Given, Question, Solution
from explorer.methods.solutions import UNWEIGHTED, given, named, term
from explorer.plotspec.formatting import quiet

_MAX_SCORE = 5
"""Beyond these log-odds, four decimals of a probability are too few to work with."""

median = losses.Absolute().start
"""Of values and their weights."""


def solver(
    solve: Callable[[SumRound], Solution | None],
) -> Callable[[AdditiveFit, int], Solution | None]:
    """Nothing is asked of a round that has a tree for each class, or whose sum has run away."""

    @np.errstate(all="ignore")  # A slip may divide by 0, and is then left out.
    def of_round(fit: AdditiveFit, number: int) -> Solution | None:
        if fit.ensemble.width > 1:
            return None
        now = SumRound(fit, number)
        return None if fit.classifies and np.abs(now.F).max() > _MAX_SCORE else solve(now)

    return of_round


def why_not_by_hand(settings: AdditiveSettings, scene: Scene) -> str:
    several = class_count(scene) > 2
    return "each class would need its own trees, so set one against the rest" if several else ""


def around(settings: AdditiveSettings, *own: Question) -> tuple[Question, ...]:
    """A method's own questions, between those that open and close every round."""
    sample = (Question(Phase.SAMPLE, "the sample", "Why might it help to leave points out?"),)
    return (
        *(sample if settings.subsample < 1 else ()),
        *own,
        Question(Phase.SHRINK, "shrinkage", "How much of that step should be taken?"),
        Question(
            Phase.COMBINE,
            "the new sum F",
            "What is the sum F at each point, now that this tree has joined?",
            solver(_new_sum),
            words.COMBINE,
            "Multiply the value of a point's leaf by the learning rate ν, and add that to its F.",
        ),
    )


def start(phase: Phase, loss: str, formula: str) -> Question:
    return Question(
        phase,
        "the start F₀",
        f"Which constant F₀ does the sum start from, for the {loss} loss?",
        solver(_start),
        f"F_0={formula}",
        "Before there is any tree, every point gets the one value that suits the loss best.",
    )


def _start(now: SumRound) -> Solution | None:
    loss, rows = now.stage.loss, now.fit.additive.training
    # Books differ on a quantile that falls between two values.
    if now.number > 1 or now.fit.settings.start is not None or isinstance(loss, losses.Quantile):
        return None
    y, w = now.y[rows], now.stage.weights[rows]
    slips = {UNWEIGHTED: loss.start(y, np.ones(len(y)))}
    if now.fit.classifies:
        positive, negative = w[y == 1].sum(), w[y == 0].sum()
        half = 0.5 if isinstance(loss, losses.Exponential) else 1.0
        text = "½ " * (half < 1) + f"ln({quiet(positive)}/{quiet(negative)})"
        slips |= {
            "You used log₁₀. The log-odds take the natural logarithm, ln.": now.F[0] / math.log(10),
            "The odds are upside down: the class +1 goes on top.": -now.F[0],
            "That is the probability of +1. F is on the scale of log-odds.": positive / w.sum(),
            "You left out the ½, which the exponential loss has.": now.F[0] / half,
            "The ½ belongs to the exponential loss, not to this one.": now.F[0] / 2 / half,
        }
    elif isinstance(loss, losses.Squared):
        text = solutions.mean_text(y, w)
        slips["You took the median. The squared loss is least at the mean."] = median(y, w)
    else:
        text = median_text(y, w)
        slips["You took the mean for the median."] = np.average(y, weights=w)
    return named(["F₀"], now.F[0], [text], slips, (*now.labels_given, *now.sample_given(rows)))


def median_text(values: Floats, weights: Floats) -> str:
    weighted = "weighted " * bool(np.ptp(weights))
    return f"{weighted}median({solutions.listed(np.sort(values))})"


def first_cut(
    now: SumRound, givens: tuple[Given, ...], detail: str = "", *, gain_follows: bool = False
) -> Solution | None:
    tree = now.stage.grown
    if tree.feature[root := int(tree.roots[0])] < 0:
        return None
    cuts = {f: now.fit.additive.cuts(now.number, 0, f) for f in range(len(now.points.columns))}
    worked = f"For {words.question(now.fit, tree, root)}, the gain is {now.gain_text()}."
    first = () if gain_follows else (worked,)
    return solutions.best_cut(
        now.points, cuts, tree, root, givens, detail, first, gain_follows=gain_follows
    )


def _new_sum(now: SumRound) -> Solution:
    rate, F = now.fit.settings.learning_rate, now.F
    h = now.tidied(now.stage.trees.predict(now.points.features)[0])
    slips = {
        "You left out the learning rate: only ν times the leaf is added.": F + h,
        "That is the step alone. Add it to the sum so far.": rate * h,
        "You subtracted the step. The leaf has its sign already, so add it.": F - rate * h,
        "You added the step to F₀. Add it to the latest sum.": now.fit.additive.start + rate * h,
    }
    return solutions.for_each_point(
        now.points,
        sub("F", now.number),
        now.tidied(F + rate * h),
        lambda row: f"{quiet(F[row])} + {rate:g} × {term(h[row])}",
        slips,
        (now.scores_given, given(sub("h", now.number) + "(x)", h)),
        f"The learning rate is ν = {rate:g}.",
    )
