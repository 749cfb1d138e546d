"""The pages that judge a model: its columns, its features per split and its predictions."""

from dataclasses import replace
from threading import Event
from time import sleep

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from sklearn.metrics import confusion_matrix

import ensembles
from explorer.controllers.background import is_busy
from explorer.document.timeline import Cursor
from explorer.panels import features_per_split, importance, registry, view_model
from explorer.plotspec.marks import Dots, Line, Markers, Text
from tests.ensembles.samples import noisy, wave
from tests.explorer.user import LEFT, PLAIN, document_of, wait_until

PAGE = "What this panel shows"


def table(d=4, n=120):
    """Only the third column says anything."""
    X = np.random.default_rng(0).normal(size=(n, d))
    return X, (X[:, 2] > 0).astype(int)


def document(data, page, method="forest", size=8, **change):
    change = {"tied": False, "bagging__trees": 8, "cursor": Cursor(size), **change}
    return document_of(*data, method=method, panels=(page,), **change)


def shown(document):
    """The open page, as an export would make it."""
    return registry.open_panels(document.scene)[0].build(view_model.fitted(document))


def marks(plot, kind):
    return [mark for mark in plot.marks if isinstance(mark, kind)]


def names(user):
    return [name for _, name in user.panel.grid.plots[0].y.ticks]


def click_row(user, name):
    spot = user.spot(0.5, -names(user).index(name) - 0.5, user.panel)
    QTest.mouseClick(user.panel.viewport(), LEFT, PLAIN, spot)
    user.settle()


def test_the_pages_are_listed_only_where_they_apply():
    def listed(data, method):
        return {panel.name for panel in registry.listed_panels(document(data, "", method).scene)}

    pages = {"importance", "features-per-split", "confusion", "predicted"}
    assert listed(noisy(), "forest") & pages == {"confusion"}
    assert listed(table(), "adaboost") & pages == {"confusion", "importance"}
    assert listed(wave(d=3), "forest") & pages == pages - {"confusion"}


def test_the_telling_column_leads_and_a_click_shows_another(open_window):
    user = open_window(document(table(), "diagram"))
    user.pick(PAGE, "Which columns matter?")
    bars, curves = user.panel.grid.plots
    assert names(user)[0] == "x₃"
    assert "out-of-bag rows" in bars.note
    assert curves.title == "Partial dependence on x₃"
    click_row(user, "x₁")
    assert user.panel.grid.plots[1].title == "Partial dependence on x₁"
    user.press("Left")
    assert user.panel.grid.plots[0].headline == "after 7 trees"


def test_one_stump_has_all_the_impurity_and_its_column_costs_what_shuffling_gets_wrong():
    X, y = table()
    bars = shown(document((X, y), "importance", "adaboost", 1)).plots[0]
    rng = np.random.default_rng(0)
    rise = np.mean([y[rng.permutation(120)] != y for _ in range(5)])
    figures = [text.text for text in marks(bars, Text)[2:]]
    assert figures == ["100%", "0%", "0%", "0%", f"+{100 * rise:.1f}", "0", "0", "0"]


def test_training_rows_are_owned_up_to_until_some_are_held_out(open_window):
    user = open_window(document(noisy(100, d=3), "importance", "adaboost"))
    assert "100 training rows. The model has seen them" in user.panel.grid.plots[0].note
    user.push("Hold out 30%")
    assert user.panel.grid.plots[0].note.endswith("on 30 test rows.")


def test_many_columns_come_in_pages_and_the_noise_is_on_each(open_window):
    user = open_window(document(table(1000, 40), "importance", "tree"))
    assert names(user)[-1] == "988 more ▾"
    click_row(user, "988 more ▾")
    assert (names(user)[0], names(user)[-1]) == ("12 above ▴", "976 more ▾")
    user.set_in("Find a column", Column="x₃")
    assert user.panel.grid.plots[1].title == "Partial dependence on x₃"
    user.push("Noise column")
    assert names(user)[-1] == user.points.feature_names[1000]
    user.press("Ctrl+Z")
    assert len(user.points.columns) == 1000


