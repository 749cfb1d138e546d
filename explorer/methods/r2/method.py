"""AdaBoost.R2 as the registry lists it: its settings, phases, layers and panels."""

from dataclasses import dataclass
from functools import partial

from ensembles.r2 import LOSSES
from explorer.document.scene import Scene, Workspace
from explorer.document.timeline import Phase
from explorer.methods import boosting
from explorer.methods.base import Layer, Method, Panel
from explorer.methods.questions import Question
from explorer.methods.r2 import median, panels
from explorer.methods.r2.algorithm import algorithm
from explorer.methods.r2.fit import R2Fit
from explorer.plotspec.controls import Choice, Control, Switch, seed


@dataclass(frozen=True)
class R2Settings(boosting.BoostingSettings):
    depth: int = 3
    loss: str = "linear"
    resample: bool = True
    seed: int = 0


def _controls(scene: Scene) -> tuple[str, tuple[Control, ...]]:
    settings, losses = scene.settings["r2"], tuple((loss, loss) for loss in LOSSES)
    return f"{settings.summary} · {settings.loss}", (
        *boosting.controls("r2"),
        Choice("r2.loss", "Loss", losses, "How a residual becomes a loss from 0 to 1"),
        Switch("r2.resample", "Resample", "Off fits each tree to the weights themselves"),
        *([seed("r2.seed", "Decides the samples")] if settings.resample else []),
    )


R2 = Method(
    id="r2",
    title="AdaBoost.R2",
    workspaces=(Workspace.REGRESS,),
    questions=lambda *_: (
        Question(Phase.SAMPLE, "the sample", "Which points will count for most this round?"),
        Question(Phase.FIT, "the learner", "What curve will a small tree draw through them?"),
        Question(Phase.LOSS, "the losses", "Which point does the tree miss by most?"),
        Question(Phase.VOTE, "the vote", "Is the mean loss below ½, and what vote does it earn?"),
        Question(
            Phase.REWEIGHT, "the new weights", "Which markers will grow, and which will shrink?"
        ),
        Question(
            Phase.COMBINE,
            "the ensemble",
            "Where does the weighted median run, now that this tree has joined?",
        ),
    ),
    settings_key="r2",
    defaults=R2Settings(),
    for_examples={
        "": R2Settings(rounds=3, depth=1, resample=False),
        "step": R2Settings(depth=2),
        "nile": R2Settings(depth=1),
    },
    controls=_controls,
    algorithm=algorithm,
    point_columns=lambda _: ("weight", "h(x)", "residual", "loss L"),
    fit=R2Fit,
    more=partial(boosting.more_rounds, "r2"),
    flags=boosting.FLAGS | {name: name for name in ("loss", "resample", "seed")},
    layers=(*boosting.LAYERS, Layer("rings", "Residuals"), Layer("mean", "The weighted mean")),
    panels=(
        Panel.about("r2", "median", "Median", "Weighted median", median.median_panel, probes=True),
        Panel.about("r2", "errors", "Charts", "Errors and losses", panels.charts),
    ),
)

BESIDE_CLASSIFY = Panel.about("r2", "r2", R2.title, R2.title, median.beside_classify, joins=True)
