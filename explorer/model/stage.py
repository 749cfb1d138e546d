"""What stands in each part of the window at a moment, whether or not a fit has arrived."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from explorer.model import catalogue, compare, edits, plane
from explorer.model.cursor import Cursor
from explorer.model.digits import digits_of
from explorer.model.document import Document
from explorer.model.picture import Caption, Film, Sheet
from explorer.model.pointrun import PointRun
from explorer.model.run import Moment, Run
from explorer.model.scene import Change, Tool
from explorer.model.wording import label

_NOT_RUN = "The experiment has not run yet."


@dataclass(frozen=True)
class Onward:
    """What the Next button offers."""

    text: str
    change: Change | None


def moment_of(document: Document, runs: Mapping[str, Run]) -> Moment:
    scene = document.scene
    probing = scene.layers.probe or any(panel.probes for panel in catalogue.open_panels(scene))
    return Moment(document, runs, probing)


def fitted(document: Document) -> Moment:
    """The moment of a document, fitted here and now: for exports and the command line."""
    wanted = catalogue.fits_for(document).items()
    return moment_of(document, {m.name: m(scene, lambda *_: None) for m, scene in wanted})


def canvas(moment: Moment) -> Sheet:
    scene = moment.scene
    if not scene.workspace.has_points:
        return moment.run.canvas(moment) if moment.run else Sheet(message=_NOT_RUN)
    if moment.run is None:
        method, bare = catalogue.METHODS[scene.method], plane.canvas(scene, plane.markers(scene))
        return Sheet((replace(bare, title=method.title, notice=method.obstacle(scene)),))
    sheet = compare.all_models(moment) if scene.layers.all_models else moment.run.canvas(moment)
    if not moment.probing:
        return sheet
    probed = (replace(plot, marks=(*plot.marks, plane.probe_mark(scene))) for plot in sheet.plots)
    return replace(sheet, plots=tuple(probed))


def caption(moment: Moment) -> Caption:
    if moment.run:
        return moment.run.caption(moment)
    if catalogue.METHODS[moment.scene.method].obstacle(moment.scene):
        return Caption("Place some points, or choose an example. Every change is fitted at once.")
    if not moment.scene.workspace.has_points:
        return Caption(_NOT_RUN, heading=catalogue.METHODS[moment.scene.method].title)
    return Caption("The model is not fitted yet.")


def guided_caption(moment: Moment) -> Caption:
    """The caption, with a hint at the start that only a live window can keep."""
    told, scene = caption(moment), moment.scene
    if moment.run is None or moment.cursor.round > 0:
        return told
    placing = scene.workspace.has_points and scene.tool is Tool.PLACE
    hint = "Press → to begin, or click to add a point." if placing else "Press → to begin."
    return replace(told, sentence=f"{told.sentence} {hint}")


def film(moment: Moment) -> Film | None:
    return moment.run.film(moment) if moment.run else None


def position(moment: Moment) -> str:
    """Such as "Round 3 of 50"."""
    if moment.run is None or moment.cursor.round == 0:
        return "Start"
    number, rounds = moment.cursor.round, moment.run.timeline.rounds
    place = f"{moment.run.unit.capitalize()} {number:,}"
    return f"{place}, dropped" if number > rounds else f"{place} of {rounds:,}"


def onward(moment: Moment) -> Onward:
    scene, run = moment.scene, moment.run
    unit = catalogue.METHODS[scene.method].unit
    text = f"Next {'phase' if scene.by_phase else unit}"
    if run is None:
        return Onward(text, None)
    ahead: Cursor = run.timeline.moved(moment.cursor, 1, scene.by_phase)
    if ahead != moment.cursor:
        stops = ahead.round > run.timeline.rounds == moment.cursor.round
        return Onward("Why it stops" if stops else text, {"cursor": ahead})
    if run.stop:
        return Onward(f"Stopped: {run.stop}", None)
    more = run.more(scene)
    if more is None:
        return Onward(text, None)
    first = run.phases[0 if scene.by_phase else -1].name
    return Onward(f"More {unit}s", {**more, "cursor": Cursor(moment.cursor.round + 1, first)})


def point_tip(moment: Moment, row: int) -> str:
    """A point's number, position, class and what its marker shows."""
    scene, points = moment.scene, moment.scene.data.points
    position = edits.positions(points)[row][: 2 - edits.on_a_line(points)]
    place = [digits_of(points, axis).datum(value) for axis, value in enumerate(position)]
    parts = [f"Point {row + 1} at ({', '.join(place)})"]
    parts += [label(points.classes[int(points.target[row])])] if points.classes else []
    parts += ["label flipped"] if points.flipped[row] else []
    if isinstance(moment.run, PointRun) and moment.run.matches(scene):
        parts.append(moment.run.describe(moment, row))
    return " · ".join(filter(None, parts))
