"""An hour of stepping, editing and switching at two actions a second, without the pauses."""

import gc

import psutil
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from tests.benchmarks.harness import Row
from tests.benchmarks.window import drawn, window_on
from tests.explorer.monkey import Monkey

ACTIONS = 7200


def after_an_hour(user, start, seed):
    """Memory in MB, widgets and other Qt objects, back at the document that it began with."""
    monkey = Monkey(user, seed)
    for _ in range(ACTIONS):
        monkey.act()
    user.session.edit_document(start, "starting again")
    user.settle()
    monkey.wheel()
    gc.collect()
    memory = psutil.Process().memory_info().rss / 1e6
    return memory, len(QApplication.allWidgets()), len(user.window.findChildren(QObject))


def run():
    with window_on(drawn("moons", 200)) as user:
        start = user.session.document
        # The first hour fills the bounded caches and the undo history.
        first, second = (after_an_hour(user, start, seed) for seed in (0, 1))
    measures = (("memory", "MB"), ("widgets", ""), ("Qt objects", ""))
    for (name, unit), later, earlier in zip(measures, second, first, strict=True):
        yield Row(f"{name} after a second hour", later, earlier, "after the first", 0.95, unit)
