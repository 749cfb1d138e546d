"""Newton boosting as the registry lists it."""

from functools import partial

from explorer.document.scene import Scene, Workspace
from explorer.document.timeline import Phase
from explorer.methods import boosting
from explorer.methods.additive import method as additive
from explorer.methods.additive.questions import why_not_by_hand
from explorer.methods.base import CodeLine, Method
from explorer.methods.gradient.losses import usual_loss
from explorer.methods.label_encoding import class_count
from explorer.methods.newton.fit import LEAF, NewtonFit, derivatives
from explorer.methods.newton.problems import problem
from explorer.methods.newton.pruning import what_was_pruned
from explorer.methods.newton.questions import questions
from explorer.methods.newton.settings import NewtonSettings, controls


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
    worksheet=Workspace.REGRESS,
    workspaces=(Workspace.CLASSIFY, Workspace.REGRESS),
    questions=questions,
    problems=problem,
    why_not_by_hand=why_not_by_hand,
    settings_key="newton",
    defaults=NewtonSettings(),
    for_examples={
        "": NewtonSettings(rounds=3, depth=2),
        "dosage": NewtonSettings(rounds=3, depth=2, start=0.5, reg_lambda=0.0),
        "spheres": NewtonSettings(rounds=400, learning_rate=1.0, depth=1),
    },
    opens=("dosage",),
    controls=controls,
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
