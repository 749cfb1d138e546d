"""What the class sees: a page like an export's, with a live canvas and panel."""

from dataclasses import replace
from itertools import product

from PySide6.QtCore import QPoint, QRectF, Qt, QTimer, Signal, Slot
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QRegion, QResizeEvent

from explorer.controllers.background import Latest
from explorer.controllers.lesson_navigator import LessonNavigator
from explorer.controllers.session import Session
from explorer.document.equality import same
from explorer.export import layout
from explorer.export.pages import captioned
from explorer.lessons.markdown import blocks_of, words_of
from explorer.lessons.route import asks_in_markdown
from explorer.plotspec.marks import ColourRole
from explorer.plotspec.plots import Caption, PlotGrid, Table
from explorer.render.context import PaintContext
from explorer.render.grid_item import fitting_scale, grid_rows
from explorer.render.table import paint_table
from explorer.render.text import elided, width_of
from explorer.render.theme import BODY
from explorer.render.words import paint_slide
from explorer.views.appearance import Appearance
from explorer.views.plot.plot_view import PlotView
from explorer.views.presenter.ink import Ink, InkLayer
from explorer.views.widgets.surface import Surface

_NATURAL = 850, 630
"""The least logical size at the usual text size: any display shows about the same page."""
_GROWTH, _SIZES = 1.1, range(-4, 4)
_PICTURE_SHARE = 0.55
"""Of the height. Where larger text would leave the canvas less, a caption does without the card."""
_MIN_PLOT = 60
"""The logical height of a plot in the panel, below which it is not worth larger text."""
_REMARK_MS, _PATIENCE_MS = 5000, 300
_FITTING = "Fitting…"
PARTS = layout.Parts(panels=True)


