"""AdaBoost.R2 as the registry lists it."""

from functools import partial

from explorer.document.scene import Workspace
from explorer.methods import boosting
from explorer.methods.base import Layer, Method, Panel
from explorer.methods.r2 import median, panels
from explorer.methods.r2.algorithm import algorithm
from explorer.methods.r2.fit import R2Fit
from explorer.methods.r2.problems import problem
from explorer.methods.r2.questions import questions
from explorer.methods.r2.settings import R2Settings, controls

R2 = Method(
    id="r2",
    title="AdaBoost.R2",
    workspaces=(Workspace.REGRESS,),
    questions=questions,
    problems=problem,
    settings_key="r2",
    defaults=R2Settings(),
    for_examples={
        "": R2Settings(rounds=3, depth=1, resample=False),
        "step": R2Settings(depth=2),
        "nile": R2Settings(depth=1),
    },
    controls=controls,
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
