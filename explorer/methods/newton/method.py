"""Newton boosting as the registry lists it."""

from dataclasses import dataclass
from functools import partial

from explorer.document.scene import Scene, Workspace
from explorer.document.timeline import Phase
from explorer.methods import boosting
from explorer.methods.additive import method as additive
from explorer.methods.base import CodeLine, Method
from explorer.methods.gradient.losses import usual_loss
from explorer.methods.label_encoding import class_count
from explorer.methods.newton.fit import LEAF, NewtonFit, derivatives
from explorer.methods.newton.pruning import what_was_pruned
from explorer.methods.questions import Question
from explorer.plotspec.controls import Control, Number

_QUESTIONS = (
    Question(
        Phase.DERIVATIVES, "the derivatives", "Which way, and how hard, does each point pull?"
    ),
    Question(Phase.GROW, "the gain", "Which cut will gain most?"),
    Question(Phase.PRUNE, "pruning", "Which splits gain too little to stay?"),
    Question(Phase.LEAF, "the leaves", "What does λ do to the value of a small leaf?"),
)


@dataclass(frozen=True)
class NewtonSettings(additive.AdditiveSettings):
    rounds: int = 100
    learning_rate: float = 0.3
    depth: int = 6
    reg_lambda: float = 1.0
    gamma: float = 0.0
    min_child_weight: float = 1.0


def _controls(scene: Scene) -> tuple[str, tuple[Control, ...]]:
    settings = scene.settings["newton"]
    penalty = partial(Number, low=0, high=10**12, decimals=2)
    summary = [settings.summary_in(scene), f"λ = {settings.reg_lambda:g}"]
    summary += [f"γ = {settings.gamma:g}"] * (settings.gamma > 0)
    summary += [f"Σh ≥ {settings.min_child_weight:g}"] * (settings.min_child_weight != 1)
    return " · ".join(summary), (
        *boosting.controls("newton"),
        penalty("newton.reg_lambda", "λ", tip="Shrinks each leaf, a small one most"),
        penalty("newton.gamma", "γ", tip="The least gain that keeps a split"),
        penalty("newton.min_child_weight", "Least Σh", tip="On each side: min_child_weight"),
        *additive.controls("newton", scene, probability=bool(scene.data.points.classes)),
        *additive.seed_control("newton", settings.subsample < 1),
    )


def _algorithm(scene: Scene) -> tuple[CodeLine, ...]:
    settings = scene.settings["newton"]
    g, h = derivatives(class_count(scene)).split(r",\quad ")
    return additive.algorithm(
        settings,
        usual_loss(class_count(scene)).start if settings.start_for(scene) is None else None,
        *additive.probability(class_count(scene), Phase.DERIVATIVES),
        CodeLine(g, Phase.DERIVATIVES),
        CodeLine(h, Phase.DERIVATIVES),
        CodeLine(r"\text{grow by gain}=S_L+S_R-S", Phase.GROW),
        CodeLine(r"\text{where }S=G^2/(H+\lambda)", Phase.GROW),
        CodeLine(r"\text{prune where gain}\lt\gamma", Phase.PRUNE),
        CodeLine(LEAF, Phase.LEAF),
    )


NEWTON = Method(
    id="newton",
    title="Newton boosting (XGBoost)",
    workspaces=(Workspace.CLASSIFY, Workspace.REGRESS),
    questions=lambda settings, _: additive.questions(settings, _QUESTIONS),
    settings_key="newton",
    defaults=NewtonSettings(),
    for_examples={
        "": NewtonSettings(rounds=3, depth=2),
        "dosage": NewtonSettings(rounds=3, depth=2, start=0.5, reg_lambda=0.0),
        "spheres": NewtonSettings(rounds=400, learning_rate=1.0, depth=1),
    },
    opens=("dosage",),
    controls=_controls,
    algorithm=_algorithm,
    point_columns=lambda _: ("F", "g", "h"),
    fit=NewtonFit,
    more=partial(boosting.more_rounds, "newton"),
    flags={name: name for name in ("gamma", "min_child_weight")}
    | {"reg_lambda": "lambda"}
    | additive.FLAGS,
    layers=additive.LAYERS,
    panels=(
        additive.panel(
            "pruning",
            "Inspect",
            "What did λ and γ prune?",
            what_was_pruned,
            NewtonFit,
            lambda scene: scene.method == "newton",
        ),
    ),
)
