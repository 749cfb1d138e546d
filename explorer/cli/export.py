"""`ensemble-explorer export`: a figure, an animation, a web page or the points."""

import re
from argparse import Namespace
from dataclasses import replace

from explorer.cli import flags, painting, settings, source
from explorer.cli.console import tell
from explorer.data.dataset import CSV_ENCODING, InputError
from explorer.data.holdout import all_points
from explorer.data.points import Points
from explorer.data.points_csv import points_csv
from explorer.document import edits
from explorer.document.document import Document
from explorer.document.scene import Change, Scene
from explorer.export import pages
from explorer.export.view_choice import ViewChoice
from explorer.methods.base import Snapshot
from explorer.panels import registry, view_model
from explorer.plotspec.formatting import counted

_FIGURE_FLAGS = (
    *("round", "phase", "every", "panel", "canvas", "method", "probe", "point"),
    *("card", "filmstrip", "size", "zoom", "theme"),
)
_OF_ONE = (
    *("round", "phase", "panel", "canvas", "method", "probe", "point", "seed"),
    *settings.MODEL_FLAGS,
)
_SUFFIXES = (".png", ".svg", ".pdf", ".gif", ".html", ".csv")


def run(options: Namespace) -> int:
    suffix = options.out.suffix.lower()
    if suffix not in _SUFFIXES:
        raise InputError(f"--out must end in one of {', '.join(_SUFFIXES)}, unlike {options.out}.")
    painting.check_not_source(options, options.out)
    if suffix == ".csv":
        _write_points(options)
    else:
        _write_figure(options, suffix)
    return 0


def _write_points(options: Namespace) -> None:
    from explorer.storage.atomic import write_atomically

    flags.refuse(options, _FIGURE_FLAGS, "a .csv holds the points. For the rounds, use trace")
    flags.ignore(options, ("positive",), "a .csv holds only the points")
    scene = source.read_points(options).scene
    settings.report_idle_flags(options, scene, ())
    points = all_points(scene.data)
    write_atomically(options.out, points_csv(points).encode(CSV_ENCODING))
    tell(f"Wrote {counted(len(points), 'point')} to {options.out}.")


def _write_figure(options: Namespace, suffix: str) -> None:
    painting.start_qt()

    from explorer.export import figure, fonts, layout
    from explorer.render.theme import DARK, LIGHT

    if options.every and not figure.format_of(options.out).paged:
        raise InputError("--every makes several pages, so --out must end in .pdf, .gif or .html.")
    if suffix == ".html":
        flags.ignore(options, ("size", "zoom"), "a web page fits the screen that shows it")
    if options.canvas is False and options.panel is None:
        raise InputError("--no-canvas leaves nothing to draw. Add --panel NAME.")
    panels = options.panel is not None
    parts = layout.Parts(
        options.canvas or not panels, panels, options.card is not False, bool(options.filmstrip)
    )
    size = options.size or (figure.GIF_SIZE if suffix == ".gif" else figure.SIZE)
    style = figure.Figure(parts, size, options.zoom, DARK if options.theme == "dark" else LIGHT)
    document = source.read(options)
    if document.scene.title or options.every == "stop":  # a caption may speak of its panel
        style = replace(style, parts=replace(parts, panels=True))
    if _wants_stops(document, options):
        job = style.job(pages.every_stop(document), options.out)
        tell(*{fonts.missing_glyphs(document.scenes[i].data.points) for i in document.lesson})
        painting.carry_out(job)
        return
    choice = ViewChoice(options.round, options.phase, options.panel, as_flags=True)
    document = _as_shown(document, choice, options)
    style.check([pages.Page(Snapshot(document, {}))], figure.format_of(options.out))
    snapshot = view_model.fitted(document)
    if options.filmstrip and view_model.film(snapshot) is None:
        flags.ignore(options, ("filmstrip",), "this model is not a sum")
    shown = _pages(snapshot, choice, options, options.every or suffix in (".gif", ".html"))
    if not parts.canvas:
        choice.check_drawn(shown)
    job = style.job(shown, options.out)
    tell(fonts.missing_glyphs(document.scene.data.points))
    painting.carry_out(job)


def _wants_stops(document: Document, options: Namespace) -> bool:
    """A lesson goes whole into a file that has pages, unless flags ask for one picture of it."""
    if options.every != "stop":
        paged = options.out.suffix.lower() in (".pdf", ".gif", ".html")
        return paged and bool(document.scene.title) and not flags.given(options, "every", *_OF_ONE)
    if not document.lesson:
        raise InputError("--every stop needs a lesson, such as --example lesson-by-hand.")
    flags.refuse(options, _OF_ONE, "each stop of a lesson has its own")
    return True


def _as_shown(document: Document, choice: ViewChoice, options: Namespace) -> Document:
    """The document with only what the figure shows, so that nothing else is fitted."""
    scene = document.scene
    source.check_points(scene)
    scene = edits.apply_change(scene, {**choice.panels_in(scene), **_pointers(scene, options)})
    document = document.with_scene(document.current, scene)
    if scene.workspace.has_points:
        fitted = (request.method for request in registry.fits_for(document).values())
        settings.report_idle_flags(options, scene, fitted)
    return document


def _row_of(points: Points, wanted: str) -> int:
    """A name wins where a point is named by a number."""
    names = [] if points.names is None else points.names.tolist()
    if wanted in names:
        return names.index(wanted)
    if re.fullmatch(r"[0-9]{1,9}", wanted) and 1 <= int(wanted) <= len(points):
        return int(wanted) - 1
    by_name = "a point's name or " * bool(names)
    raise InputError(f"--point must be {by_name}from 1 to {len(points):,}, not {wanted}.")


def _pointers(scene: Scene, options: Namespace) -> Change:
    change: dict[str, object] = {}
    points = scene.data.points
    if options.point is not None:
        change["selection"] = _row_of(points, options.point)
    if options.probe is not None:
        names = [points.feature_names[feature] for feature in scene.projection.shown]
        if len(options.probe) != len(names):
            raise InputError(f"--probe needs a value for {' and '.join(names)}.")
        change |= {"probe": (*options.probe, scene.view.centre[1])[:2], "layers.probe": True}
    return change


def _pages(
    snapshot: Snapshot, choice: ViewChoice, options: Namespace, several: bool
) -> list[pages.Page]:
    assert snapshot.fit is not None
    placed = source.is_document(options) or snapshot.scene.title
    usual = snapshot.cursor if placed and not several else snapshot.fit.timeline.end
    cursor = choice.cursor_in(snapshot, usual)
    if several:
        return pages.every_step(snapshot, options.every == "phase", cursor)
    if cursor or not placed:
        snapshot = pages.at(snapshot, cursor or usual)
    return [pages.captioned(snapshot)]
