"""Finds text that is clipped, cut short or on top of other text, by watching it being painted."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QAbstractButton, QLabel, QScrollArea
from shiboken6 import getCppPointer

from explorer.render import formula, rich_text
from explorer.render.context import PaintContext
from explorer.render.text import cap_height, width_of
from explorer.render.theme import SMALL, font

_ELIDED = re.compile(r"^ …$|\w…|…\w")
_SLACK = 1.0
"""In pixels: boxes may touch, and positions are rounded."""


@dataclass(frozen=True)
class Written:
    text: str
    box: QRectF
    """In the pixels of the picture that was taken."""


class Proofreader:
    def __init__(self, monkeypatch):
        self.names = ()
        """Those of the data's categories, which an axis may shorten by design."""
        self._written, self._faults, self._skipped = defaultdict(list), [], []
        write, piece, renderer = PaintContext.write, rich_text._paint_piece, formula._renderer
        proofreader = self

        def watched_write(context, x, y, text, colour="muted", size=SMALL, bold=False, align=0.0):
            corner = x - align * width_of(text, size, bold), y + cap_height(size, bold) / 2
            self._see_words(context.painter, text, font(size, bold), *corner)
            write(context, x, y, text, colour, size, bold, align)

        def watched_piece(context, part, baseline, colour):
            if not part.span.math:
                face = font(int(part.size), part.span.bold)
                self._see_words(context.painter, part.span.text, face, part.x, baseline)
            piece(context, part, baseline, colour)

        class WatchedRenderer:
            def __init__(self, latex, *style):
                self._latex, self._renderer = latex, renderer(latex, *style)
                self.viewBoxF = self._renderer.viewBoxF

            def render(self, painter, rect):
                proofreader._see(painter, f"${self._latex}$", rect)
                self._renderer.render(painter, rect)

        monkeypatch.setattr(PaintContext, "write", watched_write)
        monkeypatch.setattr(rich_text, "_paint_piece", watched_piece)
        monkeypatch.setattr(formula, "_renderer", WatchedRenderer)

    def faults(self, widget):
        """A sentence for each fault in what the widget and its children show now.

        What can be scrolled into view is not clipped, so it is judged apart, and whole.
        """
        areas = (area for area in widget.findChildren(QScrollArea) if area.isVisible())
        scrolled = [area.widget() for area in areas if area.verticalScrollBar().maximum()]
        faults = [fault for each in scrolled for fault in self._painted(each, [])]
        faults += self._painted(widget, [each.rect() for each in scrolled])
        controls = *widget.findChildren(QLabel), *widget.findChildren(QAbstractButton)
        squeezed = (each for each in controls if each.isVisible() and _is_squeezed(each))
        return [*faults, *(f"“{each.text()}” is clipped" for each in squeezed)]

    def _painted(self, widget, skipped):
        self._written, self._faults, self._skipped = defaultdict(list), [], skipped
        widget.grab()
        for texts in self._written.values():
            pairs = (pair for pair in combinations(texts, 2) if _overlap(*pair))
            self._faults += [f"“{a.text}” overlaps “{b.text}”" for a, b in pairs]
        return self._faults[:]

    def _see_words(self, painter, text, face, x, baseline):
        if text.strip():
            metrics = QFontMetricsF(face)
            ink, width = metrics.tightBoundingRect(text), metrics.horizontalAdvance(text)
            self._see(painter, text, QRectF(x, baseline + ink.top(), width, ink.height()))

    def _see(self, painter, text, rect):
        if painter.viewport() in self._skipped:
            return
        to_widget, room = painter.combinedTransform(), QRectF(painter.viewport())
        if painter.hasClipping():
            room &= to_widget.mapRect(painter.clipBoundingRect())
        if not room.contains(_shrunk(to_widget.mapRect(rect))):
            self._faults.append(f"“{text}” is clipped")
        start, _, end = text.partition("…")
        is_name = any(name.startswith(start) and name.endswith(end) for name in self.names)
        if _ELIDED.search(text) and not is_name:
            self._faults.append(f"“{text}” is cut short")
        # What is painted on an image of its own has positions of its own.
        written = Written(text, painter.deviceTransform().mapRect(rect))
        # A wrapper that outlived its engine would be handed out for the next object at its address.
        self._written[getCppPointer(painter.paintEngine())].append(written)


def _shrunk(rect):
    slack = min(_SLACK, rect.width() / 3, rect.height() / 3)
    return rect.adjusted(slack, slack, -slack, -slack)


def _overlap(a, b):
    return a != b and _shrunk(a.box).intersects(_shrunk(b.box))


def _is_squeezed(control):
    if not control.text():
        return False
    if isinstance(control, QLabel) and control.wordWrap():
        return control.heightForWidth(control.width()) > control.height()
    shown = control.visibleRegion().boundingRect()
    return 0 < shown.width() < control.fontMetrics().horizontalAdvance(control.text()) - _SLACK
