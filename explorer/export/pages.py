"""Which steps become pages. No Qt."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from explorer.data.dataset import InputError
from explorer.model import catalogue, edits, stage
from explorer.model.cursor import Cursor
from explorer.model.document import Document
from explorer.model.lessons import route, stops
from explorer.model.run import Moment, Run
from explorer.model.sameness import same

MAX_PAGES = 2_000


@dataclass(frozen=True)
class Page:
    moment: Moment
    title: str = ""
    caption: str = ""
    """The title and the caption stand above the figure."""
    place: str = ""
    """Where in its lesson the page is."""
    fit: Callable[[Document], Moment] | None = None
    """Supplies the results when the page is painted, if the moment has none yet."""

    def fitted(self) -> "Page":
        return replace(self, moment=self.fit(self.moment.document), fit=None) if self.fit else self


def captioned(moment: Moment) -> Page:
    """The page of a moment, with its words if it is part of a lesson."""
    return Page(
        moment, moment.scene.title, stops.caption_of(moment.scene), route.place_of(moment.document)
    )


def at(moment: Moment, cursor: Cursor) -> Moment:
    """The same results at another step."""
    document = moment.document
    scene = edits.applied(moment.scene, {"cursor": cursor})
    return stage.moment_of(document.with_scene(document.current, scene), moment.runs)


def every_step(moment: Moment, by_phase: bool, until: Cursor | None = None) -> list[Page]:
    """A page for the start and one for each press of Next, by default until there is no more."""
    if moment.run is None:
        return [captioned(moment)]
    timeline = moment.run.timeline
    last = timeline.last_index if until is None else timeline.index(until)
    indices = [*range(0, last, 1 if by_phase else len(timeline.phases)), last]
    check_count(len(indices))
    return [replace(captioned(at(moment, timeline.at(index))), place="") for index in indices]


def every_stop(document: Document) -> list[Page]:
    """A page for each press of Next in a lesson. A scene without stops has one for each step."""
    pages, fit = [], _Refits()
    for index in document.lesson:
        scene = document.scenes[index]
        if not scene.stops:
            pages += every_step(fit(route.visiting(document, index)), scene.by_phase)
        for place in range(len(scene.stops)):
            moment = stage.moment_of(route.visiting(document, index, place), {})
            pages.append(replace(captioned(moment), fit=fit))
        check_count(len(pages))
    return pages


class _Refits:
    """Fits one stop after another, and only what differs from the last time."""

    def __init__(self) -> None:
        self._last: dict[type[Run], tuple[object, Run]] = {}

    def __call__(self, document: Document) -> Moment:
        wanted = catalogue.fits_for(document)
        for method, scene in wanted.items():
            inputs = method.inputs(scene)
            if method not in self._last or not same(inputs, self._last[method][0]):
                self._last[method] = inputs, method(scene, lambda *_: None)
        return stage.moment_of(document, {m.name: self._last[m][1] for m in wanted})


def check_count(pages: int) -> None:
    if pages > MAX_PAGES:
        raise InputError(
            f"That would be {pages:,} pages, and the limit is {MAX_PAGES:,}. Export fewer rounds."
        )
