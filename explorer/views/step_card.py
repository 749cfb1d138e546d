"""The step card: the round's phases, and what happens in this one."""

from functools import partial

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QPushButton, QWidget

from explorer.model import catalogue, stage
from explorer.model.cursor import Cursor
from explorer.model.picture import Caption
from explorer.model.sameness import same
from explorer.model.session import Session
from explorer.paint.card import CARD_HEIGHT, paint_caption
from explorer.paint.easel import Easel
from explorer.views.appearance import Appearance
from explorer.views.form import Form
from explorer.views.parts import ACROSS, DOWN, Card, button, label, stack
from explorer.views.surface import Surface


class CaptionView(Surface):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__(appearance, "This step")
        self.caption = Caption("")
        self.setFixedHeight(CARD_HEIGHT)

    def show_caption(self, caption: Caption) -> None:
        if not same(caption, self.caption):
            self.caption = caption
            self.setAccessibleDescription(" ".join((caption.sentence, *caption.numbers)))
            self.update()

    def draw(self, easel: Easel) -> None:
        paint_caption(easel, self.caption, self.page.adjusted(3, 0, 0, 0))


class Phases(QWidget):
    """A button for each phase of the round."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.buttons: dict[str, QPushButton] = {}
        self._row = stack(self, ACROSS, spacing=1)

    def refresh(self) -> None:
        moment = self._session.moment
        names = [phase.name for phase in catalogue.METHODS[moment.scene.method].phases]
        if names != list(self.buttons):
            self._rebuild(names)
        number, run = max(moment.cursor.round, 1), moment.run
        for name, each in self.buttons.items():
            step = Cursor(number, name)
            each.setChecked(step == moment.cursor)
            each.setEnabled(run is not None and run.timeline.nearest(step) == step)

    def _rebuild(self, names: list[str]) -> None:
        for old in self.buttons.values():
            old.hide()
            old.deleteLater()
        self.buttons = {}
        for name in names:
            go, tip = partial(self._go_to, name), f"Go to the {name} phase of this round"
            self.buttons[name] = button(
                name.capitalize(), tip, go, flat=True, checkable=True, small=True
            )
            self._row.addWidget(self.buttons[name])

    def _go_to(self, name: str) -> None:
        self._session.go_to(Cursor(max(self._session.moment.cursor.round, 1), name))
        self.refresh()


class StepCard(Card):
    def __init__(self, session: Session, appearance: Appearance) -> None:
        super().__init__()
        self._session = session
        self.phases, self.heading = Phases(session), label(kind="strong")
        self.form, self.view = Form(session), CaptionView(appearance)
        top = stack(None, ACROSS, self.phases, self.heading, None, self.form)
        top.addStrut(27)
        stack(self, DOWN, top, self.view, margins=(8, 6), spacing=3)
        session.changed.connect(self.refresh)
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        caption = stage.guided_caption(self._session.moment)
        self.view.show_caption(caption)
        self.phases.refresh()
        self.phases.setVisible(not caption.heading)
        self.heading.setText(caption.heading)
        self.heading.setVisible(bool(caption.heading))
        self.form.show_controls(caption.controls)
