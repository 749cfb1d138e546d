"""From SOURCE and its flags to a document."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import fields, replace

from explorer import storage
from explorer.cli.console import tell
from explorer.cli.flags import ignore, refuse
from explorer.cli.settings import MODEL_FLAGS, check_ranges, configured
from explorer.data.dataset import Columns, Dataset, InputError, Layout
from explorer.data.examples.catalog import EXAMPLES, load_example
from explorer.data.points import Task
from explorer.document.document import Document
from explorer.document.scene import Scene
from explorer.methods.fittable import check_fittable
from explorer.methods.opening import showing
from explorer.storage.shipped_lessons import LESSONS, load_lesson

COLUMN_FLAGS = ("x", "y", "target", "task", "features", "weights", "names")
LAYOUT_FLAGS = tuple(field.name for field in fields(Layout))


def has_source(options: Namespace) -> bool:
    return options.file is not None or options.example is not None


def is_document(options: Namespace) -> bool:
    return options.file is not None and storage.is_document(options.file)


def check(options: Namespace) -> None:
    """Refuse whatever can be refused before a file is read."""
    check_ranges(options)
    if options.file is not None and options.example is not None:
        raise InputError("Give a file or --example, not both.")
    if not has_source(options):
        refuse(options, (*COLUMN_FLAGS, *LAYOUT_FLAGS, "positive"), "there is no file to read")
    elif options.example in LESSONS:
        flags = (*COLUMN_FLAGS, *LAYOUT_FLAGS, *MODEL_FLAGS, "seed", "positive")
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
    return configured(_opened(options, progress), options)


def _opened(options: Namespace, progress: Callable[[float], None] | None = None) -> Document:
    check(options)
    if not has_source(options):
        raise InputError("Give a file, or an example such as --example ten-points.")
    if options.example in LESSONS:
        return load_lesson(options.example)
    if is_document(options):
        return storage.read_document(options.file)
    document = showing(_dataset(options, progress), options.example)
    tell(*document.scene.data.notes)
    return document


def read_points(options: Namespace) -> Document:
    """Like `read`, for a command that has no use for a scene without points."""
    document = _opened(options)
    if options.example in LESSONS:
        document = _first_with_points(document)
    if not (workspace := document.scene.workspace).has_points:
        raise InputError(f"The document is on {workspace.heading}, which has no points of its own.")
    return configured(document, options)


def _first_with_points(lesson: Document) -> Document:
    for index in lesson.lesson:
        if (scene := lesson.scenes[index]).workspace.has_points:
            tell(f"Of the lesson's scenes, this is the first with points: “{scene.title}”.")
            return replace(lesson, current=index)
    raise InputError("This lesson has no points of its own. Open it, or export it to a PDF.")


def check_points(scene: Scene) -> None:
    """Refuse points that no model can be fitted to."""
    check_fittable(scene, "Choose another column with --target.")


def _dataset(options: Namespace, progress: Callable[[float], None] | None) -> Dataset:
    task = Task(options.task) if options.task else None
    columns = Columns(
        options.x,
        options.y,
        options.target,
        task,
        features=options.features,
        weights=options.weights,
        names=options.names,
    )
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
