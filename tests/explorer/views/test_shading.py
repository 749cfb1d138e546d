"""The colour of a pixel is what the model predicts there."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF

from explorer.document.bounds import Bounds
from explorer.document.scale import scale_of
from explorer.document.timeline import Cursor
from explorer.plotspec.plots import LegendEntry, Plot, PlotGrid, Sign
from tests.explorer.user import class_at, document_of, pixels

SAMPLES = 300


def check_shading(plot_view, cell, run, predict):
    """Returns the classes that were seen."""
    picture, frame = pixels(plot_view), plot_view.plot_items[cell].frame
    rect, rng = frame.rect.toRect(), np.random.default_rng(0)
    corners = rng.integers((rect.left(), rect.top()), (rect.right(), rect.bottom()), (SAMPLES, 2))
    seen, beside = (
        np.array([class_at(picture, QPoint(x + dx, y)) for x, y in corners.tolist()])
        for dx in (0, 1)
    )
    where = np.array([frame.data_at(QPointF(*(corner + 0.5))) for corner in corners])
    # Below an axis's edge lies the band of the missing values.
    where[where <= [scale_of(run.points, axis).gap_edge for axis in (0, 1)]] = np.nan
    said = np.array(run.encoding.colours)[predict(where)]
    shaded = (seen != None) & (beside != None)  # noqa: E711 (a marker's rim can pass for a tint)
    assert shaded.mean() > 0.6  # the rest lie under markers and lines
    assert (seen[shaded] == said[shaded]).all()
    return set(seen[shaded])


def boundary_point(model, a, b):
    a, b = np.array(a), np.array(b)
    for _ in range(60):
        middle = (a + b) / 2
        a, b = (middle, b) if model.predict([middle]) == model.predict([a]) else (a, middle)
    return a


@pytest.mark.parametrize("example", ["Moons", "Palmer penguins"])
def test_every_panel_agrees_with_predict(user, example):
    user.choose("Examples", example)
    user.press("End")
    user.picture()
    runs = user.session.snapshot.fits
    assert len(check_shading(user.plot_view, 0, runs["adaboost"], user.model.predict)) > 1
    for cell, name in enumerate(("tree", "bagging", "forest")):
        assert len(check_shading(user.panel, cell, runs[name], runs[name].model.predict)) > 1


def test_an_earlier_round_agrees_with_staged_predict(user):
    user.choose("Examples", "Circles")
    user.press(*["Right"] * 7)
    user.picture()
    run = user.session.snapshot.fit
    check_shading(user.plot_view, 0, run, lambda X: list(run.model.staged_predict(X))[6])


@pytest.mark.parametrize("cell", range(4))
def test_zoomed_far_in_on_a_boundary(user, cell):
    user.choose("Examples", "Moons")
    user.session.change({"data.recipe.flipped": 0.0})
    user.settle()
    user.press("End", "A")
    run = user.session.snapshot.fits[("adaboost", "tree", "bagging", "forest")[cell]]
    spot = boundary_point(run.model, (0.0, 1.0), (1.0, -0.5))
    for _ in range(25):
        user.wheel(*spot, 5)
    assert user.plot.bounds.x.half < 1e-8
    assert check_shading(user.plot_view, cell, run, run.model.predict) == {0, 1}


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (1700000000.0 + np.arange(6), 1e-9 * np.arange(6)),
        (np.linspace(-1.7, 1.7, 6) * 1e308, np.arange(6.0) * 1e6),
        (np.arange(6.0), np.zeros(6)),
    ],
)
def test_awkward_scales_are_drawn_right(open_window, x, y):
    user = open_window(document_of(np.column_stack([x, y]), list("aabbab"), cursor=Cursor(50)))
    user.picture()
    assert check_shading(user.plot_view, 0, user.session.snapshot.fit, user.model.predict) == {0, 1}


def test_a_tied_vote_is_drawn_as_undecided(user):
    user.set_in("Settings of the tree, Bagging and the forest", Trees=2)
    forest, picture = user.session.snapshot.fits["forest"].model, pixels(user.panel)
    grid = np.array([(x + 0.25, y + 0.75) for x in range(10) for y in range(9)])
    tied = grid[forest.predict_proba(grid)[:, 0] == 0.5]
    assert len(tied) > 0
    spots = [user.spot(*spot, user.panel, 2) for spot in tied]
    assert np.median([picture[spot.y(), spot.x()] for spot in spots], axis=0).tolist() == [255] * 3


def test_the_scale_of_a_probability_runs_from_one_tint_through_paper_to_the_other(user):
    scale = LegendEntry("p(+1)", Sign.SCALE, 1, 0)
    user.plot_view.show_grid(PlotGrid((Plot(Bounds.of(0, 1, 0, 1), legend=(scale,)),)))
    row = (picture := user.picture())[9]
    tinted = [x for x in range(200) if class_at(picture, QPoint(x, 9)) in (0, 1)]
    # 25% of #f0862b, and 29% of #0b5fa8, on white.
    assert row[[tinted[0], tinted[-1]]].tolist() == [[251, 225, 202], [184, 209, 230]]
    assert row[(tinted[0] + tinted[-1]) // 2].tolist() == [255, 255, 255]
