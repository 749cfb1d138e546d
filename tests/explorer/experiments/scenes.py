"""Documents that open on an experiment, and ways to read its pictures."""

from dataclasses import replace

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider

from explorer.document.scene import Workspace
from explorer.document.timeline import Cursor
from explorer.methods.experiments.settings import ExperimentSettings
from explorer.methods.opening import new_document, opening_scene
from tests.explorer.user import LEFT, PLAIN, move


def document_for(method="complexity", step=25, **settings):
    experiment = ExperimentSettings(**{"repeats": 25, **settings})
    scene = opening_scene(Workspace.BIAS)
    return new_document(
        replace(scene, method=method, cursor=Cursor(step), settings={"experiment": experiment})
    )


def marks(plot, kind, ink=None):
    """The marks of this kind and, if given, this ink."""
    found = (mark for mark in plot.marks if isinstance(mark, kind))
    return [mark for mark in found if ink is None or getattr(mark, "stroke", mark).colour == ink]


def slide(user, name, share):
    """Drag a slider's handle to a share of its length."""
    slider = user.find(name, QSlider)

    def spot(share):
        return QPoint(round(8 + share * (slider.width() - 16)), slider.height() // 2)

    QTest.mousePress(slider, LEFT, PLAIN, spot(slider.value() / slider.maximum()))
    move(slider, spot(share), LEFT)
    QTest.mouseRelease(slider, LEFT, PLAIN, spot(share))
    user.settle()
