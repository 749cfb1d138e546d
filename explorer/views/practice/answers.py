"""The fields in which each form of answer is given."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QButtonGroup, QGridLayout, QLineEdit, QWidget

from explorer.data.dataset import InputError
from explorer.methods.questions import Marked, Numbers, OneOf, written
from explorer.plotspec.formatting import quiet
from explorer.practice import expressions
from explorer.practice.attempt import Attempt
from explorer.practice.picture import Draft
from explorer.views.widgets.basic import DOWN, button, describe, label, show_tick, stack

FIELD_WIDTH = 150
ENTER = Qt.Key.Key_Return, Qt.Key.Key_Enter
_WIDE_FIELD, _NARROW_FIELD = 340, 220
_PADDING = 8
_MAX_ACROSS = 3


class NumberField(QLineEdit):
    """Beside an expression it shows the value that it was read as, right or not."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.value: float | None = None
        self.reading = ""
        self.following: NumberField | None = None
        """Where Enter goes on to. After the last field, it is left to the page."""
        describe(self, name, expressions.HELP)
        self.textChanged.connect(self._read)

    def show_fault(self, is_at_fault: bool) -> None:
        if self.property("fault") != is_at_fault:
            self.setProperty("fault", is_at_fault)
            self.style().polish(self)
        self.setAccessibleDescription(self.reading + " (look again)" * is_at_fault)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.following and event.key() in ENTER:
            self.following.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setPen(self.palette().placeholderText().color())
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(self.rect().adjusted(0, 0, -_PADDING, 0), right, self.reading)

    def _read(self, text: str) -> None:
        try:
            typed = expressions.read(text)
        except InputError:
            self.value, self.reading = None, ""
        else:
            self.value = float(typed.value)
            is_plain = typed.last_place is not None and "," not in text
            self.reading = "" if is_plain else f"= {quiet(self.value)}"
        self.setTextMargins(0, 0, self.fontMetrics().horizontalAdvance(self.reading) + 4, 0)
        self.show_fault(False)


class AnswerForm(QWidget):
    """It stands below the question. Fields that belong to a point go into the table instead."""

    changed = Signal()
    """The draft on the canvas is another."""

    def __init__(self) -> None:
        super().__init__()
        self.fields: Sequence[QWidget] = ()
        """In the order of Tab."""
        self.title = ""
        self.cells: dict[int, QWidget] = {}
        """The table's last column, by row."""
        self.draft: Draft = None

    def reply(self) -> Any:
        """As `Attempt.answer` takes it. Raises InputError while there is none."""
        raise NotImplementedError

    def lock(self) -> None:
        """Keep the answer in sight as it stands."""
        for field in self.fields:
            field.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            field.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def reveal(self) -> None:
        """Fill in the right answer."""

    def show_faults(self, cells: frozenset[int]) -> None:
        """Point out the values that are wrong, and go to the first."""

    def click_point(self, row: int) -> None: ...

    def place_cut(self, axis: int | None, position: tuple[float, float]) -> None: ...

    def _instruct(self, text: str, *rows: QBoxLayout) -> None:
        stack(self, DOWN, label(text, "note"), *rows)


class NumbersForm(AnswerForm):
    def __init__(self, attempt: Attempt, answer: Numbers) -> None:
        super().__init__()
        self._answer, name_of = answer, attempt.scene.data.points.name_of
        names = [f"{answer.names[0]} of point {name_of(row)}" for row in answer.rows]
        self.fields = self._numbers = [NumberField(name) for name in names or answer.names]
        for field, following in pairwise(self._numbers):
            field.following = following
        if answer.rows:
            self.title = answer.names[0]
            self.cells = dict(zip(answer.rows, self._numbers, strict=True))
            text = "Fill in the boxes in the table. Enter goes on to the next."
            self._instruct(
                f"{text} Rows that are alike share a box." if attempt.is_abridged else text
            )
        else:
            self._lay_out()

    def reply(self) -> list[str]:
        return [field.text() for field in self._numbers]

    def reveal(self) -> None:
        for field, value in zip(self._numbers, self._answer.values, strict=True):
            field.setText(written(value))

    def show_faults(self, cells: frozenset[int]) -> None:
        for index, field in enumerate(self._numbers):
            field.show_fault(index in cells)
        first = self._numbers[min(cells, default=0)]
        first.setFocus()
        first.selectAll()

    def _lay_out(self) -> None:
        grid, count = QGridLayout(self), len(self._numbers)
        grid.setContentsMargins(0, 0, 0, 0)
        across = count if count <= _MAX_ACROSS else 2
        for index, field in enumerate(self._numbers):
            row, column = divmod(index, across)
            name = label(f"{field.accessibleName()} =", "name")
            name.setIndent(12 * bool(column))
            grid.addWidget(name, row, 2 * column)
            grid.addWidget(field, row, 2 * column + 1)
            grid.setColumnStretch(2 * column + 1, 100)
            field.setMaximumWidth(_WIDE_FIELD if count == 1 else _NARROW_FIELD)
        grid.setColumnStretch(2 * across, 1)
        if count == 1:
            self._numbers[0].setPlaceholderText("A number, a fraction or an expression")


class MarkedForm(AnswerForm):
    def __init__(self, attempt: Attempt, answer: Marked) -> None:
        super().__init__()
        self._answer, points = answer, attempt.scene.data.points
        self.fields = self._ticks = [
            button(
                "",
                f"Mark point {points.name_of(row)}",
                self._take_ticks,
                icon="unticked",
                checkable=True,
                small=True,
            )
            for row in range(len(points))
        ]
        self.title, self.cells, self.draft = "mark", dict(enumerate(self._ticks)), frozenset()
        how = "Click the points on the canvas, or tick" if attempt.has_canvas else "Tick"
        self._instruct(f"{how} their rows in the table.")

    def reply(self) -> frozenset[int]:
        return frozenset(row for row, tick in enumerate(self._ticks) if tick.isChecked())

    def reveal(self) -> None:
        self._mark(self._answer.rows)

    def click_point(self, row: int) -> None:
        self._ticks[row].click()

    def _take_ticks(self) -> None:
        self._mark(self.reply())

    def _mark(self, rows: frozenset[int]) -> None:
        for row, tick in enumerate(self._ticks):
            show_tick(tick, row in rows)
        self.draft = rows
        self.changed.emit()


class OneOfForm(AnswerForm):
    def __init__(self, answer: OneOf) -> None:
        super().__init__()
        self._answer, self._group = answer, QButtonGroup(self)
        self.fields = options = [button(text, text, checkable=True) for text in answer.options]
        grid, across = QGridLayout(self), _MAX_ACROSS + 1
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(across, 1)
        for index, option in enumerate(options):
            self._group.addButton(option, index)
            grid.addWidget(option, *divmod(index, across))

    def reply(self) -> int:
        if self._group.checkedId() < 0:
            raise InputError("Choose one of the answers first.")
        return self._group.checkedId()

    def reveal(self) -> None:
        self._group.button(self._answer.chosen).setChecked(True)
