"""The kernel that draws many faint curves, against QPainter drawing them one by one."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from explorer.model.box import Box
from explorer.model.marks import Sheaf, Stroke, Tone
from explorer.paint.easel import Easel, blank_image, painting, pixels_of
from explorer.paint.frame import Frame
from explorer.paint.sheaf import paint_sheaf
from explorer.paint.theme import LIGHT

FRAME = Frame(QRectF(10, 10, 200, 100), Box.of(0, 1, -1, 1))
X = np.linspace(0, 1, 101)


def ink(y, ratio=1, by_kernel=True):
    """(height, width): how much darker than paper each pixel is."""
    image = blank_image(220 * ratio, 120 * ratio, LIGHT)
    with painting(image, LIGHT, ratio) as easel:
        easel.painter.setClipRect(FRAME.rect)
        easel = easel if by_kernel else Easel(easel.painter, LIGHT)
        paint_sheaf(easel, Sheaf(X, y, Stroke(Tone.INK, 1.2, opacity=0.2)), FRAME)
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
