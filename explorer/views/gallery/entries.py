"""What the gallery offers, and the plot that stands for each entry. No Qt."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from explorer.data.examples.catalog import EXAMPLES, Example, load_example
from explorer.data.points import Task
from explorer.document.document import Document
from explorer.document.edits import apply_change
from explorer.document.scene import MAX_ROUNDS, Layers, Workspace
from explorer.document.timeline import Cursor
from explorer.lessons.route import visiting
from explorer.methods.base import FitProgress, Snapshot
from explorer.methods.experiments.presets import PRESETS, Preset
from explorer.methods.opening import new_document, opening_scene, showing
from explorer.methods.registry import METHODS
from explorer.panels import view_model
from explorer.plotspec.plots import Plot
from explorer.storage.shipped_lessons import LESSONS, PREVIEWS, lesson_title, load_lesson

LESSON_PAGE = "Lessons"
PAGES = (*(workspace.heading for workspace in Workspace), LESSON_PAGE)
_GROUPS = {
    Task.CLASSIFY: ("First steps", "Harder cases", "Real data and many columns"),
    Task.REGRESS: ("First steps", "Harder cases and real data", "Harder cases and real data"),
}
_GENTLE = "blobs", "moons", "diagonal", "wave", "step"
"""These are among the first steps, with the examples to check by hand."""
_REPEATS = 12
"""An experiment that grows whole ensembles again and again is pictured after so many."""
_MODEL_ALONE = Layers(learner=False, earlier=False, rings=False, weights=False, residuals=False)


@dataclass(frozen=True, eq=False)
class Entry:
    command: str
    """The name of the menu's command that opens it."""
    page: str
    group: str
    title: str
    summary: str
    document: Callable[[], Document]
    """At the step that is pictured."""
    needs_kernels: bool = True
    """Whether even its points cannot be had before the kernels are compiled."""

    def matches(self, query: str) -> bool:
        text = " ".join((self.command, self.page, self.group, self.title, self.summary))
        return all(word in text.casefold() for word in query.casefold().split())

    def points_plot(self) -> Plot:
        return view_model.canvas(Snapshot(self.document(), {})).plots[0]

    def fitted_plot(self, progress: FitProgress) -> Plot:
        document = self.document()
        method = METHODS[document.scene.method]
        fit = method.request(document.scene).fit(progress)
        return view_model.canvas(Snapshot(document, {method.id: fit})).plots[0]


def entries() -> Iterator[Entry]:
    for example in sorted(EXAMPLES.values(), key=lambda each: (each.task, _kind(each))):
        page, group = Workspace(example.task).heading, _GROUPS[example.task][_kind(example)]
        words, document = (example.title, example.summary), partial(_finished, example.name)
        yield Entry(example.name, page, group, *words, document, not example.is_planar)
    for name, preset in PRESETS.items():
        page, words = Workspace.BIAS.heading, (preset.title, preset.summary)
        yield Entry(f"set-up.{name}", page, "Experiments", *words, partial(_set_up, preset))
    for name in LESSONS:
        words = lesson_title(name), PREVIEWS[name].summary
        yield Entry(name, LESSON_PAGE, "The course, in order", *words, partial(_cover, name))


def _kind(example: Example) -> int:
    if example.by_hand or example.name in _GENTLE:
        return 0
    return 1 if example.is_planar else 2


def _finished(name: str) -> Document:
    scene = showing(load_example(name), name).scene
    return new_document(replace(scene, cursor=Cursor(MAX_ROUNDS), layers=_MODEL_ALONE))


def _set_up(preset: Preset) -> Document:
    scene = apply_change(opening_scene(Workspace.BIAS), preset.change)
    return new_document(apply_change(scene, {"experiment.repeats": _REPEATS}))


def _cover(name: str) -> Document:
    lesson, preview = load_lesson(name), PREVIEWS[name]
    return visiting(lesson, preview.scene, preview.stop)
