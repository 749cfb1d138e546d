"""Complexity and Regularisation, at the window."""

import numpy as np
import pytest
from PySide6.QtTest import QTest

from explorer.methods.experiments.style import BIAS, TRUE, VARIANCE
from explorer.plotspec.marks import Bars, ColourRole, Dots, Line, LineCollection, Probe, Rule, Text
from tests.explorer.experiments.scenes import marks, slide
from tests.explorer.user import LEFT, PLAIN, wait_until

SETTINGS = "Settings of Complexity"


def sample(user):
    (dots,) = marks(user.plot, Dots, ColourRole.INK)
    return dots.x, dots.y


def fit(user):
    (line,) = marks(user.plot, Line, ColourRole.ACCENT)
    return line


def all_fits(user):
    return np.vstack([marks(user.plot, LineCollection)[0].y, fit(user).y])


def test_the_workspace_opens_on_overfitting_with_the_best_degree_marked(user):
    user.push("Bias and variance")
    assert user.position == "Set 25 of 200"
    assert "Degree 9 passes through every point" in user.card
    x, y = sample(user)
    assert np.interp(x, fit(user).x, fit(user).y) == pytest.approx(y)
    (best,) = (text for text in marks(user.panel.grid.plots[0], Text) if text.text == "best")
    assert best.x == 3


def test_each_step_draws_a_set_and_back_shows_the_same_pixels(at_experiment):
    user = at_experiment(step=0, degree=2)
    assert "Press →" in user.card
    assert not marks(user.plot, Dots)
    user.press("Right", "Right")
    second, picture = fit(user), user.picture()
    assert second.y == pytest.approx(np.polyval(np.polyfit(*sample(user), 2), second.x))
    user.press("Right")
    assert all_fits(user).shape[0] == 3
    assert all_fits(user)[1] == pytest.approx(second.y)
    assert marks(user.plot, Line, BIAS)[0].y == pytest.approx(all_fits(user).mean(axis=0))
    user.press("Left")
    assert np.array_equal(user.picture(), picture)


def test_play_fills_the_picture_and_next_offers_more_sets(at_experiment):
    user = at_experiment(step=1, sets=2)
    user.push("Play")
    wait_until(lambda: user.position == "Set 2 of 2", 10)
    before = all_fits(user)
    assert user.window.transport.next.text() == "More sets"
    user.push(user.window.transport.next)
    assert user.position == "Set 3 of 4"
    assert all_fits(user)[:2] == pytest.approx(before)


def test_the_degree_slider_needs_no_refit_and_is_one_undo(at_experiment):
    user = at_experiment()
    run, box = user.session.snapshot.fit, user.plot.bounds
    slide(user, "Degree", 1 / 9)
    assert user.session.scheduler.progress is None
    assert user.session.snapshot.fit is run
    assert "Degree 1 is too simple" in user.card
    assert fit(user).y == pytest.approx(np.polyval(np.polyfit(*sample(user), 1), fit(user).x))
    assert user.plot.bounds == box
    user.press("Ctrl+Z")
    assert "Degree 9" in user.card


def test_the_filmstrip_follows_the_slider(at_experiment):
    user = at_experiment()
    slide(user, "Degree", 0)
    (line,) = marks(user.film.term(25).plot, Line)
    assert line.y == pytest.approx(sample(user)[1].mean())


def test_the_stacked_bars_of_a_line_are_the_textbooks(at_experiment):
    user = at_experiment(degree=1)
    (seen, _), x = sample(user), fit(user).x
    leverage = 1 / 10 + (x - 0.5) ** 2 / ((seen - 0.5) ** 2).sum()
    variance = np.trapezoid(0.09 * leverage, x)
    mean = np.polyval(np.polyfit(seen, np.sin(1.5 * np.pi * seen), 1), x)
    bias2 = np.trapezoid((mean - np.sin(1.5 * np.pi * x)) ** 2, x)
    for ink, expected in ((ColourRole.FAINT, 0.09), (BIAS, bias2), (VARIANCE, variance)):
        (lit,) = (bars for bars in marks(user.panel.grid.plots[0], Bars, ink) if bars.opacity == 1)
        assert (lit.x0 + lit.x1) / 2 == pytest.approx([1])
        assert lit.y1 - lit.y0 == pytest.approx([expected], rel=1e-3)


def test_the_presets_put_so_many_coefficients_on_seven_points(at_experiment):
    user = at_experiment()
    for size in (1, 2, 3, 7):
        user.push(str(size))
        x, y = sample(user)
        assert len(x) == 7
        assert fit(user).y == pytest.approx(np.polyval(np.polyfit(x, y, size - 1), fit(user).x))


def test_trees_by_depth(at_experiment):
    user = at_experiment(sets=25)
    user.pick("Model", "tree")
    slide(user, "Depth", 0)
    (x, y), (left, right) = sample(user), fit(user).y[[0, -1]]
    cut = fit(user).x[np.argmax(fit(user).y == right)]
    assert (left, right) == pytest.approx((y[x < cut].mean(), y[x > cut].mean()))
    assert "Depth 1 is too simple" in user.card


