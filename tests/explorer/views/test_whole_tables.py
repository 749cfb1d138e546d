"""The Plane and Columns views of a table with many columns, categories, dates and gaps."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QToolTip

from explorer.data.arrays import from_arrays
from explorer.data.examples.catalog import load_example
from explorer.document import edits, features
from explorer.document.timeline import Cursor, Phase
from explorer.export.tables import as_csv
from explorer.lessons.stops import stop_of
from explorer.methods.opening import showing
from explorer.panels import view_model
from explorer.plotspec.marks import Rule, Tints
from explorer.render.links import link_rects
from explorer.render.marks import top_markers
from explorer.render.theme import LIGHT
from tests.explorer.files.dialogs import answering, naming
from tests.explorer.user import LEFT, PLAIN, class_at, move

NAMES = ["idle", "size", "colour", "age", "day"]


def table(n=120):
    """The score comes of colour first, then of size and of age, which has gaps."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "idle": rng.random(n),
            "size": rng.random(n),
            "colour": rng.choice(["blue", "green", "red"], n),
            "age": rng.integers(20, 80, n).astype(float),
            "day": pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 900, n), "D"),
        }
    )
    score = 3 * (frame.colour == "green") + 2.0 * (frame["size"] > 0.5) + 1.5 * (frame.age > 50)
    frame.loc[::9, "age"] = np.nan
    return frame, score + rng.normal(0, 0.01, n)


def document(regress=False, axes=None, **change):
    frame, score = table()
    opened = showing(from_arrays(frame, score if regress else np.where(score > 2.7, "yes", "no")))
    change |= edits.show_columns(opened.scene, axes) if axes else {}
    change = {"panels": (), **{key.replace("__", "."): value for key, value in change.items()}}
    return opened.with_scene(0, edits.apply_change(opened.scene, change))


def legend(user):
    return [entry.text for entry in (*user.plot.legend, *user.plot.subject)]


def click_link(user, text, cell=0):
    item = user.plot_view.plot_items[cell]
    (rect,) = (rect for link, rect in link_rects(item.spec, item.frame.rect) if text in link.text)
    QTest.mouseClick(user.plot_view.viewport(), LEFT, PLAIN, rect.center().toPoint())
    user.settle()


def choose_on_axis(user, axis, column):
    button = user.find(axis, QAbstractButton)

    def pick():
        menu = button.menu()
        (action,) = (each for each in menu.actions() if each.text() == column)
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())

    QTimer.singleShot(0, pick)
    user.push(button)
    user.settle()


def ticks(user, side):
    return [text for _, text in user.plot_view.plot_items[0].getAxis(side).picture]


def test_a_table_opens_on_the_numeric_pair_with_most_of_the_vote(open_window):
    frame = table(400)[0]
    score = 3 * (frame.colour == "green") + 4 * frame["size"] + frame.day.dt.year % 2020
    user = open_window(showing(from_arrays(frame, score > 3.5)))
    assert {user.plot.x.label, user.plot.y.label} == {"size", "day"}
    assert "averaged over 3 other columns" in legend(user)


def test_two_columns_offer_no_choice_of_view(user):
    overlay = user.window.canvas.overlay
    assert not any(button.isVisible() for button in (*overlay.views, *overlay.axes))


def test_a_cut_on_a_hidden_column_is_named_and_a_click_shows_it(open_window):
    user = open_window(document(axes=(1, 3)))
    user.press("Shift+Right")
    assert "Of all 5 columns, colour has the best cut." in user.card
    assert "yes if colour is green" in user.card
    click_link(user, "colour is green")
    assert user.plot.y.names == ("blue", "green", "red")
    assert [m.value for m in user.plot.marks if isinstance(m, Rule) and m.axis == 1] == [0.5, 1.5]


def test_the_axes_choose_their_columns_and_name_categories_dates_and_gaps(open_window):
    user = open_window(document(axes=(1, 3)))
    user.picture()
    assert ticks(user, "left")[0] == "missing"
    view, xy = user.scene.view, user.markers.xy
    assert ((view.y.low < xy[:, 1]) & (xy[:, 1] < view.y.high)).all()
    assert xy[::9, 1].max() < 20
    choose_on_axis(user, "Column across", "day")
    choose_on_axis(user, "Column up", "colour")
    user.picture()
    assert ticks(user, "left") == ["blue", "green", "red"]
    assert {"2020-07", "2021-01"} <= set(ticks(user, "bottom"))


