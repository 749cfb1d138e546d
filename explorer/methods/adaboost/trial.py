"""Be the weak learner: a stump tried by hand, and accepted if it beats chance."""

from dataclasses import replace
from decimal import Decimal

from explorer.document.scene import Change, Pick, Scene
from explorer.document.timeline import Cursor, Phase
from explorer.methods.adaboost import captions
from explorer.methods.adaboost.rounds import Round, Rounds
from explorer.methods.base import Snapshot
from explorer.methods.label_encoding import ABSENT
from explorer.methods.point_fit import PointFit
from explorer.plotspec.controls import Button, Choice, Control, Number, Popover
from explorer.plotspec.digits import digits_of
from explorer.plotspec.formatting import counted, exponent, quiet
from explorer.plotspec.plots import Caption


def tried(rounds: Rounds, scene: Scene) -> Round | None:
    """The round with the user's stump, while one is being tried."""
    pick = scene.trial
    if pick is None or pick.round > min(rounds.kept + 1, rounds.model.n_estimators):
        return None
    known = ABSENT not in map(rounds.encoding.code_of, (pick.left, pick.right))
    return rounds.tried(pick) if known else None


def caption(rounds: Rounds, snapshot: Snapshot) -> Caption | None:
    scene, now = snapshot.scene, tried(rounds, snapshot.scene)
    if now is None or scene.trial is None:
        return None
    if now.vote is None:
        sentence = f"This is no better than guessing, which has error {rounds.chance}."
        sentence += snapshot.hint(" Drag the line, or flip its sides.")
    else:
        sentence = (
            snapshot.hint("Drag the line. ") + f"It gets {counted(now.mistakes, 'point')} wrong."
        )
    if now.vote is not None and now.impurity is not None:
        sentence += f" Its {captions.impurity_name(rounds)} is {quiet(now.impurity)}."
    return Caption(
        sentence,
        captions.vote_formula(rounds),
        (captions.error_line(now), captions.vote_line(now) or "no vote"),
        heading=f"Your stump {now.number}",
        controls=_controls(rounds, scene, scene.trial, useful=now.vote is not None),
    )


def _controls(rounds: Rounds, scene: Scene, pick: Pick, useful: bool) -> tuple[Control, ...]:
    flipped = replace(pick, left=pick.right, right=pick.left)
    controls: list[Control] = [
        Popover("Choose", _choices(rounds, scene, pick), "Pick a best stump, or type one in"),
        Button("Flip sides", {"trial": flipped}, "Swap the classes of the two sides"),
    ]
    if len(shown := _cuttable(scene)) == 2:
        axis = 1 - shown.index(pick.feature)
        turned = replace(pick, feature=shown[axis], threshold=scene.view.centre[axis])
        controls.append(Button("Flip axis", {"trial": turned}, "Cut along the other feature"))
    others = (other for other in scene.settings["adaboost"].picks if other.round != pick.round)
    accepted = {
        "adaboost.picks": (*others, pick),
        "cursor": Cursor(pick.round, Phase.FIT if scene.by_phase else Phase.COMBINE),
    }
    return (
        *controls,
        Button("Cancel", {"trial": None}, "Keep the stump that the round had"),
        Button("Accept", accepted, "Boost on from this stump", primary=True, enabled=useful),
    )


def _choices(rounds: Rounds, scene: Scene, pick: Pick) -> tuple[Control, ...]:
    encoding, points, shown = rounds.encoding, scene.data.points, scene.projection.shown
    span = scene.view.span(shown.index(pick.feature))
    cuts = [
        stump for stump in rounds.model.tied_stumps(pick.round) if stump.feature in _cuttable(scene)
    ]
    best = tuple(
        (rounds.pick_of(pick.round, s), captions.rule(s, encoding, points, 1)) for s in cuts
    )
    classes = tuple(zip(encoding.class_indices, encoding.names, strict=True))
    written = Decimal(digits_of(points, pick.feature).threshold(pick.threshold).replace("−", "-"))
    decimals = min(max(2, 3 - exponent(span.half), -int(written.as_tuple().exponent)), 30)
    return (
        *([Choice("trial", "Tied for best" if len(best) > 1 else "Best", best)] if best else []),
        Number("trial.threshold", "Threshold", *span.ends, span.half / 20, decimals=decimals),
        Choice("trial.left", "At or below it", classes),
        Choice("trial.right", "Above it", classes),
    )


def begin(fit: PointFit, rounds: Rounds, snapshot: Snapshot) -> Change | None:
    """Starts from this round's stump once that is known, else from a cut down the middle."""
    scene, shown = snapshot.scene, _cuttable(snapshot.scene)
    if rounds.model.max_depth != 1 or scene.trial or not shown:
        return None
    number = max(snapshot.cursor.round, 1)
    stump = fit.learner(number).stump(0) if snapshot.cursor.round else None
    if stump and stump.feature in shown:
        pick = rounds.pick_of(number, stump)
    else:
        middle = scene.view.centre[scene.projection.shown.index(shown[0])]
        left, right = rounds.encoding.class_indices[:2]
        pick = Pick(number, shown[0], middle, left, right)
    return {"cursor": Cursor(number, Phase.FIT), "trial": pick}


def _cuttable(scene: Scene) -> list[int]:
    """The features in sight that a line alone can cut: those with no categories and no gaps."""
    on_show = zip(scene.projection.shown, scene.projection.scales, strict=True)
    return [feature for feature, scale in on_show if scale.is_plain and not scene.shows_columns]
