"""The fields in which each form of answer is given."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QButtonGroup, QGridLayout, QLineEdit, QWidget

from explorer.data.dataset import InputError
from explorer.document.scene import Pick
from explorer.methods.questions import Marked, Numbers, OneOf, Stumps, written
from explorer.plotspec.digits import digits_of
from explorer.plotspec.formatting import quiet, short
from explorer.practice import expressions
from explorer.practice.attempt import Attempt
from explorer.practice.picture import Draft
from explorer.views.widgets.basic import ACROSS, DOWN, button, describe, label, show_tick, stack
from explorer.views.widgets.icons import ComboBox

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
            self._instruct("Fill in the boxes in the table. Enter goes on to the next.")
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
        self._instruct("Click the points on the canvas, or tick their rows in the table.")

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


class StumpForm(AnswerForm):
    """It reads as a sentence: if x₁ ≤ 2.5 then +1, else −1."""

    def __init__(self, attempt: Attempt, answer: Stumps) -> None:
        super().__init__()
        self._answer, self._scene, encoding = answer, attempt.scene, attempt.fit.encoding
        self._points, self._classes = attempt.scene.data.points, encoding.class_indices
        self._feature = self._choice("Feature", self._points.feature_names, 0)
        self._threshold = NumberField("Threshold")
        self._threshold.setPlaceholderText("threshold")
        self._threshold.setMaximumWidth(FIELD_WIDTH * 2 // 3)
        self._threshold.textChanged.connect(self._redraw)
        self._left = self._choice("Class at or below it", encoding.names, 0)
        self._right = self._choice("Class above it", encoding.names, 1)
        flip = button("Flip sides", "Swap the classes of the two sides", self._flip, link=True)
        self.fields = self._feature, self._threshold, self._left, self._right, flip
        parts = label("If"), self._feature, label("≤"), self._threshold
        sides = label("then"), self._left, label("else"), self._right
        self._instruct(
            "Draw the line on the canvas, or type it in.",
            stack(None, ACROSS, *parts, *sides, flip, None),
        )

    def reply(self) -> Pick:
        if not isinstance(self.draft, Pick):
            raise InputError("Draw the line on the canvas, or type a number as its threshold.")
        return self.draft

    def reveal(self) -> None:
        best = self._answer.best[0]
        self._left.setCurrentIndex(self._classes.index(best.left))
        self._right.setCurrentIndex(self._classes.index(best.right))
        self._cut(max(best.feature, 0), best.threshold)

    def place_cut(self, axis: int | None, position: tuple[float, float]) -> None:
        """The line snaps to halfway between the two values that it parts."""
        shown = self._scene.projection.shown
        if axis is None or axis >= len(shown):
            axis = self._scene.projection.axis_of(self._feature.currentIndex()) or 0
        values = np.unique(self._points.features[:, shown[axis]])
        if len(values) > 1:
            above = np.searchsorted(values, position[axis]).clip(1, len(values) - 1)
            self._cut(shown[axis], float(values[above - 1 : above + 1].mean()))

    def _cut(self, feature: int, threshold: float) -> None:
        self._feature.setCurrentIndex(feature)
        self._threshold.setText(digits_of(self._points, feature).threshold(threshold))

    def _choice(self, name: str, options: Sequence[str], index: int) -> ComboBox:
        combo = ComboBox()
        combo.show_options([short(option, 12) for option in options], index)
        describe(combo, name)
        combo.currentIndexChanged.connect(combo.updateGeometry)
        combo.currentIndexChanged.connect(self._redraw)
        return combo

    def _flip(self) -> None:
        left, right = self._left.currentIndex(), self._right.currentIndex()
        self._left.setCurrentIndex(right)
        self._right.setCurrentIndex(left)

    def _redraw(self) -> None:
        at, feature = self._threshold.value, self._feature.currentIndex()
        left, right = (self._classes[side.currentIndex()] for side in (self._left, self._right))
        self.draft = None if at is None else Pick(0, feature, at, left, right)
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


def form_for(attempt: Attempt) -> AnswerForm:
    match answer := attempt.step.solution.answer:
        case Numbers():
            return NumbersForm(attempt, answer)
        case Marked():
            return MarkedForm(attempt, answer)
        case Stumps():
            return StumpForm(attempt, answer)
        case OneOf():
            return OneOfForm(answer)
