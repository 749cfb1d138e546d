"""What AdaBoost.R2 asks: the losses, their mean, β and the vote, the weights and the median."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ensembles.arrays import Floats
from ensembles.median import median_rank, weighted_median
from ensembles.r2 import LOSSES, beats_chance, loss_of
from explorer.data.phrases import sub
from explorer.document.scene import Scene
from explorer.document.timeline import Phase
from explorer.methods import solutions
from explorer.methods.questions import Question, Solution
from explorer.methods.r2.algorithm import LOSS_FORMULAS, MEDIAN, reweight_formula
from explorer.methods.r2.fit import R2Fit
from explorer.methods.r2.rounds import R2Round
from explorer.methods.r2.settings import R2Settings
from explorer.methods.solutions import (
    UNWEIGHTED,
    for_each_point,
    given,
    is_last,
    named,
    term,
    weights_column,
)
from explorer.plotspec.formatting import quiet

_LOSS_TEXTS = {"linear": "{}", "square": "({})²", "exponential": "1 − exp(−{})"}


def questions(settings: R2Settings, scene: Scene) -> tuple[Question, ...]:
    rate = "" if settings.learning_rate == 1 else r"\nu"
    return (
        Question(Phase.SAMPLE, "the sample", "Which points will count for most this round?"),
        Question(Phase.FIT, "the learner", "What curve will a small tree draw through them?"),
        Question(
            Phase.LOSS,
            "the largest residual D",
            "How far off is the point that the tree misses by most? That is D.",
            _solver(_largest_residual),
            r"D=\max\,|y_i-h_t(x_i)|",
            "A residual is the distance from y to the tree's value, whichever is the larger.",
            aloud=True,
        ),
        Question(
            Phase.LOSS,
            "the losses",
            f"What is each point's {settings.loss} loss L?",
            _solver(_losses),
            rf"r_i=|y_i-h_t(x_i)|,\quad L_i={LOSS_FORMULAS[settings.loss]}",
            "Measure each residual against the largest, so that every loss lies from 0 to 1.",
            aloud=True,
        ),
        Question(
            Phase.VOTE,
            "the mean loss",
            "What is the mean loss L̄, which must stay below ½?",
            _solver(_mean_loss),
            r"\bar{L}=\sum_i w_iL_i",
            "Each point's loss counts by its weight. The weights sum to 1.",
            aloud=True,
        ),
        Question(
            Phase.VOTE,
            "β and the vote",
            "What is β, and what vote does the tree earn?",
            _solver(_vote),
            rf"\beta=\bar{{L}}/(1-\bar{{L}}),\quad v={rate}\ln(1/\beta)",
            "A small mean loss gives a small β, and so a large vote.",
            aloud=True,
        ),
        Question(Phase.REWEIGHT, "the markers", "Which markers will grow, and which will shrink?"),
        Question(
            Phase.REWEIGHT,
            "the new weights",
            "What are the new weights, once they sum to 1?",
            _solver(_new_weights),
            reweight_formula(settings.learning_rate),
            "The better a point is fitted, the more it shrinks. Then divide each by their sum.",
        ),
        Question(
            Phase.COMBINE,
            "the ensemble",
            "Where does the weighted median run, now that this tree has joined?",
        ),
        Question(
            Phase.COMBINE,
            "the weighted median",
            "What is the weighted median of the trees at this spot?",
            _median,
            MEDIAN,
            "Sort the predictions, and add up their votes from the lowest until you reach half.",
        ),
    )


def _solver(
    solve: Callable[[R2Fit, R2Round], Solution | None],
) -> Callable[[R2Fit, int], Solution | None]:
    """A tree that fits every point leaves nothing to work out."""

    def of_round(fit: R2Fit, number: int) -> Solution | None:
        now = R2Round(fit.model, number)
        return None if now.perfect else solve(fit, now)

    return of_round


def _predictions(fit: R2Fit, now: R2Round) -> Floats:
    return np.asarray(fit.learner(now.number).predict(fit.points.features)[0])


def _losses_of(now: R2Round) -> Floats:
    return solutions.tidied(now.model.losses(now.number)[1], 1.0)


def _largest_residual(fit: R2Fit, now: R2Round) -> Solution:
    y, h, row = fit.points.target, _predictions(fit, now), int(now.residuals.argmax())
    D, misses = now.residuals[row], (y - h)[fit.points.shares > 0]
    slips = {
        "A residual is a distance, so it has no sign.": -D,
        "You looked only above the tree. A point below it is further off.": misses.max(),
        "You looked only below the tree. A point above it is further off.": -misses.min(),
        "D is the residual itself, and is not squared.": D**2,
    }
    return named(
        ["D"],
        D,
        [f"|{quiet(y[row])} − {term(h[row])}|"],
        slips,
        (given(sub("h", now.number) + "(x)", h), weights_column(now.weights)),
        "A point with no weight has no say in D." * (len(misses) < len(y)),
        [f"The residuals are {solutions.listed(solutions.tidied(np.abs(misses), D))}."],
    )


def _losses(fit: R2Fit, now: R2Round) -> Solution:
    y, h, loss = fit.points.target, _predictions(fit, now), now.model.loss
    D = now.residuals.max()
    r = solutions.tidied(now.residuals, D)
    slips = {
        "You did not divide by D, the largest residual.": loss_of(r, loss),
        "Divide by the largest residual, and not by their sum.": loss_of(r / r.sum(), loss),
        "A residual is a distance, so it has no sign.": np.sign(y - h) * loss_of(r / D, loss),
        **{f"That is the {o} loss, and not the {loss} one.": loss_of(r / D, o) for o in LOSSES},
    }
    return for_each_point(
        fit.points,
        "L",
        _losses_of(now),
        lambda row: _LOSS_TEXTS[loss].format(f"|{quiet(y[row])} − {term(h[row])}| / {quiet(D)}"),
        slips,
        (given(sub("h", now.number) + "(x)", h), weights_column(now.weights)),
        f"D = {quiet(D)}.",
    )


def _mean_loss(fit: R2Fit, now: R2Round) -> Solution:
    rows = now.weights > 0
    L, w = _losses_of(now), now.weights
    slips = {UNWEIGHTED: L[rows].mean(), "You summed the losses. Weigh each first.": L[rows].sum()}
    text = solutions.summed(L[rows], w[rows])
    return named(["L̄"], now.mean_loss, [text], slips, (given("L", L), weights_column(w)))


def _vote(fit: R2Fit, now: R2Round) -> Solution | None:
    """A first tree that is no better than chance is kept, but its vote comes from no formula."""
    if not beats_chance(now.mean_loss):
        return None
    beta, vote, rate, loss = now.beta, now.vote, now.model.learning_rate, quiet(now.mean_loss)
    slips = {
        "You used log₁₀. The vote takes the natural logarithm, ln.": (beta, vote / math.log(10)),
        "You used log₂. The vote takes the natural logarithm, ln.": (beta, vote / math.log(2)),
        "Unlike AdaBoost's α, this vote has no ½.": (beta, vote / 2),
        "You took ln β. The vote is ln(1/β), which is positive.": (beta, -vote),
        "β is upside down: the mean loss goes on top.": (1 / beta, -vote),
        "You left out the learning rate ν.": (beta, vote / rate),
    }
    texts = f"{loss} / (1 − {loss})", f"{rate:g} × " * (rate != 1) + f"ln(1/{quiet(beta)})"
    detail = f"L̄ = {loss}" + f", and ν = {rate:g}" * (rate != 1) + "."
    return named(["β", "vote"], (beta, vote), texts, slips, (weights_column(now.weights),), detail)


def _new_weights(fit: R2Fit, now: R2Round) -> Solution | None:
    """The last round's weights serve no other."""
    if is_last(fit, now.number):
        return None
    w, L, beta, rate = now.weights, _losses_of(now), now.beta, now.model.learning_rate
    shrunk = w * beta ** (rate * (1 - L))

    def normalised(weights: Floats) -> Floats:
        return np.asarray(weights / weights.sum())

    def power(row: int) -> str:
        return f"{quiet(w[row])} × {quiet(beta)}^{quiet(rate * (1 - L[row]))}"

    slips = {
        "You did not normalise. Divide each weight by their sum.": shrunk,
        "The power is 1 − L, so that a good fit shrinks most.": normalised(w * beta ** (rate * L)),
        "You started from equal weights. Multiply the present ones.": normalised(
            (w > 0) * beta ** (rate * (1 - L))
        ),
        "You left the learning rate ν out of the power.": normalised(w * beta ** (1 - L)),
    }
    return for_each_point(
        fit.points,
        "new weight",
        now.model.sample_weights(now.number),
        lambda row: f"{power(row)} / {quiet(shrunk.sum())}",
        slips,
        (given("L", L), weights_column(w)),
        f"β = {quiet(beta)}" + f", and ν = {rate:g}" * (rate != 1) + ".",
        [f"They shrink to {solutions.listed(shrunk[w > 0])}, or {quiet(shrunk.sum())} in all."],
    )


