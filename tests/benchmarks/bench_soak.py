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
    """The memory in MB at its end, and the most widgets and other Qt objects during it."""
    monkey, counts = Monkey(user, seed), []
    for action in range(ACTIONS):
        monkey.act()
        if action % 20 == 0:
            counts.append((len(QApplication.allWidgets()), len(user.window.findChildren(QObject))))
    user.session.edit_document(start, "starting again")
    user.settle()
    gc.collect()
    return psutil.Process().memory_info().rss / 1e6, *map(max, zip(*counts, strict=True))


def run():
    with window_on(drawn("moons", 200)) as user:
        start = user.session.document
        # The first hour fills the bounded caches and the undo history.
        first, second = (after_an_hour(user, start, seed) for seed in (0, 1))
    measures = (("memory", "MB"), ("most widgets", ""), ("most Qt objects", ""))
    for (name, unit), later, earlier in zip(measures, second, first, strict=True):
        yield Row(f"{name}, second hour", later, earlier, "first hour", 0.95, unit)
