"""Controls laid out in a row, or in a popover."""

from typing import Any

from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from explorer.controllers.session import Session
from explorer.plotspec.controls import Button, Choice, Control, Note, Number, Popover
from explorer.views.widgets.basic import (
    ACROSS,
    DOWN,
    MARGIN,
    as_button_text,
    button,
    describe,
    label,
    stack,
)
from explorer.views.widgets.fields import FIELDS, Field
from explorer.views.widgets.popup import Popup

_FIELD_WIDTH = 140


class Form(QWidget):
    """Keeps the widget of a control that stays, so that focus and open popovers survive."""

    def __init__(self, session: Session, upright: bool = False) -> None:
        super().__init__()
        self._session, self._upright = session, upright
        self._rows: dict[object, tuple[Field[Any], QWidget]] = {}
        self._layout = stack(self, DOWN if upright else ACROSS, spacing=6 if upright else 2)

    def show_controls(self, controls: tuple[Control, ...]) -> None:
        wanted = {_identity(control): control for control in controls}
        if list(wanted) != list(self._rows):
            self._rebuild(wanted)
        for key, control in wanted.items():
            self._rows[key][0].show(control)

    def _rebuild(self, wanted: dict[object, Control]) -> None:
        old, self._rows = self._rows, {}
        for key, control in wanted.items():
            self._rows[key] = old.pop(key) if key in old else self._row(control)
            self._layout.addWidget(self._rows[key][1])
            self._rows[key][1].show()
        for _, row in old.values():
            self._layout.removeWidget(row)
            row.hide()
            row.deleteLater()

    def _row(self, control: Control) -> tuple[Field[Any], QWidget]:
        make = PopoverField if isinstance(control, Popover) else FIELDS[type(control)]
        field: Field[Any] = make(self._session, control)  # type: ignore[arg-type]
        if isinstance(field.widget, QLabel) and not self._upright:
            field.widget.setWordWrap(False)
            field.widget.setIndent(8)
        if not isinstance(control, Number | Choice):
            return field, field.widget
        row = QWidget()
        if self._upright:
            field.widget.setMinimumWidth(_FIELD_WIDTH)
            if isinstance(control, Number):
                field.widget.setMaximumWidth(_FIELD_WIDTH)
            stack(row, ACROSS, label(control.label), None, field.widget)
        else:
            stack(row, ACROSS, label(control.label, "quiet"), field.widget, margins=(4, 0))
        return field, row


def _identity(control: Control) -> object:
    match control:
        case Note(text=text) | Button(label=text) | Popover(tip=text):
            return type(control), text
    return type(control), control.path


class PopoverField(Field[Popover]):
    def make(self) -> QWidget:
        opener = button(
            self.control.label,
            self.control.tip,
            self._open,
            icon_after="down",
            small=True,
            quiet=True,
        )
        describe(opener, self.control.tip)
        self._popover: Popup | None = None
        return opener

    def fill(self, widget: QPushButton) -> None:
        widget.setText(as_button_text(self.control.label))
        if self._popover and self._popover.isVisible():
            self._place(self._popover)

    def _open(self) -> None:
        if self._popover is None:
            self._popover = Popup(self.widget)
            self._form = Form(self.session, upright=True)
            stack(self._popover, DOWN, self._form, margins=(MARGIN, 12))
        self._place(self._popover)
        self._popover.show()

    def _place(self, popover: Popup) -> None:
        self._form.show_controls(self.control.controls)
        if layout := self._form.layout():
            layout.activate()
        popover.place()
