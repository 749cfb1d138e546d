"""The editor's fields for the words of a scene or a stop."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal, Slot
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QLineEdit,
    QPlainTextEdit,
    QTabWidget,
    QWidget,
)

from explorer.document.scene import Layout, LessonStop, Scene
from explorer.lessons.markdown import why_not_markdown
from explorer.lessons.slide import WITH_TEXT
from explorer.views.widgets.basic import ACROSS, DOWN, describe, label, stack
from explorer.views.widgets.icons import ComboBox

_LAYOUTS = {
    Layout.PICTURE: "Picture",
    Layout.TEXT: "Text alone",
    Layout.BESIDE: "Text beside the canvas",
    Layout.PANEL: "Panel alone",
}
_EXAMPLE = "# A title\n\n- A point, with **bold** and $x^2$\n\n$$a &= b$$\n\n> What to remember"
_LONGEST = 100_000
"""Of any field: well within what a document can be opened with."""


class WordFields(QWidget):
    edited = Signal(str, object)
    """The name of a field of the scene or the stop, and its new value."""

    def __init__(self) -> None:
        super().__init__()
        self._on_stop = False
        self.line, self._line_name = QLineEdit(maxLength=200), label()
        self.caption = self._box("caption", "What stands above the picture")
        self.text = self._box("text", "Markdown, with $…$ and $$…$$ for formulas")
        self.notes = self._box("notes", "Only you see them, while presenting on two displays")
        self.notes.setPlaceholderText("Never shown to the class, and never exported")
        self.markdown = self._switch("markdown", "Markdown", "For this scene's captions")
        self.reveal = self._switch("reveal", "Line by line", "Each press shows one more block")
        self.layouts = ComboBox()
        self.layouts.setSizeAdjustPolicy(ComboBox.SizeAdjustPolicy.AdjustToContents)
        self.layouts.addItems(list(_LAYOUTS.values()))
        describe(self.layouts, "Layout", "What this stop puts on the slide")
        self.remark = label(kind="note")
        self.tabs = QTabWidget(documentMode=True)
        describe(self.tabs, "Words")
        heading = stack(None, ACROSS, label("Caption"), None, self.markdown)
        self._add_tab("Caption", self._line_name, self.line, heading, self.caption)
        self._add_tab("Slide", stack(None, ACROSS, self.layouts, None, self.reveal), self.text)
        self._add_tab("Notes", self.notes)
        stack(self, DOWN, self.tabs, self.remark)
        self.tabs.tabBar().setDrawBase(False)
        self.line.textEdited.connect(self._take_line)
        self.layouts.activated.connect(self._take_layout)

    def show_words(self, scene: Scene, stop: LessonStop | None) -> None:
        """Those of the stop or, for None, of the scene itself."""
        self._on_stop = stop is not None
        name = "Question to ask first" if stop else "Title"
        self._line_name.setText(name)
        describe(self.line, name)
        if (line := stop.question if stop else scene.title) != self.line.text():
            self.line.setText(line)
            self.line.home(False)
        _fill(self.caption, (stop or scene).caption)
        self.markdown.setChecked(scene.markdown)
        inherits = stop and stop.layout is not Layout.TEXT
        self.caption.setPlaceholderText("The scene's caption" if inherits else "")
        self.setEnabled(bool(scene.title))
        for tab in (1, 2):
            self.tabs.setTabEnabled(tab, self._on_stop)
        if stop:
            self._show_slide(stop)
        lacking = stop is not None and stop.layout is Layout.PANEL and not stop.panels
        texts = {
            "text": stop.text if stop else "",
            "caption": (stop or scene).caption * scene.markdown,
        }
        remarks = [
            f"The {name} is shown as written: it {complaint}."
            for name, text in texts.items()
            if (complaint := why_not_markdown(text))
        ]
        remarks += ["Open a panel, then press Use the current view."] * lacking
        self._say(" ".join(remarks))

    def _show_slide(self, stop: LessonStop) -> None:
        _fill(self.text, stop.text)
        _fill(self.notes, stop.notes)
        self.layouts.setCurrentText(_LAYOUTS[stop.layout])
        self.reveal.setChecked(stop.reveal)
        has_text = stop.layout in WITH_TEXT
        self.text.setPlaceholderText(_EXAMPLE if has_text else "Choose a layout with text.")
        self.text.setEnabled(has_text)
        self.reveal.setEnabled(has_text)

    def _say(self, remark: str) -> None:
        self.remark.setText(remark)
        self.remark.setVisible(bool(remark))

    def _box(self, name: str, tip: str) -> QPlainTextEdit:
        box = QPlainTextEdit(tabChangesFocus=True)
        describe(box, name.capitalize(), tip)
        box.textChanged.connect(partial(self._take_box, name, box))
        return box

    def _switch(self, name: str, text: str, tip: str) -> QCheckBox:
        switch = QCheckBox(text)
        describe(switch, text, tip)
        switch.clicked.connect(lambda: self.edited.emit(name, switch.isChecked()))
        return switch

    def _add_tab(self, title: str, *parts: QWidget | QBoxLayout) -> None:
        stack(page := QWidget(), DOWN, *parts, margins=(0, 6))
        self.tabs.addTab(page, title)

    def _take_box(self, name: str, box: QPlainTextEdit) -> None:
        if len(text := box.toPlainText()) > _LONGEST:
            self._say(f"This is not kept: a {name} field holds up to {_LONGEST:,} characters.")
        else:
            self.edited.emit(name, text)

    @Slot(str)
    def _take_line(self, text: str) -> None:
        if self._on_stop:
            self.edited.emit("question", text)
        elif text.strip():  # without a title it would drop out of the lesson
            self.edited.emit("title", text)

    @Slot(int)
    def _take_layout(self, index: int) -> None:
        self.edited.emit("layout", list(_LAYOUTS)[index])


def _fill(box: QPlainTextEdit, text: str) -> None:
    if text != box.toPlainText():
        with QSignalBlocker(box):
            box.setPlainText(text)
