"""AdaBoost's canvas. Until combine it is about the new learner; at combine, the ensemble."""

from dataclasses import replace

from ensembles.arrays import Floats
from ensembles.ensemble import Ensemble
from ensembles.fractions import ExactWeights
from ensembles.trees.structure import Stump, winners
from explorer.document.scene import Scene
from explorer.methods import plane
from explorer.methods.adaboost import captions, trial
from explorer.methods.adaboost.rounds import Round, Rounds
from explorer.methods.base import Snapshot
from explorer.methods.point_method import PointRun, layered
from explorer.plotspec.formatting import brief, is_short, short, sub
from explorer.plotspec.marks import ColourRole, Mark, Markers, Rule, Shading, Stroke
from explorer.plotspec.plots import LegendEntry, Plot, Sign

_FAINT_LEARNERS = 4
_JOINED = Stroke(ColourRole.ACCENT, 1.25)


def plot(run: PointRun, rounds: Rounds, snapshot: Snapshot) -> Plot:
    scene, cursor = snapshot.scene, snapshot.cursor
    dots = _markers(rounds, snapshot) if run.matches(scene) else plane.markers(scene)
    if tried := trial.tried(rounds, scene):
        return _learner_plot(run, rounds, scene, tried, dots, ringed=True)
    if cursor.round == 0:
        shown = plane.canvas(scene, dots)
    elif cursor.phase == "combine":
        shown = _ensemble_plot(run, rounds, scene, rounds[cursor.round], dots)
    else:
        shown = _learner_plot(run, rounds, scene, rounds[cursor.round], dots, cursor.phase != "fit")
    return replace(shown, notice=captions.notice(rounds, snapshot))


def weights_at(rounds: Rounds, snapshot: Snapshot) -> tuple[Floats, ExactWeights | None]:
    """The weights that the markers show at the cursor, and their fractions if known."""
    number, phase = snapshot.cursor.round, snapshot.cursor.phase
    if number and phase == "reweight":
        return rounds[number].reweighted, None
    if number and phase in {"fit", "error", "vote"}:
        return rounds[number].weights, rounds[number].exact
    return rounds.model.sample_weights(number), rounds.exact_after(number)


def _markers(rounds: Rounds, snapshot: Snapshot) -> Markers:
    scene, cursor = snapshot.scene, snapshot.cursor
    weights, exact = weights_at(rounds, snapshot)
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
    keys: tuple[LegendEntry, ...] = ()
    if scene.layers.shading:
        under += (
            Shading(
                Ensemble.of_equals(now.tree, len(rounds.encoding.colours)),
                rounds.encoding.colours,
                outline=None,
            ),
        )
        keys += (LegendEntry(f"shading: {name}"),)
    if so_far := run.outline_so_far(scene, now.number - 1):
        under += so_far
        keys += (LegendEntry("ensemble so far", plane.SO_FAR),)
    if ringed and scene.layers.rings and run.matches(scene):
        dots = replace(dots, ringed=now.wrong)
        keys += (LegendEntry("wrong" if now.on_trial else f"{name} is wrong", Sign.RING),)
    if dots.before is not None:
        keys += (LegendEntry("before", Sign.BEFORE),)
    line = _learner_line(rounds, scene, now, plane.LEARNER)
    return plane.canvas(scene, dots, under + line, subject=keys)


def _ensemble_plot(run: PointRun, rounds: Rounds, scene: Scene, now: Round, dots: Markers) -> Plot:
    under = layered(scene, run.ensemble_marks(scene, now.number))
    keys: tuple[LegendEntry, ...] = (
        (LegendEntry("shading: the ensemble H"),) if scene.layers.shading else ()
    )
    if scene.layers.earlier:
        recent = range(max(now.number - 1 - _FAINT_LEARNERS, 0), now.number - 1)
        stumps = (rounds.model.trees_.stump(t) for t in recent)
        cuts = [stump for stump in stumps if stump and stump.feature >= 0]
        under += tuple(Rule(cut.feature, cut.threshold, plane.EARLIER) for cut in cuts)
    if scene.layers.rings and run.matches(scene) and run.training_errors[now.number - 1] > 0:
        total = rounds.model.estimator_weights_[: now.number].sum()
        said = winners(rounds.model.training_votes(now.number), total)
        dots = replace(dots, ringed=said != run.target(run.points))
        keys += (LegendEntry("H is wrong", Sign.RING),)
    # The newest learner is only a thin line here, since its sides need not be the ensemble's.
    line = _learner_line(rounds, scene, now, _JOINED)
    if line:
        cut = f" cuts at {captions.threshold_text(now.stump, run.points)}" if now.stump else ""
        keys += (LegendEntry(sub("h", now.number) + cut, _JOINED),)
    return plane.canvas(scene, dots, under + line, subject=keys)


def _learner_line(rounds: Rounds, scene: Scene, now: Round, stroke: Stroke) -> tuple[Mark, ...]:
    stump = now.stump
    if not (scene.layers.learner or now.on_trial) or (stump and stump.feature < 0):
        return ()
    if stump is None:
        return (
            Shading(
                Ensemble.of_equals(now.tree, len(rounds.encoding.colours)),
                rounds.encoding.colours,
                False,
                stroke,
            ),
        )
    if stroke is _JOINED:
        return (Rule(stump.feature, stump.threshold, stroke),)
    return (_stump_rule(rounds, scene, stump, now.on_trial),)


def _stump_rule(rounds: Rounds, scene: Scene, stump: Stump, tried: bool) -> Rule:
    names = [short(name) for name in rounds.encoding.names]
    feature = short(scene.data.points.feature_names[stump.feature])
    threshold = captions.threshold_text(stump, scene.data.points)
    low = f"{feature} ≤ {threshold}: {names[stump.left]}"
    high = f"{feature} > {threshold}: {names[stump.right]}"
    drags = "trial.threshold" if tried else ""
    return Rule(stump.feature, stump.threshold, plane.LEARNER, low, high, drags)
