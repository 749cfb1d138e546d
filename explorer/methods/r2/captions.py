"""The words for each step of AdaBoost.R2."""

import numpy as np

from ensembles.r2 import loss_of
from ensembles.stops import StopReason
from explorer.document.scale import scale_of
from explorer.document.timeline import Phase
from explorer.methods import boosting
from explorer.methods.base import Snapshot
from explorer.methods.point_fit import PointFit
from explorer.methods.probe import probe_features
from explorer.methods.r2.algorithm import LOSS_FORMULAS, MEDIAN, reweight_formula
from explorer.methods.r2.rounds import R2Round
from explorer.plotspec.controls import Switch
from explorer.plotspec.digits import digits_of
from explorer.plotspec.formatting import counted, quiet, sub
from explorer.plotspec.plots import Caption
from explorer.plotspec.questions import question


def caption(fit: PointFit, snapshot: Snapshot) -> Caption:
    now = R2Round(fit.model, snapshot.cursor.round)
    if now.number == 0:
        told = boosting.opening_caption(fit.points)
    elif snapshot.cursor.phase == Phase.COMBINE:
        told = _combine(fit, now, snapshot)
    elif snapshot.cursor.phase in {Phase.FIT, Phase.LOSS}:
        told = (_fit if snapshot.cursor.phase == Phase.FIT else _loss)(fit, now)
    else:
        told = {Phase.SAMPLE: _sample, Phase.VOTE: _vote, Phase.REWEIGHT: _reweight}[
            snapshot.cursor.phase
        ](now)
    tip = "Off fits each tree to the weights themselves, which can be checked by hand"
    controls = (
        Switch("r2.resample", "Resample", tip),
        Switch("layers.mean", "Mean", "Draw the weighted mean beside the median"),
    )
    return Caption(told.sentence, told.formula, told.numbers, controls=controls)


def stop_notice(fit: PointFit) -> str:
    model, kept = fit.model, len(fit.ensemble)
    if model.stop_reason_ is StopReason.COMPLETED:
        return ""
    if model.stop_reason_ is StopReason.PERFECT:
        return f"{sub('h', kept)} fits every point, so it decides alone and boosting stops."
    if model.stop_reason_ is StopReason.MODEL_TOO_LARGE:
        return boosting.TOO_LARGE
    last = R2Round(model, kept + bool(model.dropped_))
    found = f"Boosting stops at round {last.number}: L̄ = {quiet(last.mean_loss)}"
    if model.stop_reason_ is StopReason.WEIGHTS_COLLAPSED:
        return f"{found}, as the weights have collapsed. Try a lower learning rate."
    other = "a lower learning rate" if model.loss == "exponential" else "the exponential loss"
    return f"{found} is not below ½. {boosting.advice_on_depth(fit)} Or try {other}."


def _sample(now: R2Round) -> Caption:
    formula = r"p_i=w_i\,/\,\sum_j w_j"
    if now.draws is None:
        return Caption("Nothing is drawn: the tree will weigh each point by its share p.", formula)
    n, caught = len(now.draws), int(np.count_nonzero(now.draws))
    sentence = "Heavier points are drawn more often. To check by hand, turn Resample off."
    return Caption(sentence, formula, (counted(n, "draw"), f"{caught:,} different"))


def _fit(fit: PointFit, now: R2Round) -> Caption:
    learner = (
        "a stump" if now.model.max_depth == 1 else f"a tree of depth up to {now.model.max_depth}"
    )
    if now.draws is None:
        subject, formula = "the weighted points", r"\sum_i p_i\,(y_i-h(x_i))^2"
    else:
        subject, formula = "that sample", r"\sum_{\mathrm{draws}}(y_i-h(x_i))^2"
    sentence = f"{sub('h', now.number)} is {learner}, each split lowering the error on {subject}."
    return Caption(sentence, formula, _stump_numbers(fit, now))


def _stump_numbers(fit: PointFit, now: R2Round) -> tuple[str, ...]:
    tree = fit.learner(now.number)
    root = tree.roots[0]
    if now.model.max_depth != 1 or tree.feature[root] < 0:
        return ()
    low, high = map(fit.digits.value, tree.value[[tree.left[root], tree.right[root]]])
    if len(fit.points.columns) > 1 or not scale_of(fit.points, 0).is_plain:
        return f"{low} if {question(fit.points, tree, root)}", f"else {high}"
    return (
        f"{low} up to {digits_of(fit.points, 0).threshold(tree.threshold[root])}",
        f"{high} beyond",
    )


def _loss(fit: PointFit, now: R2Round) -> Caption:
    formula = r"r_i=|y_i-h_t(x_i)|,\quad L_i=" + LOSS_FORMULAS[now.model.loss]
    if now.perfect:
        return Caption(f"{sub('h', now.number)} fits every point.", formula, ("D = 0",))
    every = "Every residual, drawn or not," if now.model.resample else "Every residual"
    sentence = f"{every} is measured against the largest, D."
    return Caption(sentence, formula, (f"D = {fit.digits.amount(now.residuals.max())}",))


def _vote(now: R2Round) -> Caption:
    name, loss = sub("h", now.number), f"L̄ = {quiet(now.mean_loss)}"
    formula = r"\bar{L}=\sum_i p_i L_i,\quad\beta=\frac{\bar{L}}{1-\bar{L}}"
    if now.dropped and now.model.stop_reason_ is StopReason.WEIGHTS_COLLAPSED:
        return Caption(f"{name} misses only weightless points, so it is dropped.", formula, (loss,))
    if now.dropped:
        return Caption(f"The mean loss is not below ½, so {name} is dropped.", formula, (loss,))
    vote = f"vote = {quiet(now.vote)}"
    if now.perfect:
        return Caption(f"With no loss, {name} gets enough to decide alone.", formula, (loss, vote))
    if _kept_alone(now):
        sentence = (
            f"The mean loss is not below ½, but there is no other learner, so {name} is kept."
        )
        return Caption(sentence, formula, (loss, vote))
    rate = "" if now.model.learning_rate == 1 else "ν "
    sentence = f"The further the mean loss is below ½, the larger the vote {rate}ln(1/β) of {name}."
    return Caption(sentence, formula, (loss, f"β = {quiet(now.beta)}", vote))


def _reweight(now: R2Round) -> Caption:
    rate = now.model.learning_rate
    formula = reweight_formula(rate)
    if now.perfect or _kept_alone(now):
        return Caption("Boosting ends here, so the weights stay as they are.", formula)
    sentence = "The better a point is fitted, the more it shrinks. Then all are scaled to sum to 1."
    worst = float(loss_of([1.0], now.model.loss)[0])
    factors = (quiet(now.beta ** (rate * (1 - loss))) for loss in (0.0, worst))
    return Caption(
        sentence, formula, tuple(map(" × ".join, zip(("r = 0:", "r = D:"), factors, strict=True)))
    )


def _combine(fit: PointFit, now: R2Round, snapshot: Snapshot) -> Caption:
    scene, lined_up = snapshot.scene, counted(now.number, "prediction")
    sentence = f"At each x, sort the {lined_up} and take the one that brings the votes to half."
    numbers = [f"{sub('v', now.number)} = {quiet(now.vote)}"]
    if snapshot.probing:
        answer = fit.ensemble[: now.number].predict(probe_features(scene))[0]
        numbers.append(f"H = {fit.digits.value(answer)}")
    return Caption(sentence, MEDIAN, tuple(numbers))


def _kept_alone(now: R2Round) -> bool:
    stopped = now.model.stop_reason_ is StopReason.NO_BETTER_THAN_CHANCE
    return stopped and now.model.dropped_ is None
