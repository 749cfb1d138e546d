"""The Practise menu. While the page is open, it is the only one."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from explorer.views.commands import Command, Menu

if TYPE_CHECKING:
    from explorer.views.practice.page import PracticePage

PRACTISE = "Practise"


def practise_menu(
    toggle: Callable[[], None], is_open: Callable[[], bool], page: Callable[[], "PracticePage"]
) -> Menu:
    def starting(own: bool) -> Callable[[], None]:
        def start() -> None:
            if not is_open():
                toggle()
            page().start(own)

        return start

    return Menu(
        "P&ractise",
        (
            Command("practise", "Practise", toggle, ("F6",), checked=is_open),
            None,
            Command("fresh-problem", "On a fresh problem", starting(False)),
            Command("own-problem", "On my points", starting(True)),
            None,
            Command(
                "hint", "Hint, then the working", lambda: page().help(), ("F2",), enabled=is_open
            ),
        ),
    )
