"""Averaging, the majority vote and Decorrelation, at the window."""

import numpy as np
import pytest

from explorer.methods.experiments.style import BIAS
from explorer.plotspec.marks import ColourRole, Dots, Line, LineCollection, Markers, Probe, Text
from tests.explorer.experiments.scenes import marks, slide


def measured(plot, ink):
    return marks(plot, Dots, ink)[0].y


def test_fresh_sets_close_in_while_the_bootstrap_levels_off(at_experiment):
    user = at_experiment("averaging", step=1, members=16, repeats=60)
    alone = [
        marks(plot, LineCollection)[0].y.var(axis=0).mean() for plot in user.plot_view.grid.plots
    ]
    user.press("End")
    assert user.position == "Member 16 of 16"
    assert user.plot.title == "16 independent sets"
    joined = [
        marks(plot, LineCollection)[0].y.var(axis=0).mean() for plot in user.plot_view.grid.plots
    ]
    assert alone[0] / joined[0] == pytest.approx(16, rel=0.25)
    assert 1.5 < alone[1] / joined[1] < 4
    variances, biases = user.panel.grid.plots
    for ink, spread in zip((ColourRole.ACCENT, ColourRole.INK), joined, strict=True):
        dots, (formula,) = measured(variances, ink), marks(variances, Line, ink)
        assert dots[-1] == pytest.approx(spread, rel=0.1)
        assert dots == pytest.approx(formula.y, rel=0.2)
        assert not np.isclose(dots, formula.y, rtol=1e-9).any()
        assert np.ptp(measured(biases, ink)) < 0.15 * np.ptp(dots)


def test_a_step_adds_a_member_on_new_points_or_on_the_same_ones(at_experiment):
    user = at_experiment("averaging", step=1, members=3, repeats=2)

    def points():
        plots = user.plot_view.grid.plots
        return [{x for dots in marks(plot, Dots) for x in dots.x} for plot in plots]

    before = points()
    user.press("Right")
    assert not points()[0] & before[0]
    assert points()[1] == before[1]
    assert len(measured(user.panel.grid.plots[0], ColourRole.INK)) == 2


def test_two_repeats_give_no_figures_of_averaging(at_experiment):
    user = at_experiment("averaging", step=3, members=3, repeats=2)
    assert user.plot.headline == "variance ?"
    assert np.isnan(measured(user.panel.grid.plots[1], ColourRole.INK)).all()


def test_five_samples_outvote_their_mistakes_at_the_probe(at_experiment):
    user = at_experiment()
    user.choose("Examples", "Five trees vote")

    def tags():
        return [marks(plot, Probe)[0].text for plot in user.plot_view.grid.plots]

    *members, majority = tags()
    assert (members.count("−1"), majority) == (3, "−1")
    assert "2 votes for +1, 3 for −1" in user.card
    assert user.panel.grid.plots[0].headline == "truth: −1"
    assert len({marks(p, Markers)[0].xy.tobytes() for p in user.plot_view.grid.plots[:5]}) == 5
    user.drag((0.48, 0.58), (0.6, 0.7), (0.92, 0.92), cell=2)
    assert tags() == ["+1"] * 6
    assert [text.text for text in marks(user.panel.grid.plots[0], Text)] == ["5", "0"]


def totals(user):
    return [float(text.text) for text in marks(user.plot, Text)]


def test_the_forest_wins_by_default_and_fewer_features_lower_rho(at_experiment):
    user = at_experiment("decorrelation")
    run, (tree, bagging, forest, _) = user.session.snapshot.fit, totals(user)
    assert forest < bagging < tree
    assert "The forest beats Bagging" in user.card
    (boosting,) = marks(user.panel.grid.plots[2], Line, BIAS)
    assert boosting.y[-1] < 0.7 * boosting.y[0]

    def rho_and_own_error():
        return [float(plot.headline) for plot in user.panel.grid.plots[:2]]

    slide(user, "Features per split", 1)
    assert totals(user)[2] == bagging
    rho, own = rho_and_own_error()
    slide(user, "Features per split", 0)
    assert rho_and_own_error()[0] < rho / 2
    assert rho_and_own_error()[1] > own
    assert user.session.snapshot.fit is run


def test_no_winner_is_named_within_sampling_error(at_experiment):
    user = at_experiment("decorrelation", step=6, repeats=6, members=5, features=9)
    assert "The forest cannot be told from Bagging" in user.card
    user.press("Home", "Right", "Right")
    assert "ρ = ?" in user.card
    columns = {
        column.key: column.values
        for column in user.session.snapshot.fit.numbers(user.session.snapshot).columns
    }
    assert np.isnan([columns["rho"], columns["bias2"]]).all()


def test_on_friedmans_problem_the_forest_loses(at_experiment):
    user = at_experiment("decorrelation", repeats=8, members=20)
    user.pick("Problem", "Friedman's first")
    assert totals(user)[2] > totals(user)[1]
    assert "does not beat Bagging" in user.card
