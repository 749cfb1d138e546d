import numpy as np
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from explorer.storage import read_document, write_document
from tests.explorer.monkey import Monkey
from tests.explorer.user import pixels


@pytest.mark.parametrize("seed", [0, 1])
def test_random_actions_end_in_the_picture_of_a_fresh_load(open_window, tmp_path, seed):
    user = open_window(width=1024, height=800)
    monkey = Monkey(user, seed)
    for _ in range(1000):
        monkey.act()
    assert len(user.session.history.done) > 20
    user.plot_view.setFocus()
    user.press("Esc")
    for view in user.window.side.views:
        QApplication.sendEvent(view.plot_view, QEvent(QEvent.Type.Leave))
    user.window.canvas.toast.hide()
    write_document(path := tmp_path / "work.ensemble", user.session.document)
    fresh = open_window(read_document(path), width=1024, height=800)
    assert np.array_equal(fresh.picture(), user.picture())
    assert np.array_equal(pixels(fresh.window.card.view), pixels(user.window.card.view))
