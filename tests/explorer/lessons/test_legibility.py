"""No stop of a shipped lesson has clipped or overlapping text, on a small display or a large."""

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QLabel

from explorer.lessons import route
from explorer.lessons.markdown import blocks_of
from explorer.render.formula import paint_formula
from explorer.render.rich_layout import formula_errors
from explorer.render.words import paint_words
from explorer.storage.shipped_lessons import LESSONS, load_lesson
from explorer.views.presenter.screen import Screen
from explorer.views.widgets.surface import Surface
from tests.explorer.legibility import Proofreader

SIZES = (910, 480), (1024, 768), (1920, 1080)


@pytest.fixture
def proofreader(monkeypatch):
    return Proofreader(monkeypatch)


def test_the_proofreader_finds_each_kind_of_fault(user, qtbot, proofreader):
    class Faulty(Surface):
        def draw(self, context):
            context.write(10, 10, "fine")
            context.write(190, 10, "off the edge")
            context.write(10, 40, "under")
            paint_formula(context, "x", 15, 40)
            paint_words(context, blocks_of("word " * 99), QRectF(0, 70, 200, 20))

    qtbot.addWidget(surface := Faulty(user.window.appearance, "Faulty"))
    surface.resize(200, 130)
    QLabel("too narrow", surface).setGeometry(0, 100, 20, 20)
    surface.show()
    assert proofreader.faults(surface) == [
        "“off the edge” is clipped",
        "“ …” is cut short",
        "“under” overlaps “$x$”",
        "“too narrow” is clipped",
    ]


@pytest.mark.parametrize("name", LESSONS)
def test_every_stop_is_legible(name, open_window, qtbot, proofreader):
    user = open_window(lesson := load_lesson(name))
    window, faults = user.window, []
    screen = Screen(user.session, window.navigator, window.appearance, window.presentation.ink)
    qtbot.addWidget(screen)
    screen.show()
    for index in lesson.lesson:
        scene = lesson.scenes[index]
        for number, stop in enumerate(scene.stops):
            place = f"scene {index + 1} stop {number + 1}"
            words = blocks_of(f"{stop.caption}\n\n{stop.question}", scene.markdown)
            faults += [f"{place}: {e}" for e in formula_errors(words + blocks_of(stop.text))]
            proofreader.names = [n for c in stop.data.points.columns for n in c.categories]
            user.session.travel(route.in_full(user.session.document, index, number))
            for size in SIZES:
                for view, widget in (("window", window), ("presenter", screen)):
                    widget.resize(*size)
                    user.settle()
                    screen.say()  # a slow fit leaves its progress there for a moment
                    assert widget.size().toTuple() == size
                    found = proofreader.faults(widget)
                    faults += [f"{place}, {view} at {size}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)
