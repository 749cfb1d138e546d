"""AdaBoost's canvas. Until combine it is about the new learner; at combine, the ensemble."""

import math
from dataclasses import replace
from fractions import Fraction

from ensembles.arrays import Floats
from ensembles.combiners import winners
from ensembles.ensemble import Ensemble
from ensembles.fractions import ExactWeights
from ensembles.trees.structure import Stump, Trees
from explorer.document.scene import Scene
from explorer.document.timeline import Phase
from explorer.methods import plane
from explorer.methods.adaboost import captions, trial
from explorer.methods.adaboost.rounds import Round, Rounds
from explorer.methods.base import Snapshot
from explorer.methods.model_marks import ensemble_marks, learner_mark, outline_so_far
from explorer.methods.point_fit import PointFit
from explorer.plotspec.digits import digits_of
from explorer.plotspec.formatting import brief, is_short, short, sub
from explorer.plotspec.marks import ColourRole, Mark, Markers, Rule, Shading, Stroke
from explorer.plotspec.plots import LegendEntry, Plot, Sign

_FAINT_LEARNERS = 4
_JOINED = Stroke(ColourRole.ACCENT, 1.25)


def plot(fit: PointFit, rounds: Rounds, snapshot: Snapshot) -> Plot:
    scene, cursor = snapshot.scene, snapshot.cursor
    dots = _markers(rounds, snapshot) if fit.matches(scene) else plane.markers(scene)
    if tried := trial.tried(rounds, scene):
        return _learner_plot(fit, rounds, scene, tried, dots, ringed=True)
    if cursor.round == 0:
        shown = plane.canvas(scene, dots)
    elif cursor.phase == Phase.COMBINE:
        shown = _ensemble_plot(fit, rounds, scene, rounds[cursor.round], dots)
    else:
        shown = _learner_plot(
            fit, rounds, scene, rounds[cursor.round], dots, cursor.phase != Phase.FIT
        )
    return replace(shown, notice=captions.notice(fit, rounds, snapshot))


def weights_at(rounds: Rounds, snapshot: Snapshot) -> tuple[Floats, ExactWeights | None]:
    """The weights that the markers show at the cursor, and their fractions if known."""
    number, phase = snapshot.cursor.round, snapshot.cursor.phase
    if number and phase == Phase.REWEIGHT:
        return rounds[number].reweighted, None
    if number and phase in {Phase.FIT, Phase.ERROR, Phase.VOTE}:
        return rounds[number].weights, rounds[number].exact
    return rounds.model.sample_weights(number), rounds.exact_after(number)


def _markers(rounds: Rounds, snapshot: Snapshot) -> Markers:
    scene, cursor = snapshot.scene, snapshot.cursor
    weights, exact = weights_at(rounds, snapshot)
    earlier = rounds[cursor.round] if cursor.round and cursor.phase == Phase.REWEIGHT else None
    dots = plane.weighted(
        scene, plane.markers(scene), weights, earlier.weights if earlier else None
    )
    if not plane.wants_labels(scene):
        return dots
    labels = _labels(weights, exact)
    if earlier:
        if Z := rounds.exact_normaliser(earlier):
            labels = _labels(weights, rounds.exact_after(earlier.number), Z)
        pairs = zip(_labels(earlier.weights, earlier.exact), labels, strict=True)
        changed = earlier.wrong | earlier.half  # Without the ½, the right points keep their weight.
        labels = tuple(
            f"{old} → {new}" if changed[i] else old for i, (old, new) in enumerate(pairs)
        )
    return replace(dots, labels=labels)


def _labels(
    weights: Floats, exact: ExactWeights | None, total: Fraction | int = 1
) -> tuple[str, ...]:
    fractions = [exact[i] * total for i in range(len(weights))] if exact else []
    if fractions and all(map(is_short, fractions)):
        return tuple(map(str, fractions))
    return tuple(brief(weight) for weight in weights)


