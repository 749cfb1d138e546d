"""Which steps become pages. No Qt."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from explorer.data.dataset import InputError
from explorer.document import edits
from explorer.document.document import Document
from explorer.document.equality import same
from explorer.document.timeline import Cursor
from explorer.lessons import route, stops
from explorer.methods.base import Run, Snapshot
from explorer.panels import registry, view_model

MAX_PAGES = 2_000


@dataclass(frozen=True)
class Page:
    snapshot: Snapshot
    title: str = ""
    caption: str = ""
    """The title and the caption stand above the figure."""
    place: str = ""
    """Where in its lesson the page is."""
    fit: Callable[[Document], Snapshot] | None = None
    """Supplies the results when the page is painted, if the moment has none yet."""

    def fitted(self) -> "Page":
        return (
            replace(self, snapshot=self.fit(self.snapshot.document), fit=None) if self.fit else self
        )


def captioned(snapshot: Snapshot) -> Page:
    """The page of a moment, with its words if it is part of a lesson."""
    return Page(
        snapshot,
        snapshot.scene.title,
        stops.caption_of(snapshot.scene),
        route.place_of(snapshot.document),
    )


def at(snapshot: Snapshot, cursor: Cursor) -> Snapshot:
    """The same results at another step."""
    document = snapshot.document
    scene = edits.apply_change(snapshot.scene, {"cursor": cursor})
    return view_model.snapshot_of(document.with_scene(document.current, scene), snapshot.fits)


def every_step(snapshot: Snapshot, by_phase: bool, until: Cursor | None = None) -> list[Page]:
    """A page for the start and one for each press of Next, by default until there is no more."""
    if snapshot.fit is None:
        return [captioned(snapshot)]
    timeline = snapshot.fit.timeline
    last = timeline.last_index if until is None else timeline.index(until)
    indices = [*range(0, last, 1 if by_phase else len(timeline.phases)), last]
    check_count(len(indices))
    return [replace(captioned(at(snapshot, timeline.at(index))), place="") for index in indices]


def every_stop(document: Document) -> list[Page]:
    """A page for each press of Next in a lesson. A scene without stops has one for each step."""
    pages, fit = [], _Refits()
    for index in document.lesson:
        scene = document.scenes[index]
        if not scene.stops:
            pages += every_step(fit(route.visiting(document, index)), scene.by_phase)
        for place in range(len(scene.stops)):
            snapshot = view_model.snapshot_of(route.visiting(document, index, place), {})
            pages.append(replace(captioned(snapshot), fit=fit))
        check_count(len(pages))
    return pages


class _Refits:
    """Fits one stop after another, and only what differs from the last time."""

    def __init__(self) -> None:
        self._last: dict[type[Run], tuple[object, Run]] = {}

    def __call__(self, document: Document) -> Snapshot:
        wanted = registry.fits_for(document)
        for method, scene in wanted.items():
            inputs = method.inputs(scene)
            if method not in self._last or not same(inputs, self._last[method][0]):
                self._last[method] = inputs, method(scene, lambda *_: None)
        return view_model.snapshot_of(document, {m.name: self._last[m][1] for m in wanted})


def check_count(pages: int) -> None:
    if pages > MAX_PAGES:
        raise InputError(
            f"That would be {pages:,} pages, and the limit is {MAX_PAGES:,}. Export fewer rounds."
        )
