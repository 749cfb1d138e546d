"""The words for each step of AdaBoost."""

import math

import numpy as np

from ensembles.adaboost import vote as vote_for
from ensembles.stops import StopReason
from ensembles.trees.structure import Stump, Trees
from explorer.data.points import Points
from explorer.document.bounds import Bounds, Span
from explorer.document.scene import Scene
from explorer.document.timeline import Phase
from explorer.methods import boosting
from explorer.methods.adaboost import algorithm
from explorer.methods.adaboost.rounds import Round, Rounds
from explorer.methods.base import Snapshot
from explorer.methods.impurities import IMPURITY, IMPURITY_NAMES
from explorer.methods.label_encoding import LabelEncoding
from explorer.methods.point_fit import PointFit
from explorer.plotspec.formatting import counted, exactly, is_short, percent, quiet, short, sub
from explorer.plotspec.marks import ColourRole, Dots, Line, Stroke
from explorer.plotspec.plots import Axis, Caption, Plot
from explorer.plotspec.questions import question


def caption(fit: PointFit, rounds: Rounds, snapshot: Snapshot) -> Caption:
    scene, cursor = snapshot.scene, snapshot.cursor
    if cursor.round == 0:
        told = boosting.opening_caption(scene.data.points)
    elif cursor.phase == Phase.FIT:
        told = _fit(rounds, scene, rounds[cursor.round])
    elif cursor.phase == Phase.COMBINE:
        told = _combine(fit, rounds, rounds[cursor.round])
    else:
        tell = {
            Phase.ERROR: _error,
            Phase.VOTE: _vote,
            Phase.REWEIGHT: _reweight,
            Phase.NORMALISE: _normalise,
        }
        told = tell[cursor.phase](rounds, rounds[cursor.round])
    return told


def notice(fit: PointFit, rounds: Rounds, snapshot: Snapshot) -> str:
    """What must be said on the canvas: a stop, or a hand-picked stump that no longer serves."""
    model, number, last = rounds.model, snapshot.cursor.round, rounds.kept
    if number in model.set_aside_:
        return f"Your stump for round {number} no longer beats chance, so it is set aside."
    if (
        number == 0
        or snapshot.combined < last
        or (number > last and snapshot.cursor.phase == Phase.FIT)
    ):
        return ""
    name, depth = sub("h", last + 1), model.max_depth
    learner = "stump" if depth == 1 else f"tree of depth {depth}"
    match model.stop_reason_:
        case StopReason.PERFECT if last == 1:
            hint = "Put a point among the other class" if depth == 1 else "Lower the depth"
            return f"One {learner} makes no mistakes, so boosting stops. {hint} to see it work."
        case StopReason.PERFECT:
            return f"{sub('h', last)} makes no mistakes, so it decides alone and boosting stops."
        case StopReason.NO_BETTER_THAN_CHANCE:
            which = "best" if depth == 1 else "next"
            found = f"the {which} {learner} has ε = {quiet(boosting.learner_errors(fit)[-1])}"
            told = f"Boosting stops at round {last + 1}: {found}, no better than chance."
            if last == 0:
                told += " With no learner, it predicts the commonest class."
            return f"{told} {boosting.advice_on_depth(fit)}"
        case StopReason.MODEL_TOO_LARGE:
            return boosting.TOO_LARGE
        case StopReason.WEIGHTS_COLLAPSED:
            why = f"the points that {name} gets wrong weigh almost nothing"
            return (
                f"Boosting stops: the weights have collapsed, and {why}. Lower the learning rate."
            )
    return ""


def condition(stump: Stump, points: Points, left: bool = True, in_full: bool = False) -> str:
    return question(points, Trees.of_stump(stump), 0, left, in_full)


def rule(stump: Stump | None, encoding: LabelEncoding, points: Points, depth: int | None) -> str:
    """A learner in one line, for tables."""
    if stump is None:
        return f"tree of depth ≤ {depth}"
    left, right = encoding.names[stump.left], encoding.names[stump.right]
    if stump.feature < 0:
        return f"{left} everywhere"
    return f"{left} if {condition(stump, points, in_full=True)}, else {right}"


