"""The text of a stop in the window: alone, or beside the canvas."""

from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QRectF, QTimer, Slot

from explorer.controllers.session import Session
from explorer.document.document import Document
from explorer.lessons import route
from explorer.lessons.markdown import blocks_of, words_of
from explorer.lessons.slide import WITH_TEXT, Slide, slide_of
from explorer.lessons.stops import caption_of
from explorer.render.context import PaintContext
from explorer.render.rich_layout import formula_errors
from explorer.render.words import paint_slide
from explorer.views.appearance import Appearance
from explorer.views.widgets.surface import Surface

_ACROSS, _DOWN = 24, 12
"""The margins."""
_typesetter = ThreadPoolExecutor(1, "typesetter")


class SlideView(Surface):
    """It hides itself at a stop without text."""

    def __init__(self, session: Session, appearance: Appearance) -> None:
        super().__init__(appearance, "Slide")
        self._session, self.slide = session, Slide()
        self._place: tuple[object, ...] = ()
        self.hide()
        session.changed.connect(self.refresh)
        QTimer.singleShot(0, self, self.refresh)  # by then it has a parent to be shown in

    @property
    def room(self) -> QRectF:
        return self.page.adjusted(_ACROSS, _DOWN, -_ACROSS, -_DOWN)

    @Slot()
    def refresh(self) -> None:
        document = self._session.document
        if (slide := slide_of(document.scene)) != self.slide:
            self.slide = slide
            self.setAccessibleDescription(words_of(slide.shown))
            self.setVisible(slide.layout in WITH_TEXT)
            self.update()
        scene = document.scene
        if scene.stops and (place := (scene.title, document.current, scene.stop)) != self._place:
            self._place = place
            _typesetter.submit(_typeset_next_stop, document)

    def draw(self, context: PaintContext) -> None:
        paint_slide(context, self.slide.blocks, self.room, self.slide.revealed)


def _typeset_next_stop(document: Document) -> None:
    """So that the next key does not wait for its formulas."""
    if beyond := route.neighbour(document, 1):
        formula_errors(blocks_of(caption_of(beyond.scene), beyond.scene.markdown))
        formula_errors(slide_of(beyond.scene).blocks)
