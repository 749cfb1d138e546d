"""A picture or a figure says what it is about."""

import json

import numpy as np
import pytest

import explorer
from explorer.panels import registry, view_model
from explorer.plotspec.marks import Rule, Shading
from explorer.storage import read_document
from tests.explorer.user import document_of, seated_at


@pytest.mark.parametrize("page", ["How sure is it?", "Why this stump?", "Why this α?"])
def test_an_inspector_names_a_model_that_is_not_on_the_canvas(user, page):
    user.choose("Step", "On the canvas", "Random forest")
    user.choose("View", "Panels", f"Inspect: {page}")
    assert user.panel.grid.plots[0].title.startswith("AdaBoost: ")


def test_the_filmstrip_shows_votes_as_weights_of_the_median(user):
    user.press("Ctrl+2", "Right")
    film = user.film
    assert "weighted" in film.opening
    assert film.term(1).name == f"h₁: vote {user.model.estimator_weights_[0]:.2f}"
    assert film.term(1).short_name == f"h₁: {user.model.estimator_weights_[0]:.2f}"


def test_an_error_on_a_sample_says_so():
    X = np.arange(20_001.0)
    document = document_of(X, X > 99, bagging__trees=2, adaboost__rounds=1, method="tree")
    snapshot = view_model.fitted(document)
    *models, chart = registry.panels_of(snapshot.scene.workspace)["compare"].build(snapshot).plots
    assert [plot.headline for plot in models] == [
        "training error 0%",
        *["error 0% on its sample"] * 2,
    ]
    assert [label.text for label in chart.end_labels][::-1][:2] == ["AdaBoost", "Tree (sample)"]


def test_at_combine_the_ensemble_is_the_subject(user):
    user.press("End")
    rules = [mark for mark in user.plot.marks if isinstance(mark, Rule)]
    (boundary,) = (mark.outline for mark in user.plot.marks if isinstance(mark, Shading))
    assert 6.5 in [rule.value for rule in rules]
    assert not any(rule.low_text or rule.high_text for rule in rules)
    assert all(rule.stroke.width < boundary.width for rule in rules)


@pytest.mark.parametrize(
    ("classes", "rows", "error"),
    [
        (["b", "a"], [[1, 1], [2, 1], [6, 0]], "0%"),
        (["b"], [[6, 0]], "0%"),
        (["c", "a"], [[1, 1], [6, 0]], "50%"),
    ],
)
def test_the_classes_of_test_points_match_by_name(tmp_path, classes, rows, error):
    points = {"classes": ["a", "b"], "rows": [[1, 0], [2, 0], [6, 1], [3, 1]]}
    data = {"points": points, "test": {"classes": classes, "rows": rows}}
    scenes = [{"data": data, "cursor": {"round": 1}, "panels": []}]
    path = tmp_path / "split.ensemble"
    path.write_text(json.dumps({"format": "ensemble-explorer", "version": 1, "scenes": scenes}))
    snapshot = view_model.fitted(read_document(path))
    assert view_model.canvas(snapshot).plots[0].headline == f"test error {error}"


def test_a_click_places_nothing_among_the_users_own_data(qtbot):
    user = seated_at(explorer.show([[1, 1], [2, 5], [9, 3]], list("aab"), block=False))
    user.click(5, 3)
    assert len(user.points) == 3
    assert "Placing is off" in user.toast
    user.window.close()


@pytest.mark.parametrize(
    "setting", [{"Flipped_labels": 20}, {"Noise": 0.4}, {"Points": 120}, {"Seed": 3}]
)
def test_drawing_an_example_again_keeps_the_points_that_were_placed(user, setting):
    user.choose("Examples", "Moons")
    user.click(2.0, 1.2)
    placed = user.points.features[-1].tolist()
    user.set_in("About these points", **setting)
    assert len(user.points) == setting.get("Points", 200) + 1
    assert (user.points.features[-1].tolist(), user.points.target[-1]) == (placed, 0)
    assert (
        user.points.flipped.sum()
        == setting.get("Points", 200) * setting.get("Flipped_labels", 10) / 100
    )
