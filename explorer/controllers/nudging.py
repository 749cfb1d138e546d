"""What the keyboard moves in place of the mouse."""

import math

from explorer.document import edits
from explorer.document.bounds import Bounds
from explorer.document.scene import Change, Scene
from explorer.methods.base import Snapshot
from explorer.panels import view_model
from explorer.plotspec.marks import Probe

_SHARE = 0.02
"""Of the view, for each press."""
_ZOOM_PER_NOTCH = 0.85


def nudged(snapshot: Snapshot, across: int, up: int) -> Change:
    """Move the stump on trial, else the selected point, else the probe, else the view."""
    scene = snapshot.scene
    if scene.trial:
        at = scene.trial.threshold
        return edits.move_cut(scene, _shifted(scene, scene.view, (at, at), across, up))
    if scene.selection is not None:
        x, y = edits.canvas_positions(scene)[scene.selection].tolist()
        position = edits.snapped(scene, *_shifted(scene, scene.view, (x, y), across, up))
        return edits.move_point(scene, scene.selection, *position)
    for plot in view_model.canvas(snapshot).plots:
        for mark in plot.marks:
            if isinstance(mark, Probe):
                start = mark.x, plot.bounds.centre[1] if mark.y is None else mark.y
                return {"probe": _moved(plot.bounds, start, across * _SHARE, up * _SHARE)}
    return panned(scene, scene.view, 5 * _SHARE * across, 5 * _SHARE * up)


def panned(scene: Scene, view: Bounds, across: float, up: float) -> Change:
    """The view shifted by these shares of itself."""
    return _viewing(scene, Bounds(view.x.part(across, 1 + across), view.y.part(up, 1 + up)))


def zoomed(scene: Scene, notches: float, about: tuple[float, float] = (0.5, 0.5)) -> Change:
    """The view enlarged about a spot, which is given as shares of it and holds still."""
    factor, spans = _ZOOM_PER_NOTCH**notches, zip((scene.view.x, scene.view.y), about, strict=True)
    x, y = (span.part(at * (1 - factor), at + (1 - at) * factor) for span, at in spans)
    return _viewing(scene, Bounds(x, y))


def notches_for(magnification: float) -> float:
    """The turn of the wheel that enlarges the view this many times."""
    return -math.log(magnification, _ZOOM_PER_NOTCH)


def _viewing(scene: Scene, view: Bounds) -> Change:
    if not scene.workspace.has_points:
        return {}
    return (
        {"view.x": view.x}
        if len(scene.projection.columns(scene.data.points)) == 1
        else {"view": view}
    )


def _shifted(
    scene: Scene, view: Bounds, start: tuple[float, float], across: int, up: int
) -> tuple[float, float]:
    """One grid line on while snapping is on."""
    if not scene.snap:
        return _moved(view, start, across * _SHARE, up * _SHARE)
    return start[0] + across * edits.grid_step(view.x), start[1] + up * edits.grid_step(view.y)


def _moved(
    view: Bounds, start: tuple[float, float], across: float, up: float
) -> tuple[float, float]:
    x, y = (
        span.at(min(max(float(span.share(value)) + share, 0.0), 1.0)) if share else value
        for span, value, share in ((view.x, start[0], across), (view.y, start[1], up))
    )
    return x, y
