"""Whether memory is level once the caches and the history of edits are full.

A sitting is every routine of a lecturer and a student, and then random actions, without pauses.
"""

import gc
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from explorer.document import edits
from explorer.document.undo import MAX_EDITS
from explorer.views.memory import release_free_memory, share_one_heap
from tests.benchmarks.harness import Row
from tests.benchmarks.window import drawn, painted, window_on
from tests.explorer.monkey import Monkey
from tests.explorer.routines import ROUTINES, carry_out, counting

RANDOM_ACTIONS = 200
LEVEL = 0.99
AS_MANY = 0.97
"""Random actions do not wait for fits, so they leave a few widgets more or fewer."""


def resident():
    """In MB."""
    gc.collect()
    release_free_memory()  # As the program does once a minute.
    return psutil.Process().memory_info().rss / 1e6


def act_at_random(user, folder):
    monkey = Monkey(user, 0)
    for _ in range(RANDOM_ACTIONS):
        monkey.act()


def after_sittings(count, user, folder, census):
    for routine in (*ROUTINES, act_at_random) * count:
        carry_out(routine, user, folder)
    megabytes, counts = resident(), census()
    return megabytes, counts.total(), counts["Qt objects"], counts["connections"]


def after_edits(count, user):
    for edit in range(count):
        moved = edits.move_point(user.scene, edit % len(user.points), edit / count, 0.0)
        user.session.change(moved, "moving a point")
        painted(user)
    return resident()


def run():
    share_one_heap()
    with window_on(drawn("moons", 200)) as user, TemporaryDirectory() as folder:
        with counting() as census:
            after_sittings(1, user, Path(folder), census)  # The first census makes objects itself.
            third, fifth = (after_sittings(2, user, Path(folder), census) for _ in range(2))
        yield Row("memory after five sittings", fifth[0], third[0], "after three", LEVEL, "MB")
        names = "objects", "Qt objects", "connections"
        for name, later, earlier in zip(names, fifth[1:], third[1:], strict=True):
            yield Row(f"{name} after five sittings", later, earlier, "after three", AS_MANY, "")
        user.session.load(drawn("moons", 2000))
        user.session.change({"panels": (), "adaboost.rounds": 3})
        full, later = after_edits(MAX_EDITS, user), after_edits(MAX_EDITS // 2, user)
        work = "memory after 1,500 edits of 2,000 points"
        yield Row(work, later, full, "after 1,000", LEVEL, "MB")
