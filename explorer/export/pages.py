"""Which steps become pages. No Qt."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from explorer.data.dataset import InputError
from explorer.document import edits
from explorer.document.document import Document
from explorer.document.equality import same
from explorer.document.timeline import Cursor
from explorer.lessons import route, stops
from explorer.lessons.markdown import Blocks, blocks_of
from explorer.lessons.slide import Slide, reveals, slide_of
from explorer.methods.base import FitProgress, FitResult, Snapshot
from explorer.panels import registry, view_model

MAX_PAGES = 2_000


@dataclass(frozen=True)
class Page:
    snapshot: Snapshot
    title: str = ""
    caption: str = ""
    """The title and the caption stand above the figure."""
    position: str = ""
    """Where in its lesson the page is."""
    fit: Callable[[Document, FitProgress], Snapshot] | None = None
    """Supplies the results when the page is painted, if the snapshot has none yet."""
    slide: Slide = field(default_factory=Slide)
    question: Blocks = ()
    """What its stop asks before it is shown."""

    def fitted(self, progress: FitProgress = lambda *_: None) -> "Page":
        if self.fit is None:
            return self
        return replace(self, snapshot=self.fit(self.snapshot.document, progress), fit=None)


def captioned(snapshot: Snapshot) -> Page:
    """The page of a snapshot, with its words if it is part of a lesson."""
    return Page(
        snapshot,
        snapshot.scene.title,
        stops.caption_of(snapshot.scene),
        route.position_text(snapshot.document),
        slide=slide_of(snapshot.scene),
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
    pages = (captioned(at(snapshot, timeline.at(index))) for index in indices)
    return [replace(page, position="", slide=Slide()) for page in pages]


def every_stop(document: Document) -> list[Page]:
    """A page for each press of Next in a lesson. A scene without stops has one for each step."""
    pages, fit = [], Refits()
    for index in document.lesson:
        scene = document.scenes[index]
        if not scene.stops:
            pages += every_step(
                fit(route.visiting(document, index), lambda *_: None), scene.by_phase
            )
        for number, stop in enumerate(scene.stops):
            for revealed in range(reveals(stop) + 1):
                there = route.visiting(document, index, number, revealed)
                question = blocks_of("" if revealed else stop.question, scene.markdown)
                page = captioned(view_model.snapshot_of(there, {}))
                pages.append(replace(page, fit=fit, question=question))
            check_count(len(pages))
        check_count(len(pages))
    return pages


class Refits:
    """Fits one stop after another, and only what differs from the last time."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[object, FitResult]] = {}

    def __call__(self, document: Document, progress: FitProgress) -> Snapshot:
        requests = registry.fits_for(document)
        for id_, request in requests.items():
            if id_ not in self._last or not same(request.inputs, self._last[id_][0]):
                self._last[id_] = request.inputs, request.fit(progress)
        return view_model.snapshot_of(document, {id_: self._last[id_][1] for id_ in requests})


def check_count(pages: int) -> None:
    if pages > MAX_PAGES:
        raise InputError(
            f"That would be {pages:,} pages, and the limit is {MAX_PAGES:,}. Export fewer rounds."
        )
