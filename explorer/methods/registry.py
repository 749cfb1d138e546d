"""Every method. Menus, the command line and documents take their choices from here."""

from explorer.document.scene import Workspace
from explorer.methods.adaboost.method import ADABOOST
from explorer.methods.bagging.method import BAGGING, FOREST, TREE
from explorer.methods.base import Method
from explorer.methods.experiments.averaging import AVERAGING
from explorer.methods.experiments.complexity import COMPLEXITY, REGULARISATION
from explorer.methods.experiments.decorrelation import DECORRELATION
from explorer.methods.experiments.voting import VOTING
from explorer.methods.gradient.method import GRADIENT
from explorer.methods.newton.method import NEWTON
from explorer.methods.r2.method import R2

_ENSEMBLES = ADABOOST, R2, GRADIENT, NEWTON, TREE, BAGGING, FOREST
_EXPERIMENTS = COMPLEXITY, REGULARISATION, AVERAGING, VOTING, DECORRELATION

METHODS = {method.id: method for method in (*_ENSEMBLES, *_EXPERIMENTS)}


def methods_of(workspace: Workspace) -> list[Method]:
    return [method for method in METHODS.values() if workspace in method.workspaces]
