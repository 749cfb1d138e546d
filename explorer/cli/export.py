"""`ensemble-explorer export`: a figure, an animation or the points."""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from explorer.cli import painting, source
from explorer.cli.console import tell
from explorer.data.dataset import CSV_ENCODING, InputError
from explorer.data.holdout import all_points
from explorer.data.points_csv import points_csv
from explorer.document import edits
from explorer.document.document import Document
from explorer.document.scene import MAX_TREES, Change, Scene
from explorer.document.timeline import Cursor
from explorer.export import pages
from explorer.methods.base import Run, Snapshot
from explorer.panels import compare, registry, view_model
from explorer.plotspec.formatting import counted
from explorer.plotspec.plots import PlotGrid

_FIGURE_FLAGS = (
    *("round", "phase", "every", "panel", "canvas", "method", "probe", "point"),
    *("card", "filmstrip", "size", "zoom", "theme"),
)
_OF_ONE = (
    *("round", "phase", "panel", "canvas", "method", "probe", "point", "seed"),
    *source.BOOSTING_FLAGS,
)
_SUFFIXES = (".png", ".svg", ".pdf", ".gif", ".csv")


def run(options: Namespace) -> int:
    suffix = options.out.suffix.lower()
    if suffix not in _SUFFIXES:
        raise InputError(f"--out must end in one of {', '.join(_SUFFIXES)}, unlike {options.out}.")
    painting.check_not_source(options, options.out)
    if suffix == ".csv":
        _write_points(options)
    else:
        _write_figure(options, animated=suffix == ".gif")
    return 0


def _write_points(options: Namespace) -> None:
    from explorer.storage.atomic import write_atomically

    source.refuse(options, _FIGURE_FLAGS, "a .csv holds the points. For the rounds, use trace")
    source.ignore(options, source.BOOSTING_FLAGS, "a .csv holds only the points")
    scene = source.read_points(options).scene
    source.ignore_idle_seed(options, scene, fitted=False)
    points = all_points(scene.data)
    write_atomically(options.out, points_csv(points).encode(CSV_ENCODING))
    tell(f"Wrote {counted(len(points), 'point')} to {options.out}.")


def _write_figure(options: Namespace, animated: bool) -> None:
    painting.start_qt()

    from explorer.export import figure, fonts, layout
    from explorer.render.theme import DARK, LIGHT

    if options.every and not figure.format_of(options.out).paged:
        raise InputError("--every makes several pages, so --out must end in .pdf or .gif.")
    if options.canvas is False and options.panel is None:
        raise InputError("--no-canvas leaves nothing to draw. Add --panel NAME.")
    panels = options.panel is not None
    parts = layout.Parts(
        options.canvas or not panels, panels, options.card is not False, bool(options.filmstrip)
    )
    size = options.size or (figure.GIF_SIZE if animated else figure.SIZE)
    look = figure.Figure(parts, size, options.zoom, DARK if options.theme == "dark" else LIGHT)
    document = source.read(options)
    if document.scene.title or options.every == "stop":  # a caption may speak of its panel
        look = replace(look, parts=replace(parts, panels=True))
    if _wants_stops(document, options):
        job = look.job(pages.every_stop(document), options.out)
        tell(*{fonts.missing_glyphs(document.scenes[i].data.points) for i in document.lesson})
        painting.carry_out(job)
        return
    document = _staged(document, options)
    look.check([pages.Page(Snapshot(document, {}))], figure.format_of(options.out))
    snapshot = view_model.fitted(document)
    if options.filmstrip and view_model.film(snapshot) is None:
        source.ignore(options, ("filmstrip",), "this model is not a sum")
    shown = _pages(snapshot, options, options.every or animated)
    if not parts.canvas:
        _check_drawn(shown)
    job = look.job(shown, options.out)
    tell(fonts.missing_glyphs(document.scene.data.points))
    painting.carry_out(job)


def _check_drawn(shown: list[pages.Page]) -> None:
    """The window can ask for a step or a click; a figure of that request is of no use."""
    (panel,) = registry.open_panels(shown[0].snapshot.scene)
    message = ""
    for page in shown:
        picture = panel.build(page.snapshot)
        if not isinstance(picture, PlotGrid) or picture.plots:
            return
        message = picture.message
    raise InputError(
        f"--panel {panel.name} has nothing to draw here, and says: “{message}” "
        "--round and --phase choose the step, and --point a point."
    )


def _wants_stops(document: Document, options: Namespace) -> bool:
    """A lesson goes whole into a file that has pages, unless flags ask for one picture of it."""
    if options.every != "stop":
        paged = options.out.suffix.lower() in (".pdf", ".gif")
        return paged and bool(document.scene.title) and not source.given(options, "every", *_OF_ONE)
    if not document.lesson:
        raise InputError("--every stop needs a lesson, such as --example lesson-by-hand.")
    source.refuse(options, _OF_ONE, "each stop of a lesson has its own")
    return True


