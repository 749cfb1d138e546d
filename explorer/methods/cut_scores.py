"""The scores of one column's candidate cuts, as every method's inspector draws them."""

from typing import TYPE_CHECKING

import numpy as np

from ensembles.arrays import Floats
from explorer.plotspec.marks import ColourRole, Dots, Line, Mark, Stroke

if TYPE_CHECKING:
    from ensembles.trees.cuts import Cuts

MAX_DOTS = 60
_CURVE = Stroke(ColourRole.MUTED, 1.5)


def cut_marks(x: Floats, cuts: "Cuts", dot_size: float = 5.0) -> list[Mark]:
    """A curve through the scores at the places x, with a dot for each cut if they are few."""
    scores = np.nan_to_num(cuts.scores)
    on_curve = np.isfinite(cuts.thresholds)  # The last may part the missing values from the rest.
    dotted = ~on_curve | (len(x) <= MAX_DOTS)
    return [
        Line(x[on_curve], scores[on_curve], _CURVE),
        Dots(x[dotted], scores[dotted], ColourRole.MUTED, dot_size),
    ]
