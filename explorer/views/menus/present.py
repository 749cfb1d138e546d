"""The Present menu."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QGuiApplication

from explorer.controllers.lesson_navigator import LessonNavigator
from explorer.views.commands import Command, Menu
from explorer.views.presenter.controller import PresentationController
from explorer.views.presenter.ink import InkTool

DISPLAYS = "Display"
_MAX_DISPLAYS = 8


def present_menu(navigator: LessonNavigator, presentation: PresentationController) -> Menu:
    def during(name: str, text: str, run: Callable[[], object], *keys: str) -> Command:
        return Command(name, text, run, keys, enabled=lambda: navigator.presenting)

    def tool(which: InkTool, text: str, key: str) -> Command:
        command = during(which.value, text, partial(ink.toggle, which), key)
        return replace(command, checked=lambda: ink.tool is which)

    ink = presentation.ink
    return Menu(
        "&Present",
        (
            Command("present", "Present", presentation.start, ("F5", "Shift+F5")),
            during("stop-presenting", "Stop presenting", presentation.stop),
            Menu(DISPLAYS, [_display(presentation, index) for index in range(_MAX_DISPLAYS)]),
            None,
            Command(
                "ask-first",
                "Ask first",
                presentation.toggle_asking,
                ("Q",),
                checked=lambda: navigator.ask_first,
                tip="A press asks the class, and the next one reveals",
            ),
            during("blank", "Blank the screen", presentation.toggle_blank, "B", "."),
            during("lock", "Unlock or lock the points", presentation.toggle_lock, "L"),
            during("larger", "Larger text", partial(presentation.resize_text, 1), "+", "="),
            during("smaller", "Smaller text", partial(presentation.resize_text, -1), "-"),
            None,
            tool(InkTool.POINTER, "Pointer", "R"),
            tool(InkTool.PEN, "Pen", "D"),
            during("wipe", "Wipe the ink", ink.wipe, "X"),
        ),
    )


def _display(presentation: PresentationController, index: int) -> Command:
    displays = QGuiApplication.screens

    def live_text() -> str:
        display = displays()[index]
        size = display.size() * display.devicePixelRatio()
        name = display.model() or display.name() or f"Display {index + 1}"
        return f"{name} ({size.width()} × {size.height()})"

    return Command(
        f"display-{index + 1}",
        f"Display {index + 1}",
        lambda: presentation.choose(displays()[index]),
        checked=lambda: displays()[index] is presentation.display,
        visible=lambda: index < len(displays()),
        live_text=live_text,
    )
