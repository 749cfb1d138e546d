"""The question below the canvas, and the table and the notes beside it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from explorer.plotspec.marks import ColourRole
from explorer.practice.feedback import Words
from explorer.views.appearance import Appearance
from explorer.views.practice.answers import AnswerForm
from explorer.views.practice.prose import Prose
from explorer.views.practice.table import ProblemTable
from explorer.views.widgets.basic import DOWN, MARGIN, Card, label, stack

_HEIGHT = 180
"""Enough for most questions, so that the canvas holds still."""
_MIN_SIDE_SHARE, _SIDE_SHARE, _MAX_SIDE_SHARE = 0.24, 0.34, 0.56


class QuestionCard(Card):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self.topic, self.form = label(kind="topic"), AnswerForm()
        self.question = Prose(appearance, "Question")
        self.detail = Prose(appearance, "Given", ColourRole.MUTED)
        self._column = stack(self, DOWN, self.topic, self.question, self.detail, self.form, None)

    def show_form(self, form: AnswerForm) -> None:
        old, self.form = self.form, form
        self._column.replaceWidget(old, form)
        old.hide()
        old.deleteLater()
        form.show()

    def show_words(self, words: Words, is_low: bool) -> None:
        gap = 4 if is_low else 8
        self.setMinimumHeight(0 if is_low else _HEIGHT)
        self._column.setSpacing(gap)
        self._column.setContentsMargins(MARGIN + 4, 2 * gap, MARGIN, 2 * gap)
        self.topic.setText(words.topic)
        self.question.show_blocks(words.question, 15 if is_low else 20)
        self.detail.show_blocks(words.detail, _text_size(is_low))


class Aside(Card):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self.table, self.notes = ProblemTable(), Prose(appearance, "Help")
        self.record = Prose(appearance, "Answers so far", ColourRole.MUTED)
        self.area = area = QScrollArea(widgetResizable=True)
        area.setAccessibleName("Notes")
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setWidget(holder := Card())
        stack(holder, DOWN, self.notes, self.record, None, margins=(8, 4))
        self.column = stack(
            self, DOWN, self.table, area, margins=(MARGIN, 6), spacing=8, stretch=area
        )

    def show_words(self, words: Words, is_low: bool, max_width: int) -> None:
        """A table in here gives way to help. A wide one takes room from whatever is beside it."""
        self.notes.show_blocks(words.notes, _text_size(is_low))
        self.record.show_blocks(words.record, _text_size(is_low))
        self.table.setVisible(words.needs_table)
        is_here = self.isAncestorOf(self.table)
        self.table.prefer_row_height(25 if is_low else 30 if is_here else 40)
        width, height = self.window().width(), self.window().height()
        self.area.setMinimumHeight(height // 3 if words.notes else 1)
        needed = self.table.sizeHint().width() + 2 * MARGIN if words.needs_table else 0
        if is_here:
            wanted = max(needed, _SIDE_SHARE * width)
        else:
            wanted = max(min(width - needed, _SIDE_SHARE * width), _MIN_SIDE_SHARE * width)
        self.setFixedWidth(round(min(wanted, _MAX_SIDE_SHARE * width, max_width)))


def _text_size(is_low: bool) -> int:
    return 13 if is_low else 15
