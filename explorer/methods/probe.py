"""The probe: a spot on the plane at which the models are asked."""

import numpy as np

from ensembles.arrays import Floats
from explorer.document.scene import Scene
from explorer.plotspec.digits import digits_of
from explorer.plotspec.marks import Probe


def probe_position(scene: Scene) -> list[float]:
    """For each feature on show. It is rounded as it is written, so that its label is true."""
    position, points = scene.probe or scene.view.centre, scene.data.points
    return [
        digits_of(points, feature).rounded(position[axis], scene.view.span(axis))
        for axis, feature in enumerate(scene.projection.shown)
    ]


def probe_features(scene: Scene) -> Floats:
    """(1, d): the probe as a point to predict."""
    return scene.projection.features_at(np.array([probe_position(scene)]))


def probe_text(scene: Scene) -> str:
    points, values = scene.data.points, probe_features(scene)[0]
    x, *y = (digits_of(points, k).datum(values[k]) for k in scene.projection.shown)
    name = scene.data.points.columns[scene.projection.shown[0]].name
    return f"({x}, {y[0]})" if y else f"{name} = {x}"


def probe_mark(scene: Scene) -> Probe:
    x, *y = probe_position(scene)
    return Probe(x, y[0] if y else None, probe_text(scene))