def _learner_plot(
    fit: PointFit, rounds: Rounds, scene: Scene, now: Round, dots: Markers, ringed: bool
) -> Plot:
    name = "your stump" if now.on_trial else sub("h", now.number)
    under: tuple[Mark, ...] = ()
    entries: tuple[LegendEntry, ...] = ()
    if scene.layers.shading:
        alone = scene.projection.restricted(Ensemble.of_equals(now.tree, len(rounds.encoding)))
        under += (Shading(alone, rounds.encoding.colours, outline=None),)
        entries += (LegendEntry(f"shading: {name}"),)
    if so_far := outline_so_far(fit, scene, now.number - 1):
        under += so_far
        entries += (LegendEntry("ensemble so far", plane.SO_FAR),)
    if ringed and scene.layers.rings and fit.matches(scene):
        dots = replace(dots, ringed=now.wrong)
        entries += (LegendEntry("wrong" if now.on_trial else f"{name} is wrong", Sign.RING),)
    if dots.before is not None:
        entries += (LegendEntry("before", Sign.BEFORE),)
    line = _learner_line(fit, scene, now, plane.LEARNER)
    return plane.canvas(scene, dots, under + line, subject=entries)


def _ensemble_plot(fit: PointFit, rounds: Rounds, scene: Scene, now: Round, dots: Markers) -> Plot:
    under = plane.layered(scene, ensemble_marks(fit, scene, now.number))
    entries: tuple[LegendEntry, ...] = (
        (LegendEntry("shading: the ensemble H"),) if scene.layers.shading else ()
    )
    if scene.layers.earlier:
        recent = range(max(now.number - 1 - _FAINT_LEARNERS, 0), now.number - 1)
        stumps = (rounds.model.trees_.stump(t) for t in recent)
        under += tuple(line for stump in stumps for line in _cut(scene, stump, plane.EARLIER))
    if scene.layers.rings and fit.matches(scene) and fit.training_errors[now.number - 1] > 0:
        total = rounds.model.estimator_weights_[: now.number].sum()
        predictions = winners(rounds.model.training_votes(now.number), total)
        dots = replace(dots, ringed=predictions != fit.target(fit.points))
        entries += (LegendEntry("H is wrong", Sign.RING),)
    # The newest learner is only a thin line here, since its sides need not be the ensemble's.
    line = _learner_line(fit, scene, now, _JOINED)
    if line:
        cut = ""
        if (stump := now.stump) and _is_at_a_number(stump):
            cut = f" cuts at {digits_of(fit.points, stump.feature).threshold(stump.threshold)}"
        entries += (LegendEntry(sub("h", now.number) + cut, _JOINED),)
    return plane.canvas(scene, dots, under + line, subject=entries)


def _learner_line(fit: PointFit, scene: Scene, now: Round, stroke: Stroke) -> tuple[Mark, ...]:
    stump = now.stump
    if not (scene.layers.learner or now.on_trial):
        return ()
    if stump is None:
        return (learner_mark(fit, scene, now.tree, stroke, filled=False),)
    lines = _cut(scene, stump, stroke)
    if stroke is _JOINED or not lines:
        return lines
    names = [short(name) for name in fit.encoding.names]
    if not _is_at_a_number(stump):  # The names on the axis say what its sides are.
        return lines
    low = f"{captions.condition(stump, scene.data.points)}: {names[stump.left]}"
    high = f"{captions.condition(stump, scene.data.points, left=False)}: {names[stump.right]}"
    return (replace(lines[0], low_text=low, high_text=high, draggable=now.on_trial),)


def _is_at_a_number(stump: Stump) -> bool:
    return stump.categories is None and math.isfinite(stump.threshold)


def _cut(scene: Scene, stump: Stump | None, stroke: Stroke) -> tuple[Rule, ...]:
    """The stump's line, or with categories its lines, if it cuts a feature that is on show."""
    axis = scene.projection.axis_of(stump.feature) if stump else None
    if stump is None or axis is None:
        return ()
    if _is_at_a_number(stump):
        return (Rule(axis, stump.threshold, stroke),)
    borders = scene.projection.borders(Trees.of_stump(stump), 0, scene.view.span(axis))
    return tuple(Rule(axis, at, stroke) for at in borders)
