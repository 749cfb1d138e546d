"""Ticks, ranges and legends, read from the window's pixels and from exported files."""

import re
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from explorer.data.examples.catalog import load_example
from explorer.document.bounds import Bounds
from explorer.export.figure import Figure
from explorer.export.layout import Parts
from explorer.export.pages import Page
from explorer.methods.opening import showing
from explorer.plotspec.marks import Bars
from explorer.plotspec.plots import Axis, Plot, PlotGrid
from explorer.render.context import blank_image, pixels_of
from explorer.render.theme import LIGHT, SMALL, font
from explorer.views.plot.live_view import GridView
from tests.explorer.export.readers import drawn, svg_elements, tool
from tests.explorer.user import document_of, pixels, wait_until

BLUE, ORANGE = (0x0B, 0x5F, 0xA8), (0xF0, 0x86, 0x2B)
POINTS = {BLUE: (-2, 0.5), ORANGE: (4, -1)}
X_TICKS = {str(x).replace("-", "−"): x for x in range(-4, 7)}
Y_TICKS = {"−1.5": -1.5, "−1": -1, "−0.5": -0.5, "0": 0, "0.5": 0.5, "1": 1}
LEGEND = {BLUE: "oak = +1", ORANGE: "ash = −1"}


def is_written(picture, text, x, y, align=0.5):
    """Whether quiet text stands there, within 2 pixels, with nothing else beside it."""
    width, blue = QFontMetricsF(font(SMALL)).horizontalAdvance(text), picture[..., 2]
    left, top = int(x - align * width) - 3, int(y) - 7
    seen = blue[top : top + 14, left : left + int(width) + 7]
    for dx, dy in product(np.arange(-2, 2.1, 0.25), range(-2, 3)):
        image = blank_image(QSize(*seen.shape[::-1]), LIGHT)
        with QPainter(image) as painter:
            painter.setFont(font(SMALL))
            painter.setPen(QColor(LIGHT.muted))
            painter.drawText(QPointF(x - align * width - left + dx, 11 + dy), text)
        if abs((pixels_of(image) & 0xFF).astype(int) - seen).max() < 60:
            return True
    return False


def centre_of(picture, colour, rows):
    """The x and y of what has this colour, within these rows."""
    y, x = np.nonzero((abs(picture - colour).max(axis=2) < 12)[rows])
    return np.array([x.mean(), y.mean() + rows.start]) + 0.5


def mapping_of(picture):
    """From data to pixels, going only by where the two points were painted."""
    one, other = (centre_of(picture, colour, slice(50, None)) for colour in POINTS)
    scale = (other - one) / np.subtract(POINTS[ORANGE], POINTS[BLUE])
    return lambda x, y: one + scale * np.subtract((x, y), POINTS[BLUE])


@pytest.fixture
def two_points(open_window):
    view = Bounds.of(-4.5, 6.5, -1.7, 1.3)
    document = document_of([*POINTS.values()], ["oak", "ash"], view=view, layers__labels=False)
    return open_window(document)


def test_the_ticks_on_screen_agree_with_the_points(two_points):
    picture, frame = two_points.picture(), two_points.plot_view.plot_items[0].frame.rect
    to_pixels = mapping_of(picture)
    assert to_pixels(-4.5, 1.3) == pytest.approx(frame.topLeft().toTuple(), abs=1.5)
    assert to_pixels(6.5, -1.7) == pytest.approx(frame.bottomRight().toTuple(), abs=1.5)
    for text, x in X_TICKS.items():
        assert is_written(picture, text, to_pixels(x, 0)[0], frame.bottom() + 12), text
    for text, y in Y_TICKS.items():
        assert is_written(picture, text, frame.left() - 6, to_pixels(0, y)[1], align=1), text
    assert not is_written(picture, "3", to_pixels(2, 0)[0], frame.bottom() + 12)


def test_the_legend_on_screen_names_each_colour(two_points):
    picture = two_points.picture()
    for colour, text in LEGEND.items():
        x, y = centre_of(picture, colour, slice(0, 25))
        assert is_written(picture, text, x + 10, y, align=0), text


def svg_words(path):
    """Each word, with the left end and the middle height of its line."""
    for group in svg_elements(path, "g"):
        for text in group.findall("{*}text"):
            *_, dx, dy = map(float, re.findall(r"[-\d.e]+", group.get("transform")))
            yield text.text.split()[0], float(text.get("x")) + dx, float(text.get("y")) + dy - 4


def pdf_words(path):
    page = tool("pdftotext", "-enc", "UTF-8", "-r", 96, "-bbox", path, "-").decode()
    for left, top, bottom, word in re.findall(
        r'xMin="(.+?)" yMin="(.+?)".*yMax="(.+?)">(.+?)<', page
    ):
        yield word, float(left), (float(top) + float(bottom)) / 2


