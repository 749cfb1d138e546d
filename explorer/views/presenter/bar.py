"""The lesson bar: a scene's title and caption, and the buttons that walk the lesson."""

from collections.abc import Mapping

from PySide6.QtCore import Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy

from explorer.controllers.lesson_navigator import LessonNavigator
from explorer.controllers.session import Session
from explorer.lessons import route, stops
from explorer.lessons.markdown import Blocks, blocks_of, words_of
from explorer.lessons.slide import WITH_TEXT, slide_of
from explorer.plotspec.marks import ColourRole
from explorer.render.context import PaintContext
from explorer.render.theme import LARGE
from explorer.render.words import paint_words
from explorer.views.appearance import Appearance
from explorer.views.widgets.basic import ACROSS, DOWN, MARGIN, Card, action_button, label, stack
from explorer.views.widgets.surface import Surface

_TWO_LINES = 46
_STRAYED = "You have left this stop. Back returns to it."


class Words(Surface):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__(appearance, "Caption")
        self.text, self._colour = "", ColourRole.INK
        self.blocks: Blocks = ()
        self.setFixedHeight(_TWO_LINES)

    def show_text(self, text: str, markdown: bool, colour: ColourRole) -> None:
        self.text, blocks = text, blocks_of(text, markdown)
        if (blocks, colour) != (self.blocks, self._colour):
            self.blocks, self._colour = blocks, colour
            self.setAccessibleDescription(words_of(blocks))
            self.update()

    def draw(self, context: PaintContext) -> None:
        paint_words(context, self.blocks, self.page, self._colour, LARGE - 1)


class LessonBar(Card):
    def __init__(
        self,
        session: Session,
        navigator: LessonNavigator,
        appearance: Appearance,
        actions: Mapping[str, QAction],
    ) -> None:
        super().__init__()
        self._session, self._navigator = session, navigator
        self.title = label(kind="strong")
        self.position = action_button(actions["outline"], "Outline", icon_after="down", quiet=True)
        self.title.setStyleSheet(f"font-size: {LARGE}px")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.words = Words(appearance)
        self.back = action_button(actions["previous"], "Back", icon="back")
        self.next = action_button(actions["next"], "Continue", icon_after="next", primary=True)
        self.again = action_button(actions["restart-lesson"], "Start again")
        self.next.setMinimumWidth(132)
        leave = action_button(actions["leave-lesson"], "Leave", flat=True)
        buttons = self.again, self.back, self.next, leave
        top = stack(None, ACROSS, self.title, self.position, *buttons, spacing=8)
        top.setStretch(0, 1)
        stack(self, DOWN, top, self.words, margins=(MARGIN, 6), spacing=3)
        session.changed.connect(self.refresh)
        navigator.changed.connect(self.refresh)
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        scene, question = self._session.scene, self._navigator.question
        self.setHidden(not scene.title)
        if not scene.title:
            return
        self.title.setText(" ".join(scene.title.split()))
        strayed = stops.strayed(scene)
        self.position.setText(_STRAYED if strayed else route.position_text(self._session.document))
        if question:
            markdown = route.asks_in_markdown(self._session.document)
            self.words.show_text(question, markdown, ColourRole.ACCENT)
        else:
            self.words.show_text(stops.caption_of(scene), scene.markdown, ColourRole.INK)
        # Above a picture its room is kept, so that the picture holds still.
        self.words.setVisible(bool(self.words.blocks) or slide_of(scene).layout not in WITH_TEXT)
        navigator = self._navigator
        more, runs_on = navigator.can_go(1), bool(navigator.adjoining(1))
        self.next.setText("Reveal" if question else "Next lesson" if runs_on else "Continue")
        self.next.setEnabled(more or runs_on or bool(question))
        self.again.setVisible(navigator.resumed or not more)
        self.back.setEnabled(navigator.can_go(-1) or bool(navigator.adjoining(-1)))
