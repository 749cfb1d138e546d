"""The answers to AdaBoost's questions: each with its working, and the slips that students make."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from ensembles.arrays import ROUNDING, Floats, Ints
from explorer.data.points import Points
from explorer.document.scene import Pick
from explorer.methods.adaboost import captions
from explorer.methods.adaboost.best_stumps import best_stumps, labelled, least_wrong
from explorer.methods.adaboost.fit import AdaBoostFit
from explorer.methods.adaboost.rounds import Round
from explorer.methods.picks import every_cut, goes_left, says
from explorer.methods.questions import (
    Given,
    Marked,
    Mistake,
    Number,
    Numbers,
    OneOf,
    Role,
    Solution,
    Stumps,
    written,
)
from explorer.methods.solutions import UNWEIGHTED, is_last, paragraphs, spot_text, spots
from explorer.plotspec.formatting import exactly, is_short, quiet, short, sub

CLEAR_LEAD = 0.05
"""A class that leads by this much of a vote still leads when the votes are rounded."""


def stump(fit: AdaBoostFit, number: int) -> Solution:
    now, impurity = fit.rounds[number], fit.settings.impurity
    best, every = best_stumps(fit, now), labelled(fit, every_cut(fit.points, number))
    if now.impurity is None:
        score = f"The weight that it gets wrong is {_in_both_ways(_error_of(now))}"
        but = "The fewest mistakes need not be the least weight: heavy points count for more."
    else:
        score = f"Its sides have a weighted {impurity} of {quiet(now.impurity)}"
        but = f"That stump has the fewest mistakes, but not the least {impurity}."
    others = "no stump does better" if len(best) > 1 else "every other stump does worse"

    relabelled = labelled(fit, [pick for pick in best if pick.feature >= 0], alike=True)
    flipped = tuple(replace(pick, left=pick.right, right=pick.left) for pick in best)
    mistakes = [
        Mistake(Stumps(flipped), "The cut is right, but its sides are the wrong way round."),
        Mistake(
            Stumps(tuple(relabelled)),
            "The cut is right, but each side should say the class that weighs most there.",
        ),
        Mistake(Stumps(least_wrong(fit, every, np.ones(len(fit.points)))), but),
    ]
    if impurity:
        cause = f"That stump has the least error, but here {impurity} decides."
        mistakes.insert(2, Mistake(Stumps(least_wrong(fit, every, now.weights)), cause))
    working = paragraphs(f"{_rule(fit, now)}.", f"{score}, and {others}.")
    return Solution(Stumps(best), working, tuple(mistakes), givens=_givens(fit, now)[:1])


def wrong_points(fit: AdaBoostFit, number: int) -> Solution:
    now = fit.rounds[number]
    wrong, right = (frozenset(np.flatnonzero(rows).tolist()) for rows in (now.wrong, ~now.wrong))
    mistakes = [Mistake(Marked(right), "Those are the points that it gets right.")]
    pick = _pick(fit, now)
    on_left = frozenset(np.flatnonzero(goes_left(pick, fit.points.features)))
    if pick.feature >= 0 and wrong & on_left and wrong - on_left:
        cause = "Those are its mistakes on one side of the cut. Look at the other side too."
        mistakes += [Mistake(Marked(rows), cause) for rows in (wrong & on_left, wrong - on_left)]
    names = ", ".join(short(fit.points.name_of(row)) for row in sorted(wrong))
    working = paragraphs(f"It says the wrong class for {names}.")
    return Solution(
        Marked(wrong),
        working if wrong else "Every point is on the side that says its class, so none is wrong.",
        tuple(mistakes),
        paragraphs(f"{_rule(fit, now)}."),
        _givens(fit, now)[:1],
    )


def error(fit: AdaBoostFit, number: int) -> Solution | None:
    now, name = fit.rounds[number], sub("ε", number)
    if not now.mistakes:
        return None
    epsilon, weights = _error_of(now), _weights(now)
    counts = Counter(written(weights[row]) for row in np.flatnonzero(now.wrong))
    brief = " + ".join(f"{times} × {w}" if times > 1 else w for w, times in counts.items())
    slips = (
        (Fraction(now.mistakes, len(fit.points)), UNWEIGHTED),
        (Fraction(now.mistakes), UNWEIGHTED),
        (1 - epsilon, "That is the weight of the points that it gets right."),
        (float(fit.points.shares[now.wrong].sum()), "You used the weights of the first round."),
    )
    return Solution(
        Numbers((epsilon,), (name,)),
        f"{name} = {f'{brief} = ' * (now.mistakes > 1)}{_in_both_ways(epsilon)}",
        tuple(Mistake(Numbers((value,), (name,)), cause) for value, cause in slips),
        givens=_givens(fit, now),
        brief=brief if now.mistakes > 1 else "",
    )


def vote(fit: AdaBoostFit, number: int) -> Solution | None:
    now, name = fit.rounds[number], sub("α", number)
    if not now.mistakes or now.vote is None:
        return None
    alpha, epsilon, others = now.vote, _error_of(now), len(fit.encoding) - 1
    rate, half = fit.settings.learning_rate, fit.settings.half
    odds = (1 - epsilon) / epsilon
    scale = rate / 2 if half else rate
    slips = (
        (2 * alpha, "You left out the ½.")
        if half
        else (alpha / 2, "You put in a ½, but this convention has none."),
        (alpha / math.log(10), "You used log₁₀. The formula has the natural logarithm, ln."),
        (alpha / math.log(2), "You used log₂. The formula has the natural logarithm, ln."),
        (scale * math.log(others / odds), "The ratio is upside down: 1 − ε goes on top."),
        (alpha / rate, "You left out the learning rate ν."),
        (scale * math.log(odds), "You left out ln(K − 1), which more than two classes need."),
    )
    brief = f"ln({written(odds)})" if others == 1 else f"(ln({written(odds)}) + ln {others})"
    brief = f"{rate:g} × " * (rate != 1) + "½ " * half + brief
    known = [f"{sub('ε', number)} = {_in_both_ways(epsilon)}"]
    known += [f"ν = {rate:g}"] * (rate != 1) + [f"K = {others + 1} classes"] * (others > 1)
    convention = "" if half else " This convention has no ½."
    return Solution(
        Numbers((alpha,), (name,)),
        f"(1 − ε)/ε = {written(odds)}, so {name} = {brief} = {quiet(alpha)}",
        tuple(Mistake(Numbers((value,), (name,)), cause) for value, cause in slips),
        f"{', '.join(known)}.{convention}",
        _givens(fit, now),
        brief=brief,
    )


def new_weights(fit: AdaBoostFit, number: int) -> Solution | None:
    """Not asked in the last round, as nothing would use them."""
    if is_last(fit, number):
        return None
    now, rows = fit.rounds[number], tuple(range(len(fit.points)))
    before, after = _weights(now), _weights(fit.rounds[number + 1])
    groups: dict[tuple[str, bool], int] = {}
    for row in rows:
        groups.setdefault((written(before[row]), bool(now.wrong[row])), row)

    def column(values: Sequence[Number]) -> Numbers:
        return Numbers(tuple(values), ("new weight",), rows)

    assert now.vote is not None
    grow = math.exp(now.vote)
    shrink = 1 / grow if fit.settings.half else 1.0
    total = fit.model.normalisers_[number - 1]
    lines = (
        f"- {'wrong' if wrong else 'right'}: {weight} × {quiet(grow if wrong else shrink)} "
        f"/ {quiet(total)} = {_in_both_ways(after[row])}"
        for (weight, wrong), row in groups.items()
    )
    right = f"by $e^{{-\\alpha}}$ = {quiet(shrink)}" if fit.settings.half else "by 1"
    working = (
        f"Wrong points are multiplied by $e^{{\\alpha}}$ = {quiet(grow)}, and right ones {right}. "
        f"The products sum to Z = {quiet(total)}.\n\n" + "\n".join(lines)
    )
    slips = _reweighting_slips(fit, now, grow, shrink)
    detail = f"{captions.error_line(now)}, {captions.vote_line(now)}."
    return Solution(
        column(after),
        working,
        tuple(Mistake(column(weights.tolist()), cause) for weights, cause in slips),
        detail,
        _givens(fit, now),
        distinct=tuple(groups.values()),
    )


def ensemble(fit: AdaBoostFit, number: int) -> Solution | None:
    """At a spot where the stumps disagree. One stump has nobody to disagree with."""
    so_far = [fit.rounds[t] for t in range(1, number + 1)]
    if number == 1 or not so_far[-1].mistakes:
        return None
    places = _places(fit.points)
    said = np.array([fit.encoding.codes[says(_pick(fit, now), places)] for now in so_far])
    ballots = said[:, :, None] == np.arange(len(fit.encoding))
    tallies, heads = np.tensordot(fit.ensemble.weights[:number], ballots, 1), ballots.sum(axis=0)
    winners, by_heads = _leaders(tallies), _leaders(heads)
    tie = len(fit.encoding)
    if not (clear := np.flatnonzero(winners != tie).tolist()):
        return None

    def interest(k: int) -> tuple[bool, bool, float]:
        """Whether the votes α matter there, or the stumps disagree; and how far the points are."""
        away = (fit.points.features - places[k]) / np.maximum(np.ptp(places, axis=0), ROUNDING)
        return by_heads[k] != winners[k], heads[k].max() < number, (away**2).sum(axis=1).min()

    k = max(clear, key=interest)
    names = [short(name) for name in fit.encoding.names]
    options = (*names, "a tie")
    unweighted = "You counted the stumps. Each has a vote of its own size, α."
    slips = ((by_heads[k], unweighted), (said[-1, k], "That is what the newest stump says alone."))
    totals = []
    for code in np.flatnonzero(heads[k]):
        votes = " + ".join(sub("α", t + 1) for t in range(number) if said[t, k] == code)
        totals.append(f"For {names[code]}: {votes} = {quiet(tallies[k, code])}")
    learners = (f"{_rule(fit, now)}, with {captions.vote_line(now)}." for now in so_far)
    return Solution(
        OneOf(options, int(winners[k])),
        paragraphs(*totals, f"So H says {names[winners[k]]}."),
        tuple(Mistake(OneOf(options, int(code)), cause) for code, cause in slips),
        paragraphs(spot_text(fit.points, places[k]), *learners),
        spot=tuple(places[k].tolist()),
    )


def _reweighting_slips(
    fit: AdaBoostFit, now: Round, grow: float, shrink: float
) -> list[tuple[Floats, str]]:
    def times(if_wrong: float, if_right: float, weights: Floats = now.weights) -> Floats:
        return np.asarray(weights * np.where(now.wrong, if_wrong, if_right))

    slips = [
        (times(shrink, grow), "You swapped the factors. It is the wrong points that grow."),
        (times(grow, 1), "With the ½ in α, the right points shrink too, by exp(−α).")
        if fit.settings.half
        else (times(grow, 1 / grow), "With no ½ in α, the right points are multiplied by 1."),
        (times(grow, shrink, fit.points.shares), "You began from the first round's weights."),
    ]
    return [
        (times(grow, shrink), "You did not normalise. Divide each by the sum of them all."),
        *((weights / weights.sum(), cause) for weights, cause in slips),
        *slips,
    ]


def _places(points: Points) -> Floats:
    """(m, d). Each value is some point's, so it does not matter where in its gap a cut is."""
    return np.unique(spots(points) if len(points.columns) > 1 else points.features, axis=0)


