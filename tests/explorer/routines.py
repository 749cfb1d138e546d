"""What lecturers and students do again and again, and a census of what is left in memory."""

import gc
import threading
from collections import Counter
from contextlib import contextmanager
from functools import _lru_cache_wrapper

from PySide6.QtCore import SIGNAL, QEvent, QMetaMethod, QObject
from PySide6.QtWidgets import QApplication, QDialog

from explorer.data.examples.catalog import load_example
from explorer.document.scene import Workspace
from explorer.document.timeline import Cursor
from explorer.export.figure import Figure
from explorer.export.layout import Parts
from explorer.export.pages import captioned
from explorer.methods.opening import new_document
from explorer.methods.registry import methods_of
from explorer.panels import registry
from explorer.render.theme import DARK, LIGHT
from explorer.storage.shipped_lessons import load_lesson
from explorer.views.app import open_window
from tests.explorer.user import User, wait_until


def delete_what_is_closed():
    """Qt does that only in an event loop."""
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def command(user, *names):
    for name in names:
        user.window.commands.run(name)
        user.settle()
        delete_what_is_closed()


def change(user, values):
    user.session.change(values)
    user.settle()
    delete_what_is_closed()


def step(user, folder):
    command(user, "by-phase", *["next"] * 12, "by-phase", "last", "first")


def drag(user, folder):
    command(user, "moons", "last")
    for x, y in user.points.features[:3]:
        user.drag((x, y), (x + 0.2, y), (x + 0.3, y + 0.1))
    command(user, "undo", "redo")


def open_examples(user, folder):
    for name in ("spirals", "heart", "wave", "rents", "penguins"):
        user.session.load(load_example(name), name)
        user.settle()
        command(user, "next")


def switch_methods(user, folder):
    for workspace in Workspace:
        user.session.go_to_workspace(workspace)
        for method in methods_of(workspace):
            if method.id == "decorrelation":  # It takes several seconds.
                continue
            change(user, {**registry.choose_method(user.scene, method.id), "cursor": Cursor(1)})


def open_panels(user, folder):
    command(user, "heart", "next", "next")
    for panel in registry.listed_panels(user.scene):
        change(user, {"panels": (panel.name,)})
    change(user, {"layers.columns": True})


def switch_themes(user, folder):
    for theme in (DARK, LIGHT):
        user.window.appearance.choose(theme)
        user.settle()


def present(user, folder):
    user.window.document_file.replace(load_lesson("lesson-by-hand"), None)
    command(user, "present", *["next"] * 6, "blank", "blank", "stop-presenting")


def open_dialogs(user, folder):
    for name in ("keys", "export-figure", "export-worksheet", "edit-lesson"):
        command(user, name)
        for dialog in user.window.findChildren(QDialog):
            dialog.reject()


def browse_the_gallery(user, folder):
    command(user, "example-gallery")
    wait_until(lambda: not user.window.gallery.pictures.busy)
    user.window.gallery.reject()


def export(user, folder):
    command(user, "next")
    figure = Figure(Parts(True, True, True, True), (960, 600))
    for suffix in (".png", ".svg", ".pdf", ".html"):
        figure.job([captioned(user.session.snapshot)], folder / f"figure{suffix}").finish()


def practise(user, folder):
    command(user, "own-problem")
    for _ in range(4):
        command(user, "hint", "hint")
        user.push(user.window.practice.onward)
    command(user, "practise")


def open_another_window(user, folder):
    other = User(open_window())
    command(other, "next")
    other.window.close()
    delete_what_is_closed()
    user.window.activateWindow()
    wait_until(user.window.isActiveWindow)


ROUTINES = (
    *(step, drag, open_examples, switch_methods, open_panels, switch_themes),
    *(present, open_dialogs, browse_the_gallery, export, practise, open_another_window),
)


def carry_out(routine, user, folder):
    """It ends on a new document, which has no history."""
    routine(user, folder)
    user.window.document_file.replace(new_document(), None)
    user.settle()
    delete_what_is_closed()


@contextmanager
def counting():
    """Gives a function that takes a census. What exists by now is left out, to be quick."""
    earlier = _caches()
    gc.freeze()
    try:
        yield lambda: _census([*earlier, *_caches()])
    finally:
        gc.unfreeze()


def _caches():
    """Those that last. Holding the cache of one film would keep its model alive."""
    found = (each for each in gc.get_objects() if type(each) is _lru_cache_wrapper)
    ours = (each for each in found if each.__module__.startswith(("explorer.", "ensembles.")))
    return [each for each in ours if "<locals>" not in each.__qualname__]


def _census(caches):
    """How many there are of each type and so on, once the caches that have a limit are emptied."""
    entries = 0
    for cache in caches:
        if cache.cache_info().maxsize:
            cache.cache_clear()
        entries += cache.cache_info().currsize
    while gc.collect():
        delete_what_is_closed()
    counts = Counter(f"{type(each).__module__}.{type(each).__name__}" for each in gc.get_objects())
    roots = [each for each in QApplication.topLevelWidgets() if each.parent() is None]
    objects = [each for root in roots for each in (root, *root.findChildren(QObject))]
    counts["Qt objects"] = len(objects)
    counts["connections"] = sum(map(_connections, objects))
    counts["threads"] = threading.active_count()
    counts["entries in caches without a limit"] = entries
    return counts


def _connections(sender):
    meta = sender.metaObject()
    methods = map(meta.method, range(meta.methodCount()))
    signals = (each for each in methods if each.methodType() == QMetaMethod.MethodType.Signal)
    return sum(sender.receivers(SIGNAL(each.methodSignature().toStdString())) for each in signals)
