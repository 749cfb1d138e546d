"""The widget for each kind of control."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QLocale, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QPaintEvent, QValidator
from PySide6.QtWidgets import QDoubleSpinBox, QSlider, QWidget

from explorer.controllers.session import Session
from explorer.document.scene import value_at
from explorer.plotspec.controls import Button, Choice, Note, Number, Slider, Switch
from explorer.views.widgets.basic import (
    ACROSS,
    as_button_text,
    button,
    describe,
    label,
    show_tick,
    stack,
    tick_button,
)
from explorer.views.widgets.icons import ComboBox, paint_icon

_Control = TypeVar("_Control")


class Field(Generic[_Control]):
    """A widget that shows a control and its value, and sends changes to the session."""

    widget: QWidget
    control: _Control

    def __init__(self, session: Session, control: _Control) -> None:
        self.session, self.control = session, control
        self.widget = self.make()

    def make(self) -> QWidget:
        raise NotImplementedError

    def fill(self, widget: Any) -> None:
        raise NotImplementedError

    def show(self, control: _Control) -> None:
        self.control = control
        with QSignalBlocker(self.widget):
            self.fill(self.widget)


class _Bound(Field[Any]):
    """A field whose control has a path in the scene."""

    @property
    def value(self) -> Any:
        return value_at(self.session.scene, self.control.path)

    def send(self, value: object, gesture: object = None) -> None:
        self.session.change({self.control.path: value}, f"setting {self.control.label}", gesture)


class SpinBox(QDoubleSpinBox):
    """Takes a number past its limits as the limit. Qt's own ignores the last digit typed."""

    refused = Signal(str, str)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        for name, share in (("up", 0.32), ("down", 0.68)):
            paint_icon(self, name, self.width() - 12, share * self.height())

    def textFromValue(self, value: float) -> str:
        text = super().textFromValue(value)
        return text.rstrip("0").removesuffix(".") if "." in text else text

    def validate(self, text: str, position: int) -> Any:
        if self._beyond(text) is None:
            return super().validate(text, position)
        return QValidator.State.Intermediate, text, position

    def fixup(self, text: str) -> str:
        if (limit := self._beyond(text)) is None:
            return text
        self.refused.emit(*(self._spelt(end) for end in (self.minimum(), self.maximum())))
        return self._spelt(limit)

    def _spelt(self, value: float) -> str:
        return self.textFromValue(value) + self.suffix()

    def _beyond(self, text: str) -> float | None:
        value, is_number = self.locale().toDouble(text.removesuffix(self.suffix()))
        limited = min(max(value, self.minimum()), self.maximum())
        return limited if is_number and limited != value else None


class NumberField(_Bound):
    def make(self) -> QWidget:
        spin = SpinBox()
        spin.refused.connect(self._say_limits)
        spin.setLocale(QLocale.c())
        spin.setKeyboardTracking(False)
        spin.setSuffix("%" if self.control.percent else "")
        spin.setSpecialValueText(self.control.lowest)
        spin.valueChanged.connect(lambda value: self.send(self._typed(value)))
        describe(spin, self.control.label, self.control.tip)
        return spin

    def fill(self, widget: QDoubleSpinBox) -> None:
        number, scale = self.control, 100 if self.control.percent else 1
        shown = number.decimals, scale * number.low, scale * number.high, scale * self.value
        # Setting a value anew would wipe what the user is typing.
        if shown != (widget.decimals(), widget.minimum(), widget.maximum(), widget.value()):
            widget.setDecimals(number.decimals)
            widget.setRange(*shown[1:3])
            widget.setValue(shown[3])
        widget.setSingleStep(scale * number.step)

    def _say_limits(self, low: str, high: str) -> None:
        self.session.said.emit(f"{self.control.label} goes from {low} to {high}.")

    def _typed(self, value: float) -> float:
        if self.control.percent:
            return value / 100
        return value if self.control.decimals else round(value)


class ChoiceField(_Bound):
    def make(self) -> QWidget:
        combo = ComboBox()
        combo.setPlaceholderText("choose…")
        combo.activated.connect(lambda index: self.send(self.control.options[index][0]))
        describe(combo, self.control.label, self.control.tip)
        return combo

    def fill(self, widget: ComboBox) -> None:
        values = [value for value, _ in self.control.options]
        index = values.index(self.value) if self.value in values else -1
        widget.show_options([text for _, text in self.control.options], index)


class SliderField(_Bound):
    def make(self) -> QWidget:
        self.slider, self._reading = QSlider(Qt.Orientation.Horizontal), label(kind="strong")
        self.slider.setFixedWidth(120)
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._drag = object()
        self.slider.sliderPressed.connect(lambda: setattr(self, "_drag", object()))
        self.slider.valueChanged.connect(self._slide)
        describe(self.slider, self.control.label, self.control.tip)
        stack(row := QWidget(), ACROSS, self.slider, self._reading)
        return row

    def _slide(self, index: int) -> None:
        self.send(
            self.control.options[index][0], self._drag if self.slider.isSliderDown() else None
        )

    def fill(self, widget: QWidget) -> None:
        values, texts = zip(*self.control.options, strict=True)
        index = min(range(len(values)), key=lambda i: abs(values[i] - self.value))
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, len(values) - 1)
            self.slider.setValue(index)
        self._reading.setText(texts[index] if values[index] == self.value else f"{self.value:g}")
        # As wide as its longest text, so that the slider holds still under the mouse.
        self._reading.setFixedWidth(
            max(map(self._reading.fontMetrics().horizontalAdvance, texts)) + 6
        )


class SwitchField(_Bound):
    def make(self) -> QWidget:
        return tick_button(self.control.label, self.control.tip, self._flip)

    def _flip(self) -> None:
        self.send(not self.value)

    def fill(self, widget: Any) -> None:
        widget.setText(as_button_text(self.control.label))
        show_tick(widget, self.value)


class ButtonField(Field[Button]):
    def make(self) -> QWidget:
        control = self.control
        if control.checked is not None:
            return tick_button(control.label, control.tip, self._press)
        return button(
            control.label,
            control.tip,
            self._press,
            small=True,
            primary=control.primary,
            link=not control.primary,
        )

    def fill(self, widget: Any) -> None:
        widget.setEnabled(self.control.enabled)
        if self.control.checked is not None:
            show_tick(widget, self.control.checked)

    def _press(self) -> None:
        self.session.change(self.control.change_in(self.session.scene), f"“{self.control.label}”")


class NoteField(Field[Note]):
    def make(self) -> QWidget:
        return label(self.control.text, "note")

    def fill(self, widget: QWidget) -> None:
        """A note with other words is another field."""


FIELDS: dict[type, Callable[[Session, Any], Field[Any]]] = {
    Number: NumberField,
    Choice: ChoiceField,
    Slider: SliderField,
    Switch: SwitchField,
    Button: ButtonField,
    Note: NoteField,
}
