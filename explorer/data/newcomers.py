"""The names and starting weights of points that join others."""

from dataclasses import replace

import numpy as np

from explorer.data.letters import lettered
from explorer.data.points import Points


def as_newcomers(added: Points, points: Points) -> Points:
    """`added` with the next free letters if `points` are lettered, and a weight like theirs."""
    if points.names is not None and (not len(points) or "A" in points.names):
        added = replace(added, names=lettered(len(added), set(points.names)))
    if points.usable_weights is not None and (heaviest := points.usable_weights.max()) < 1:
        added = replace(added, weights=np.full(len(added), heaviest))  # 1 would outweigh them all.
    return added
