"""What Bagging and the forest ask: who is out of bag, a tree's first cut, and the vote or mean."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from ensembles.arrays import Bools, Floats
from explorer.data.phrases import sub
from explorer.document.scene import Scene
from explorer.document.timeline import Phase
from explorer.methods import solutions
from explorer.methods.bagging.captions import GAIN, combination
from explorer.methods.bagging.fit import BaggingFit
from explorer.methods.bagging.settings import BaggingSettings
from explorer.methods.bagging.tree_questions import impurity_in
from explorer.methods.questions import Marked, Mistake, OneOf, Question, Solution
from explorer.methods.solutions import given, is_last, named, paragraphs
from explorer.plotspec.formatting import counted, quiet, short


def questions(settings: BaggingSettings, scene: Scene) -> tuple[Question, ...]:
    classifies, impurity = bool(scene.data.points.classes), impurity_in(settings, scene)
    how = "the class that most of them name" if classifies else "the mean of what they say"
    return (
        Question(
            Phase.SAMPLE,
            "the share that is drawn",
            "What share of the points will n draws with replacement catch, on average?",
            _share,
            r"1-\left(1-\frac{1}{n}\right)^n",
            "Find the chance that one draw misses a point, and then that all the draws do.",
        ),
        Question(
            Phase.SAMPLE,
            "out of bag",
            "Which points are out of bag for this tree?",
            _out_of_bag,
            hint="A point is out of bag if it was never drawn, so that the tree has not seen it.",
        ),
        Question(
            Phase.FIT,
            "the cut",
            f"Where will a tree first cut this sample, to lower its {impurity.name} most?",
            _cut,
            rf"{GAIN},\quad {impurity.formula}",
            "A point counts once for each time that it was drawn, and not at all if it was not.",
        ),
        Question(
            Phase.COMBINE,
            "the ensemble",
            "What does the ensemble say, now that this tree has joined?",
        ),
        Question(
            Phase.COMBINE,
            "the vote" if classifies else "the mean",
            "What do the trees say together at this spot?",
            _at_a_spot,
            combination(classifies),
            f"Ask each tree about the spot, and take {how}.",
        ),
        Question(
            Phase.COMBINE,
            "the out-of-bag prediction",
            "What is the out-of-bag prediction for this point?",
            _out_of_bag_prediction,
            hint=f"Ask only the trees that never drew the point, and take {how}.",
        ),
    )


def _share(fit: BaggingFit, number: int) -> Solution | None:
    if number > 1 or fit.points.weights is not None:
        return None
    n = len(fit.points)
    missed = (1 - 1 / n) ** n
    slips = {
        "That is the share that stays out of bag.": missed,
        f"1 − 1/e is the limit for many points. Here there are {n}.": 1 - 1 / math.e,
        "A point can be drawn again, so some are never drawn.": 1.0,
    }
    detail = f"Here n = {n}. Give a number from 0 to 1."
    return named(["share"], 1 - missed, [f"1 − ({n - 1}/{n})^{n}"], slips, detail=detail)


def _out_of_bag(fit: BaggingFit, number: int) -> Solution:
    draws = fit.draws(number)

    def marked(rows: Bools) -> Marked:
        return Marked(frozenset(np.flatnonzero(rows).tolist()))

    def names(rows: list[int]) -> str:
        return ", ".join(short(fit.points.name_of(row)) for row in rows)

    # Only the counts are kept. In order, the list would all but show the gaps.
    rng, out = Random(number), np.flatnonzero(draws == 0).tolist()
    drawn = sorted(np.repeat(range(len(draws)), draws).tolist(), key=lambda _: rng.random())
    mistakes = (
        Mistake(marked(draws > 0), "Those are in the bag. Mark the ones that were never drawn."),
        Mistake(marked(draws > 1), "A point that is drawn again is in the bag, and counts more."),
    )
    working = f"Never drawn: {names(out)}." if out else "Every point was drawn, so none is out."
    detail = f"The {counted(len(drawn), 'draw')} for {sub('h', number)}: {names(drawn)}."
    return Solution(marked(draws == 0), paragraphs(working), mistakes, paragraphs(detail))


def _cut(fit: BaggingFit, number: int) -> Solution | None:
    tree, names = fit.learner(number), fit.points.feature_names
    if tree.feature[root := int(tree.roots[0])] < 0:
        return None
    offered = fit.offered_features(number).get(root, range(len(names)))
    detail = f"This split may use only {' and '.join(short(names[f]) for f in offered)}."
    return solutions.best_cut(
        fit.points,
        {f: fit.model.cuts(number, f) for f in offered},
        tree,
        root,
        (given("draws", fit.draws(number)),),
        detail if len(offered) < len(names) else "",
        [f"Before the cut, the impurity is {quiet(tree.impurity[root])}."],
    )


def _at_a_spot(fit: BaggingFit, number: int) -> Solution | None:
    """Where the trees differ most."""
    if not is_last(fit, number):
        return None
    spots = solutions.spots_off_cuts(fit, number)
    says = fit.ensemble.trees[:number].predict(spots)
    k = max(range(len(spots)), key=lambda k: _interest(fit, says[:, k]))
    return solutions.at_spot(fit, spots[k], number, _combined(fit, says[:, k], range(number)))


def _interest(fit: BaggingFit, says: Floats) -> tuple[bool, int]:
    """A vote is better without a tie."""
    counts = np.unique(says, return_counts=True)[1]
    return not fit.classifies or np.count_nonzero(counts == counts.max()) == 1, len(counts)


def _out_of_bag_prediction(fit: BaggingFit, number: int) -> Solution | None:
    """For a point at which it differs from the whole ensemble, if there is one."""
    if not is_last(fit, number):
        return None
    says = fit.ensemble.trees[:number].predict(fit.points.features)
    is_out = np.array([fit.draws(t + 1) == 0 for t in range(number)])

    def interest(row: int) -> tuple[object, ...]:
        heard = says[is_out[:, row], row]
        differs = _outcome(fit, heard) != _outcome(fit, says[:, row])
        return _interest(fit, heard)[0], differs, len(heard)

    row = max(np.flatnonzero(is_out.any(axis=0)).tolist(), key=interest, default=None)
    if row is None:
        return None
    trees = np.flatnonzero(is_out[:, row])
    slip = {"You asked every tree. Leave out those that drew the point.": says[:, row]}
    solution = _combined(fit, says[trees, row], trees.tolist(), slip)
    told = (
        f"{sub('h', t + 1)} has {counted(int(fit.draws(t + 1)[row]), 'draw')} of it, and says "
        f"{solutions.prediction_text(fit, says[t, row])} there."
        for t in range(number)
    )
    detail = paragraphs(f"It is point {short(fit.points.name_of(row))}.", *told)
    detail = "\n\n".join(filter(None, [detail, solution.detail]))
    return replace(solution, detail=detail, spot=tuple(fit.points.features[row].tolist()))


def _outcome(fit: BaggingFit, says: Floats) -> float:
    """The class with most votes, or the first such; or else the mean."""
    return float(np.bincount(says.astype(np.intp)).argmax() if fit.classifies else says.mean())


def _combined(
    fit: BaggingFit, says: Floats, trees: Sequence[int], others: Mapping[str, Floats] = {}
) -> Solution:
    """`others` has what the trees say that a slip would ask instead."""
    outcome, slips = _outcome(fit, says), {cause: _outcome(fit, s) for cause, s in others.items()}
    texts = (solutions.prediction_text(fit, value) for value in says)
    heard = ", ".join(f"{sub('h', t + 1)} says {s}" for t, s in zip(trees, texts, strict=True))
    if not fit.classifies:
        slips["You took the median, as AdaBoost.R2 would. Take the mean."] = float(np.median(says))
        slips["That is the sum. Divide it by the number of trees."] = says.sum()
        mean = solutions.mean_text(says, np.ones(len(says)))
        return named(["H"], outcome, [mean], slips, first=[f"{heard}."])
    options = tuple(map(short, fit.encoding.names))
    mistakes = tuple(Mistake(OneOf(options, int(k)), cause) for cause, k in slips.items())
    working = paragraphs(f"{heard}.", f"The vote goes to {options[int(outcome)]}.")
    detail = (
        "" if _interest(fit, says)[0] else "A tied vote goes to the class that is listed first."
    )
    return Solution(OneOf(options, int(outcome)), working, mistakes, detail)
