"""Classes and curves can be told apart in greyscale and with deuteranopia, light and dark."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QSize

from explorer.data.examples.catalog import load_example
from explorer.document.timeline import Cursor
from explorer.methods.opening import showing
from explorer.plotspec.marks import ColourRole, Line
from explorer.render.context import blank_image, painting, pixels_of
from explorer.render.glyphs import Decoration, paint_glyph
from explorer.render.theme import DARK, LIGHT
from tests.explorer.user import document_of

DEUTERANOPIA = np.array(
    [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ]
)
"""Machado, Oliveira and Fernandes (2009), at severity 1, on linear RGB."""
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
NORMAL = np.eye(3)
themes = pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])


def lab(rgb, vision=NORMAL):
    """CIE L*a*b* of an sRGB colour from 0 to 255."""
    rgb = np.divide(rgb, 255)
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    xyz = TO_XYZ @ (vision @ linear).clip(0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def seen(theme, colour, vision=NORMAL):
    return lab(theme.colour(colour).getRgb()[:3], vision)


def silhouette(symbol, decoration=Decoration.PLAIN):
    """How dark each pixel of a marker is, from 0 to 1, when every class has one colour."""
    image = blank_image(QSize(40, 40), LIGHT)
    with painting(image, LIGHT, 1.0) as context:
        paint_glyph(context, QPointF(20, 20), symbol, 16, decoration, ColourRole.MUTED)
    return 1 - (pixels_of(image) & 0xFF) / 255


@themes
def test_the_colours_of_classes_differ_with_deuteranopia(theme):
    for a, b in combinations(range(len(theme.classes)), 2):
        distance = np.linalg.norm(seen(theme, a, DEUTERANOPIA) - seen(theme, b, DEUTERANOPIA))
        assert distance > (20 if b < 5 else 10), (a, b)


@themes
def test_the_first_classes_differ_in_lightness(theme):
    first, second, third = (seen(theme, k)[0] for k in range(3))
    assert abs(first - second) > 18
    assert min(abs(third - first), abs(third - second)) > 8


@themes
def test_every_class_and_its_name_stand_out_from_the_paper(theme):
    paper = seen(theme, ColourRole.PAPER)[0]
    for k in range(len(theme.classes)):
        assert abs(seen(theme, k)[0] - paper) > 25, k
        assert abs(lab(theme.text_colour(k).getRgb()[:3])[0] - paper) > 38, k


@themes
def test_two_regions_differ_in_greyscale(open_window, theme):
    user = open_window(document_of([[0, 0], [1, 1], [3, 0], [4, 1]], list("aabb"), panels=()))
    user.window.appearance.choose(theme)
    user.press("Right")
    picture = user.picture()
    left, right = (picture[spot.y(), spot.x()] for spot in (user.spot(1, 0.5), user.spot(3, 0.5)))
    assert abs(lab(left)[0] - lab(right)[0]) > 8


def test_each_class_has_a_shape_of_its_own(qapp):
    for a, b in combinations(map(silhouette, range(len(LIGHT.classes))), 2):
        assert abs(a - b).sum() > 0.07 * a.sum()


def test_test_points_left_out_points_and_flipped_points_have_different_marks(qapp):
    kinds = Decoration.PLAIN, Decoration.PALE, Decoration.HOLLOW, Decoration.FLIPPED
    plain, test, left_out, flipped = (silhouette(0, kind)[20, 20] for kind in kinds)
    assert 0 == left_out < test < plain / 2
    assert flipped > plain + 0.1


@pytest.mark.parametrize("panel", ["compare", "errors"])
def test_each_curve_of_a_chart_is_named_at_its_end(open_window, panel):
    user = open_window(showing(load_example("moons"), "moons"))
    user.session.change({"method": "bagging", "cursor": Cursor(5), "panels": (panel,)})
    user.settle()
    chart = user.panel.grid.plots[-1]
    ends = [(mark.x[-1], mark.y[-1]) for mark in chart.marks if isinstance(mark, Line)]
    assert len(ends) >= 3
    assert [(label.x, label.y) for label in chart.end_labels] == ends
    assert not chart.legend
