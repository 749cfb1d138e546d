"""What the class sees: a page like an export's, with a live canvas and panel."""

from dataclasses import replace
from itertools import product

from PySide6.QtCore import QRectF, Qt, QTimer, Slot
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent

from explorer.export import layout
from explorer.export.pages import captioned
from explorer.model import catalogue, stage
from explorer.model.lessons.guide import Guide
from explorer.model.marks import Tone
from explorer.model.picture import Sheet, Table
from explorer.model.session import Session
from explorer.paint.easel import Easel
from explorer.paint.grid import paint_table
from explorer.paint.sheet import arrange
from explorer.paint.text import elided, width_of
from explorer.paint.theme import BODY, LARGE
from explorer.paint.words import paint_words
from explorer.views.appearance import Appearance
from explorer.views.board import Board
from explorer.views.surface import Surface

_NATURAL = 850, 630
"""The least logical size at the usual text size: any display shows about the same page."""
_GROWTH, _SIZES = 1.1, range(-4, 4)
_LEAST_PLOT = 60
"""The logical height of a plot in the panel, below which it is not worth larger text."""
_REMARK_MS, _PATIENCE_MS = 5000, 300


class Screen(Surface):
    def __init__(self, session: Session, guide: Guide, appearance: Appearance) -> None:
        super().__init__(appearance, "Presenter")
        self._session, self._guide = session, guide
        self.canvas = Board(session, appearance, "Canvas")
        self.panel = Board(session, appearance, "Side panel")
        for board in (self.canvas, self.panel):
            board.setParent(self)
            board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.blank, self.text_size, self.remark = False, 0, ""
        self._table: Table | None = None
        self._cursor = session.moment.cursor
        self._fading = QTimer(self, singleShot=True, interval=_REMARK_MS)
        self._fading.timeout.connect(self.say)
        self._watching = QTimer(self, interval=_PATIENCE_MS)
        self._watching.timeout.connect(self._tell_progress)
        self.set_locked(True)
        session.changed.connect(self.refresh)
        session.refitted.connect(self.refresh)
        guide.changed.connect(self.refresh)
        self.refresh()

    @property
    def locked(self) -> bool:
        return self.canvas.gestures.locked

    def set_locked(self, locked: bool) -> None:
        self.canvas.gestures.locked = self.panel.gestures.locked = locked

    def set_blank(self, blank: bool) -> None:
        self.blank = blank
        self.setCursor(Qt.CursorShape.BlankCursor if blank else Qt.CursorShape.ArrowCursor)
        self.refresh()

    def resize_text(self, steps: int) -> None:
        self.text_size = min(max(self.text_size + steps, _SIZES[0]), _SIZES[-1])
        self.refresh()

    @Slot()
    def say(self, remark: str = "") -> None:
        """A few words to the lecturer, which go away by themselves."""
        self.remark = remark
        if remark:
            self._fading.start()
        self.update()

    @Slot()
    def refresh(self) -> None:
        moment = self._session.moment
        panels = [panel.build(moment) for panel in catalogue.open_panels(moment.scene)[:1]]
        fitting = min(self.width() / _NATURAL[0], self.height() / _NATURAL[1])
        self.zoom = max(fitting, 0.5) * _GROWTH**self.text_size
        self.words = captioned(moment)
        self.plan = layout.plan_of(self.words, layout.Parts(panels=True), self.page, panels)
        asking, canvas = bool(self._guide.question), stage.canvas(moment)
        if asking:  # the figures and the panel may hold the answer
            canvas = replace(canvas, plots=tuple(replace(p, veiled=True) for p in canvas.plots))
        self.canvas.show_sheet(canvas, animate=moment.cursor != self._cursor)
        self._cursor = moment.cursor
        self._place(self.canvas, self.plan.canvas)
        panel = None if asking else next(iter(panels), None)
        self._table = panel if isinstance(panel, Table) else None
        self._place(self.panel, self.plan.panels[0] if isinstance(panel, Sheet) else None)
        if isinstance(panel, Sheet):
            self._fill_panel(panel)
        told = self._guide.question or stage.caption(moment).sentence
        self.setAccessibleDescription(f"{self.words.title}\n{self.words.caption}\n{told}".strip())
        if self._session.fitter.progress is not None and not self._watching.isActive():
            self._watching.start()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.blank:
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def draw(self, easel: Easel) -> None:
        card = self.plan.card
        layout.paint_heading(easel, self.words, self.plan)
        if self._table:
            paint_table(easel, self._table, self.plan.panels[0])
        if question := self._guide.question:
            layout.paint_card_heading(easel, "What do you think?", card)
            paint_words(easel, question, layout.card_body(card), Tone.INK, LARGE + 8)
        else:
            layout.paint_card(easel, self.words.moment, card)
        if self.remark:
            self._paint_remark(easel, card)

    def _paint_remark(self, easel: Easel, card: QRectF) -> None:
        remark = elided(self.remark, card.width() * 0.7, BODY)
        patch = QRectF(card.right(), card.top() - 3, -width_of(remark, BODY) - 12, 20).normalized()
        easel.use(None, easel.theme.colour(Tone.PAPER)).drawRect(patch)
        easel.write(card.right(), card.top() + 7, remark, Tone.MUTED, BODY, align=1)

    def _fill_panel(self, sheet: Sheet) -> None:
        """Larger text leaves the panel less room, so its own grows only while its plots last.

        If the usual size is too large as well, the notes go, and then all but the first plot.
        """
        plots = tuple(replace(plot, note="") for plot in sheet.plots)
        briefer = [replace(sheet, plots=plots)] * (self.text_size > 0)
        briefer += [replace(sheet, plots=plots[:1])] * (self.text_size > 0 and sheet.columns == 1)
        for shown, steps in product((sheet, *briefer), range(max(self.text_size, 0) + 1)):
            self.panel.zoom = self.zoom / _GROWTH**steps
            heights = (cell.frame.rect.height() for cell in arrange(shown, self.panel.page))
            if min(heights, default=_LEAST_PLOT) >= _LEAST_PLOT:
                break
        self.panel.show_sheet(shown)

    def _place(self, board: Board, rect: QRectF | None) -> None:
        if rect is not None:
            board.zoom = self.zoom
            board.setGeometry(QRectF(rect.topLeft() * self.zoom, rect.size() * self.zoom).toRect())
        board.setVisible(rect is not None and not self.blank)

    @Slot()
    def _tell_progress(self) -> None:
        if (share := self._session.fitter.progress) is not None:
            self.say(f"Fitting… {share:.0%}")
            return
        self._watching.stop()
        if self.remark.startswith("Fitting"):
            self.say()