def error_line(now: Round) -> str:
    return f"{sub('ε', now.number)} = {exactly(now.exact_error, now.error)}"


def vote_line(now: Round) -> str:
    return "" if now.vote is None else f"{sub('α', now.number)} = {quiet(now.vote)}"


def vote_formula(rounds: Rounds) -> str:
    model = rounds.model
    return algorithm.vote_formula(len(rounds.encoding) == 2, model.learning_rate, model.half)


def impurity_name(rounds: Rounds) -> str:
    return IMPURITY_NAMES[str(rounds.model.criterion)]


def vote_curve(rounds: Rounds, now: Round) -> Plot:
    """α against ε, with this round's place on it."""
    classes, rate, chance = len(rounds.encoding), rounds.model.learning_rate, float(rounds.chance)
    errors = chance * np.linspace(0.1, 1, 40) ** 2
    votes = np.array([vote_for(error, classes, rate, now.half) for error in errors])
    vote = now.vote if now.vote and now.mistakes else 0.0
    here = Dots(np.array([now.error]), np.array([vote]), size=9.0)
    ticks = ((0.0, "0"), (chance, f"ε = {rounds.chance}"))
    return Plot(
        Bounds(Span(-0.04, chance + 0.04), Span.around(np.array([0, votes[0], vote]), 0.12)),
        (Line(errors, votes, Stroke(ColourRole.MUTED, 1.5)), *([here] if now.mistakes else [])),
        x=Axis(ticks=ticks),
        y=Axis("α", ticks=()),
    )


def _fit(rounds: Rounds, scene: Scene, now: Round) -> Caption:
    name, stump = sub("h", now.number), now.stump
    formula = IMPURITY.get(str(rounds.model.criterion), algorithm.LEAST_ERROR)
    if rounds.model.max_depth != 1 and not now.by_hand:
        depth = rounds.model.max_depth
        sentence = f"{name} is a tree of depth up to {depth}, grown to suit the heavier points."
        return Caption(sentence, formula, ("pₖ: share of weight",))
    assert stump is not None
    names = [short(name) for name in rounds.encoding.names]
    if stump.feature < 0:
        why = "there is nowhere to cut" if rounds.by_impurity else "any cut gets more weight wrong"
        sentence = f"{name} says {names[stump.left]} everywhere: {why}."
        return Caption(sentence, formula, (f"{name} = {names[stump.left]}",))
    if now.by_hand:
        sentence, formula = f"{name} is the stump that you chose by hand.", ""
    elif now.impurity is not None:
        sentence = _purest(rounds, now, stump, now.impurity)
    elif now.ties > 1:
        sentence = f"{now.ties:,} stumps tie for the least weighted error; {name} is the first."
    elif scene.has_many_columns:
        columns = scene.data.points.feature_names
        sentence = (
            f"Of all {len(columns):,} columns, {short(columns[stump.feature])} has the best cut."
        )
    else:
        sentence = f"Of all stumps, {name} gets the least weight wrong."
    cut = condition(stump, scene.data.points)
    return Caption(
        sentence, formula, (f"{names[stump.left]} if {cut}", f"else {names[stump.right]}")
    )


def _purest(rounds: Rounds, now: Round, stump: Stump, impurity: float) -> str:
    name, least = sub("h", now.number), f"the least {impurity_name(rounds)}, {quiet(impurity)}"
    sentence = f"Of all cuts, {name} leaves {least}."
    if now.ties > 1:
        sentence = f"{now.ties:,} cuts tie for {least}; {name} is the first."
    if stump.left == stump.right:
        return f"{sentence} {same_class(rounds, stump)}"
    return f"{sentence} Each side says its heaviest class."


def same_class(rounds: Rounds, stump: Stump) -> str:
    """Why both sides of a stump that was chosen by impurity say one class."""
    return f"No class outweighs “{short(rounds.encoding.names[stump.left])}” on either side."


