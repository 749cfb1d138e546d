"""What stands in each part of the window, whether or not a fit has arrived."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from explorer.document.document import Document
from explorer.document.scene import Change, Scene, Tool, with_value
from explorer.document.timeline import Cursor
from explorer.methods import plane
from explorer.methods.base import FitResult, Snapshot
from explorer.methods.fittable import unfitted_notice, why_not_fittable
from explorer.methods.point_fit import PointFit
from explorer.methods.probe import probe_mark
from explorer.methods.registry import METHODS
from explorer.panels import columns, compare, diagram, registry
from explorer.plotspec.digits import digits_of
from explorer.plotspec.formatting import label, short
from explorer.plotspec.plots import Caption, Film, PlotGrid

_MAX_LISTED = 20
_NOT_RUN = "The experiment has not run yet."


@dataclass(frozen=True)
class NextAction:
    """What the Next button offers."""

    text: str
    change: Change | None


def snapshot_of(document: Document, fits: Mapping[str, FitResult]) -> Snapshot:
    scene = document.scene
    probing = scene.layers.probe or any(panel.probes for panel in registry.open_panels(scene))
    return Snapshot(document, fits, probing)


def fitted(document: Document) -> Snapshot:
    """The snapshot of a document, fitted here and now: for exports and the command line."""
    requests = registry.fits_for(document)
    return snapshot_of(document, {id_: request.fit() for id_, request in requests.items()})


def canvas(snapshot: Snapshot) -> PlotGrid:
    scene = snapshot.scene
    if not scene.workspace.has_points:
        return snapshot.fit.canvas(snapshot) if snapshot.fit else PlotGrid(message=_NOT_RUN)
    if snapshot.fit is None:
        method, bare = METHODS[scene.method], plane.canvas(scene, plane.markers(scene))
        return PlotGrid((replace(bare, title=method.title, notice=unfitted_notice(snapshot)),))
    if scene.shows_columns and isinstance(snapshot.fit, PointFit) and snapshot.fit.matches(scene):
        return diagram.with_lit_node(snapshot, columns.columns_view(snapshot, snapshot.fit))
    if snapshot.probing and scene.projection.hides_columns:  # The probe is a point of a slice.
        document = snapshot.document
        sliced = document.with_scene(document.current, with_value(scene, "layers.probe", True))
        snapshot = replace(snapshot, document=sliced)
    assert snapshot.fit
    grid = (
        compare.all_models(snapshot) if scene.layers.all_models else snapshot.fit.canvas(snapshot)
    )
    grid = diagram.with_lit_node(snapshot, grid)
    if not snapshot.probing:
        return grid
    probe = probe_mark(scene)
    line = (replace(probe, text=""),) if probe.y is None else ()
    probed = (replace(p, marks=p.marks + ((probe,) if p.editable else line)) for p in grid.plots)
    return replace(grid, plots=tuple(probed))


def caption(snapshot: Snapshot) -> Caption:
    if snapshot.fit:
        return snapshot.fit.caption(snapshot)
    if why_not_fittable(snapshot.scene):
        return Caption("Place some points, or choose an example. Every change is fitted at once.")
    if not snapshot.scene.workspace.has_points:
        return Caption(_NOT_RUN, heading=METHODS[snapshot.scene.method].title)
    return Caption("The model is not fitted yet.")


def guided_caption(snapshot: Snapshot) -> Caption:
    """The caption, with the hints that only a live window can keep."""
    told, scene = caption(snapshot), snapshot.scene
    if _shows_the_finished_average(snapshot):
        return replace(told, sentence=f"{told.sentence} Select a point to see its own slice.")
    if snapshot.fit is None or snapshot.cursor.round > 0:
        return told
    placing = scene.workspace.has_points and scene.tool is Tool.PLACE
    hint = "Press → to begin, or click to add a point." if placing else "Press → to begin."
    return replace(told, sentence=f"{told.sentence} {hint}")


def _shows_the_finished_average(snapshot: Snapshot) -> bool:
    """There a point that is predicted rightly may stand on another colour, which puzzles."""
    fit, scene = snapshot.fit, snapshot.scene
    if not isinstance(fit, PointFit) or scene.shows_columns or not scene.projection.hides_columns:
        return False
    return snapshot.combined == fit.timeline.rounds and not scene.projection.slices(fit.ensemble)


def film(snapshot: Snapshot) -> Film | None:
    return snapshot.fit.film(snapshot) if snapshot.fit else None


def position(snapshot: Snapshot) -> str:
    """Such as "Round 3 of 50"."""
    if snapshot.fit is None or snapshot.cursor.round == 0:
        return "Start"
    number, rounds = snapshot.cursor.round, snapshot.fit.timeline.rounds
    position = f"{snapshot.fit.method.unit.capitalize()} {number:,}"
    return f"{position}, dropped" if number > rounds else f"{position} of {rounds:,}"


def next_action(snapshot: Snapshot) -> NextAction:
    scene, fit = snapshot.scene, snapshot.fit
    unit = (fit.method if fit else METHODS[scene.method]).unit
    text = f"Next {'phase' if scene.by_phase else unit}"
    if fit is None:
        return NextAction(text, None)
    ahead: Cursor = fit.timeline.moved(snapshot.cursor, 1, scene.by_phase)
    if ahead != snapshot.cursor:
        stops = ahead.round > fit.timeline.rounds == snapshot.cursor.round
        return NextAction("Why it stops" if stops else text, {"cursor": ahead})
    if fit.stop:
        return NextAction(f"Stopped: {fit.stop}", None)
    more = fit.method.more(scene)
    if more is None:
        return NextAction(text, None)
    first = fit.timeline.phases[0 if scene.by_phase else -1]
    return NextAction(f"More {unit}s", {**more, "cursor": Cursor(snapshot.cursor.round + 1, first)})


def point_tip(snapshot: Snapshot, row: int) -> str:
    """A point's name, position, class and what its marker shows."""
    scene, points = snapshot.scene, snapshot.scene.data.points
    values = (*points.features[row], points.target[row])
    many = scene.has_many_columns or scene.projection.is_heat_map
    position = (digits_of(points, k).datum(values[k]) for k in scene.projection.columns)
    name = short(points.name_of(row), 40)
    parts = [f"Point {name}" + ("" if many else f" at ({', '.join(position)})")]
    parts += [label(points.classes[int(points.target[row])])] if points.classes else []
    parts += [] if points.weights is None else [f"row weight {points.weights[row]:g}"]
    parts += ["label flipped"] if points.flipped[row] else []
    if isinstance(snapshot.fit, PointFit) and snapshot.fit.matches(scene):
        parts.append(snapshot.fit.describe(snapshot, row))
    return "\n".join([" · ".join(filter(None, parts)), *(_row_values(scene, row) if many else ())])


def _row_values(scene: Scene, row: int) -> list[str]:
    """A line for each column, those on show first."""
    points, d = scene.data.points, len(scene.data.points.columns)
    names = (*points.feature_names, points.target_name)
    values = (*points.features[row], points.target[row])
    order = [*dict.fromkeys((*[d] * (not points.classes), *scene.projection.shown, *range(d)))]
    lines = [
        f"{short(names[k], 30)}: {digits_of(points, k).datum(values[k])}"
        for k in order[:_MAX_LISTED]
    ]
    return lines + [f"and {len(order) - _MAX_LISTED:,} more"] * (len(order) > _MAX_LISTED)