def test_a_point_placed_in_a_category_says_why_it_is_not_under_the_mouse(open_window):
    user = open_window(document(axes=(2, 1)))
    count = len(user.points)
    user.press("1")
    user.click(0.47, user.scene.view.y.at(0.5))
    assert len(user.points) == count + 1
    assert user.toast.startswith("Only the category counts.")


def test_long_names_take_the_room_that_there_is(open_window):
    user = open_window(showing(load_example("heart"), "heart"), 1024, 768)
    user.press("C")
    user.picture()
    axes = [item.getAxis("bottom") for item in user.plot_view.plot_items]
    assert "asymptomatic" in [text for axis in axes for _, text in axis.picture or ()]
    user = open_window(showing(friedman := load_example("friedman"), "friedman"), 1100, 768)
    assert user.window.toolbar.examples.text() == friedman.title


@pytest.mark.parametrize("method", ["adaboost", "gradient", "forest"])
@pytest.mark.parametrize("axes", [(0, 3), (2, 1)])
def test_in_a_slice_the_colour_under_the_point_is_its_prediction(open_window, method, axes):
    off = dict.fromkeys(
        ("layers__boundary", "layers__learner", "layers__earlier", "layers__rings"), False
    )
    user = open_window(document(axes=axes, method=method, cursor=Cursor(15), **off))
    predictions = user.model.ensemble_[:15].predict(user.points.features)
    for row in (0, 1, 2, 9, 18):
        user.click(*user.markers.xy[row])
        row = user.scene.selection
        assert f"slice through point {row + 1}" in legend(user)
        spot, bare = user.spot(*user.markers.xy[row]), user.plot.marks[:1]
        user.plot_view.show_grid(
            replace(user.plot_view.grid, plots=(replace(user.plot, marks=bare, links=()),))
        )
        user.settle()
        assert class_at(user.picture(), spot) == 1 - predictions[row]  # "yes" is the first colour.
        user.press("Esc")


@pytest.mark.parametrize("method", ["r2", "gradient", "bagging"])
def test_a_heat_map_has_the_colour_of_the_prediction(open_window, method):
    user = open_window(document(True, (1, 2), method=method, cursor=Cursor(9), selection=4))
    (prediction,) = user.model.ensemble_[:9].predict(user.points.features[[4]])
    spot, y = user.spot(*user.markers.xy[4]), user.points.target
    user.plot_view.show_grid(
        replace(
            user.plot_view.grid, plots=(replace(user.plot, marks=user.plot.marks[:1], links=()),)
        )
    )
    user.settle()
    stops = [[int(stop[k : k + 2], 16) for stop in LIGHT.heat] for k in (1, 3, 5)]
    share = (prediction - y.min()) / np.ptp(y)
    expected = [np.interp(share, np.linspace(0, 1, len(LIGHT.heat)), each) for each in stops]
    assert user.picture()[spot.y(), spot.x()] == pytest.approx(expected, abs=12)


def test_a_placed_point_is_typical_in_hidden_columns_and_can_be_missing(open_window):
    user, (frame, _) = open_window(document(axes=(2, 3), tool="place")), table()
    user.press("P")
    user.click(1.47, user.plot.y.gap.at(0.95))
    idle, size, colour, age, _ = user.points.features[-1]
    assert (len(user.points), idle, size, colour) == (
        121,
        frame.idle.median(),
        frame["size"].median(),
        1,
    )
    assert np.isnan(age)


def test_hovering_lists_a_rows_values(open_window):
    user, row = open_window(document(axes=(0, 1))), table()[0].iloc[9]
    user.picture()
    spot, viewport = user.spot(row.idle, row["size"]), user.plot_view.viewport()
    move(viewport, spot)
    QApplication.sendEvent(
        viewport, QHelpEvent(QEvent.Type.ToolTip, spot, viewport.mapToGlobal(spot))
    )
    lines = QToolTip.text().splitlines()
    assert lines[0].startswith("Point 10")
    assert lines[3:] == [f"colour: {row.colour}", "age: missing", f"day: {row.day:%Y-%m-%d}"]


