"""From SOURCE and its flags to a document. A flag that can have no effect is refused or said."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import fields, replace

import numpy as np

from explorer.cli.console import tell
from explorer.data.dataset import Columns, Dataset, InputError, Layout
from explorer.data.examples.catalog import EXAMPLES, load_example
from explorer.data.labels import find_label
from explorer.data.points import Points, Task
from explorer.document import edits
from explorer.document.document import Document, showing
from explorer.document.scene import Scene, Workspace
from explorer.methods import boosting, plane
from explorer.plotspec import controls
from explorer.plotspec.controls import Number
from explorer.storage.shipped_lessons import LESSONS, load_lesson

COLUMN_FLAGS = tuple(field.name for field in fields(Columns))
LAYOUT_FLAGS = tuple(field.name for field in fields(Layout))
BOOSTING_FLAGS = ("rounds", "learning_rate", "depth", "loss", "resample")

_RANGES = {
    control.path.removeprefix("boosting."): control
    for control in (*boosting.CONTROLS, controls.seed("boosting.seed", ""))
    if isinstance(control, Number)
}


def given(options: Namespace, *names: str) -> list[str]:
    """Those of these flags that were given, as they are typed."""
    values = ((name.replace("_", "-"), getattr(options, name)) for name in names)
    return [f"--{'no-' * (value is False)}{name}" for name, value in values if value is not None]


def refuse(options: Namespace, names: tuple[str, ...], because: str) -> None:
    if flags := given(options, *names):
        raise InputError(f"{flags[0]} cannot be used here: {because}.")


def ignore(options: Namespace, names: tuple[str, ...], because: str) -> None:
    tell(*(f"{flag} has no effect: {because}." for flag in given(options, *names)))


def has_source(options: Namespace) -> bool:
    return options.file is not None or options.example is not None


def is_document(options: Namespace) -> bool:
    # Importing `saved` to ask would load QtCore, which tracing a table must do without.
    return options.file is not None and options.file.suffix.lower() == ".ensemble"


def check(options: Namespace) -> None:
    """Refuse whatever can be refused before a file is read."""
    for name, limits in _RANGES.items():
        value = getattr(options, name)
        if value is not None and not limits.low <= value <= limits.high:
            span = f"from {limits.low:,} to {limits.high:,}"
            raise InputError(f"{given(options, name)[0]} must be {span}, not {value:,}.")
    if options.file is not None and options.example is not None:
        raise InputError("Give a file or --example, not both.")
    if not has_source(options):
        refuse(options, (*COLUMN_FLAGS, *LAYOUT_FLAGS, "positive"), "there is no file to read")
    elif options.example in LESSONS:
        flags = (*COLUMN_FLAGS, *LAYOUT_FLAGS, *BOOSTING_FLAGS, "seed", "positive")
        refuse(options, flags, "a lesson has its own points and settings")
    elif options.example is not None:
        if options.example not in EXAMPLES:
            names = ", ".join((*EXAMPLES, *LESSONS))
            raise InputError(f"There is no example “{options.example}”. Choose from: {names}.")
        refuse(options, LAYOUT_FLAGS, "it is for reading a file, not an example")
    elif is_document(options):
        refuse(options, COLUMN_FLAGS + LAYOUT_FLAGS, "a document holds its own points")


def read(options: Namespace, progress: Callable[[float], None] | None = None) -> Document:
    """The document that the window would open, with the settings of the flags."""
    check(options)
    if not has_source(options):
        raise InputError("Give a file, or an example such as --example ten-points.")
    if options.example in LESSONS:
        return load_lesson(options.example)
    if is_document(options):
        from explorer.storage import read_document

        return configured(read_document(options.file), options)
    document = showing(_dataset(options, progress), options.example)
    tell(*document.scene.data.notes)
    return configured(document, options)


def read_points(options: Namespace) -> Document:
    """Like `read`, for a command that has no use for a scene without points."""
    document = read(options)
    if options.example in LESSONS:
        return _first_with_points(document)
    if not (workspace := document.scene.workspace).has_points:
        raise InputError(f"The document is on {workspace.heading}, which has no points of its own.")
    return document


def _first_with_points(lesson: Document) -> Document:
    for index in lesson.lesson:
        if (scene := lesson.scenes[index]).workspace.has_points:
            tell(f"Of the lesson's scenes, this is the first with points: “{scene.title}”.")
            return replace(lesson, current=index)
    raise InputError("This lesson has no points of its own. Open it, or export it to a PDF.")


def configured(document: Document, options: Namespace) -> Document:
    scene = document.scene
    if not scene.workspace.has_points:
        ignore(
            options,
            (*BOOSTING_FLAGS, "seed", "positive"),
            f"the document is on {scene.workspace.heading}",
        )
        return document
    values = {name: getattr(options, name) for name in BOOSTING_FLAGS}
    if scene.workspace is not Workspace.REGRESS:
        ignore(options, ("loss", "resample"), "it belongs to regression (--task regress)")
        del values["loss"], values["resample"]
    change = {f"boosting.{name}": value for name, value in values.items() if value is not None}
    if scene.workspace is Workspace.REGRESS:
        ignore(options, ("positive",), "it belongs to classification (--task classify)")
    elif options.positive is not None:
        change["versus"] = _class_named(options.positive, scene.data.points)
    if options.seed is not None:
        change |= {"boosting.seed": options.seed, "bagging.seed": options.seed}
        # A document's points may have been edited since they were drawn.
        if options.example and scene.data.recipe:
            change["data.recipe.seed"] = options.seed
    return document.with_scene(document.current, edits.apply_change(scene, change))


def _class_named(text: str, points: Points) -> int:
    """Its place among the classes. Letter case counts only where two labels differ in it."""
    place = find_label(points.classes, text)
    folded = [label.casefold() for label in points.classes]
    if place is None and folded.count(text.casefold()) == 1:
        place = folded.index(text.casefold())
    if place is None or place not in points.class_index:
        labels = ", ".join(points.classes[k] for k in np.unique(points.class_index))
        raise InputError(f"--positive must be one of the classes ({labels}), not “{text}”.")
    return place


def ignore_idle_seed(options: Namespace, scene: Scene, fitted: bool = True) -> None:
    """For when boosting is all that is fitted, or nothing is."""
    resamples = fitted and scene.workspace is Workspace.REGRESS and scene.boosting.resample
    if not resamples and not (options.example and scene.data.recipe):
        ignore(options, ("seed",), "nothing here is drawn at random")


def check_points(scene: Scene) -> None:
    """Refuse points that no model can be fitted to."""
    points = scene.data.points
    if scene.workspace.has_points and plane.what_is_missing(scene):
        if not len(points):
            raise InputError("There are no points to fit.")
        only = points.classes[int(points.target[0])]
        raise InputError(
            f"Every point has the class “{only}”, and a classifier needs two. "
            "Choose another column with --target."
        )


def _dataset(options: Namespace, progress: Callable[[float], None] | None) -> Dataset:
    task = Task(options.task) if options.task else None
    columns = Columns(options.x, options.y, options.target, task)
    if options.example is not None:
        return load_example(options.example, columns)
    from explorer.data.readers.load import load

    layout = Layout(**{name: getattr(options, name) for name in LAYOUT_FLAGS})
    data = load(options.file, columns, layout, progress)
    if data.origin and data.origin.layout.sheet is None:
        ignore(options, ("sheet",), "the file is not a workbook")
    else:
        ignore(options, ("encoding", "separator"), "the file is a workbook")
    return data
