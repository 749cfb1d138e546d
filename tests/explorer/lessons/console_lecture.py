"""A lecture on a laptop and a projector. test_displays.py runs it in a process of its own."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QTime
from PySide6.QtWidgets import QApplication

from explorer.views.main_window import MainWindow
from tests.explorer.lessons.test_course import own_lesson
from tests.explorer.lessons.test_ink import is_red, scribble
from tests.explorer.user import pixels, seated_at, wait_until

NOTES = "Pause here. <b>$5</b>"


def lecture():
    user = seated_at(window := MainWindow(own_lesson(notes=NOTES)), 1400, 860)
    presentation = window.presentation
    user.press("F5")
    screen, console = presentation.screen, presentation.console
    wait_until(screen.isActiveWindow, 5)
    assert console.isVisible()
    assert (screen.screen().name(), console.screen().name()) == ("projector", "laptop")
    assert console.panel.elapsed.text().startswith("0:")
    wait_until(lambda: f":{QTime.currentTime().minute():02}" in console.panel.time.text(), 5)

    wait_until(lambda: console.preview.image)
    assert console.preview.accessibleDescription() == "Scene 1 of 2 · stop 2 of 2\nAfter <b>"
    foretold = pixels(console.preview)
    assert console.panel.notes.toPlainText() == ""
    user.press("PgDown")
    assert console.panel.notes.toPlainText() == NOTES
    screen.say()
    seen = pixels(screen)
    assert np.allclose(foretold.mean(axis=(0, 1)), seen.mean(axis=(0, 1)), atol=4)

    # The class sees the same pixels with notes as without.
    stops = tuple(replace(stop, notes="") for stop in user.scene.stops)
    noted = user.session.document
    user.session.travel(noted.with_scene(0, replace(user.scene, stops=stops)))
    assert np.array_equal(pixels(screen), seen)
    user.session.travel(noted)

    user.push("Pen")
    layer, points = console.mirror.ink_layer, user.points
    assert layer.isVisible()
    middle = layer.rect().center()
    scribble(layer, middle - QPoint(50, 0), middle + QPoint(50, 0))
    assert is_red(screen, 512, 383)
    assert user.points is points
    user.push("Next step or stop")
    assert not is_red(screen, 512, 383)
    user.push("Pen")
    assert not layer.isVisible()

    user.press("O")
    assert QApplication.activePopupWidget().screen().name() == "laptop"
    user.close_popover()
    user.press("PgDown")
    wait_until(lambda: console.preview.image is None)

    window.move(300, 0)  # Its right edge is now on the projector.
    wait_until(lambda: presentation.console is None, 5)
    window.move(0, 0)
    wait_until(lambda: presentation.console, 5)
    user.choose("Present", "Display", "laptop (1440 × 900)")
    assert presentation.console is None
    window.close()
    # The app's event loop does this. Left as garbage, they might be collected by a worker.
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


if __name__ == "__main__":
    application = QApplication([])
    lecture()
