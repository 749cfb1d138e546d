"""The page that takes the window's place. It reads the user's document, and never edits it."""

import random
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Slot
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAction,
    QKeyEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QPushButton

from explorer.controllers.background import Latest
from explorer.controllers.session import Session
from explorer.data.dataset import InputError
from explorer.document.scene import Scene, Workspace
from explorer.methods.questions import Marked, Numbers, OneOf, Stumps
from explorer.practice.attempt import Attempt
from explorer.practice.feedback import Words, words_for
from explorer.practice.marking import Mark
from explorer.practice.picture import picture
from explorer.practice.problems import practisable
from explorer.practice.table import columns
from explorer.views.appearance import Appearance
from explorer.views.practice.answers import ENTER, AnswerForm, MarkedForm, NumbersForm, OneOfForm
from explorer.views.practice.bar import PracticeBar
from explorer.views.practice.canvas import ProblemCanvas
from explorer.views.practice.cards import Aside, QuestionCard
from explorer.views.practice.stump_form import StumpForm
from explorer.views.widgets.basic import ACROSS, DOWN, MARGIN, Card, button, describe, label, stack

_PROBLEMS = range(1, 10_000)
_LOW = 700
"""Lower than this, everything is drawn tighter."""
_REVEALED = "The right answer is now filled in."
_SEARCHING = "Setting the problem…"


