"""scikit-learn's own checks of an estimator, and that we do not need scikit-learn ourselves."""

import inspect
import subprocess
import sys

import pytest
from sklearn.utils.estimator_checks import check_estimator

import ensembles
from tests.ensembles.test_contract import NAMES

RESAMPLING = ("AdaBoostRegressor", "Bagging", "RandomForest")


@pytest.mark.filterwarnings("ignore:Estimator .* does not inherit from")
@pytest.mark.parametrize("name", NAMES)
def test_every_check_passes(name):
    model, excused = getattr(ensembles, name)(), {}
    if "n_estimators" in model.get_params():
        model.set_params(n_estimators=20 if name.startswith("Gradient") else 5)
    if name.startswith(RESAMPLING):
        excused["check_sample_weight_equivalence_on_dense_data"] = "Other rows give other draws."
    check_estimator(model, expected_failed_checks=excused, on_skip=None)


@pytest.mark.filterwarnings("ignore:Estimator .* does not inherit from")
@pytest.mark.parametrize(
    "model",
    [
        ensembles.AdaBoostClassifier(ensembles.DecisionTreeClassifier(2), 5),
        ensembles.AdaBoostClassifier(5, variant="real"),
    ],
)
def test_the_checks_pass_with_a_base_tree_or_for_two_classes_only(model):
    check_estimator(model, on_skip=None)


def test_scikit_learn_is_never_imported():
    program = """
import sys
from ensembles import *

X, y = [[1], [2], [3], [4]], [0, 1, 0, 1]
model = AdaBoostClassifier(DecisionTreeClassifier(max_depth=1), n_estimators=2)
try:
    model.predict(X)
except ValueError:
    model.set_params(estimator__max_depth=2).fit(X, y).estimators_[0].predict_proba(X)
assert "sklearn" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("name", NAMES)
def test_help_explains_every_setting(name):
    kind = getattr(ensembles, name)
    parameters, _ = inspect.getdoc(kind).split("Parameters\n")[1].split("Attributes\n")
    headings = [line.split(" : ")[0] for line in parameters.splitlines() if " : " in line]
    assert set(", ".join(headings).split(", ")) == set(inspect.signature(kind).parameters)
