"""The window while a picture is held up on its worker."""

from contextlib import contextmanager
from threading import Event, current_thread, main_thread

import numpy as np
import pytest
from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.controllers import background
from explorer.document.bounds import Bounds, Span
from explorer.methods.r2.fit import R2Fit
from explorer.panels import view_model
from explorer.plotspec.plots import Axis, Plot, PlotGrid
from explorer.render.context import pixels_of
from explorer.render.marks import Shapes
from tests.explorer.user import LEFT, PLAIN, RIGHT, move, turn, wait_until


@pytest.fixture
def patience():
    """As in the app, since these tests are about what happens when it runs out."""
    return background.PATIENCE


@pytest.fixture
def held_up(monkeypatch):
    """Makes a function wait until the block ends, and gives the first argument of each call."""

    @contextmanager
    def holding(owner, name):
        work, calls, go_on = getattr(owner, name), [], Event()

        def slow(first):
            assert current_thread() is not main_thread()
            calls.append(first)
            go_on.wait(60)
            return work(first)

        monkeypatch.setattr(owner, name, slow)
        try:
            yield calls
        finally:
            go_on.set()

    return holding


@pytest.mark.parametrize("picture", ["canvas", "film"])
def test_the_repeats_of_a_held_key_merge(user, held_up, picture):
    user.choose("Examples", "Moons")
    user.press("End")
    with held_up(view_model, picture) as snapshots:
        for _ in range(20):
            QTest.keyClick(user.plot_view, Qt.Key.Key_Left)
            QApplication.processEvents()
        assert user.position == "Round 30 of 50"
    user.settle()
    assert len(snapshots) <= 2
    assert user.film.current == len(user.plot.marks[0].ensemble) == 30


def test_the_presenter_merges_them_too(user, held_up):
    user.choose("Examples", "Moons")
    user.press("End", "F5")
    screen = user.window.presentation.screen
    with held_up(view_model, "canvas"):
        for _ in range(5):
            user.session.step(-1)
        assert screen.contents.page.snapshot.cursor.round == 50
    user.settle()
    assert screen.contents.page.snapshot.cursor.round == 45
    user.press("Esc")


def test_the_older_image_moves_with_the_data(user, held_up):
    user.press("End")
    before, viewport, start = user.picture(), user.plot_view.viewport(), user.spot(3, 8)
    with held_up(Shapes, "rasterised"), held_up(view_model, "canvas"):
        QTest.mousePress(viewport, LEFT, PLAIN, start)
        move(viewport, start + QPoint(60, 30), LEFT)
        QTest.mouseRelease(viewport, LEFT, PLAIN, start)
        image = user.plot_view.grab().toImage()
    meanwhile = pixels_of(image) & 0xFF
    assert np.array_equal(meanwhile[130:430, 160:760], before[100:400, 100:700, 2])
    assert (meanwhile[130:430, 40:85] == 0xFF).all()
    assert (user.picture()[130:430, 40:85] != 0xFF).any(axis=2).all()


def test_a_plot_that_shares_x_lines_up_and_follows_the_plane(user, held_up, monkeypatch):
    def canvas(fit, snapshot):
        bounds = Bounds(snapshot.scene.view.x, Span(-5e6, 5e6))  # Its ticks are the wider.
        below = Plot(bounds, y=Axis("residual"))
        return PlotGrid((fit.plot(snapshot), below), columns=1, shared_x=True)

    monkeypatch.setattr(R2Fit, "canvas", canvas)
    user.press("Ctrl+2")
    (plane, below), view = user.plot_view.plot_items, user.scene.view
    assert [bool(item.spec.marks[-1].text) for item in (plane, below)] == [True, False]
    with held_up(view_model, "canvas"):
        turn(user.plot_view.viewport(), user.spot(4, 0), 2)
        assert below.frame.bounds == Bounds(user.scene.view.x, Span(-5e6, 5e6))
        assert plane.frame.bounds.x == user.scene.view.x != view.x
        assert plane.frame.rect.left() == below.frame.rect.left()
        assert plane.frame.rect.right() == below.frame.rect.right()


def test_the_four_models_zoom_together(user, held_up):
    user.press("A")
    view = user.scene.view
    with held_up(view_model, "canvas"):
        turn(user.plot_view.viewport(), user.spot(4, 3, cell=3), 2)
        assert {item.frame.bounds for item in user.plot_view.plot_items} == {user.scene.view}
    assert user.scene.view.x.half == pytest.approx(view.x.half * 0.85**2)
    user.press("F")
    assert {item.frame.bounds for item in user.plot_view.plot_items} == {view}


