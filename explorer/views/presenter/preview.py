"""A small picture of what the next press will show."""

from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, Qt, QTimer, Slot
from PySide6.QtGui import QImage

from explorer.controllers.courier import from_any_thread
from explorer.controllers.lesson_navigator import LessonNavigator
from explorer.controllers.session import Session
from explorer.export import layout
from explorer.export.formats import Paper, image_of
from explorer.export.pages import Page, Refits, at, captioned
from explorer.panels import view_model
from explorer.plotspec.marks import ColourRole, Stroke
from explorer.render.context import PaintContext
from explorer.render.theme import BODY
from explorer.views.presenter.screen import PARTS, Screen
from explorer.views.widgets.surface import Surface

_DELAY_MS = 350
"""The class's picture comes first, and a run of presses needs only the last preview."""
_fitter = ThreadPoolExecutor(1, "preview")


class Preview(Surface):
    def __init__(
        self, screen: Screen, session: Session, navigator: LessonNavigator, width: int
    ) -> None:
        super().__init__(screen.appearance, "The next stop")
        self._screen, self._session, self._navigator = screen, session, navigator
        self.setFixedSize(width, width * screen.height() // screen.width())
        self.image: QImage | None = None
        self._is_end, self._wanted, self._refits = False, object(), Refits()
        self._due = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._due.timeout.connect(self._prepare)
        for signal in (screen.shown, screen.appearance.changed):
            signal.connect(self._refresh)
        self._refresh()

    def cancel(self) -> None:
        self._due.stop()
        self._wanted = object()

    def draw(self, context: PaintContext) -> None:
        if self.image:
            context.painter.drawImage(QPointF(), self.image)
        elif self._is_end:
            middle = self.page.center()
            context.write(middle.x(), middle.y(), "The end", ColourRole.MUTED, BODY, align=0.5)
        context.use(Stroke(ColourRole.FAINT, 1.0)).drawRect(
            self.page.adjusted(0.5, 0.5, -0.5, -0.5)
        )

    @Slot()
    def _refresh(self) -> None:
        self.cancel()
        self._due.start()

    def _next_page(self) -> Page | None:
        now, then = self._session.snapshot, self._navigator.upcoming()
        if then is None:
            return None
        if not now.scene.stops and then.current == now.document.current:
            return captioned(at(now, then.scene.cursor))
        return replace(captioned(view_model.snapshot_of(then, {})), fit=self._refits)

    @Slot()
    def _prepare(self) -> None:
        page, wanted = self._next_page(), self._wanted

        def progress(*_: object) -> None:
            if wanted is not self._wanted:
                raise CancelledError

        def work(page: Page) -> layout.PageContents:
            progress()
            return layout.contents_of(page.fitted(progress), PARTS, max_panels=1)

        self.image, self._is_end = None, page is None
        self.setAccessibleDescription("")
        self.update()
        if page:
            paint = partial(from_any_thread(self._paint), wanted)
            _fitter.submit(work, page).add_done_callback(paint)

    def _paint(self, wanted: object, done: Future[layout.PageContents]) -> None:
        if wanted is not self._wanted:
            return
        contents = done.result()
        size, ratio = self._screen.page.size(), self.devicePixelRatioF()
        # Thin lines and small text keep their weight when painted large, and then scaled down.
        paper = Paper(size.width(), size.height(), 1.0, self.appearance.theme)
        large = image_of(
            paper, lambda context: layout.paint_page(context, contents, PARTS, paper.rect)
        )
        smooth = Qt.TransformationMode.SmoothTransformation
        self.image = large.scaled(self.size() * ratio, mode=smooth)
        self.image.setDevicePixelRatio(ratio)
        self.setAccessibleDescription(f"{contents.page.position}\n{contents.page.caption}".strip())
        self.update()
