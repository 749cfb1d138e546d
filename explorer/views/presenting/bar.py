"""The lesson bar: a scene's title and caption, and the buttons that walk the lesson."""

from collections.abc import Mapping

from PySide6.QtCore import Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy

from explorer.model.lessons import route, stops
from explorer.model.lessons.guide import Guide
from explorer.model.marks import Tone
from explorer.model.session import Session
from explorer.paint.easel import Easel
from explorer.paint.theme import LARGE
from explorer.paint.words import paint_words
from explorer.views.appearance import Appearance
from explorer.views.parts import ACROSS, DOWN, Card, action_button, label, stack
from explorer.views.surface import Surface

_TWO_LINES = 42
_STRAYED = "You have left this stop. Back returns to it."


class Words(Surface):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__(appearance, "Caption")
        self.text, self._ink = "", Tone.INK
        self.setFixedHeight(_TWO_LINES)

    def show_text(self, text: str, ink: Tone) -> None:
        if (text, ink) != (self.text, self._ink):
            self.text, self._ink = text, ink
            self.setAccessibleDescription(text)
            self.update()

    def draw(self, easel: Easel) -> None:
        paint_words(easel, self.text, self.page, self._ink, LARGE - 1)


class LessonBar(Card):
    def __init__(
        self, session: Session, guide: Guide, appearance: Appearance, actions: Mapping[str, QAction]
    ) -> None:
        super().__init__()
        self._session, self._guide = session, guide
        self.title, self.place = label(kind="strong"), label(kind="note")
        self.title.setStyleSheet(f"font-size: {LARGE}px")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.place.setWordWrap(False)
        self.words = Words(appearance)
        self.back = action_button(actions["previous"], "◀ Back")
        self.next = action_button(actions["next"], "Continue ▶", primary=True)
        self.again = action_button(actions["restart-lesson"], "Start again")
        for either in (self.next, self.again):
            either.setMinimumWidth(124)
        leave = action_button(actions["leave-lesson"], "Leave", flat=True)
        buttons = self.back, self.next, self.again, leave
        top = stack(None, ACROSS, self.title, self.place, *buttons, spacing=8)
        top.setStretch(0, 1)
        stack(self, DOWN, top, self.words, margins=(11, 6), spacing=3)
        session.changed.connect(self.refresh)
        guide.changed.connect(self.refresh)
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        scene, question = self._session.scene, self._guide.question
        self.setHidden(not scene.title)
        if not scene.title:
            return
        self.title.setText(" ".join(scene.title.split()))
        strayed = stops.strayed(scene)
        self.place.setText(_STRAYED if strayed else route.place_of(self._session.document))
        self.words.show_text(
            question or stops.caption_of(scene), Tone.ACCENT if question else Tone.INK
        )
        more = self._guide.can_go(1)
        self.next.setText("Reveal ▶" if question else "Continue ▶")
        self.next.setVisible(more)
        self.again.setVisible(not more)
        self.back.setEnabled(self._guide.can_go(-1))