class Screen(Surface):
    shown = Signal()

    def __init__(
        self, session: Session, navigator: LessonNavigator, appearance: Appearance, ink: Ink
    ) -> None:
        super().__init__(appearance, "Presenter")
        self._session, self._navigator = session, navigator
        self.canvas = PlotView(session, appearance, "Canvas")
        self.panel = PlotView(session, appearance, "Side panel")
        for plot_view in (self.canvas, self.panel):
            plot_view.setParent(self)
            plot_view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.ink_layer = InkLayer(ink, appearance, self)
        self._inked: tuple[object, ...] = ()
        """What the ink was drawn over."""
        self.blank, self.text_size, self.remark = False, 0, ""
        self._table: Table | None = None
        self._pictures = Latest(self, self._show)
        self._fading = QTimer(self, singleShot=True, interval=_REMARK_MS)
        self._fading.timeout.connect(self.say)
        self._watching = QTimer(self, interval=_PATIENCE_MS)
        self._watching.timeout.connect(self._tell_progress)
        self.set_locked(True)
        session.changed.connect(self.refresh)
        session.refitted.connect(self.refresh)
        navigator.changed.connect(self.refresh)
        self._show(layout.PageContents(captioned(session.snapshot), PlotGrid(), Caption("")))
        self.refresh()

    @property
    def locked(self) -> bool:
        return self.canvas.gestures.locked

    @property
    def awaits_stop(self) -> bool:
        """Whether it says that the next stop is being fitted."""
        session = self._session
        return self.remark.startswith(_FITTING) and session.destination is not session.document

    @property
    def free_corner(self) -> QPoint:
        """In pixels, the lower right of a place for buttons: by the title or the card's heading."""
        title, body = self.plan.title, layout.card_body(self.plan.card)
        corner = body.topRight() if title.isEmpty() else title.bottomRight()
        return (corner * self.zoom).toPoint()

    def set_locked(self, locked: bool) -> None:
        self.canvas.gestures.locked = self.panel.gestures.locked = locked

    def set_blank(self, blank: bool) -> None:
        self.blank = blank
        self.setCursor(Qt.CursorShape.BlankCursor if blank else Qt.CursorShape.ArrowCursor)
        self._show(self.contents)

    def picture(self) -> QPixmap:
        """The page alone, without the ink or the buttons."""
        picture = QPixmap(self.size() * self.devicePixelRatioF())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        self.render(picture, QPoint(), QRegion(), self.RenderFlag.DrawWindowBackground)
        with QPainter(picture) as painter:
            for plot_view in filter(PlotView.isVisible, (self.canvas, self.panel)):
                painter.drawPixmap(plot_view.pos(), plot_view.grab())
        return picture

    def resize_text(self, steps: int) -> None:
        self.text_size = min(max(self.text_size + steps, _SIZES[0]), _SIZES[-1])
        self._show(self.contents)

    @Slot()
    def say(self, remark: str = "") -> None:
        """A few words to the lecturer, which go away by themselves."""
        self.remark = remark
        if remark:
            self._fading.start()
        self.update()

    @Slot()
    def refresh(self) -> None:
        page = captioned(self._session.snapshot)
        self._pictures.request(lambda: layout.contents_of(page, PARTS, max_panels=1))
        self.canvas.follow_view()
        if self._session.scheduler.progress is not None and not self._watching.isActive():
            self._watching.start()

    def _show(self, contents: layout.PageContents) -> None:
        self.contents, page, canvas = contents, contents.page, contents.canvas
        fitting = min(self.width() / _NATURAL[0], self.height() / _NATURAL[1])
        self.zoom = max(fitting, 0.5) * _GROWTH**self.text_size
        self.plan = layout.lay_out_page(contents, PARTS, self.page)
        is_cramped = self.plan.canvas.height() < _PICTURE_SHARE * self.page.height()
        if is_cramped and page.caption and self.text_size > 0:
            self.plan = layout.lay_out_page(contents, replace(PARTS, card=False), self.page)
        question = self._navigator.question
        if question:  # the figures and the panel may hold the answer
            canvas = replace(canvas, plots=tuple(replace(p, veiled=True) for p in canvas.plots))
        self._position(self.canvas, self.plan.canvas if page.slide.shows_canvas else None)
        self.canvas.show_grid(canvas, page.snapshot.cursor)
        panel = None if question else next(iter(contents.panels), None)
        self._table = panel if isinstance(panel, Table) else None
        self._position(self.panel, self.plan.panels[0] if isinstance(panel, PlotGrid) else None)
        if isinstance(panel, PlotGrid):
            self._fill_panel(panel)
        told = question or words_of(page.slide.shown) or contents.caption.sentence
        self.setAccessibleDescription(f"{page.title}\n{page.caption}\n{told}".strip())
        self._keep_ink_while((page.snapshot.scene, question, self.page))
        self.update()
        self.shown.emit()

    def _keep_ink_while(self, picture: tuple[object, ...]) -> None:
        if not same(picture, self._inked):
            self._inked = picture
            self.ink_layer.ink.wipe()
        self.ink_layer.setGeometry(self.rect())
        self.ink_layer.setVisible(not self.blank)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show(self.contents)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.blank:
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def draw(self, context: PaintContext) -> None:
        card, slide = self.plan.card, self.contents.page.slide
        layout.paint_heading(context, self.contents.page, self.plan)
        if self._table:
            paint_table(context, self._table, self.plan.panels[0])
        if question := self._navigator.question:
            asked = blocks_of(question, asks_in_markdown(self._session.document))
            layout.paint_question(context, asked, self.plan)
        elif card.isEmpty():
            paint_slide(context, slide.blocks, self.plan.text, slide.revealed)
        else:
            layout.paint_card(context, self.contents, card)
        if self.remark:
            self._paint_remark(context)

    def _paint_remark(self, context: PaintContext) -> None:
        """Beside the card's heading or else the title, where no plot can cover it."""
        row = self.plan.title.translated(0, 3) if self.plan.card.isEmpty() else self.plan.card
        remark = elided(self.remark, row.width() * 0.7, BODY)
        width = max(width_of(remark, BODY), width_of(self.contents.page.position, BODY)) + 12
        patch = QRectF(row.right() - width, row.top() - 3, width + 1, 20)
        context.use(None, context.theme.colour(ColourRole.PAPER)).drawRect(patch)
        context.write(row.right(), row.top() + 7, remark, ColourRole.MUTED, BODY, align=1)

    def _fill_panel(self, grid: PlotGrid) -> None:
        """Larger text leaves the panel less space, so its own grows only while its plots last.

        If the usual size is too large as well, the notes go, and then all but the first plot.
        """
        plots = tuple(replace(plot, note="") for plot in grid.plots)
        briefer = [replace(grid, plots=plots)] * (self.text_size > 0)
        briefer += [replace(grid, plots=plots[:1])] * (self.text_size > 0 and grid.columns == 1)
        for shown, steps in product((grid, *briefer), range(max(self.text_size, 0) + 1)):
            self.panel.zoom = self.zoom / _GROWTH**steps
            rows = grid_rows(shown, self.panel.page.size())
            if all(row.frame_height >= _MIN_PLOT for row in rows):
                break
        self.panel.zoom *= fitting_scale(shown, self.panel.page.size())
        self.panel.show_grid(shown)

    def _position(self, plot_view: PlotView, rect: QRectF | None) -> None:
        if rect is not None:
            plot_view.zoom = self.zoom
            zoomed = QRectF(rect.topLeft() * self.zoom, rect.size() * self.zoom)
            plot_view.setGeometry(zoomed.toRect())
        plot_view.setVisible(rect is not None and not self.blank)

    @Slot()
    def _tell_progress(self) -> None:
        if (share := self._session.scheduler.progress) is not None:
            self.say(f"{_FITTING} {share:.0%}")
            return
        self._watching.stop()
        if self.remark.startswith(_FITTING):
            self.say()