def test_the_strips_show_each_columns_least_error_and_own_part(open_window):
    user, (frame, score) = open_window(document()), table()
    user.push("Columns")
    user.press("Shift+Right")
    strips = {plot.strip.name.text: plot for plot in user.plot_view.grid.plots}
    assert list(strips) == [*NAMES, "sum of the votes"]
    assert [name for name, plot in strips.items() if plot.strip.lit] == ["colour"]
    is_yes, size = (score > 2.7).to_numpy(), frame["size"].to_numpy()
    errors = [np.mean((size > cut) != is_yes) for cut in size]
    assert float(strips["size"].strip.score) == pytest.approx(min(errors), abs=5e-4)

    user.press("End")
    stumps = map(user.model.trees_.stump, range(len(user.model.trees_)))
    on_size = [
        (s, vote)
        for s, vote in zip(stumps, user.model.estimator_weights_, strict=True)
        if s.feature == 1
    ]
    (tints,) = (mark for mark in user.plot_view.grid.plots[1].marks if isinstance(mark, Tints))
    middles = (tints.edges[1:] + tints.edges[:-1]) / 2
    own = sum(
        vote * (2 * np.where(middles <= s.threshold, s.left, s.right) - 1) for s, vote in on_size
    )
    assert tints.which.tolist() == (own > 0).tolist()
    assert tints.depths / tints.depths.max() == pytest.approx(abs(own) / abs(own).max())
    sums = top_markers(user.plot_view.grid.plots[-1].marks).xy[:, 0]
    assert sums == pytest.approx(user.model.decision_function(user.points.features))


def test_a_strip_selects_a_point_and_its_name_opens_the_plane(open_window):
    user = open_window(document(axes=(1, 3)))
    user.press("C")
    user.picture()
    xy = user.markers.xy
    user.click(*xy[xy[:, 0].argmax()])
    assert user.scene.selection == xy[:, 0].argmax()
    click_link(user, "colour", 2)
    assert (user.plot.x.label, user.plot.y.label) == ("colour", "age")


def test_many_strips_come_in_pages_with_the_winner_always_in_sight(open_window):
    X = np.random.default_rng(1).normal(size=(200, 14))
    user = open_window(showing(from_arrays(X, X[:, 11] + X[:, 3] / 2 > 0)))
    user.press("C")
    seen = set()
    for text in ("8 more", "2 more", "the first"):
        seen |= {plot.strip.name.text for plot in user.plot_view.grid.plots[:-1]}
        click_link(user, text, 5)
    assert len(seen) == 14
    user.press("Shift+C", "Shift+Right")
    assert [p.strip.name.text for p in user.plot_view.grid.plots if p.strip.lit] == ["x₁₂"]


@pytest.mark.parametrize("regress", [False, True])
def test_every_method_steps_through_every_phase_in_both_views(open_window, regress):
    user = open_window(document(regress, (2, 3), by_phase=True, panels=("inspect",)), 1024, 768)
    for method in (
        "r2" if regress else "adaboost",
        "gradient",
        "newton",
        "tree",
        "bagging",
        "forest",
    ):
        user.session.change({"method": method, "cursor": Cursor()})
        user.settle()
        for phase in user.session.snapshot.fit.timeline.phases:
            user.press("Right")
            assert user.session.snapshot.cursor == Cursor(1, phase)
            assert len(user.markers.xy) == 120
            user.press("C")
            lit = [plot for plot in user.plot_view.grid.plots if plot.strip.lit]
            ungrown = phase in {Phase.SAMPLE, Phase.RESIDUAL, Phase.DERIVATIVES}
            assert len(lit) == (not ungrown)
            user.press("C")


def test_whole_weights_are_repeated_rows_in_the_window(open_window):
    once = document(cursor=Cursor(5), axes=(1, 3))
    points, times = once.scene.data.points, np.arange(120) % 3
    weighted, repeated = (
        open_window(once.with_scene(0, edits.apply_change(once.scene, {"data.points": each})))
        for each in (
            replace(points, weights=1.0 * times),
            points.take(np.repeat(np.arange(120), times)),
        )
    )
    assert weighted.plot.headline == f"{repeated.plot.headline} by weight"
    assert weighted.card.partition("ε")[2] == repeated.card.partition("ε")[2] != ""


@pytest.mark.parametrize("method", ["tree", "gradient"])
def test_a_heat_map_takes_targets_near_the_largest_float(open_window, method):
    frame, _ = table()
    y = np.where(frame["size"] > frame["size"].median(), 1e308, -1e308)
    opened = showing(from_arrays(frame, y, task="regress"))
    user = open_window(opened)
    user.session.change({"method": method, **edits.show_columns(user.scene, (0, 1))})
    user.press("End")
    user.picture()
    levels = top_markers(user.plot.marks).symbols
    assert (levels == levels.max()).tolist() == (y > 0).tolist()