def _leaders(tallies: Floats) -> Ints:
    """(m,) the class with the most of the (m, K) votes, or K where there is none clearly."""
    second, first = np.sort(tallies, axis=1)[:, -2:].T
    is_clear = first - second > CLEAR_LEAD
    return np.asarray(np.where(is_clear, tallies.argmax(axis=1), tallies.shape[1]))


def _pick(fit: AdaBoostFit, now: Round) -> Pick:
    assert now.stump is not None
    return fit.rounds.pick_of(now.number, now.stump)


def _rule(fit: AdaBoostFit, now: Round) -> str:
    rule = captions.rule(now.stump, fit.encoding, fit.points, 1)
    return f"{sub('h', now.number)} says {rule}"


def _givens(fit: AdaBoostFit, now: Round) -> tuple[Given, Given]:
    """The weights, and then whether the stump is right."""
    weights = Given("weight", _weights(now), Role.WEIGHTS)
    verdicts = tuple("wrong" if wrong else "right" for wrong in now.wrong)
    return weights, Given(f"{sub('h', now.number)} is", verdicts)


def _weights(now: Round) -> tuple[Number, ...]:
    """Fractions, while they are short enough for paper."""
    exact = [now.exact[row] for row in range(len(now.weights))] if now.exact else []
    return tuple(exact if exact and all(map(is_short, exact)) else now.weights.tolist())


def _error_of(now: Round) -> Number:
    return now.exact_error or now.error


def _in_both_ways(value: Number) -> str:
    return exactly(value if isinstance(value, Fraction) else None, float(value))