@pytest.mark.parametrize("lagging", [(view_model, "canvas"), (Shapes, "rasterised")])
def test_a_marker_that_lags_edits_no_other_point(user, held_up, lagging):
    first, *others = user.points.features.tolist()
    viewport, spot = user.plot_view.viewport(), user.spot(*first)
    with held_up(*lagging):
        for button in (RIGHT, RIGHT, LEFT):
            QTest.mouseClick(viewport, button, PLAIN, spot)
        QTest.mousePress(viewport, LEFT, PLAIN, spot)
        move(viewport, spot + QPoint(40, 0), LEFT)
        QTest.mouseRelease(viewport, LEFT, PLAIN, spot)
    user.settle()
    assert (user.points.features.tolist(), user.scene.selection) == (others, None)


def test_a_step_paints_no_plot_again_that_is_unchanged(user):
    user.choose("Examples", "Moons")
    tree, bagging, forest, chart = (item.box.marks_item for item in user.panel.plot_items)
    images = [item.image for item in (tree, bagging, forest, chart)]
    user.press("Right")
    wait_until(lambda: chart.image is not images[3])
    assert all(
        item.image is old for item, old in zip((tree, bagging, forest), images, strict=False)
    )


def test_the_image_of_other_points_never_stands_in(user, held_up):
    user.press("End")
    with held_up(Shapes, "rasterised"):
        user.window.commands.actions["moons"].trigger()
        wait_until(lambda: len(user.markers.xy) == 200)
        meanwhile = user.plot_view.grab().toImage()
    assert (pixels_of(meanwhile)[130:430, 160:760] == 0xFFFFFFFF).all()


def test_the_image_of_a_linear_axis_never_stands_in_on_a_log_axis(user, held_up):
    user.window.commands.actions["moons"].trigger()
    user.session.change({"panels": ("errors",), "adaboost.rounds": 20})
    user.settle()
    chart = user.window.side.views[0].plot_view.plot_items[0]
    assert chart.box.marks_item.image
    assert not chart.spec.x.log
    with held_up(Shapes, "rasterised"):
        user.session.change({"adaboost.rounds": 500})
        wait_until(lambda: chart.spec.x.log)
        assert chart.box.marks_item.image is None


def test_an_image_that_arrives_after_its_plot_has_gone_is_dropped(user, held_up):
    item = user.plot_view.plot_items[0].box.marks_item
    late = item.image
    with held_up(Shapes, "rasterised"):
        user.window.commands.actions["moons"].trigger()
        wait_until(lambda: len(user.markers.xy) == 200)
        item.take(late)
        assert item.image is None
    user.settle()
    assert item.image


def test_accept_waits_for_the_stump_that_is_on_trial(user, held_up):
    user.press("Right", "T")
    accept = user.find("Accept")
    with held_up(view_model, "guided_caption"):
        QTest.keyClick(user.plot_view, Qt.Key.Key_Right, Qt.KeyboardModifier.ControlModifier)
        QTest.mouseClick(accept, LEFT)
        assert user.scene.settings["adaboost"].picks == ()
    user.settle()
    user.push(accept)
    assert user.scene.settings["adaboost"].picks[0].threshold == 3.5


def test_a_late_thumbnail_never_stands_in_for_another_round(user):
    user.choose("Examples", "Moons")
    user.press("Right")
    strip = user.window.filmstrip
    assert user.film.current == 1
    first = min(strip.item.boxes, key=lambda box: box.x()).marks_item
    wait_until(lambda: first.image)
    late = first.image
    user.press("End")
    assert user.film.current == 50
    first.take(late)
    assert first.image is not late


def test_work_that_fails_does_not_strand_the_request_after_it(qtbot):
    begun, go_on, delivered = Event(), Event(), []

    def failing():
        begun.set()
        go_on.wait(60)
        raise ArithmeticError("broken")

    owner = QObject()
    latest = background.Latest(owner, delivered.append)
    with qtbot.capture_exceptions() as raised:
        latest.request(failing)
        begun.wait(60)
        latest.request(lambda: "newest")
        go_on.set()
        wait_until(lambda: delivered)
    assert [str(error) for _, error, _ in raised] == ["broken"]
    assert delivered == ["newest"]
