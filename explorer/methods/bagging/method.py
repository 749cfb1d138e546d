"""One tree, Bagging and the forest as the registry lists them. They are set together."""

from dataclasses import replace
from functools import partial

from explorer.document.scene import MAX_TREES, Change, Scene, Workspace
from explorer.methods import plane
from explorer.methods.bagging import algorithm, gains, problems, questions, tree_questions
from explorer.methods.bagging.fit import BaggingFit, ForestFit, tree_count
from explorer.methods.bagging.growth import fit_tree
from explorer.methods.bagging.settings import BaggingSettings, controls, controls_of_one
from explorer.methods.base import FIRST_METHOD, Method, Panel
from explorer.methods.questions import MAX_ROUNDS_ASKED


def _more_trees(scene: Scene) -> Change | None:
    trees = tree_count(scene.settings["bagging"], scene)
    path = f"{FIRST_METHOD[scene.workspace]}.rounds" if scene.tied else "bagging.trees"
    return {path: min(2 * trees, MAX_TREES)} if trees < MAX_TREES else None


_GAINS = Panel.about(
    "tree",
    "gains",
    "Inspect",
    "What would each cut gain?",
    gains.every_cut,
    offered=lambda scene: scene.method == "tree",
)
_method = partial(
    Method,
    workspaces=(Workspace.CLASSIFY, Workspace.REGRESS),
    unit="tree",
    settings_key="bagging",
    defaults=BaggingSettings(),
    for_examples={"step": BaggingSettings(depth=2), "nile": BaggingSettings(depth=1)},
    as_scikit_learn={"criterion": "gini"},
    controls=controls,
)

TREE = _method(
    id="tree",
    title="One tree",
    worksheet=Workspace.CLASSIFY,
    questions=tree_questions.questions,
    problems=problems.one_tree,
    by_hand=lambda settings: replace(settings, by_split=True),
    fit=fit_tree,
    controls=controls_of_one,
    algorithm=algorithm.one_tree,
    depends_on=lambda settings, _: replace(settings, trees=1, features_per_split=0),
    flags={"depth": "depth", "seed": "seed", "criterion": "criterion"},
    layers=plane.LAYERS,
    panels=(_GAINS,),
)
BAGGING = _method(
    id="bagging",
    title="Bagging",
    questions=questions.questions,
    problems=problems.stumps,
    by_hand=lambda settings: replace(settings, trees=min(settings.trees, MAX_ROUNDS_ASKED)),
    fit=BaggingFit,
    algorithm=algorithm.bagging,
    depends_on=lambda settings, scene: (
        TREE.depends_on(replace(settings, by_split=False), scene),
        tree_count(settings, scene),
    ),
    more=_more_trees,
    flags={"trees": "rounds", **TREE.flags},
    layers=(*plane.LAYERS, *plane.WEIGHTED_LAYERS),
)
FOREST = replace(
    BAGGING,
    id="forest",
    title="Random forest",
    problems=partial(problems.stumps, forest=True),
    fit=ForestFit,
    algorithm=algorithm.forest,
    depends_on=lambda settings, scene: replace(
        settings, trees=tree_count(settings, scene), by_split=False
    ),
)
