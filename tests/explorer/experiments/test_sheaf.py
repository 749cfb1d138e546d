"""The kernel that draws many faint curves, against QPainter drawing them one by one."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from explorer.document.bounds import Bounds
from explorer.plotspec.marks import ColourRole, LineCollection, Stroke
from explorer.render.context import PaintContext, blank_image, painting, pixels_of
from explorer.render.frame import Frame
from explorer.render.line_collection import paint_line_collection
from explorer.render.theme import LIGHT

FRAME = Frame(QRectF(10, 10, 200, 100), Bounds.of(0, 1, -1, 1))
X = np.linspace(0, 1, 101)


def ink(y, ratio=1, by_kernel=True):
    """(height, width): how much darker than paper each pixel is."""
    image = blank_image(220 * ratio, 120 * ratio, LIGHT)
    with painting(image, LIGHT, ratio) as context:
        context.painter.setClipRect(FRAME.rect)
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


def test_wild_curves_stay_inside_the_frame(qapp):
    drawn = ink(np.array([1e12 * np.sin(30 * X), np.full(101, 1.0), np.full(101, -1.0)]))
    assert drawn.sum() == drawn[10:110, 10:210].sum() > 0
