"""A fit's learners and ensembles on the plane: as regions, heat maps or curves."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ensembles.ensemble import Combiner, Ensemble
from ensembles.trees.structure import Trees
from explorer.document.scene import Scene
from explorer.methods import plane
from explorer.methods.curves import steps_over
from explorer.plotspec.marks import ColourRole, Heat, Mark, Shading, Stroke

if TYPE_CHECKING:
    from explorer.methods.point_fit import PointFit

ENSEMBLE_CURVE = Stroke(ColourRole.ACCENT, 3.0)
_BOUNDARY = Stroke(ColourRole.INK, 3.0)


def learner_mark(
    fit: "PointFit", scene: Scene, tree: Trees, stroke: Stroke, filled: bool = True
) -> Mark:
    none = 0 * fit.ensemble.intercept
    alone = replace(fit.ensemble, trees=tree, weights=np.ones(1), intercept=none)
    return _mark(fit, scene, scene.projection.restricted(alone), stroke, filled)


def ensemble_marks(
    fit: "PointFit", scene: Scene, size: int, stroke: Stroke | None = None, filled: bool = True
) -> tuple[Mark, ...]:
    """The region or the curve of the first `size` learners."""
    if size == 0 and fit.ensemble.combiner is not Combiner.SUM:
        return ()
    if fit.classifies or scene.projection.is_heat_map:
        model = fit.on_plane(scene.projection, size)
        return (_mark(fit, scene, model, stroke or _BOUNDARY, filled),)
    return (replace(fit.curve(scene, size), stroke=stroke or ENSEMBLE_CURVE),)


def outline_so_far(fit: "PointFit", scene: Scene, size: int) -> tuple[Mark, ...]:
    """The ensemble before a new learner joins it."""
    if scene.projection.is_heat_map:  # It has no outline.
        return ()
    shown = size if scene.layers.boundary else 0
    return ensemble_marks(fit, scene, shown, plane.SO_FAR, filled=False)


def _mark(fit: "PointFit", scene: Scene, on_plane: Ensemble, stroke: Stroke, filled: bool) -> Mark:
    if fit.classifies:
        return Shading(on_plane, fit.encoding.colours, filled, stroke)
    if scene.projection.is_heat_map:
        return Heat(on_plane, plane.heat_span(scene.data.points))
    return steps_over(scene.view.x, on_plane, stroke)
