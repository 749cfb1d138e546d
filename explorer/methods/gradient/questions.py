"""What gradient boosting asks: the start, the residuals, the cut, the leaves and the new sum."""

from collections.abc import Callable

import numpy as np

from ensembles import losses
from ensembles.arrays import Bools, Floats
from explorer.document.scene import Scene
from explorer.document.timeline import Phase
from explorer.methods import solutions
from explorer.methods.additive import questions as additive
from explorer.methods.additive.questions import median, median_text, solver
from explorer.methods.additive.rounds import SumRound
from explorer.methods.gradient.settings import GradientSettings
from explorer.methods.questions import Question, Solution
from explorer.methods.solutions import UNWEIGHTED, given, summed, term
from explorer.plotspec.formatting import quiet

_GAIN = r"\mathrm{gain}=\frac{R_L^2}{n_L}+\frac{R_R^2}{n_R}-\frac{R^2}{n},\quad R=\Sigma\,r_i"


def questions(settings: GradientSettings, scene: Scene) -> tuple[Question, ...]:
    loss = settings.loss_in(scene)
    probability = r",\quad p=1/(1+e^{-F})" * (loss.title == "logistic")
    return additive.around(
        settings,
        Question(Phase.RESIDUAL, "the target", "What should the next tree be fitted to?"),
        additive.start(Phase.RESIDUAL, loss.title, loss.start),
        Question(
            Phase.RESIDUAL,
            "the residuals",
            f"What is each point's residual r, for the {loss.title} loss?",
            solver(_residuals),
            f"r_i={loss.residual}{probability}",
            loss.of_residual,
            aloud=True,
        ),
        Question(
            Phase.FIT,
            "the cut",
            f"Where would you cut{' first' * (settings.depth > 1)}, to explain the residuals?",
            solver(lambda now: additive.first_cut(now, (given("r", now.a), *now.sample_given()))),
            _GAIN,
            "Sum the residuals on each side. The best cut lowers their squared error most.",
        ),
        Question(
            Phase.LEAF,
            "the leaves",
            "Which value does each leaf take, before it is scaled by ν?",
            solver(_leaves),
            f"c={loss.leaf}",
            loss.of_leaf,
        ),
    )


def _constants(now: SumRound) -> str:
    match now.stage.loss:
        case losses.Huber(delta):
            return f"In this round, δ = {quiet(delta)}."
        case losses.Quantile(q):
            return f"q = {q:g}. A q-quantile is the least value with that share at or below it."
        case losses.Absolute():
            return "The sign of 0 is 0, and the median of an even count is midway."
    return ""


def _residuals(now: SumRound) -> Solution | None:
    loss, y, F = now.stage.loss, now.y, now.F
    misses = y - now.stage.before[:, 0]
    if isinstance(loss, losses.Absolute | losses.Quantile) and any(misses != now.tidied(misses)):
        return None  # Rounding has given a side to a miss that is 0 on paper.
    slips = {
        "The sign is the wrong way round: a residual points from F towards y.": -now.a,
        "A residual keeps its sign, which tells the tree which way to go.": np.abs(now.a),
        "You measured from F₀. Use the latest sum.": loss.residuals(y, now.fit.additive.start),
    }
    if isinstance(loss, losses.Logistic):
        slips["You subtracted F itself. First turn it into a probability p."] = y - F
        slips["Here the class −1 counts as 0, so its residual is 0 − p."] = 2 * y - 1 - now.p
    elif not now.fit.classifies:
        slips["That is y − F, which is the residual of the squared loss only."] = y - F
    return solutions.for_each_point(
        now.points,
        "r",
        now.a,
        lambda row: _residual_text(loss, y[row], F[row]),
        slips,
        (*now.labels_given, now.scores_given),
        _constants(now),
    )


def _residual_text(loss: losses.Loss, y: float, F: float) -> str:
    miss = f"{quiet(y)} − {term(F)}"
    match loss:
        case losses.Absolute():
            return f"sign({miss})"
        case losses.Huber(delta):
            return f"clip({miss}, ±{quiet(delta)})"
        case losses.Quantile(q):
            return f"{q:g} − [{quiet(y)} < {quiet(F)}]"
        case losses.Logistic():
            return f"{quiet(y)} − 1/(1 + exp({quiet(-F)}))"
        case losses.Exponential():
            return f"exp({quiet(-F)})" if y else f"−exp({quiet(F)})"
    return miss


def _leaves(now: SumRound) -> Solution | None:
    if now.cancels_out:
        return None
    loss, r, w, misses = now.stage.loss, now.a, now.weights, now.tidied(now.y - now.F)

    def by_leaf(summary: Callable[[Floats, Floats], float], values: Floats) -> list[float]:
        return [summary(values[rows], w[rows]) for rows in now.fitted_by_leaf]

    def mean(values: Floats, weights: Floats) -> float:
        return float(weights @ values / weights.sum())

    shrunk = now.fit.settings.learning_rate * now.leaf_values
    slips = {"You have multiplied by ν already. That is the next step.": shrunk.tolist()}
    givens = [now.scores_given, given("r", r), now.leaves_given, *now.sample_given()]
    if isinstance(loss, losses.Squared):
        slips |= {
            UNWEIGHTED: by_leaf(lambda values, _: values.mean(), r),
            "You took the median. The squared loss is least at the mean.": by_leaf(median, r),
            "You took the mean of y. The tree is fitted to the residuals.": by_leaf(mean, now.y),
            "That is the sum of the residuals. Take their mean.": by_leaf(np.dot, r),
        }
    elif now.fit.classifies:
        slips["That is the mean residual. A Newton step divides by the curvature."] = by_leaf(
            mean, r
        )
        if isinstance(loss, losses.Logistic):
            givens.insert(1, given("p", now.p))
    else:
        slips |= {
            "You took the mean of y − F, which suits only the squared loss.": by_leaf(mean, misses),
            "The residuals r only choose the cut. Work from y − F.": by_leaf(mean, r),
        }
    texts = [_leaf_text(now, rows) for rows in now.fitted_by_leaf]
    return solutions.named(
        [*now.leaves], now.leaf_values, texts, slips, (*givens,), _constants(now)
    )


def _leaf_text(now: SumRound, rows: Bools) -> str:
    r, w, misses = now.a[rows], now.weights[rows], now.tidied(now.y - now.F)[rows]
    match now.stage.loss:
        case losses.Absolute():
            return median_text(misses, w)
        case losses.Huber(delta):
            middle = median(misses, w)
            return (
                f"{quiet(middle)} + {solutions.mean_text((misses - middle).clip(-delta, delta), w)}"
            )
        case losses.Quantile(q):
            return f"{q:g}-quantile({solutions.listed(np.sort(misses))})"
        case losses.Logistic() | losses.Exponential() as loss:
            return f"({summed(r, w)}) / ({summed(loss.curvature(r), w)})"
    return solutions.mean_text(r, w)
