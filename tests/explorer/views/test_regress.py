"""The Regress workspace and its weighted median."""

from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from explorer.data.examples.catalog import EXAMPLES
from explorer.data.readers.load import load
from explorer.document.timeline import Cursor
from explorer.methods.model_marks import ENSEMBLE_CURVE
from explorer.methods.opening import showing
from explorer.plotspec.formatting import sub
from explorer.plotspec.marks import Bars, ColourRole, Line, Text
from tests.explorer.user import document_of, move

SETTINGS = "Settings of AdaBoost.R2"
MCYCLE = Path(__file__).parents[4] / "shared" / "files" / "mcycle.csv"


@pytest.fixture
def regress(user):
    user.push("Regress")
    return user


def lines(plot, **stroke):
    found = (mark for mark in plot.marks if isinstance(mark, Line))
    return [m for m in found if all(getattr(m.stroke, k) == v for k, v in stroke.items())]


def test_the_worked_example_phase_by_phase(regress):
    regress.choose("Examples", EXAMPLES["r2-by-hand"].title)
    regress.press("Shift+Right", "Shift+Right")
    assert "6.2367 up to 6.5 | 8.9125 beyond" in regress.card
    (curve,) = lines(regress.plot, width=3.0)
    assert curve.x[1:3].tolist() == [6.5, 6.5]
    regress.press("Shift+Right")
    assert [mark.text for mark in regress.plot.marks if isinstance(mark, Text)] == ["D = 0.8133"]
    assert lines(regress.plot, colour=ColourRole.INK)[0].y == pytest.approx(
        [7.05, 6.2367], abs=1e-4
    )
    regress.press("Shift+Right")
    assert "L̄ = 0.4340 | β = 0.7668 | vote = 0.2655" in regress.card
    regress.press("Shift+Right")
    assert regress.markers.areas.argmax() == 5
    assert regress.markers.before == pytest.approx(np.ones(10))
    regress.press("Shift+Left")
    regress.set_in(SETTINGS, Loss="square")
    assert "L̄ = 0.2918 | β = 0.4119 | vote = 0.8869" in regress.card


def test_the_sample_is_shown_and_can_be_turned_off(regress):
    regress.press("Shift+Right")
    assert "turn Resample off" in regress.card
    assert regress.markers.areas[~regress.markers.hollow].sum() == 60
    regress.push("Resample")
    assert regress.markers.hollow is None


def test_the_curve_is_exactly_the_prediction(regress):
    regress.press("End")
    assert len(regress.model.trees_) >= 20
    (curve,) = lines(regress.plot, **vars(ENSEMBLE_CURVE))
    starts, ends, levels = curve.x[::2], curve.x[1::2], curve.y[::2]
    assert np.array_equal(regress.model.predict(ends[:, None]), levels)
    assert np.array_equal(regress.model.predict(np.nextafter(starts, np.inf)[:, None]), levels)


@pytest.mark.parametrize("x", [0.7, 3.1, 5.0])
def test_the_median_panel_follows_the_probe(regress, x):
    regress.press("End")
    low = regress.plot.bounds.y.at(0.02)
    regress.drag((regress.plot.bounds.centre[0], low), (x, low))
    assert regress.scene.probe[0] == pytest.approx(x, abs=0.01)
    plot, answer = (
        regress.panel.grid.plots[0],
        regress.model.predict([[regress.scene.probe[0]]])[0],
    )
    assert f"the answer is {answer:.4f}".replace("-", "−") in plot.note
    bars, *_, crossing = (mark for mark in plot.marks if isinstance(mark, Bars))
    total = regress.model.estimator_weights_.sum()
    assert bars.x1[-1] == pytest.approx(total)
    assert crossing.x0[0] < total / 2 <= crossing.x1[0]


def test_hovering_a_bar_lights_its_curve(regress):
    regress.press("Right", "Right", "Right")
    move(regress.panel.viewport(), regress.spot(0.1, 2.5, regress.panel))
    regress.settle()
    lit = regress.scene.highlight
    assert dict(regress.panel.grid.plots[0].y.ticks)[2.5].startswith(sub("h", lit))
    assert len(lines(regress.plot, width=2.5)) == 1
    move(regress.panel.viewport(), QPoint(5, 2))
    regress.settle()
    assert lines(regress.plot, width=2.5) == []


