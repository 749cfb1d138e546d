"""The Step menu."""

from collections.abc import Callable
from functools import partial

from explorer.model import catalogue, compare, stage
from explorer.model.cursor import Cursor
from explorer.model.lessons.guide import Guide
from explorer.model.session import Session
from explorer.views.commands import Command, Menu
from explorer.views.menus.edit import about_points, switch
from explorer.views.player import Player
from explorer.views.presenting.podium import Podium


def step_menu(session: Session, player: Player, guide: Guide, podium: Podium) -> Menu:
    def by_hand(move: Callable[..., object], *arguments: object) -> Callable[[], None]:
        def run() -> None:
            player.pause()
            move(*arguments)

        return run

    def press(direction: int) -> None:
        if not podium.wake():  # nothing is passed over behind a blank screen
            guide.press(direction)

    def onward() -> None:
        session.change(stage.onward(session.moment).change or {}, "adding rounds")

    def to_end() -> None:
        if session.moment.run:
            session.go_to(session.moment.run.timeline.end)

    def started() -> bool:
        return session.moment.cursor.round > 0

    def offered() -> bool:
        return stage.onward(session.moment).change is not None

    step = session.step
    return Menu(
        "&Step",
        (
            Command(
                "next", "Next step or stop", by_hand(press, 1), ("PgDown", "Right"), everywhere=True
            ),
            Command(
                "previous",
                "Previous step or stop",
                by_hand(press, -1),
                ("PgUp", "Left"),
                everywhere=True,
            ),
            None,
            Command("back", "Previous step", by_hand(step, -1), ("Shift+N",), enabled=started),
            Command(
                "onward", "Next step, or more rounds", by_hand(onward), ("N",), enabled=offered
            ),
            None,
            Command(
                "next-other", "Next phase (or round)", by_hand(step, 1, True), ("Shift+Right",)
            ),
            Command(
                "back-other", "Previous phase (or round)", by_hand(step, -1, True), ("Shift+Left",)
            ),
            about_points(session, switch(session, "by_phase", "Step by phase", "H")),
            None,
            Command("first", "First step", by_hand(session.go_to, Cursor()), ("Home",)),
            Command("last", "Last step", by_hand(to_end), ("End",)),
            Command("play", "Play or pause", player.toggle, ("Space",)),
            None,
            _try_stump(session),
            Menu("On the canvas", [_method(session, name) for name in catalogue.METHODS]),
        ),
    )


def _try_stump(session: Session) -> Command:
    def run() -> None:
        if run := session.moment.run:
            session.change(run.trial(session.moment) or {})

    def possible() -> bool:
        run = session.moment.run
        return bool(run and run.trial(session.moment))

    return Command("try-stump", "Try your own stump", run, ("T",), enabled=possible)


def _method(session: Session, name: str) -> Command:
    method = catalogue.METHODS[name]
    return Command(
        f"method-{name}",
        method.title,
        partial(session.change, compare.taking_canvas(method)),
        checked=lambda: session.scene.method == name,
        visible=lambda: session.scene.workspace is method.workspace,
    )
