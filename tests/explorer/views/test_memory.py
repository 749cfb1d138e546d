import gc
import weakref

import numpy as np
from PySide6.QtWidgets import QApplication

from explorer.data.arrays import from_arrays
from explorer.data.memo import per_points
from explorer.document.projection import Projection
from explorer.document.timeline import Cursor
from explorer.methods import point_fit
from explorer.methods.registry import METHODS
from tests.explorer import routines
from tests.explorer.routines import carry_out, change, counting
from tests.explorer.user import document_of

QUICK = (routines.present, routines.open_dialogs, routines.practise, routines.open_another_window)


def test_doing_it_all_again_leaves_nothing_more_behind(open_window, tmp_path):
    with counting() as census:
        user, counts = open_window(width=1024, height=768), []
        for _ in range(2):
            for routine in QUICK:
                carry_out(routine, user, tmp_path)
            assert user.film  # It holds the earlier model until it has caught up.
            counts.append(census())
    watched = ("Qt objects", "connections", "explorer.views", "explorer.controllers", "ensembles")
    assert [name for name in counts[1] - counts[0] if name.startswith(watched)] == []


def test_a_closed_tree_diagram_does_not_keep_a_model_that_was_replaced(user):
    change(user, {"panels": ("diagram",), "cursor": Cursor(1)})
    model = weakref.ref(user.session.snapshot.fit)
    change(user, {"panels": ("errors",), "adaboost.rounds": 2})
    assert user.film  # It too has caught up.
    gc.collect()
    assert model() is None


def test_what_was_worked_out_from_old_points_is_forgotten_while_undo_keeps_them():
    doubled = per_points(lambda points: 2 * points.features)
    history = [from_arrays(np.arange(4.0), [0, 1, 0, 1]).points for _ in range(40)]
    results = [weakref.ref(doubled(points)) for points in history]
    assert results[0]() is None
    assert results[-1]() is doubled(history[-1])


def test_a_model_keeps_only_as_many_views_of_itself_as_there_is_room_for(monkeypatch):
    X = np.random.default_rng(0).normal(size=(60, 4))
    scene = document_of(X, X.sum(axis=1) > 0).scene
    fit = METHODS["adaboost"].request(scene).fit()
    monkeypatch.setattr(point_fit, "_MAX_RESTRICTED_BYTES", 0)
    views = [fit.on_plane(Projection.of(fit.points, (k,)), 3) for k in range(3)]
    nodes = [weakref.ref(view.trees.feature) for view in views]
    del views
    assert [each() is not None for each in nodes] == [False, False, True]


def test_another_window_does_not_delete_the_style_that_open_plots_remember(user, tmp_path):
    QApplication.setStyle("Fusion")
    style = QApplication.style()
    routines.open_another_window(user, tmp_path)
    assert QApplication.style() is style
