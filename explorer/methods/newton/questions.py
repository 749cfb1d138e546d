"""What Newton boosting asks: g and h, the cut and its gain, pruning, and the leaves."""

from dataclasses import replace

import numpy as np

from explorer.document.scene import Scene
from explorer.document.timeline import Phase
from explorer.methods import solutions
from explorer.methods.additive import questions as additive
from explorer.methods.additive import words
from explorer.methods.additive.questions import solver
from explorer.methods.additive.rounds import SumRound
from explorer.methods.gradient.losses import usual_loss
from explorer.methods.label_encoding import class_count
from explorer.methods.newton.fit import GAIN, LEAF, derivatives
from explorer.methods.newton.settings import NewtonSettings
from explorer.methods.questions import Given, Mistake, OneOf, Question, Solution
from explorer.methods.solutions import given, named, term
from explorer.methods.tree_walk import splits_of
from explorer.plotspec.formatting import quiet

_NO_LAMBDA = "You left out λ, which is added to each H."
_SQUARED = "The loss is ½(y − F)²."


def questions(settings: NewtonSettings, scene: Scene) -> tuple[Question, ...]:
    n_classes = class_count(scene)
    loss = usual_loss(n_classes)
    g, h = derivatives(n_classes).split(r",\quad ")
    return additive.around(
        settings,
        Question(Phase.DERIVATIVES, "the pulls", "Which way, and how hard, does each point pull?"),
        additive.start(Phase.DERIVATIVES, loss.title, loss.start),
        Question(
            Phase.DERIVATIVES,
            "the slopes g",
            f"What is the slope g of each point's {loss.title} loss?",
            solver(_slopes),
            g + r",\quad p=1/(1+e^{-F})" * bool(n_classes),
            "g is the derivative of the loss by F, so it is positive where F is too high.",
            aloud=True,
        ),
        Question(
            Phase.DERIVATIVES,
            "the curvatures h",
            "What is the curvature h of each point's loss?",
            solver(_curvatures),
            h if n_classes else r"h=\partial g/\partial F",  # "h = 1" would be the answer.
            "h is the derivative of g by F. It does not depend on y.",
            aloud=True,
        ),
        Question(
            Phase.GROW,
            "the cut",
            f"Which cut will gain most{' at the root' * (settings.depth > 1)}?",
            solver(_cut),
            rf"\mathrm{{gain}}={GAIN}",
            "For each cut, sum g and h on its left and on its right.",
            "Which cut gains most? G and H are the sums of g and h over a node.",
        ),
        Question(
            Phase.GROW,
            "the gain",
            "What does that cut gain? As in XGBoost's code, there is no ½ and no γ in it.",
            solver(_gain),
            rf"\mathrm{{gain}}={GAIN}",
            "G sums the g of a node's points, and H their h. Score each side, less the whole.",
        ),
        Question(Phase.PRUNE, "the weak splits", "Which splits gain too little to stay?"),
        Question(
            Phase.PRUNE,
            "pruning",
            "Does the split at the root stay, or does γ prune it?",
            solver(_pruning),
            r"\text{prune where gain}\lt\gamma",
            "Work from the bottom up. A split can go only if no split is left below it.",
        ),
        Question(
            Phase.LEAF,
            "the leaves",
            "Which value does each leaf take, before it is scaled by ν?",
            solver(_leaves),
            LEAF,
            "Sum g and h over the points of the leaf. The step goes against the slope.",
        ),
    )


def _givens(now: SumRound) -> tuple[Given, ...]:
    return given("g", now.a), given("h", now.b), *now.sample_given()


def _slopes(now: SumRound) -> Solution:
    y, F, classifies = now.y, now.F, now.fit.classifies
    slips = {"That is the residual. The slope g has the opposite sign.": -now.a}
    if classifies:
        slips["You used F itself. First turn it into a probability p."] = F - y
        slips["Here the class −1 counts as 0, so its g is p − 0."] = now.p - (2 * y - 1)
    else:
        slips["The loss is ½(y − F)², so the 2 cancels."] = 2 * now.a

    def calculation(row: int) -> str:
        predicted = f"1/(1 + exp({quiet(-F[row])}))" if classifies else quiet(F[row])
        return f"{predicted} − {term(y[row])}"

    givens, detail = (*now.labels_given, now.scores_given), "" if classifies else _SQUARED
    return solutions.for_each_point(now.points, "g", now.a, calculation, slips, givens, detail)


