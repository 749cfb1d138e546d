"""One tree, Bagging and the forest: beside the canvas, and on it."""

import numpy as np
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from explorer.document.timeline import Cursor
from explorer.panels.compare import compare_panel
from explorer.panels.view_model import fitted
from explorer.plotspec.marks import Line, Shading
from tests.explorer.user import LEFT, document_of, pixels

SETTINGS = "Settings of the tree, Bagging and the forest"


def titles(plot_view):
    return [plot.title for plot in plot_view.grid.plots]


def take_canvas(user, cell):
    QTest.mouseClick(
        user.panel.viewport(), LEFT, pos=user.panel.plot_items[cell].frame.rect.center().toPoint()
    )
    user.settle()


def test_shown_by_default_and_refitted_by_a_drag(user):
    assert titles(user.panel)[:3] == [
        "One tree",
        "Bagging · 100 trees",
        "Random forest · 100 trees",
    ]
    assert user.panel.grid.plots[0].headline == "training error 0%"
    tree = user.session.snapshot.fits["tree"].model
    before = pixels(user.panel)
    user.drag((1, 5), (10, 5))
    assert tree.predict([(10, 5)]) != user.session.snapshot.fits["tree"].model.predict([(10, 5)])
    assert not np.array_equal(pixels(user.panel), before)


def test_one_click_holds_out_test_points_for_every_headline(user):
    user.choose("Examples", "Palmer penguins")
    user.press("End")
    user.push("Hold out 30%")
    test, runs = user.scene.data.test, user.session.snapshot.fits
    assert len(test) + len(user.points) == 344
    plots = [user.plot, *user.panel.grid.plots[:3]]
    for plot, name in zip(plots, ("adaboost", "tree", "bagging", "forest"), strict=True):
        error = np.mean(runs[name].model.predict(test.features) != test.target)
        assert plot.headline == f"test error {100 * error:.1f}%".replace(".0%", "%")
    assert plots[3].note.startswith("out-of-bag error")
    chart = user.panel.grid.plots[3]
    assert chart.title.startswith("Test error")
    assert sum(isinstance(mark, Line) for mark in chart.marks) == 4
    user.press("Ctrl+Z")
    assert len(user.points) == 344


def test_settings_reach_the_models(user):
    user.set_in(SETTINGS, Trees=7, Depth=2, Leaf_size=3, Criterion="Gini", Seed=4)
    forest = user.session.snapshot.fits["forest"].model
    assert (len(forest.trees_), forest.max_depth, forest.min_samples_leaf) == (7, 2, 3)
    assert (forest.criterion, forest.random_state, forest.max_features_) == ("gini", 4, 1)
    user.push(SETTINGS)
    user.type_into("Features per split", 2)
    notes = user.window.findChildren(QLabel, "note")
    assert any("same model as Bagging" in note.text() for note in notes if note.isVisible())
    user.close_popover()


def test_tied_trees_grow_with_the_round(user):
    user.push(SETTINGS)
    user.push("One tree for each round")
    user.close_popover()
    user.press("Right", "Right")
    assert titles(user.panel)[1:3] == ["Bagging · 2 trees", "Random forest · 2 trees"]
    assert len(user.panel.grid.plots[1].marks[0].ensemble) == 2


def test_two_by_two_shows_all_four_at_one_size_and_can_be_edited(user):
    user.push("Choose the models to compare")
    user.push("2×2")
    user.close_popover()
    assert len(user.plot_view.plot_items) == 4
    assert len({cell.frame.rect.size().toTuple() for cell in user.plot_view.plot_items}) == 1
    user.drag((2, 2), (2, 3), cell=3)
    assert user.points.features[1].tolist() == [2, 3]


def test_bagging_takes_the_canvas_and_steps_by_phase(user):
    take_canvas(user, 1)
    assert user.plot.title == "Bagging"
    assert titles(user.panel)[0].startswith("AdaBoost")
    user.press("Right", "Shift+Right")
    draws = user.model.bootstrap_counts(1)
    assert np.array_equal(user.markers.hollow, draws == 0)
    assert np.array_equal(user.markers.areas[draws > 0], draws[draws > 0])
    assert f"this sample: {np.count_nonzero(draws)}0%" in user.card
    assert "on average: 65.1% | in the limit: 63.2%" in user.card
    user.press("Shift+Right")
    shading = [(len(m.ensemble), m.filled) for m in user.plot.marks if isinstance(m, Shading)]
    assert shading == [(1, True), (1, False)]
    user.press("Shift+Right")
    assert "vote of 2 trees" in user.card
    assert user.position == "Tree 2 of 100"


def test_the_diagram_gives_impurity_and_allowed_features(user):
    take_canvas(user, 0)
    user.press("Right")
    user.choose("View", "Panels", "Inspect: Tree diagram")
    diagram = user.panel.grid.plots[0].diagram
    root = diagram.card(diagram.root)
    left, right = map(diagram.card, root.children)
    assert (root.title, root.lines) == ("x₁", ("10 rows", "entropy 1"))
    assert (left.answer, left.title) == ("≤ 2.5", "+1")
    # The first cut leaves 3 of one class and 5 of the other: entropy 0.954.
    assert right.lines == ("8 rows", "entropy 0.954")
    user.choose("Step", "On the canvas", "Random forest")
    diagram = user.panel.grid.plots[0].diagram
    root = diagram.card(diagram.root)
    assert root.description.endswith(f"It was offered {root.title}.")


def test_hidden_panels_are_not_fitted(user):
    user.push("Charts")
    assert list(user.session.snapshot.fits) == ["adaboost"]


def test_a_large_table_is_sampled_and_says_so(open_window):
    x = np.random.default_rng(0).random((21_000, 2))
    user = open_window(document_of(x, x[:, 0] > x[:, 1], bagging__trees=2, adaboost__rounds=2))
    assert len(user.session.snapshot.fits["forest"].points) == 20_000
    assert "20,000 of the 21,000" in user.panel.grid.plots[3].note


def test_a_crowd_of_pictures_gives_the_errors_of_weighted_points():
    """The best stump gets only the last point wrong, which has 1 of the 10 units of weight."""
    document = document_of(
        np.arange(4.0),
        list("abba"),
        data__points__weights=np.array([3.0, 3, 3, 1]),
        method="tree",
        cursor=Cursor(1),
        compared=("adaboost", "bagging", "forest", "gradient", "newton"),
        adaboost__rounds=1,
        bagging__trees=2,
    )
    *pictures, _ = compare_panel(fitted(document)).plots
    assert (pictures[0].title, pictures[0].headline) == ("AdaBoost", "10%")
