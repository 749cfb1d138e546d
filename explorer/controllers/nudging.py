"""What the keyboard moves in place of the mouse."""

from explorer.document import edits
from explorer.document.bounds import Bounds
from explorer.document.scene import Change, Scene
from explorer.methods.base import Snapshot
from explorer.panels import view_model
from explorer.plotspec.marks import Probe

_SHARE = 0.02
"""Of the view, for each press."""
ZOOM_PER_NOTCH = 0.85


def nudged(snapshot: Snapshot, dx: int, dy: int) -> Change:
    """Move the stump on trial, else the selected point, else the probe, else the view."""
    scene = snapshot.scene
    if scene.trial:
        at = scene.trial.threshold
        return edits.move_cut(scene, _shifted(scene, scene.view, (at, at), dx, dy))
    if scene.selection is not None:
        x, y = edits.canvas_positions(scene)[scene.selection].tolist()
        position = edits.snapped(scene, *_shifted(scene, scene.view, (x, y), dx, dy))
        return edits.move_point(scene, scene.selection, *position)
    for plot in view_model.canvas(snapshot).plots:
        for mark in plot.marks:
            if isinstance(mark, Probe):
                start = mark.x, plot.bounds.centre[1] if mark.y is None else mark.y
                return {"probe": _moved(plot.bounds, start, dx * _SHARE, dy * _SHARE)}
    x, y = 5 * _SHARE * dx, 5 * _SHARE * dy
    return viewing(scene, Bounds(scene.view.x.part(x, 1 + x), scene.view.y.part(y, 1 + y)))


def zoomed(scene: Scene, notches: float) -> Change:
    """The view enlarged about its centre."""
    trim = (1 - ZOOM_PER_NOTCH**notches) / 2
    x, y = scene.view.x.part(trim, 1 - trim), scene.view.y.part(trim, 1 - trim)
    return viewing(scene, Bounds(x, y))


def viewing(scene: Scene, view: Bounds) -> Change:
    if not scene.workspace.has_points:
        return {}
    return {"view.x": view.x} if len(scene.projection.columns) == 1 else {"view": view}


def _shifted(
    scene: Scene, view: Bounds, start: tuple[float, float], dx: int, dy: int
) -> tuple[float, float]:
    """One grid line on while snapping is on."""
    if not scene.snap:
        return _moved(view, start, dx * _SHARE, dy * _SHARE)
    return start[0] + dx * edits.grid_step(view.x), start[1] + dy * edits.grid_step(view.y)


def _moved(view: Bounds, start: tuple[float, float], dx: float, dy: float) -> tuple[float, float]:
    x, y = (
        span.at(min(max(float(span.share(value)) + share, 0.0), 1.0)) if share else value
        for span, value, share in ((view.x, start[0], dx), (view.y, start[1], dy))
    )
    return x, y