def _curvatures(now: SumRound) -> Solution | None:
    if not now.fit.classifies:
        if now.number > 1:
            return None
        slips = {"The loss is ½(y − F)², so the 2 cancels.": 2.0}
        return named(["h"], 1.0, ["∂(F − y)/∂F"], slips, detail=f"{_SQUARED} All have the same h.")
    p = now.p
    return solutions.for_each_point(
        now.points,
        "h",
        now.b,
        lambda row: f"{quiet(p[row])} × {quiet(1 - p[row])}",
        {
            "h is 1 for the squared loss only.": np.ones(len(p)),
            "You used F itself, where the probability p belongs.": now.F * (1 - now.F),
        },
        (now.scores_given, given("p", p)),
    )


def _cut(now: SumRound) -> Solution | None:
    detail = f"λ = {reg_lambda:g}." if (reg_lambda := now.fit.settings.reg_lambda) else ""
    return additive.first_cut(now, _givens(now), detail, gain_follows=True)


def _gain(now: SumRound) -> Solution | None:
    tree, settings = now.stage.grown, now.fit.settings
    if tree.feature[root := tree.roots[0]] < 0:
        return None
    gain, (G, H), signs = now.stage.gains[root], now.root_sums(), np.array([1, 1, -1])
    scores = G**2 / (H + settings.reg_lambda)
    slips = {
        _NO_LAMBDA: signs @ (G**2 / H),
        "You halved it, as XGBoost's paper does. Its code has no ½.": gain / 2,
        "You subtracted γ. It is compared with the gain later, in pruning.": gain - settings.gamma,
        "That is the paper's form. Leave out its ½ and its γ.": gain / 2 - settings.gamma,
        "You did not subtract the score of the node before the cut.": scores[:2].sum(),
    }
    cut = words.question(now.fit, tree, root)
    sums = f"On the left, on the right and in all, G is {solutions.listed(G)}"
    solution = named(
        ["gain"],
        gain,
        [now.gain_text(settings.reg_lambda)],
        slips,
        _givens(now),
        f"A point goes left if {cut}, and λ = {settings.reg_lambda:g}.",
        [f"{sums}, and H is {solutions.listed(H)}."],
    )
    return replace(solution, cut=now.root_cut)


def _pruning(now: SumRound) -> Solution | None:
    gamma, gains, splits = now.fit.settings.gamma, now.stage.gains, splits_of(now.stage.grown)
    if not gamma or not len(splits):
        return None
    gain, stays = gains[splits[0]], len(now.leaves) > 1
    detail = f"γ = {gamma:g}, and the split at the root gains {quiet(gain)}."
    if len(splits) > 1:
        detail += f" The splits below it gain {solutions.listed(gains[splits[1:]])}."
    if not stays:
        cause = "A split that gains less than γ goes, unless one is left below it."
        working = f"{quiet(gain)} is below γ = {gamma:g} and no split is left below it, so it goes."
    elif gain < gamma and len(now.leaves) > 2:
        cause = "Pruning works from the bottom up, so a weak split stays above a strong one."
        working = f"A split below it gains at least γ = {gamma:g}, so the root's stays too."
    else:
        cause = "γ is the least gain that keeps a split."
        working = f"{quiet(gain)} is at least γ = {gamma:g}, so the split stays."
    options = "it stays", "it is pruned"
    mistake = Mistake(OneOf(options, int(stays)), cause)
    return Solution(OneOf(options, int(not stays)), working, (mistake,), detail, cut=now.root_cut)


def _leaves(now: SumRound) -> Solution | None:
    if now.cancels_out:
        return None
    settings, values = now.fit.settings, now.leaf_values
    weights = np.array(now.fitted_by_leaf) * now.weights
    G, H = now.tidied(weights @ now.a), weights @ now.b
    slips = {
        _NO_LAMBDA: -G / H,
        "You left out the minus sign. The step goes against the slope.": -values,
        "You have multiplied by ν already. That is the next step.": settings.learning_rate * values,
        "H is the sum of h, not the count of points.": -G / (weights.sum(1) + settings.reg_lambda),
    }
    texts = [
        f"−{term(g)} / ({quiet(h)} + {settings.reg_lambda:g})" for g, h in zip(G, H, strict=True)
    ]
    givens, detail = (*_givens(now), now.leaves_given), f"λ = {settings.reg_lambda:g}."
    return named([*now.leaves], values, texts, slips, givens, detail)