def test_the_lit_strip_is_shaded_by_the_learner_until_it_joins(open_window):
    user = open_window(document(layers__columns=True))
    user.press("Shift+Right")
    (lit,) = (plot for plot in user.plot_view.grid.plots if plot.strip.lit)
    spots = top_markers(lit.marks).xy
    alone = user.model.ensemble_[:1].predict(user.points.features)
    assert lit.marks[0].ensemble.predict(spots).tolist() == alone.tolist()


def test_split_by_split_the_rows_of_other_leaves_are_hollow(open_window):
    user = open_window(document(method="tree", layers__columns=True, bagging__by_split=True))
    user.press("Right")
    user.press("Right")
    tree = user.model.trees_
    goes_left = tree.goes_left(0, user.points.features[:, tree.feature[0]])
    inside = goes_left if tree.feature[tree.left[0]] >= 0 else ~goes_left
    assert top_markers(user.plot.marks).hollow.tolist() == (~inside).tolist()


def test_the_filmstrip_follows_the_plane_into_a_slice_and_out(open_window):
    user = open_window(document(method="forest", cursor=Cursor(5)))
    spots = user.markers.xy

    def sizes():
        shown = user.film.result.marks[0], user.plot.marks[0]
        return [len(mark.ensemble.trees.feature) for mark in shown]

    averaged = sizes()
    user.click(*spots[3])
    sliced = sizes()
    user.press("Escape")
    assert sliced[0] == sliced[1] != averaged[1] == averaged[0] == sizes()[0]


def test_the_mouse_gives_whole_days(open_window):
    user = open_window(document(axes=(4, 1)))
    user.press("P")
    user.click(18_500.4, 1.02)
    assert len(user.points) == 121
    assert user.points.features[-1, 4] % 1 == 0


def test_saving_names_the_columns_that_it_leaves_out(open_window, tmp_path):
    user, said = open_window(document(axes=(0, 1))), []
    user.choose("Edit", "Columns in use", "Only these two columns")
    user.session.said.connect(said.append)
    with answering(user, naming(tmp_path / "two.ensemble")):
        user.press("Ctrl+S")
    assert said == ["Saved without the columns not in use: colour, age and day."]


def test_an_axis_takes_a_column_that_is_not_in_use(open_window):
    user = open_window(document(axes=(1, 3)))
    user.choose("Edit", "Columns in use", "Only these two columns")
    choose_on_axis(user, "Column up", "idle")
    assert (user.points.feature_names, user.plot.y.label) == (("idle", "size"), "idle")
    user.session.undo()
    assert (user.points.feature_names, user.plot.y.label) == (("size", "age"), "age")


def test_a_forests_strips_score_only_the_columns_that_were_offered(open_window):
    user = open_window(document(method="forest", layers__columns=True, cursor=Cursor(3)))
    strips = [plot.strip for plot in user.plot_view.grid.plots[:-1]]
    scored = [strip for strip in strips if strip.score != "–"]
    assert len(scored) == 2  # ⌊√5⌋
    assert max(scored, key=lambda strip: float(strip.score)).lit


def test_a_long_tail_is_counted_until_the_view_is_fitted(open_window):
    X = np.random.default_rng(0).random((600, 3))
    X[:6, 0] = 50
    opened = showing(from_arrays(X, X[:, 0] + X[:, 1] > 1))
    user = open_window(opened)
    axis = user.scene.projection.axis_of(0)
    assert user.scene.view.span(axis).high < 1.1
    assert "6 out of view" in legend(user)
    user.press("F")
    assert user.scene.view.span(axis).high > 50
    assert "6 out of view" not in legend(user)
    user.press("F")
    assert user.scene.view == opened.scene.view


def test_redo_after_a_stop_on_other_columns_restores_a_whole_scene(open_window):
    opened = document(axes=(3, 4))
    wide = opened.scene
    narrow = edits.apply_change(wide, features.only_shown(wide))
    lesson = replace(narrow, title="Two", stops=(stop_of(narrow), stop_of(wide)))
    user = open_window(opened.with_scene(0, lesson))
    user.session.change(edits.remove_points(user.scene, 0), "deleting")
    user.press("Ctrl+Z")
    user.press("PgDown")
    user.session.redo()
    user.settle()
    assert (user.points.features.shape, user.scene.projection.shown) == ((119, 2), (0, 1))


def test_the_table_of_rounds_names_every_category_in_full():
    names = [f"Department of International {subject}" for subject in "ABCDEF"]
    opened = showing(from_arrays(pd.DataFrame({"in": names * 2}), list("aaaabb") * 2))
    text = as_csv(view_model.fitted(opened).fit.table())
    assert f"in is {', '.join(names[:3])} or {names[3]}" in text or " or ".join(names[4:]) in text