def test_the_mean_is_drawn_with_both_errors(regress):
    regress.press("End")
    regress.push("Mean")
    test, model = regress.scene.data.test, regress.model
    mean = np.average(model.trees_.predict(test.features), axis=0, weights=model.estimator_weights_)
    errors = [
        np.sqrt(np.mean((said - test.target) ** 2)) for said in (model.predict(test.features), mean)
    ]
    texts = [key.text for key in regress.plot.subject]
    assert f"median, test RMSE {errors[0]:.3g}" in texts
    assert f"weighted mean, RMSE {errors[1]:.3g}" in texts


def test_an_early_stop_gives_its_numbers_and_advice(regress):
    regress.set_in(SETTINGS, Depth=1)
    regress.press("End")
    assert f"L̄ = {regress.model.dropped_.error:.4f} is not below ½" in regress.plot.notice
    assert "deeper tree" in regress.plot.notice


def test_points_are_clicked_in_and_each_workspace_keeps_its_own(regress):
    regress.press("Ctrl+L")
    regress.press("G")
    for x, y in ((1, 2), (5, 7)):
        regress.click(x, y)
    regress.drag((5, 7), (6, 9))
    regress.push("Classify")
    assert len(regress.points) == 10
    regress.push("Regress")
    assert (regress.points.features.tolist(), regress.points.target.tolist()) == (
        [[1], [6]],
        [2, 9],
    )


def test_compare_and_charts(regress):
    regress.push("Compare")
    tree, bagging, chart = regress.panel.grid.plots
    assert (tree.title, bagging.title) == ("One tree", "Bagging · 100 trees")
    assert "forest is the same model" in chart.note
    regress.push("Charts")
    regress.press("Right", "Right")
    errors, losses, shapes = regress.panel.grid.plots
    assert [len(line.y) for line in lines(errors) + lines(losses)] == [2, 2, 2]
    assert [line.y[-1] for line in lines(shapes)] == pytest.approx([1, 1, 1 - np.exp(-1)])


def test_beside_classify_it_keeps_step_and_then_holds_still(user):
    user.choose("Examples", "Moons")
    user.push("AdaBoost.R2")
    compare, beside = (view.plot_view for view in user.window.side.views)
    user.press("Right", "Right")
    assert compare.isVisible()
    assert beside.grid.plots[0].title == "AdaBoost.R2 · round 2"
    user.drag((3, 0), (1, 0), plot_view=beside)
    assert user.session.document.scenes[1].probe[0] == pytest.approx(1, abs=0.05)
    user.set_in("Settings of AdaBoost", Rounds=80)
    user.press("End")
    kept = len(user.session.snapshot.fits["r2"].model.trees_)
    assert beside.grid.plots[0].title == f"AdaBoost.R2 · round {kept}"
    assert "holds still" in beside.grid.plots[0].note


def test_a_constant_target_is_one_perfect_learner(open_window):
    user = open_window(document_of(np.arange(5.0), [0.1] * 5, task="regress", cursor=Cursor(9)))
    assert "decides alone" in user.plot.notice


@pytest.mark.skipif(not MCYCLE.exists(), reason="the shared files are absent")
def test_mcycle_opens_and_steps(open_window):
    user = open_window(showing(load(MCYCLE)))
    user.press("Right", "Right")
    assert (user.plot.x.label, user.plot.y.label, len(user.points)) == ("times", "accel", 133)
    assert user.position.startswith("Round 2 of")


def test_the_table_of_points_has_the_working_of_a_round(regress):
    regress.choose("Examples", EXAMPLES["r2-by-hand"].title)
    regress.choose("View", "Panels", "Inspect: Table of points")
    regress.press(*["Shift+Right"] * 3)
    rows = regress.window.side.views[0].table.model()
    # The first point: |5.56 − 6.2367| = 0.6767, and over D = 0.8133 that is 0.8320.
    assert [rows.index(0, c).data() for c in range(3, 7)] == [
        "0.1000",
        "6.2367",
        "0.6767",
        "0.8320",
    ]


@pytest.mark.parametrize(("scale", "error"), [(1e160, "5e+159"), (1e-170, "5e−171")])
def test_the_error_is_right_at_any_scale(open_window, scale, error):
    # At one x, the best curve is the middle of 0 and 1, which misses each by ½.
    settings = {"task": "regress", "cursor": Cursor(1), "r2__resample": False}
    user = open_window(document_of([1.0, 1.0], [0.0, scale], **settings))
    assert user.plot.headline == f"training RMSE {error}"
