import gc
import weakref

import numpy as np

from explorer.data.arrays import from_arrays
from explorer.data.memo import per_points
from explorer.document.timeline import Cursor
from tests.explorer import routines
from tests.explorer.routines import carry_out, change, counting

QUICK = (routines.present, routines.open_dialogs, routines.practise, routines.open_another_window)


def test_doing_it_all_again_leaves_nothing_more_behind(open_window, tmp_path):
    with counting() as census:
        user, counts = open_window(width=1024, height=768), []
        for _ in range(2):
            for routine in QUICK:
                carry_out(routine, user, tmp_path)
            counts.append(census())
    watched = ("Qt objects", "connections", "explorer.views", "explorer.controllers", "ensembles")
    assert [name for name in counts[1] - counts[0] if name.startswith(watched)] == []


def test_a_closed_tree_diagram_does_not_keep_a_model_that_was_replaced(user):
    change(user, {"panels": ("diagram",), "cursor": Cursor(1)})
    model = weakref.ref(user.session.snapshot.fit)
    change(user, {"panels": ("errors",), "adaboost.rounds": 2})
    gc.collect()
    assert model() is None


def test_what_was_worked_out_from_old_points_is_forgotten_while_undo_keeps_them():
    doubled = per_points(lambda points: 2 * points.features)
    history = [from_arrays(np.arange(4.0), [0, 1, 0, 1]).points for _ in range(40)]
    results = [weakref.ref(doubled(points)) for points in history]
    assert results[0]() is None
    assert results[-1]() is doubled(history[-1])
