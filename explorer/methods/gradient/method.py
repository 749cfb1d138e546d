"""Gradient boosting as the registry lists it."""

from functools import partial

from explorer.document.scene import Scene, Workspace
from explorer.document.timeline import Phase
from explorer.methods import boosting
from explorer.methods.additive import method as additive
from explorer.methods.additive.questions import why_not_by_hand
from explorer.methods.base import CodeLine, Method
from explorer.methods.gradient.fit import GradientFit
from explorer.methods.gradient.problems import problem
from explorer.methods.gradient.questions import questions
from explorer.methods.gradient.settings import GradientSettings, controls
from explorer.methods.label_encoding import class_count


def _algorithm(scene: Scene) -> tuple[CodeLine, ...]:
    settings = scene.settings["gradient"]
    loss = settings.loss_in(scene)
    return additive.algorithm(
        settings,
        loss.start if settings.start_for(scene) is None else None,
        *additive.probability(class_count(scene) * (loss.title == "logistic"), Phase.RESIDUAL),
        CodeLine(f"r_i={loss.residual}", Phase.RESIDUAL),
        CodeLine(r"\text{fit a tree }h_t\text{ to the }r_i", Phase.FIT),
        CodeLine(f"c={loss.leaf}", Phase.LEAF),
    )


GRADIENT = Method(
    id="gradient",
    title="Gradient boosting",
    worksheet=Workspace.REGRESS,
    workspaces=(Workspace.CLASSIFY, Workspace.REGRESS),
    questions=questions,
    problems=problem,
    why_not_by_hand=why_not_by_hand,
    settings_key="gradient",
    defaults=GradientSettings(),
    for_examples={
        "": GradientSettings(rounds=3, learning_rate=1.0, depth=1),
        "r2-by-hand": GradientSettings(rounds=6, learning_rate=1.0, depth=1, start=0.0),
        "spheres": GradientSettings(rounds=400, learning_rate=1.0, depth=1),
    },
    opens=("rents",),
    controls=controls,
    algorithm=_algorithm,
    point_columns=lambda _: ("F", "r"),
    fit=GradientFit,
    more=partial(boosting.more_rounds, "gradient"),
    flags={"loss": "loss", "class_loss": "loss", **additive.FLAGS},
    layers=additive.LAYERS,
    panels=additive.PANELS,
)
