"""The Present menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication

from explorer.model.lessons.guide import Guide
from explorer.views.commands import Command, Menu
from explorer.views.presenting.podium import Podium

DISPLAYS = "Display"
_MOST_DISPLAYS = 8


def present_menu(guide: Guide, podium: Podium) -> Menu:
    def during(name: str, text: str, run: Callable[[], object], *keys: str) -> Command:
        return Command(name, text, run, keys, enabled=lambda: guide.presenting)

    return Menu(
        "&Present",
        (
            Command("present", "Present", podium.start, ("F5", "Shift+F5")),
            during("stop-presenting", "Stop presenting", podium.stop),
            Menu(DISPLAYS, [_display(podium, place) for place in range(_MOST_DISPLAYS)]),
            None,
            Command(
                "ask-first",
                "Ask first",
                podium.toggle_asking,
                ("Q",),
                checked=lambda: guide.ask_first,
                tip="While presenting, a press asks the class, and the next one reveals",
            ),
            during("blank", "Blank the screen", podium.toggle_blank, "B", "."),
            during("lock", "Unlock or lock the points", podium.toggle_lock, "L"),
            during("larger", "Larger text", partial(podium.resize_text, 1), "+", "="),
            during("smaller", "Smaller text", partial(podium.resize_text, -1), "-"),
        ),
    )


def _display(podium: Podium, place: int) -> Command:
    displays = QGuiApplication.screens

    def wording() -> str:
        display = displays()[place]
        size = display.size() * display.devicePixelRatio()
        name = display.model() or display.name() or f"Display {place + 1}"
        return f"{name} ({size.width()} × {size.height()})"

    return Command(
        f"display-{place + 1}",
        f"Display {place + 1}",
        lambda: podium.choose(displays()[place]),
        checked=lambda: displays()[place] is podium.display,
        visible=lambda: place < len(displays()),
        wording=wording,
    )
