import os
import random

import numpy as np
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from explorer.methods.opening import new_document
from explorer.storage import read_document, write_document
from explorer.views.practice import page
from tests.explorer.tour import Tour, everything
from tests.explorer.user import pixels, with_small_experiments

SEEDS = [int(seed) for seed in os.environ.get("MONKEY_SEEDS", "0").split()]


@pytest.mark.parametrize("seed", SEEDS)
def test_random_actions_go_everywhere_and_end_in_the_picture_of_a_fresh_load(
    open_window, tmp_path, monkeypatch, seed
):
    monkeypatch.setattr(page, "random", random.Random(seed))
    user = open_window(with_small_experiments(new_document()), width=1024, height=800)
    tour = Tour(user, seed)
    tour.go()
    assert everything() - tour.seen == set()
    user.window.commands.run("leave-lesson")
    for _ in range(150):  # Now without waiting, so that results arrive out of date.
        tour.monkey.key()
        QApplication.processEvents()
    user.plot_view.setFocus()
    user.press("Esc")
    for view in user.window.side.views:
        QApplication.sendEvent(view.plot_view, QEvent(QEvent.Type.Leave))
    user.window.canvas.toast.hide()
    write_document(path := tmp_path / "work.ensemble", user.session.document)
    fresh = open_window(read_document(path), width=1024, height=800)
    assert np.array_equal(fresh.picture(), user.picture())
    assert np.array_equal(pixels(fresh.window.card.view), pixels(user.window.card.view))