def _error(rounds: Rounds, now: Round) -> Caption:
    name, wrong = sub("h", now.number), counted(now.mistakes, "point")
    if now.mistakes == 0:
        sentence = f"{name} gets no point wrong."
    elif now.vote is not None:
        sentence = f"{name} gets {wrong} wrong. Its error is the weight that is ringed."
    elif rounds.model.stop_reason_ is StopReason.WEIGHTS_COLLAPSED:
        sentence = f"{name} gets {wrong} wrong, but too little weight to go on, so it is dropped."
    else:
        sentence = f"Guessing has error {rounds.chance}. {name} is no better, so it is dropped."
    return Caption(sentence, algorithm.ERROR, (error_line(now),))


def _vote(rounds: Rounds, now: Round) -> Caption:
    name, numbers = sub("h", now.number), (error_line(now), vote_line(now))
    if now.mistakes == 0:
        sentence = f"With no mistakes α would be infinite. {name} gets enough to decide alone."
        return Caption(sentence, r"\alpha_t=1+\sum_{s\lt t}\alpha_s", numbers)
    sentence = f"The further its error is below {rounds.chance}, the larger the vote of {name}."
    return Caption(sentence, vote_formula(rounds), numbers, vote_curve(rounds, now))


def _reweight(rounds: Rounds, now: Round) -> Caption:
    name, vote = sub("h", now.number), now.vote or 0.0
    formula = algorithm.reweight_formula(len(rounds.encoding) == 2, now.half)
    if now.mistakes == 0:
        return Caption("No point is wrong, so no point gains on another.", formula)
    grow, shrink = quiet(math.exp(vote)), quiet(math.exp(-vote))
    error, odds = now.exact_error, None
    if error and is_short(error) and rounds.model.learning_rate == 1:
        odds = (1 - error) / error * (len(rounds.encoding) - 1)
    wrong, right = counted(now.mistakes, "mistake"), np.count_nonzero(rounds.counted) - now.mistakes
    if not now.half:
        sentence = f"Weight is added to the {wrong} of {name}, and the other points keep theirs."
        return Caption(
            sentence, formula, (f"wrong: × {exactly(odds, math.exp(vote))}", "right: × 1")
        )
    if odds:
        grow, shrink = f"√({odds}) = {grow}", f"√({1 / odds}) = {shrink}"
    sentence = f"Weight moves to the {wrong} of {name}, from the {right:,} that it gets right."
    return Caption(sentence, formula, (f"wrong: × {grow}", f"right: × {shrink}"))


def _normalise(rounds: Rounds, now: Round) -> Caption:
    if now.mistakes == 0:
        return Caption("Nothing was reweighted, so the weights still add up to 1.")
    sentence = "Dividing by their sum makes the weights add up to 1 again."
    if rounds.model.learning_rate == 1:
        held = "half" if len(rounds.encoding) == 2 else rounds.chance
        sentence = f"The weights add up to 1 again, and the mistakes now hold exactly {held}."
    Z = exactly(rounds.exact_normaliser(now), rounds.model.normalisers_[now.number - 1])
    total = f"{sub('Z', now.number)} = {Z}"
    return Caption(sentence, r"w_i\leftarrow\frac{w_i}{Z_t},\quad Z_t=\sum_i w_i", (total,))


def _combine(fit: PointFit, rounds: Rounds, now: Round) -> Caption:
    error, result = fit.training_errors[now.number - 1], "gets every training point right"
    if error and fit.points.weights is None:
        result = (
            f"gets {round(error * len(now.wrong)):,} of {len(now.wrong):,} training points wrong"
        )
    elif error:
        result = f"gets {percent(error)} of the rows' own weight wrong"
    name, stump = sub("h", now.number), now.stump
    if stump and stump.feature < 0:
        name += f" says {rounds.encoding.names[stump.left]} everywhere, as no cut does better. It"
    elif stump and stump.left == stump.right:
        name += f" says {short(rounds.encoding.names[stump.left])} on both sides of its cut. It"
    elif now.ties > 1 and not now.by_hand:
        name += f", the first of {now.ties:,} tied stumps,"
    two = len(rounds.encoding) == 2
    sentence = f"{name} {'joins the vote' if two else 'joins, and most votes wins'}."
    numbers = error_line(now), vote_line(now)
    return Caption(f"{sentence} The ensemble {result}.", algorithm.COMBINE[two], numbers)
