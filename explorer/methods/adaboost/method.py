"""AdaBoost as the registry lists it: its settings, phases, layers and panels."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from explorer.document.scene import Pick, Scene, Workspace
from explorer.methods import boosting
from explorer.methods.adaboost import margins, panels, probe, variants, why
from explorer.methods.adaboost.algorithm import algorithm
from explorer.methods.adaboost.fit import AdaBoostFit
from explorer.methods.adaboost.problems import problem
from explorer.methods.adaboost.questions import questions, why_not_by_hand
from explorer.methods.additive.method import is_additive
from explorer.methods.base import FitProgress, FitRequest, Layer, Method, Panel, Snapshot
from explorer.methods.impurities import IMPURITY_NAMES
from explorer.methods.label_encoding import class_count
from explorer.methods.point_fit import PointFit
from explorer.plotspec.controls import Button, Choice, Control, Note
from explorer.plotspec.plots import PlotGrid


@dataclass(frozen=True)
class AdaBoostSettings(boosting.BoostingSettings):
    picks: tuple[Pick, ...] = ()
    variant: str = "discrete"
    criterion: str = "error"
    """Or "gini", or "entropy"."""
    half: bool = True
    """Whether α has the ½."""

    @property
    def criterion_used(self) -> str:
        """Only stumps can go by error, so deeper trees take entropy in its place."""
        return "entropy" if self.criterion == "error" and self.depth > 1 else self.criterion

    @property
    def impurity(self) -> str:
        """The name of the impurity that the learners lower, or "" if they go by error."""
        return IMPURITY_NAMES.get(self.criterion_used, "")


def _controls(scene: Scene) -> tuple[str, tuple[Control, ...]]:
    settings = scene.settings["adaboost"]
    controls: tuple[Control, ...] = boosting.controls("adaboost")
    if class_count(scene) <= 2:
        options = ("discrete", "Discrete"), *((k, v.title) for k, v in variants.VARIANTS.items())
        controls += (Choice("adaboost.variant", "Variant", options, "What a learner's leaves say"),)
    if not _is_discrete(settings, scene):
        return settings.summary, controls + boosting.class_controls(scene)
    controls += _convention_controls(settings) + boosting.class_controls(scene)
    if settings.picks:
        controls += (Button("Forget the stumps chosen by hand", {"adaboost.picks": ()}),)
    unusual = {"gini": " · Gini", "entropy": " · entropy"}.get(settings.criterion, "")
    return settings.summary + unusual + ("" if settings.half else " · no ½"), controls


def _convention_controls(settings: AdaBoostSettings) -> tuple[Control, ...]:
    """The choices on which courses differ."""
    criteria = ("error", "weighted error"), ("gini", "Gini"), ("entropy", "entropy")
    votes = (True, "with the ½"), (False, "without the ½")
    vote_tip = "Without the ½, α is twice as large and only the wrong points are reweighted"
    controls: list[Control] = [
        Choice("adaboost.criterion", "Criterion", criteria, "What a learner's cuts lower")
    ]
    if settings.criterion != settings.criterion_used:
        controls.append(Note("Only stumps go by error. Deeper trees split on entropy."))
    return (*controls, Choice("adaboost.half", "Vote α", votes, vote_tip))


def _is_discrete(settings: AdaBoostSettings, scene: Scene) -> bool:
    return boosting.variant_of(settings, scene) == "discrete"


def _fit(request: FitRequest, progress: FitProgress) -> PointFit:
    kind = AdaBoostFit if _is_discrete(request.settings, request.scene) else variants.VariantFit
    return kind(request, progress)


def _panel(
    name: str,
    tab: str,
    title: str,
    build: Callable[[Snapshot, AdaBoostFit], PlotGrid],
    **more: bool,
) -> Panel:
    def if_discrete(snapshot: Snapshot, fit: PointFit) -> PlotGrid:
        if isinstance(fit, AdaBoostFit):
            return build(snapshot, fit)
        return PlotGrid(
            message=f"{fit.title} has no votes α. Choose the discrete variant for this."
        )

    def offered(scene: Scene) -> bool:
        return not is_additive(scene)

    return Panel.about("adaboost", name, tab, title, if_discrete, offered=offered, **more)


ADABOOST = Method(
    id="adaboost",
    title="AdaBoost",
    worksheet=Workspace.CLASSIFY,
    workspaces=(Workspace.CLASSIFY,),
    questions=questions,
    problems=problem,
    why_not_by_hand=why_not_by_hand,
    settings_key="adaboost",
    defaults=AdaBoostSettings(),
    for_examples={
        "": AdaBoostSettings(rounds=3),
        **dict.fromkeys(("circles", "xor", "diagonal"), AdaBoostSettings()),
        "spirals": AdaBoostSettings(rounds=100, depth=3),
        "vertical": AdaBoostSettings(rounds=1000),
        "spheres": AdaBoostSettings(rounds=400),
    },
    controls=_controls,
    algorithm=algorithm,
    point_columns=lambda scene: ("F", "w") if is_additive(scene) else ("weight", "margin/Σα"),
    fit=_fit,
    more=partial(boosting.more_rounds, "adaboost"),
    flags=boosting.FLAGS | {name: name for name in ("variant", "criterion", "half")},
    as_scikit_learn={"criterion": "gini", "half": False},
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
