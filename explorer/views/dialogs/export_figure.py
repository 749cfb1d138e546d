"""The dialog for a figure, an animation or a web page."""

import re
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Slot
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from explorer.controllers.fit_scheduler import FitScheduler
from explorer.controllers.session import Session
from explorer.data.dataset import InputError
from explorer.export.figure import GIF_SIZE, MAX_SIDE, MIN_SIDE, SIZE, Figure
from explorer.export.fonts import missing_glyphs
from explorer.export.formats import FORMATS
from explorer.export.job import Job
from explorer.export.layout import Parts, heading
from explorer.export.pages import Page, captioned, every_step, every_stop
from explorer.methods.base import Snapshot
from explorer.methods.registry import METHODS
from explorer.panels import registry, view_model
from explorer.plotspec.formatting import counted
from explorer.render.theme import DARK, LIGHT
from explorer.views.dialogs.choose import path_to_save
from explorer.views.dialogs.export import ExportDialog, PagePreview
from explorer.views.widgets.basic import ACROSS, button, label, stack

_CANVAS, _WINDOW = "canvas", "window"
_THIS, _ROUNDS, _PHASES, _STOPS = "this", "rounds", "phases", "stops"
_NOUNS = {".gif": "frame", ".html": "step"}


class FigureDialog(ExportDialog):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window, session, "Export a figure")
        self._scheduler = FitScheduler(self)  # For panels that are not open.
        scene = session.scene
        unit = (fit.method if (fit := session.snapshot.fit) else METHODS[scene.method]).unit
        shows = [("Canvas", _CANVAS)] + [("Canvas and side panel", _WINDOW)] * bool(scene.panels)
        shows += [(panel.title, panel.name) for panel in registry.listed_panels(scene)]
        self._shows = self.choice("Show", shows)
        self._card = self.switch("Step card", "The sentence and the formula of the step", True)
        self._film = self.switch("Filmstrip", "The ensemble as a sum of pictures", False)
        self.form.addRow(label("With"), stack(None, ACROSS, self._card, self._film))
        steps = [("This step", _THIS), (f"Every {unit}", _ROUNDS), ("Every phase", _PHASES)]
        steps += [("Every stop of the lesson", _STOPS)] * bool(session.document.lesson)
        self._steps = self.choice("Steps", steps)
        self._format = self.choice("Format", ((f.title, end) for end, f in FORMATS.items()))
        self._sides = [
            self.number(name, MIN_SIDE, MAX_SIDE, side)
            for name, side in zip(("Width", "Height"), SIZE, strict=True)
        ]
        sides = self._sides[0], label("×"), self._sides[1], label("pixels"), None
        self.form.addRow(label("Size"), stack(None, ACROSS, *sides))
        self._theme = self.choice("Theme", (("Light, on white", "light"), ("Dark", "dark")))
        self._copy = button(
            "Copy", "Copy this step to the clipboard, as an image", self._to_clipboard
        )
        self.buttons.insertWidget(0, self._copy)
        self._steps.currentIndexChanged.connect(self._suit_format)
        self._format.currentIndexChanged.connect(self._suit_steps_and_size)
        self._scheduler.fitted.connect(self.refresh)
        session.scheduler.fitted.connect(self.refresh)
        self._shows.setFocus()
        self.refresh()

    def offer(self, title: str, suffix: str) -> None:
        """Of the lesson if one is on show, and otherwise of the run."""
        self.setWindowTitle(title)
        self._format.setCurrentIndex(self._format.findData(suffix))
        self._steps.setCurrentIndex(
            self._steps.findData(_STOPS if self.session.scene.title else _ROUNDS)
        )

    def done(self, result: int) -> None:
        if self.isVisible():
            for scheduler in (self._scheduler, self.session.scheduler):
                scheduler.fitted.disconnect(self.refresh)
        self._scheduler.close()
        super().done(result)

    def previewed(self) -> tuple[list[QImage], str]:
        self._copy.setEnabled(False)
        self._shows.setEnabled(not self._whole_lesson)  # each stop has its own panel
        figure, snapshot = self._figure(), self._snapshot()
        pages = self._pages(snapshot)
        figure.check(pages, FORMATS[self._format.currentData()])
        self._copy.setEnabled(True)
        room = PagePreview.ROOM * (2 * self.devicePixelRatioF())
        scale = min(room.width() / figure.size[0], room.height() / figure.size[1], 1.0)
        noun = _NOUNS.get(self._format.currentData(), "page")
        summary = f"{heading(snapshot)}."
        if len(pages) > 1:
            questions = sum(bool(page.question) for page in pages[1:]) if noun == "step" else 0
            summary = f"{counted(len(pages) + questions, noun)}, from the start to the end."
        lacking = missing_glyphs(snapshot.scene.data.points)
        return [figure.image(captioned(snapshot), scale)], f"{summary} {lacking}".strip()

    def job(self) -> Job | None:
        suffix, snapshot = self._format.currentData(), self._snapshot()
        figure, pages = self._figure(), self._pages(snapshot)
        step = f"-{snapshot.cursor.round}-{snapshot.cursor.phase}" if snapshot.cursor.round else ""
        stem = "lesson" if self._whole_lesson else file_stem(self.session)
        name = stem + (step if len(pages) == 1 else "") + suffix
        chosen_first = sorted(FORMATS, key=lambda end: end != suffix)
        filters = [f"{FORMATS[end].title} (*{end})" for end in chosen_first]
        path = path_to_save(self, self.windowTitle(), name, filters, self.in_use)
        return figure.job(pages, path) if path else None

    @property
    def _whole_lesson(self) -> bool:
        return bool(self._steps.currentData() == _STOPS)

    @property
    def _shown(self) -> str:
        return _WINDOW if self._whole_lesson else str(self._shows.currentData())

    def _figure(self) -> Figure:
        shows = self._shown
        canvas, panels = shows in (_CANVAS, _WINDOW), shows != _CANVAS
        parts = Parts(canvas, panels, self._card.isChecked(), self._film.isChecked())
        theme = DARK if self._theme.currentData() == "dark" else LIGHT
        return Figure(parts, self._size(), theme=theme)

    def _size(self) -> tuple[int, int]:
        return self._sides[0].value(), self._sides[1].value()

    def _snapshot(self) -> Snapshot:
        """The scene with the chosen panel open, once every model in it is up to date."""
        document, shows = self.session.document, self._shown
        if shows not in (_CANVAS, _WINDOW):
            scene = replace(document.scene, panels=(shows,))
            document = document.with_scene(document.current, scene)
        if self.session.scheduler.progress is None:
            runs, wanted = self.session.scheduler.fits, registry.fits_for(document)
            self._scheduler.request({id_: each for id_, each in wanted.items() if id_ not in runs})
            if self._scheduler.progress is None:
                return view_model.snapshot_of(document, self._scheduler.fits | runs)
        raise InputError("The models are still being fitted…")

    def _pages(self, snapshot: Snapshot) -> list[Page]:
        steps = self._steps.currentData()
        if steps == _STOPS:
            return every_stop(snapshot.document)
        return [captioned(snapshot)] if steps == _THIS else every_step(snapshot, steps == _PHASES)

    @Slot()
    def _suit_format(self) -> None:
        suffix, several = self._format.currentData(), self._steps.currentData() != _THIS
        if several and not FORMATS[suffix].paged:
            self._format.setCurrentIndex(self._format.findData(".pdf"))

    @Slot()
    def _suit_steps_and_size(self) -> None:
        suffix = self._format.currentData()
        with QSignalBlocker(self._steps):
            if not FORMATS[suffix].paged:
                self._steps.setCurrentIndex(self._steps.findData(_THIS))
            elif suffix in (".gif", ".html") and self._steps.currentData() == _THIS:
                self._steps.setCurrentIndex(self._steps.findData(_ROUNDS))
        for spin in self._sides:
            spin.setEnabled(suffix != ".html")  # it fits the screen that shows it
        if self._size() in (SIZE, GIF_SIZE):
            for spin, side in zip(self._sides, GIF_SIZE if suffix == ".gif" else SIZE, strict=True):
                with QSignalBlocker(spin):
                    spin.setValue(side)
        self.refresh()

    def _to_clipboard(self) -> None:
        copy_page(self.session, self._figure(), captioned(self._snapshot()))
        self.accept()


def copy_page(session: Session, figure: Figure, page: Page) -> None:
    QGuiApplication.clipboard().setImage(figure.image(page))
    session.said.emit("The figure is on the clipboard.")


def file_stem(session: Session) -> str:
    """A name for files about this scene, such as "ten-points"."""
    return "-".join(re.findall(r"\w+", Path(session.scene.data.title).stem.lower())) or "figure"
