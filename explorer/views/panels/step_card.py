"""The step card: the round's phases, and what happens in this one."""

from functools import partial

from PySide6.QtCore import QRectF, Slot
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from explorer.controllers.background import Latest
from explorer.controllers.lesson_navigator import LessonNavigator
from explorer.controllers.session import Session
from explorer.document.equality import same
from explorer.document.scene import Pick, Scene
from explorer.document.timeline import Cursor, Phase
from explorer.export.layout import PROMPT
from explorer.methods.registry import METHODS
from explorer.panels import view_model
from explorer.plotspec.plots import Caption
from explorer.render.card import paint_caption
from explorer.render.context import PaintContext
from explorer.views.appearance import Appearance
from explorer.views.widgets.basic import ACROSS, DOWN, MARGIN, Card, button, label, stack
from explorer.views.widgets.form import Form
from explorer.views.widgets.surface import Surface


class CaptionView(Surface):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__(appearance, "This step")
        self.caption = Caption("")

    def show_caption(self, caption: Caption) -> None:
        if not same(caption, self.caption):
            self.caption = caption
            self.setAccessibleDescription(" ".join((caption.sentence, *caption.numbers)))
            self.update()

    @property
    def room(self) -> QRectF:
        """In line with the text of the buttons above."""
        return self.page.adjusted(8, 0, -8, 0)

    def draw(self, context: PaintContext) -> None:
        paint_caption(context, self.caption, self.room)


class Phases(QWidget):
    """A button for each phase of the round."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.buttons: dict[Phase, QPushButton] = {}
        self._row = stack(self, ACROSS, spacing=1)

    def refresh(self) -> None:
        snapshot = self._session.snapshot
        names = list(METHODS[snapshot.scene.method].phases_in(snapshot.scene))
        if names != list(self.buttons):
            self._rebuild(names)
        number, fit = max(snapshot.cursor.round, 1), snapshot.fit
        for name, each in self.buttons.items():
            step = Cursor(number, name)
            each.setChecked(step == snapshot.cursor)
            each.setEnabled(fit is not None and fit.timeline.nearest(step) == step)

    def _rebuild(self, names: list[Phase]) -> None:
        for old in self.buttons.values():
            old.hide()
            old.deleteLater()
        self.buttons = {}
        for name in names:
            go, tip = partial(self._go_to, name), f"Go to the {name} phase of this round"
            self.buttons[name] = button(
                name.capitalize(), tip, go, quiet=True, checkable=True, small=True
            )
            self._row.addWidget(self.buttons[name])

    def _go_to(self, name: Phase) -> None:
        self._session.go_to(Cursor(max(self._session.snapshot.cursor.round, 1), name))
        self.refresh()


class StepCard(Card):
    def __init__(
        self, session: Session, navigator: LessonNavigator, appearance: Appearance
    ) -> None:
        super().__init__()
        self._session, self._navigator = session, navigator
        self.phases, self.heading = Phases(session), label(kind="strong")
        self.heading.setIndent(8)
        self.form, self.view = Form(session), CaptionView(appearance)
        top = stack(None, ACROSS, self.phases, self.heading, None, self.form)
        top.addStrut(27)
        column = stack(self, DOWN, top, self.view, spacing=0)
        column.setContentsMargins(MARGIN - 8, 6, MARGIN - 8, 2)
        self._captions, self._method = Latest(self, self._show), ""
        self._trial: Pick | None = None
        session.changed.connect(self.refresh)
        navigator.changed.connect(self.refresh)
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        self.phases.refresh()
        snapshot = self._session.snapshot
        if snapshot.scene.method != self._method:  # Its controls mean nothing to another method.
            self._method = snapshot.scene.method
            self.form.show_controls(())
        self._captions.request(
            lambda: (snapshot.scene, snapshot.cursor, view_model.guided_caption(snapshot))
        )
        self._guard_buttons()

    def _guard_buttons(self) -> None:
        """They hold the stump on trial, so they must wait while the card is of an earlier one."""
        self.form.setEnabled(self._trial == self._session.scene.trial)

    def _show(self, built: tuple[Scene, Cursor, Caption]) -> None:
        scene, cursor, caption = built
        if scene.method != self._method:
            return
        self._trial = scene.trial
        self._guard_buttons()
        if self._navigator.question and not scene.title:  # A lesson asks in its own bar.
            caption = Caption(self._navigator.question, heading=PROMPT)
        self.view.show_caption(caption)
        heading = caption.heading or ("" if cursor.round else "The start")
        self.phases.setVisible(not heading)
        self.heading.setText(heading)
        self.form.show_controls(caption.controls)
        self._fit_heading()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_heading()

    def _fit_heading(self) -> None:
        """It gives way to the controls."""
        needed = self.heading.sizeHint().width() + self.form.sizeHint().width() + 2 * MARGIN
        self.heading.setVisible(bool(self.heading.text()) and needed <= self.width())