def test_a_step_does_not_wait_for_the_shuffling(open_window, monkeypatch):
    user, released = open_window(document(table(), "importance")), Event()

    def held_up(*given, **options):
        released.wait(60)
        return ensembles.permutation_importance(*given, **options)

    monkeypatch.setattr(importance, "permutation_importance", held_up)
    QTest.keyClick(user.window, Qt.Key.Key_Left)
    wait_until(lambda: user.panel.grid.plots[0].headline == "Not measured yet" and not is_busy())
    assert user.position == "Tree 7 of 8"
    released.set()
    user.settle()
    assert user.panel.grid.plots[0].headline == "after 7 trees"


@pytest.mark.parametrize("method", ["forest", "gradient"])
def test_the_bold_curve_is_the_mean_prediction_with_the_column_set(method):
    X, y = wave(40, 3)
    opened = document((X, y), "importance", method, inspected="x₂")
    ensemble = view_model.fitted(opened).fit.ensemble[:8]
    mean = marks(shown(opened).plots[1], Line)[1]
    expected = [ensemble.predict(np.where([0, 1, 0], x, X)).mean() for x in mean.x]
    assert mean.y == pytest.approx(expected)


def test_a_median_has_only_single_rows():
    curves = shown(document(wave(40, 3), "importance", "r2", inspected="x₂")).plots[1]
    assert (curves.title, len(marks(curves, Line))) == ("Slices along x₂", 1)


def test_each_number_of_features_has_the_error_of_its_own_forest(open_window):
    X, y = noisy(80, d=4)
    user = open_window(document((X, y), "errors", size=6))
    user.pick(PAGE, "Error by features per split")
    (dots,) = marks(user.panel.grid.plots[0], Dots)
    forests = (ensembles.RandomForestClassifier(6, max_features=m).fit(X, y) for m in (1, 2, 3, 4))
    assert dots.x.tolist() == [1, 2, 3, 4]
    assert dots.y == pytest.approx([1 - forest.oob_score_ for forest in forests])


def test_the_forests_of_other_points_are_not_drawn_beside_this_one():
    before = view_model.fitted(document(noisy(80, d=4), "features-per-split"))
    now = view_model.fitted(document(noisy(60, d=4), "features-per-split"))
    waiting = replace(now, fits={**before.fits, "forest": now.fit})
    (plot,) = features_per_split.features_per_split_panel(waiting).plots
    assert (marks(plot, Dots)[0].x.tolist(), plot.headline) == ([2], "Not measured yet")


def test_leaving_the_page_stops_its_forests(open_window, monkeypatch):
    user, begun = open_window(document(noisy(80, d=4), "errors")), Event()

    def endless(request, progress):
        begun.set()
        while True:
            progress(0.5)
            sleep(0.001)

    monkeypatch.setattr(features_per_split, "ForestFit", endless)
    user.session.change({"panels": ("features-per-split",)})
    wait_until(begun.is_set)
    user.push("Algorithm")
    assert user.session.scheduler.progress is None


def test_the_confusion_matrix_counts_the_test_rows(open_window):
    user = open_window(document(noisy(90, 3), "errors", "adaboost", data__held_out=0.3))
    user.pick(PAGE, "Confusion matrix")
    test, plot = user.scene.data.test, user.panel.grid.plots[0]
    expected = confusion_matrix(test.target, list(user.model.staged_predict(test.features))[7])
    assert [int(text.text) for text in marks(plot, Text)] == expected.ravel().tolist()
    assert plot.note == f"On 27 test rows, with {27 - expected.trace()} wrong."


def test_predicted_against_true_is_out_of_bag_for_a_forest(open_window):
    user = open_window(document(wave(50, 3), "rmse", size=2))
    user.pick(PAGE, "Predicted against true")
    plot = user.panel.grid.plots[0]
    truth, predicted = marks(plot, Markers)[0].xy.T
    unseen = (user.model.bootstrap_counts(0) * user.model.bootstrap_counts(1) == 0).sum()
    assert plot.note.startswith(f"On {unseen} out-of-bag rows.")
    assert np.mean((truth - predicted) ** 2) == pytest.approx(user.model.staged_oob_errors()[1])


@pytest.mark.parametrize(
    ("per_split", "words"), [(0, "The forest tries 2 at each"), (6, "the same model as Bagging")]
)
def test_compare_says_how_many_features_are_used_and_tried(per_split, words):
    change = {"bagging__features_per_split": per_split}
    note = shown(document(wave(40, 6), "compare", "r2", **change)).plots[-1].note
    assert note.startswith("The models use 6 features, and the pictures show ")
    assert words in note