class PracticePage(Card):
    def __init__(
        self, session: Session, appearance: Appearance, actions: Mapping[str, QAction]
    ) -> None:
        super().__init__()
        self._session = session
        self.attempt: Attempt | None = None
        self._problems = Latest(self, lambda posed: self._begin(*posed))
        self._own = False
        """Whether the problem that was last asked for is the user's points."""
        self._choice = self._window_choice = _choice_of(session.scene)
        """The method to practise, and the one that the window had when that was chosen."""
        self.bar = PracticeBar(appearance, actions)
        self.bar.method_chosen.connect(self._choose)
        self.canvas = ProblemCanvas(appearance)
        self.card, self.aside = QuestionCard(appearance), Aside(appearance)
        self.onward = button("Check", "", self._go_on, primary=True)
        self.hint = button("Hint", "", self.help, quiet=True)
        self.verdict = label(kind="note")
        self._lay_out()
        self.canvas.point_clicked.connect(self._click_point)
        self.canvas.cut_placed.connect(self._place_cut)

    def start(self, own: bool = False) -> None:
        """Pose a fresh problem, or the user's points. The fit is made on a worker."""
        self._own = own
        self._say(_SEARCHING)
        document = self._session.document
        if own and self._window_choice != _choice_of(document.scene):
            self._choice = self._window_choice = _choice_of(document.scene)
        workspace, method = self._choice
        scene = replace(document.scenes[document.index_of(workspace)], method=method)
        self._problems.request(partial(_posed, scene, own, self.attempt))

    def resume(self) -> None:
        """Go on where the student left off."""
        if self.attempt:
            self._take_focus()
        else:
            self.start()

    def help(self) -> None:
        if (attempt := self.attempt) and not attempt.finished:
            self._update(attempt.helped())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Within the answer, Enter checks it. Elsewhere it presses the button with the focus."""
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            focus = self.focusWidget()
            if isinstance(focus, QPushButton) and focus not in self.card.form.fields:
                focus.click()
            else:
                self.onward.click()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_words()

    @property
    def _open_question(self) -> Attempt | None:
        """The attempt, while it waits for an answer."""
        attempt = self.attempt
        return attempt if attempt and not attempt.finished and not attempt.settled else None

    def _lay_out(self) -> None:
        self._foot = Card()
        self._foot.setObjectName("foot")
        self.onward.setMinimumWidth(128)
        parts = self.onward, self.hint, self.verdict
        stack(self._foot, ACROSS, *parts, margins=(MARGIN + 4, 0), spacing=12, stretch=self.verdict)
        self._stage = Card()
        self._on_stage = stack(self._stage, DOWN, self.canvas, margins=(MARGIN, 6))
        self._left = stack(None, DOWN, self._stage, self.card, spacing=0, stretch=self._stage)
        middle = stack(None, ACROSS, self._left, self.aside, spacing=0, stretch=self._left)
        stack(self, DOWN, self.bar, middle, self._foot, spacing=0, stretch=middle)

    def _arrange(self, has_canvas: bool) -> None:
        """Where there is no canvas the table takes its place, with the question just below."""
        if has_canvas == self.canvas.isHidden():
            self.canvas.setVisible(has_canvas)
            (self.aside.column if has_canvas else self._on_stage).insertWidget(0, self.aside.table)
            self._left.setStretchFactor(self._stage, int(has_canvas))
            self._left.setStretchFactor(self.card, int(not has_canvas))

    def _choose(self, workspace: Workspace, method: str) -> None:
        self._choice, self._window_choice = (workspace, method), _choice_of(self._session.scene)
        self.start(self._own)

    def _begin(self, attempt: Attempt, refusal: str) -> None:
        self._own &= not refusal
        if attempt is not self.attempt:
            self._pose(attempt)
        self._say(refusal)
        self._take_focus()

    def _pose(self, attempt: Attempt) -> None:
        """Show the attempt's question, with a blank form."""
        form = AnswerForm() if attempt.finished else _form_for(attempt)
        form.changed.connect(self._take_draft)
        self.onward.setFocus()
        self.card.show_form(form)
        self._arrange(attempt.has_canvas)
        table = self.aside.table
        table.show_columns(columns(attempt), form.title, form.cells)
        order = self.bar.own, *form.fields, self.onward, self.hint, table, self.aside.area
        for first, second in pairwise(order):
            self.setTabOrder(first, second)
        self._say("")
        self._update(attempt)

    def _update(self, attempt: Attempt) -> None:
        self.attempt = attempt
        if attempt.working_shown and not attempt.outcome.right:
            self.card.form.reveal()
            self._say(_REVEALED)
        if is_closed := self._open_question is None:
            self.onward.setFocus()
            self.card.form.lock()
        self.bar.show_attempt(attempt)
        onward = "Another problem" if attempt.finished else "Next" if is_closed else "Check"
        hint = "Show the working" if attempt.hint_shown or is_closed else "Hint"
        for each, text, key in ((self.onward, onward, "Enter"), (self.hint, hint, "F2")):
            each.setText(text)
            describe(each, text, f"{text} ({key})")
        self.hint.setHidden(attempt.finished or attempt.working_shown)
        self._show_words()
        self._draw(attempt)

    def _draw(self, attempt: Attempt) -> None:
        if attempt.has_canvas:
            self.canvas.show_grid(picture(attempt, self.card.form.draft))

    def _show_words(self) -> None:
        is_low = self.height() < _LOW
        self.bar.setFixedHeight(36 if is_low else 44)
        self._foot.setFixedHeight(48 if is_low else 56)
        words = words_for(self.attempt) if self.attempt else Words("", ())
        self.card.show_words(words, is_low)
        spare = self.window().width() - self.card.form.minimumSizeHint().width() - 3 * MARGIN
        self.aside.show_words(words, is_low, spare)

    def _take_focus(self) -> None:
        fields = self.card.form.fields if self._open_question else ()
        next((each for each in fields if each.isVisibleTo(self)), self.onward).setFocus()

    def _say(self, text: str, is_right: bool = False) -> None:
        self.verdict.setText(text)
        self.verdict.setObjectName("right" if is_right else "")
        self.verdict.style().polish(self.verdict)
        if text:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self.verdict, text))

    def _go_on(self) -> None:
        if attempt := self._open_question:
            self._check(attempt)
        elif self.attempt and not self.attempt.finished:
            self._pose(self.attempt.next())
            self._take_focus()
        else:
            self.start()

    def _check(self, attempt: Attempt) -> None:
        try:
            attempt = attempt.answer(self.card.form.reply())
        except InputError as error:
            self._say(str(error))
            return
        self._update(attempt)
        if verdict := attempt.verdict:
            message = f"{verdict.message} {_REVEALED}" if attempt.working_shown else verdict.message
            self._say(message, verdict.mark is Mark.RIGHT)
            if self._open_question:
                self.card.form.show_faults(verdict.cells)

    @Slot()
    def _take_draft(self) -> None:
        if attempt := self._open_question:
            self._say("")
            self._draw(attempt)

    def _click_point(self, row: int) -> None:
        if self._open_question:
            self.card.form.click_point(row)

    def _place_cut(self, axis: int | None, position: tuple[float, float]) -> None:
        if self._open_question:
            self.card.form.place_cut(axis, position)


def _form_for(attempt: Attempt) -> AnswerForm:
    match answer := attempt.step.solution.answer:
        case Numbers():
            return NumbersForm(attempt, answer)
        case Marked():
            return MarkedForm(attempt, answer)
        case Stumps():
            return StumpForm(attempt, answer)
        case OneOf():
            return OneOfForm(answer)


def _choice_of(scene: Scene) -> tuple[Workspace, str]:
    """The method on the canvas, or else the first that has problems."""
    choices = [(space, method.id) for space in Workspace for method in practisable(space)]
    return own if (own := (scene.workspace, scene.method)) in choices else choices[0]


def _posed(scene: Scene, own: bool, current: Attempt | None) -> tuple[Attempt, str]:
    """The next attempt and, if the user's points were refused, why."""
    refusal = ""
    if own:
        try:
            return Attempt.of_scene(scene), ""
        except InputError as error:
            refusal = str(error)
        if current and _choice_of(current.scene) == _choice_of(scene):
            return current, refusal
    return Attempt.fresh(scene, scene.method, random.choice(_PROBLEMS)), refusal
