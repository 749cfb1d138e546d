"""Exports, drawn by other programs, against the window's own pixels."""

import pytest
from PySide6.QtGui import QFontDatabase

from explorer.data.dataset import Columns
from explorer.data.examples.catalog import load_example
from explorer.data.readers.load import load
from explorer.document.timeline import Cursor
from explorer.export.figure import Figure
from explorer.export.layout import MARGIN, Parts
from explorer.export.pages import Page, at
from explorer.methods.opening import showing
from tests.explorer.export.readers import difference, drawn, need, words_in

FORMATS = (".png", ".svg", ".pdf", ".gif")
TOLERANCE = 40
"""Of 255, in any block of 12 × 12 pixels. Renderers differ in how heavy they draw text."""


def canvas_as(user, path, snapshot=None):
    """The exported canvas at the window's size, without its margin."""
    size = user.plot_view.width() + 2 * MARGIN, user.plot_view.height() + 2 * MARGIN
    Figure(Parts(card=False), size, zoom=1).job(
        [Page(snapshot or user.session.snapshot)], path
    ).finish()
    return drawn(path)[MARGIN:-MARGIN, MARGIN:-MARGIN]


@pytest.mark.parametrize(
    ("example", "step", "another"),
    [
        ("ten-points", Cursor(2, "reweight"), Cursor(2, "vote")),
        ("penguins", Cursor(8), Cursor(9)),
        ("wave", Cursor(3, "loss"), Cursor(3, "fit")),
    ],
)
def test_every_format_looks_like_the_window(open_window, tmp_path, example, step, another):
    user = open_window(showing(load_example(example), example), 1100, 700)
    user.session.go_to(step)
    window = user.picture()
    for suffix in FORMATS:
        path = tmp_path / f"figure{suffix}"
        assert difference(canvas_as(user, path), window) < TOLERANCE, suffix
        wrong = canvas_as(user, path, at(user.session.snapshot, another))
        assert difference(wrong, window) > 1.5 * TOLERANCE, suffix


@pytest.mark.parametrize(("label", "other"), [("<b>&_%$#", "<b>&"), ("분류기준", "기준분류")])
def test_a_label_appears_literally(open_window, tmp_path, label, other):
    need(label.isascii() or QFontDatabase.families(QFontDatabase.WritingSystem.Korean), "Hangul")

    def opened(name):
        rows = "".join(f"{x},{(x * 7) % 5},{name if x % 3 else 'plain'}\n" for x in range(9))
        data = load(f"{name} x,height,kind\n{rows}", Columns("1", "2", "3"))
        user = open_window(showing(data), 1100, 700)
        user.press("Right")
        return user

    user = opened(label)
    assert user.plot.x.label == f"{label} x"
    assert any(key.text.startswith(f"{label} = ") for key in user.plot.legend)
    window = user.picture()
    for suffix in FORMATS:
        assert difference(canvas_as(user, tmp_path / f"a{suffix}"), window) < TOLERANCE, suffix
    for suffix in (".svg", ".pdf"):
        words = words_in(tmp_path / f"a{suffix}")
        assert f"{label} x" in words
        assert f"{label} = " in words
    # Markup that was obeyed, or letters drawn as boxes, would look the same for both labels.
    assert (opened(other).picture() != window).any()
