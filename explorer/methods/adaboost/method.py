"""AdaBoost as the registry lists it: its settings, phases, layers and panels."""

from dataclasses import dataclass
from functools import partial

from explorer.document.edits import can_swap_signs, swap_signs
from explorer.document.scene import Pick, Scene, Workspace
from explorer.document.timeline import Phase
from explorer.methods import boosting
from explorer.methods.adaboost import margins, panels, probe, why
from explorer.methods.adaboost.algorithm import algorithm
from explorer.methods.adaboost.fit import AdaBoostFit
from explorer.methods.base import Layer, Method, Panel
from explorer.plotspec.controls import Button, Choice, Control
from explorer.plotspec.formatting import label


@dataclass(frozen=True)
class AdaBoostSettings(boosting.BoostingSettings):
    picks: tuple[Pick, ...] = ()


def _controls(scene: Scene) -> tuple[str, tuple[Control, ...]]:
    settings, classes = scene.settings["adaboost"], scene.data.points.classes
    controls: tuple[Control, ...] = boosting.controls("adaboost")
    if len(classes) > 2:
        against = ((k, f"{label(name)} against the rest") for k, name in enumerate(classes))
        tip = "One class against the rest is a two-class problem, with sign(Σαh)"
        controls += (Choice("positive", "Classes", ((None, "most votes wins"), *against), tip),)
    elif can_swap_signs(scene):
        controls += (Button("Swap +1 and −1", swap_signs(scene), "Make the other class +1"),)
    if settings.picks:
        controls += (Button("Forget the stumps chosen by hand", {"adaboost.picks": ()}),)
    return settings.summary, controls


_panel = partial(Panel.about, "adaboost")

ADABOOST = Method(
    id="adaboost",
    title="AdaBoost",
    workspaces=(Workspace.CLASSIFY,),
    phases=lambda _: {
        Phase.FIT: "Where would you cut, to get the least weight wrong?",
        Phase.ERROR: "Which points does it get wrong, and what do they weigh?",
        Phase.VOTE: "How large a vote does that error earn?",
        Phase.REWEIGHT: "Which markers will grow, and which will shrink?",
        Phase.NORMALISE: "What must the weights be divided by, to sum to 1 again?",
        Phase.COMBINE: "What does the ensemble say, now that this learner has joined?",
    },
    settings_key="adaboost",
    defaults=AdaBoostSettings(),
    by_hand=AdaBoostSettings(rounds=3),
    controls=_controls,
    algorithm=algorithm,
    fit=AdaBoostFit,
    more=partial(boosting.more_rounds, "adaboost"),
    flags=boosting.FLAGS,
    layers=(*boosting.LAYERS, Layer("rings", "Rings on mistakes")),
    panels=(
        _panel("votes", "Charts", "Each learner's ε and α", panels.error_and_vote),
        _panel("loss", "Charts", "Exponential loss and its bound", panels.loss_and_bound),
        _panel("stump", "Inspect", "Why this stump?", why.why_this_stump),
        _panel("alpha", "Inspect", "Why this α?", why.why_this_alpha),
        _panel(
            "colour",
            "Inspect",
            "Why this colour here?",
            probe.why_this_colour,
            compares=True,
            probes=True,
        ),
        _panel("point", "Inspect", "What happened to this point?", margins.point_history),
        _panel("margins", "Inspect", "How sure is it?", margins.margin_distribution),
    ),
)
