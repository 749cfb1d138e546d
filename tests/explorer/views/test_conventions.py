"""Other courses' AdaBoost in the window: stumps by impurity, and α without the ½."""

import math
from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import ensemble

from explorer.data.examples.catalog import EXAMPLES
from explorer.document.timeline import Cursor, Phase
from explorer.plotspec.marks import Dots
from explorer.storage import read_document, write_document
from tests.ensembles.samples import TEN_X, TEN_Y, line, noisy
from tests.explorer.user import document_of

SETTINGS = "Settings of AdaBoost"
AS_SCIKIT_LEARN = "Step", "As scikit-learn"
THEIRS = {"adaboost__criterion": "gini", "adaboost__half": False}


def columns(user):
    return {column.key: column.values for column in user.session.snapshot.fit.table().columns}


def is_ticked(user):
    return user.window.commands.actions["as-scikit-learn"].isChecked()


def test_gini_cuts_the_ten_points_in_another_order(user):
    user.set_in(SETTINGS, Criterion="Gini")
    for cut in ("+1 if x₁ ≤ 2.5", "−1 if x₂ ≤ 6.5", "+1 if x₁ ≤ 8.5"):
        user.press("Shift+Right")
        assert cut in user.card
        user.press("Right")


@pytest.mark.parametrize(("classes", "rate"), [(2, 1), (3, 1), (2, 0.5)])
def test_as_scikit_learn_gives_its_errors_and_votes_for_fifty_rounds(open_window, classes, rate):
    X, y = noisy(200, classes)
    X = X.astype(np.float32)
    user = open_window(document_of(X, y, task="classify"))
    user.choose(*AS_SCIKIT_LEARN)
    user.set_in(SETTINGS, **{"Learning rate ν": rate})
    peer = ensemble.AdaBoostClassifier(learning_rate=rate, random_state=0).fit(X, y)
    assert len(peer.estimators_) == 50
    assert_allclose(columns(user)["error"], peer.estimator_errors_, rtol=1e-9)
    assert_allclose(columns(user)["alpha"], peer.estimator_weights_, rtol=1e-9)


def test_the_menu_entry_is_one_edit_and_follows_the_controls(user):
    before = user.scene.settings
    user.choose(*AS_SCIKIT_LEARN)
    assert is_ticked(user)
    assert user.scene.settings["bagging"].criterion == "gini"
    user.press("Ctrl+Z")
    assert (user.scene.settings, is_ticked(user)) == (before, False)
    user.choose(*AS_SCIKIT_LEARN)
    user.set_in(SETTINGS, **{"Vote α": "with the ½"})
    assert not is_ticked(user)
    user.choose(*AS_SCIKIT_LEARN)
    user.choose(*AS_SCIKIT_LEARN)
    assert user.scene.settings == before


def test_the_conventions_outlast_an_example_and_are_saved(user, tmp_path):
    user.choose(*AS_SCIKIT_LEARN)
    user.choose("Examples", EXAMPLES["spirals"].title)
    assert (user.scene.settings["adaboost"].depth, is_ticked(user)) == (3, True)
    write_document(tmp_path / "course.ensemble", user.session.document)
    assert read_document(tmp_path / "course.ensemble").scene.settings == user.scene.settings


def test_the_cards_of_a_round_without_the_half(user):
    user.choose(*AS_SCIKIT_LEARN)
    user.press("Shift+Right")
    assert "2 cuts tie for the least Gini impurity, 0.375" in user.card
    user.press("Shift+Right", "Shift+Right")
    assert f"α₁ = {math.log(7 / 3):.4f}" in user.card
    assert r"\frac{1}{2}" not in user.window.card.view.caption.formula
    user.press("Shift+Right")
    assert "wrong: × 7/3 = 2.3333 | right: × 1" in user.card
    assert Counter(user.markers.labels) == {"1/10": 7, "1/10 → 7/30": 3}
    user.press("Shift+Right")
    assert "Z₁ = 7/5 = 1.4" in user.card
    assert Counter(user.markers.labels) == {"1/14": 7, "1/6": 3}


def test_the_loss_and_its_minimum_are_those_of_half_the_votes(open_window):
    user = open_window(document_of(TEN_X, TEN_Y, cursor=Cursor(1), panels=("alpha",), **THEIRS))
    # 2√(ε(1 − ε)) for ε = 3/10, 3/14 and 3/22.
    assert_allclose(columns(user)["exponential_loss"][:3], [0.9165, 0.7521, 0.5162], atol=5e-5)
    assert "least at α = 0.8473, where it is 0.9165" in user.panel.grid.plots[0].note


def test_why_this_stump_shows_the_impurity_of_every_cut(open_window):
    shown = {"cursor": Cursor(1, Phase.FIT), "panels": ("stump",)}
    user = open_window(document_of(line(range(7)), [0, 0, 0, 0, 1, 0, 0], **shown, **THEIRS))
    (plot,) = user.panel.grid.plots
    # One side is pure, and the other has m points, of which one is odd.
    by_hand = [2 * (m - 1) / m / 7 for m in (6, 5, 4, 3, 5, 6)]
    assert_allclose(next(mark for mark in plot.marks if isinstance(mark, Dots)).y, by_hand)
    assert plot.headline == "least Gini 0.1905"
    assert "No class outweighs “0” on either side." in user.card


def test_a_stump_tried_by_hand_is_judged_in_the_same_terms(user):
    user.choose(*AS_SCIKIT_LEARN)
    user.press("Right", "T")
    user.set_in("Pick a best stump, or type one in", Threshold=1.5)
    # 9/10 · (1 − (4/9)² − (5/9)²), and ln(6/4).
    assert "Its Gini impurity is 0.4444" in user.card
    assert "α₁ = 0.4055" in user.card
