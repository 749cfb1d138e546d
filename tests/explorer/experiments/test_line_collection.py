"""The kernel that draws many faint curves, against QPainter drawing them one by one."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QTransform

from explorer.document.bounds import Bounds
from explorer.plotspec.marks import ColourRole, LineCollection, Stroke
from explorer.render.context import PaintContext, blank_image, painting, pixels_of
from explorer.render.lines import paint_line_collection
from explorer.render.mapping import Frame, ViewUnit
from explorer.render.theme import LIGHT

TO_PIXELS = QTransform(200, 0, 0, -50, 10, 50)
FRAME = Frame(QRectF(0, 0, 220, 100), Bounds.of(-0.05, 1.05, -1, 1), (ViewUnit(),) * 2, TO_PIXELS)
X = np.linspace(0, 1, 101)


def ink(y, ratio=1, by_kernel=True):
    """(height, width): how much darker than paper each pixel is."""
    image = blank_image(QSize(220, 100) * ratio, LIGHT)
    with painting(image, LIGHT, ratio) as context:
        context = context if by_kernel else PaintContext(context.painter, LIGHT)
        paint_line_collection(
            context, LineCollection(X, y, Stroke(ColourRole.INK, 1.2, opacity=0.2)), FRAME
        )
    return 255 - (pixels_of(image) & 0xFF).astype(int)


@pytest.mark.parametrize("ratio", [1, 2])
def test_it_lays_the_same_ink_in_the_same_places(qapp, ratio):
    y = np.sin(9 * X) * np.linspace(0.2, 1.4, 12)[:, None]
    ours, theirs = ink(y, ratio), ink(y, ratio, by_kernel=False)
    assert ours.sum() == pytest.approx(theirs.sum(), rel=0.1)
    assert np.corrcoef(ours.ravel(), theirs.ravel())[0, 1] > 0.9


def test_wild_curves_stay_between_their_ends(qapp):
    drawn = ink(np.array([1e12 * np.sin(30 * X), np.full(101, 1.0), np.full(101, -1.0)]))
    assert drawn.sum() == drawn[:, 10:210].sum() > 0