def test_the_probe_shows_the_predictions_there_against_the_truth(at_experiment):
    user = at_experiment(degree=1)
    user.drag((0.3, 0), (0.5, 0), (0.8, 0))
    histogram, says = user.panel.grid.plots[1], all_fits(user)[:, np.isclose(fit(user).x, 0.8)]
    assert histogram.title == "Predictions at x = 0.80"
    (bars,) = marks(histogram, Bars)
    assert bars.y1.tolist() == ((says >= bars.x0) & (says < bars.x1)).sum(axis=0).tolist()
    assert marks(histogram, Rule, TRUE)[0].value == pytest.approx(np.sin(1.2 * np.pi))
    assert marks(histogram, Rule, BIAS)[0].value == pytest.approx(says.mean())


def test_the_function_noise_size_and_seed_can_be_changed(at_experiment):
    user = at_experiment()
    before = sample(user)[1]
    user.set_in(SETTINGS, Seed=4)
    assert not np.isin(sample(user)[1], before).any()
    user.set_in(SETTINGS, True_function="step", Noise=0, Points=4)
    assert sample(user)[1].tolist() == [-0.7, -0.7, 0.7, 0.7]
    assert user.scene.settings["experiment"].degree == 3
    assert "noise" not in user.card


def test_lambda_runs_from_every_point_to_a_flat_line(at_experiment):
    user = at_experiment()
    user.pick("Experiment", "Regularisation")
    run = user.session.snapshot.fit
    assert "λ = 0.05 strikes the best balance" in user.card
    slide(user, "λ", 0)
    x, y = sample(user)
    assert np.interp(x, fit(user).x, fit(user).y) == pytest.approx(y)
    slide(user, "λ", 1)
    assert "λ = 10 is too strong" in user.card
    assert fit(user).y == pytest.approx(y.mean(), abs=0.1)
    assert user.session.snapshot.fit is run


@pytest.mark.parametrize("method", ["complexity", "regularisation"])
def test_a_wild_fit_does_not_wreck_the_axes(at_experiment, method):
    user = at_experiment(method, points=30, degree=29, penalty=0.0, sets=25)
    user.drag((0.3, 0), (0.01, 0))
    assert 1000 < abs(all_fits(user)).max() < np.inf
    errors, histogram = user.panel.grid.plots
    assert user.plot.bounds.y.high < 2
    assert errors.bounds.y.high < 1
    assert "↑" in [text.text for text in marks(errors, Text)]
    assert histogram.headline == "25 off the scale"
    assert "?" not in user.card


def test_a_row_of_the_numbers_chooses_its_degree(at_experiment):
    user = at_experiment()
    user.push("Numbers")
    table = user.window.side.views[0].table
    spot = table.visualRect(table.model().index(3, 1)).center()
    QTest.mouseClick(table.viewport(), LEFT, PLAIN, spot)
    assert "Degree 3 strikes the best balance" in user.card


def test_the_scatter_of_wild_fits_does_not_pass_for_bias(at_experiment):
    user = at_experiment(points=25, degree=24)
    user.drag((0.3, 0), (0.01, 0))
    assert abs(all_fits(user).mean(axis=0)).max() > 100
    assert user.window.card.view.caption.numbers[0].startswith("0.000 + ")
    assert "so the fits scatter" in user.card
    assert "bias 0.000" in user.panel.grid.plots[1].note
    assert user.session.snapshot.fit.numbers(user.session.snapshot).columns[1].values[24] == 0


def test_a_deep_trees_bias_is_not_a_number_while_it_is_within_sampling_error(at_experiment):
    # A tree through every point has the bias of the nearest point's truth: bias² is under 0.001.
    user = at_experiment(family="tree", depth=10, step=12, sets=12, function="line")
    assert "too few sets to measure bias²" in user.card
    errors, histogram = user.panel.grid.plots
    (lit,) = (bars for bars in marks(errors, Bars, BIAS) if bars.opacity == 1)
    assert lit.y1 == lit.y0
    assert "bias ?" in histogram.note
    bias2 = user.session.snapshot.fit.numbers(user.session.snapshot).columns[1].values
    assert np.isnan(bias2[9])
    assert bias2[0] > 0.01  # one step cannot follow a line


def test_no_depth_is_called_best_by_chance(at_experiment):
    user = at_experiment(family="tree", depth=3, step=2, sets=2)
    errors = user.panel.grid.plots[0]
    assert errors.headline == "best: not known yet"
    assert "best" not in [text.text for text in marks(errors, Text)]
    assert "cannot tell it from" in user.card


def test_the_parts_can_be_hidden(at_experiment):
    user = at_experiment(step=6, sets=6)
    user.choose("View", "Layers", "The mean fit and the error's parts")
    assert "bias" not in user.card + user.window.card.view.caption.formula
    assert not marks(user.plot, Probe) + marks(user.plot, Line, BIAS)
