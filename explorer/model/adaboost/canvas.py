"""AdaBoost's canvas. Until combine it is about the new learner; at combine, the ensemble."""

from dataclasses import replace

import numpy as np

from ensembles.arrays import Floats
from ensembles.fractions import ExactWeights
from ensembles.trees import Stump, winners
from explorer.model import plane
from explorer.model.adaboost import story, trial
from explorer.model.adaboost.rounds import Round, Rounds
from explorer.model.marks import Mark, Markers, Rule, Shading, Stroke, Tone
from explorer.model.picture import Key, Plot, Sign
from explorer.model.pointrun import PointRun, layered
from explorer.model.run import Moment
from explorer.model.scene import Scene
from explorer.model.wording import brief, is_short, short, sub

_FAINT_LEARNERS = 4
_JOINED = Stroke(Tone.ACCENT, 1.25)


def plot(run: PointRun, rounds: Rounds, moment: Moment) -> Plot:
    scene, cursor = moment.scene, moment.cursor
    dots = _markers(rounds, moment) if run.matches(scene) else plane.markers(scene)
    if tried := trial.tried(rounds, scene):
        return _learner_plot(run, rounds, scene, tried, dots, ringed=True)
    if cursor.round == 0:
        shown = plane.canvas(scene, dots)
    elif cursor.phase == "combine":
        shown = _ensemble_plot(run, rounds, scene, rounds[cursor.round], dots)
    else:
        shown = _learner_plot(run, rounds, scene, rounds[cursor.round], dots, cursor.phase != "fit")
    return replace(shown, notice=story.notice(rounds, moment))


def weights_at(rounds: Rounds, moment: Moment) -> tuple[Floats, ExactWeights | None]:
    """The weights that the markers show at the cursor, and their fractions if known."""
    number, phase = moment.cursor.round, moment.cursor.phase
    if number and phase == "reweight":
        return rounds[number].reweighted, None
    if number and phase in {"fit", "error", "vote"}:
        return rounds[number].weights, rounds[number].exact
    return rounds.model.sample_weights(number), rounds.exact_after(number)


def _markers(rounds: Rounds, moment: Moment) -> Markers:
    scene, cursor = moment.scene, moment.cursor
    weights, exact = weights_at(rounds, moment)
    earlier = rounds[cursor.round] if cursor.round and cursor.phase == "reweight" else None
    dots = plane.weighted(
        scene, plane.markers(scene), weights, earlier.weights if earlier else None
    )
    if not plane.wants_labels(scene):
        return dots
    labels = _labels(weights, exact)
    if earlier:
        pairs = zip(_labels(earlier.weights, earlier.exact), labels, strict=True)
        labels = tuple(f"{old} → {new}" for old, new in pairs)
    return replace(dots, labels=labels)


def _labels(weights: Floats, exact: ExactWeights | None) -> tuple[str, ...]:
    fractions = [exact[i] for i in range(len(weights))] if exact else []
    if fractions and all(map(is_short, fractions)):
        return tuple(map(str, fractions))
    return tuple(brief(weight) for weight in weights)


def _learner_plot(
    run: PointRun, rounds: Rounds, scene: Scene, now: Round, dots: Markers, ringed: bool
) -> Plot:
    name = "your stump" if now.on_trial else sub("h", now.number)
    under: tuple[Mark, ...] = ()
    keys: tuple[Key, ...] = ()
    if scene.layers.shading:
        under += (Shading(now.tree, np.ones(1), rounds.coding.inks, outline=None),)
        keys += (Key(f"shading: {name}"),)
    if so_far := run.outline_so_far(scene, now.number - 1):
        under += so_far
        keys += (Key("ensemble so far", plane.SO_FAR),)
    if ringed and scene.layers.rings and run.matches(scene):
        dots = replace(dots, ringed=now.wrong)
        keys += (Key("wrong" if now.on_trial else f"{name} is wrong", Sign.RING),)
    if dots.before is not None:
        keys += (Key("before", Sign.BEFORE),)
    line = _learner_line(rounds, scene, now, plane.LEARNER)
    return plane.canvas(scene, dots, under + line, subject=keys)


def _ensemble_plot(run: PointRun, rounds: Rounds, scene: Scene, now: Round, dots: Markers) -> Plot:
    under = layered(scene, run.ensemble_marks(scene, now.number))
    keys: tuple[Key, ...] = (Key("shading: the ensemble H"),) if scene.layers.shading else ()
    if scene.layers.earlier:
        recent = range(max(now.number - 1 - _FAINT_LEARNERS, 0), now.number - 1)
        stumps = (rounds.model.trees_.stump(t) for t in recent)
        cuts = [stump for stump in stumps if stump and stump.feature >= 0]
        under += tuple(Rule(cut.feature, cut.threshold, plane.EARLIER) for cut in cuts)
    if scene.layers.rings and run.matches(scene) and run.training_errors[now.number - 1] > 0:
        total = rounds.model.estimator_weights_[: now.number].sum()
        said = winners(rounds.model.training_votes(now.number), total)
        dots = replace(dots, ringed=said != run.target(run.points))
        keys += (Key("H is wrong", Sign.RING),)
    # The newest learner is only a thin line here, since its sides need not be the ensemble's.
    line = _learner_line(rounds, scene, now, _JOINED)
    if line:
        cut = f" cuts at {story.threshold_text(now.stump, run.points)}" if now.stump else ""
        keys += (Key(sub("h", now.number) + cut, _JOINED),)
    return plane.canvas(scene, dots, under + line, subject=keys)


def _learner_line(rounds: Rounds, scene: Scene, now: Round, stroke: Stroke) -> tuple[Mark, ...]:
    stump = now.stump
    if not (scene.layers.learner or now.on_trial) or (stump and stump.feature < 0):
        return ()
    if stump is None:
        return (Shading(now.tree, np.ones(1), rounds.coding.inks, False, stroke),)
    if stroke is _JOINED:
        return (Rule(stump.feature, stump.threshold, stroke),)
    return (_stump_rule(rounds, scene, stump, now.on_trial),)


def _stump_rule(rounds: Rounds, scene: Scene, stump: Stump, tried: bool) -> Rule:
    names = [short(name) for name in rounds.coding.names]
    feature = short(scene.data.points.feature_names[stump.feature])
    threshold = story.threshold_text(stump, scene.data.points)
    low = f"{feature} ≤ {threshold}: {names[stump.left]}"
    high = f"{feature} > {threshold}: {names[stump.right]}"
    drags = "trial.threshold" if tried else ""
    return Rule(stump.feature, stump.threshold, plane.LEARNER, low, high, drags)