@pytest.mark.parametrize(("suffix", "words_of"), [(".svg", svg_words), (".pdf", pdf_words)])
def test_the_text_of_an_export_agrees_with_its_points(two_points, tmp_path, suffix, words_of):
    path = tmp_path / f"figure{suffix}"
    figure = Figure(Parts(card=False), (1000, 600), zoom=1)
    figure.job([Page(two_points.session.snapshot)], path).finish()
    picture, words = drawn(path), list(words_of(path))
    to_pixels = mapping_of(picture)
    left, bottom = to_pixels(-4.5, -1.7)
    below = {word: x for word, x, y in words if y > bottom and word != "x₁"}
    beside = {word: y for word, x, y in words if x < left and 50 < y < bottom and word != "x₂"}
    starts = {text: to_pixels(x, 0)[0] - 3.7 * len(text) for text, x in X_TICKS.items()}
    assert below == pytest.approx(starts, abs=2)
    assert beside == pytest.approx({text: to_pixels(0, y)[1] for text, y in Y_TICKS.items()}, abs=2)
    for colour, text in LEGEND.items():
        (start,) = (x for word, x, _ in words if word == text.split()[0])
        assert start == pytest.approx(centre_of(picture, colour, slice(0, 39))[0] + 10, abs=2)


@pytest.fixture
def shown(user, qtbot):
    """Shows a plot by itself, and returns its pixels and its frame."""
    qtbot.addWidget(view := GridView(user.window.appearance, "Plot"))
    view.resize(900, 400)
    view.show()
    wait_until(view.isVisible)

    def show(plot):
        view.show_grid(PlotGrid((plot,)))
        return pixels(view), view.plot_items[0].frame.rect

    return show


@pytest.mark.parametrize(
    ("axis", "low", "high", "shares"),
    [
        (Axis(log=True), 0.1, 1e6, {"1": 1 / 7, "1,000": 4 / 7, "10⁵": 6 / 7}),
        (Axis(percent=True), 0, 0.7, {"10%": 1 / 7, "50%": 5 / 7}),
        (Axis(whole=True), 0.5, 3.5, {"1": 1 / 6, "2": 1 / 2, "3": 5 / 6}),
        (Axis(), 1.7e9, 1.7e9 + 7, {"1700000001": 1 / 7, "1700000006": 6 / 7}),
        (Axis(), -3e-9, 4e-9, {"−2e−09": 1 / 7, "0": 3 / 7, "3e−09": 6 / 7}),
        (Axis(), -1.75e308, 1.75e308, {"−1e+308": 3 / 14, "0": 1 / 2, "1e+308": 11 / 14}),
    ],
)
def test_every_kind_of_axis_has_its_ticks(shown, axis, low, high, shares):
    picture, frame = shown(Plot(Bounds.of(low, high, 0, 1), x=axis))
    for text, share in shares.items():
        x = frame.left() + share * frame.width()
        assert is_written(picture, text, x, frame.bottom() + 12), text


def test_equal_scales_make_a_square_square(shown):
    square = Bars(*np.array([[1.0], [3.0], [1.0], [3.0]]), colour=0)
    plot = Plot(Bounds.of(0, 4, 0, 4), (square,), Axis(), Axis())
    for equal in (True, False, True):
        picture, frame = shown(replace(plot, equal_scales=equal))
        y, x = np.nonzero((picture == BLUE).all(axis=2))
        sides = frame.height() if equal else frame.width(), frame.height()
        assert (np.ptp(x), np.ptp(y)) == pytest.approx(np.divide(sides, 2), abs=3)


def test_circles_are_round_on_the_canvas_and_beside_it(open_window):
    user = open_window(showing(load_example("circles"), "circles"), 1024, 768)
    for item in (user.plot_view.plot_items[0], user.panel.plot_items[0]):
        unit = item.frame.point(1, 1) - item.frame.point(0, 0)
        assert unit.x() == pytest.approx(-unit.y(), rel=0.01)


def test_the_frame_holds_still_while_the_names_of_curves_change(open_window):
    user = open_window(showing(load_example("wave"), "wave"), 1024, 768)
    user.session.change({"method": "gradient"})
    user.settle()
    frames, names = set(), set()
    for _ in range(6):
        user.press("Shift+Right")
        frames |= {
            (item.frame.rect.left(), item.frame.rect.right()) for item in user.plot_view.plot_items
        }
        names |= {label.text for plot in user.plot_view.grid.plots for label in plot.end_labels}
    assert names >= {"F₀", "F₁", "full step", "h₁", "νh₁"}
    assert len(frames) == 1