def _staged(document: Document, options: Namespace) -> Document:
    """The document with only what the figure shows, so that nothing else is fitted."""
    scene = document.scene
    source.check_points(scene)
    change = {**_panel(scene, options), **_method(scene, options), **_pointers(scene, options)}
    document = document.with_scene(document.current, edits.apply_change(scene, change))
    fitted = list(registry.fits_for(document))
    if scene.workspace.has_points:
        booster, *others = compare.COMPARED_METHODS[scene.workspace]
        if booster not in fitted:
            shaping = tuple(name for name in source.BOOSTING_FLAGS if name != "rounds")
            source.ignore(options, shaping, "it belongs to boosting, which is not shown")
            document = _with_trees(document, options, fitted)
        elif not any(method in fitted for method in others):
            source.ignore_idle_seed(options, scene)
    _check_phase(registry.METHODS[document.scene.method], options.phase)
    return document


def _with_trees(document: Document, options: Namespace, fitted: list[type[Run]]) -> Document:
    """Without boosting, --rounds is the number of trees."""
    if all(len(method.phases) == 1 for method in fitted):
        source.ignore(options, ("rounds",), "one tree has no rounds")
        return document
    if (count := options.rounds) is None:
        return document
    if count > MAX_TREES:
        raise InputError(f"--rounds must be from 1 to {MAX_TREES:,} trees here, not {count:,}.")
    scene = edits.apply_change(document.scene, {"bagging.trees": count})
    return document.with_scene(document.current, scene)


def _panel(scene: Scene, options: Namespace) -> Change:
    if options.panel is None:
        return {} if scene.title else {"panels": ()}
    return {"panels": (_named("--panel", options.panel, registry.PANELS[scene.workspace]).name,)}


def _method(scene: Scene, options: Namespace) -> Change:
    if options.method is None:
        return {}
    methods = (m for m in registry.METHODS.values() if m.workspace is scene.workspace)
    changes: dict[str, Change] = {
        m.name.removeprefix("regression-"): compare.taking_canvas(m) for m in methods
    }
    return dict(_named("--method", options.method, changes | {"all": {"layers.all_models": True}}))


def _pointers(scene: Scene, options: Namespace) -> Change:
    change: dict[str, object] = {}
    points = scene.data.points
    if options.point is not None:
        if not 1 <= options.point <= len(points):
            raise InputError(f"--point must be from 1 to {len(points):,}, not {options.point:,}.")
        change["selection"] = options.point - 1
    if options.probe is not None:
        if len(options.probe) != len(points.feature_names):
            raise InputError(f"--probe needs a value for {' and '.join(points.feature_names)}.")
        change |= {"probe": (*options.probe, scene.view.centre[1])[:2], "layers.probe": True}
    return change


def _named(flag: str, name: str, choices: dict[str, Any]) -> Any:
    if name.lower() not in choices:
        raise InputError(f"{flag} must be one of {', '.join(choices)} here, not “{name}”.")
    return choices[name.lower()]


def _check_phase(method: type[Run], phase: str | None) -> None:
    if phase is not None:
        _named("--phase", phase, {each.name: each for each in method.phases})


def _pages(snapshot: Snapshot, options: Namespace, several: bool) -> list[pages.Page]:
    assert snapshot.fit is not None
    asked = options.round is not None or options.phase is not None
    placed = source.is_document(options) or snapshot.scene.title
    usual = snapshot.cursor if placed and not several else snapshot.fit.timeline.end
    cursor = _asked(snapshot.fit, usual, options) if asked else None
    if several:
        return pages.every_step(snapshot, options.every == "phase", cursor)
    if cursor or not placed:
        snapshot = pages.at(snapshot, cursor or usual)
    return [pages.captioned(snapshot)]


def _asked(run: Run, usual: Cursor, options: Namespace) -> Cursor:
    """The step that the flags name. The window would show the nearest; a file must not."""
    timeline = run.timeline
    last = timeline.at(timeline.last_index)
    number = usual.round if options.round is None else options.round
    if not 0 <= number <= last.round:
        why = f"it stops there: {run.stop}" if run.stop else "--rounds sets how many there are"
        raise InputError(f"--round must be from 0 to {last.round:,}, not {number:,} ({why}).")
    cursor = timeline.at(number * len(timeline.phases))
    if options.phase is None:
        return cursor
    if number == 0:
        raise InputError("Round 0 is the start, and has no phases. Give a --round from 1.")
    cursor = replace(cursor, phase=options.phase.lower())
    if timeline.nearest(cursor) != cursor:
        raise InputError(f"Round {number:,} ends at {last.phase}, where its learner is dropped.")
    return cursor
