"""Which steps become pages. No Qt."""

from dataclasses import dataclass

from explorer.data.dataset import InputError
from explorer.model import edits, stage
from explorer.model.cursor import Cursor
from explorer.model.run import Moment

MAX_PAGES = 2_000


@dataclass(frozen=True)
class Page:
    moment: Moment
    title: str = ""
    caption: str = ""
    """The title and the caption stand above the figure."""


def at(moment: Moment, cursor: Cursor) -> Moment:
    """The same results at another step."""
    document = moment.document
    scene = edits.applied(moment.scene, {"cursor": cursor})
    return stage.moment_of(document.with_scene(document.current, scene), moment.runs)


def every_step(moment: Moment, by_phase: bool, until: Cursor | None = None) -> list[Page]:
    """A page for the start and one for each press of Next, by default until there is no more."""
    if moment.run is None:
        return [Page(moment)]
    timeline = moment.run.timeline
    last = timeline.last_index if until is None else timeline.index(until)
    indices = [*range(0, last, 1 if by_phase else len(timeline.phases)), last]
    check_count(len(indices))
    return [Page(at(moment, timeline.at(index))) for index in indices]


def check_count(pages: int) -> None:
    if pages > MAX_PAGES:
        raise InputError(
            f"That would be {pages:,} pages, and the limit is {MAX_PAGES:,}. Export fewer rounds."
        )