def _median(fit: R2Fit, number: int) -> Solution | None:
    """At the spot that tells most slips from the answer."""
    if not is_last(fit, number):
        return None
    spots, votes = solutions.spots_off_cuts(fit, number), fit.ensemble.weights[:number]
    says = fit.ensemble.trees[:number].predict(spots).T

    def slips(values: Floats) -> dict[str, float]:
        return {
            "You took the weighted mean for the median.": np.average(values, weights=votes),
            "You took the mean for the median.": values.mean(),
            "You took the middle one. Each prediction counts by its vote.": np.median(values),
            "The largest vote decides only if it is half of them all.": values[votes.argmax()],
        }

    def distance(values: Floats) -> tuple[int, float]:
        gaps = np.abs(np.array([*slips(values).values()]) - weighted_median(values, votes))
        return int(np.count_nonzero(gaps > 0.02 * np.abs(values).max())), gaps[:2].min()

    k = max(range(len(spots)), key=lambda k: distance(says[k]))
    order, rank = median_rank(says[k], votes)
    lines = [
        f"{sub('h', t + 1)} says {quiet(says[k, t])}, which brings the votes to {quiet(total)}."
        for t, total in zip(order, votes[order].cumsum(), strict=True)
    ]
    first = (
        f"Half of all the votes is {quiet(votes.sum() / 2)}. From the lowest:",
        *lines[: rank + 1],
    )
    median = says[k, order[rank]]
    solution = named(["H"], median, [quiet(median)], slips(says[k]), first=first)
    detail = f"Their votes are {solutions.listed(votes)}." if number > 1 else ""
    return solutions.at_spot(fit, spots[k], number, replace(solution, detail=detail))
