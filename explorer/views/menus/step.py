"""The Step menu."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu

from explorer.controllers.lesson_navigator import LessonNavigator
from explorer.controllers.player import Player
from explorer.controllers.session import Session
from explorer.document.scene import MAX_PINNED, Layout, Workspace, value_at
from explorer.document.timeline import Cursor
from explorer.lessons.slide import slide_of
from explorer.methods.registry import METHODS, methods_of
from explorer.panels import pins, registry, view_model
from explorer.render.text import elided
from explorer.views.commands import Command, Menu
from explorer.views.menus.edit import about_points, switch
from explorer.views.presenter.controller import PresentationController
from explorer.views.widgets.basic import as_button_text

METHOD_MENU = "On the canvas"
PIN_MENUS = _RESTORE, _UNPIN = "Restore", "Unpin"


def name_pins(menu: QMenu, session: Session) -> None:
    """As the menu opens, and not at every step."""
    for action, name in zip(menu.actions(), pins.names(session.scene).values(), strict=False):
        action.setText(as_button_text(elided(name, 400)))


def step_menu(
    session: Session,
    player: Player,
    navigator: LessonNavigator,
    presentation: PresentationController,
) -> Menu:
    def by_hand(move: Callable[..., object], *arguments: object) -> Callable[[], None]:
        def run() -> None:
            player.pause()
            move(*arguments)

        return run

    def play() -> None:
        """A slide of text alone has nothing to play, and Space is the usual key to go on."""
        if slide_of(session.scene).layout is Layout.TEXT:
            press(1)
        else:
            player.toggle()

    def next_action() -> None:
        if not navigator.asks_before_step():
            session.change(view_model.next_action(session.snapshot).change or {}, "adding rounds")

    def to_end() -> None:
        if session.snapshot.fit:
            session.go_to(session.snapshot.fit.timeline.end)

    def started() -> bool:
        return session.snapshot.cursor.round > 0

    def offered() -> bool:
        return view_model.next_action(session.snapshot).change is not None

    def pin() -> None:
        if not (refusal := pins.why_not_pinnable(session.scene)):
            session.change(pins.pin(session.scene), "pinning a run")
        say = presentation.screen.say if presentation.screen else session.said.emit
        say(refusal or "Pinned. It stays in Compare and the error charts.")

    unpin_all = Command(
        "unpin-all",
        "Every run",
        lambda: session.change({"pinned": ()}, "unpinning every run"),
        enabled=lambda: bool(session.scene.pinned),
    )
    step, press = session.step, presentation.press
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
                "onward", "Next step, or more rounds", by_hand(next_action), ("N",), enabled=offered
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
            Command("play", "Play or pause", play, ("Space",)),
            None,
            _try_stump(session),
            Menu(METHOD_MENU, [_method(session, name) for name in METHODS]),
            _as_scikit_learn(session),
            about_points(session, Command("pin", "Pin this run", pin, ("K",))),
            Menu(_RESTORE, [_restore(session, k) for k in range(MAX_PINNED)]),
            Menu(_UNPIN, [*(_unpin(session, k) for k in range(MAX_PINNED)), unpin_all]),
        ),
    )


def _restore(session: Session, index: int) -> Command:
    def run() -> None:
        session.change(pins.restore(session.scene.pinned[index]), "restoring a pinned run")

    return Command(
        f"restore-{index}", "Restore", run, visible=lambda: index < len(session.scene.pinned)
    )


def _unpin(session: Session, index: int) -> Command:
    def run() -> None:
        session.change(pins.unpin(session.scene, session.scene.pinned[index].id), "unpinning a run")

    return Command(
        f"unpin-{index}", "Unpin", run, visible=lambda: index < len(session.scene.pinned)
    )


def _try_stump(session: Session) -> Command:
    def run() -> None:
        if fit := session.snapshot.fit:
            session.change(fit.trial(session.snapshot) or {})

    def possible() -> bool:
        fit = session.snapshot.fit
        return bool(fit and fit.trial(session.snapshot))

    return Command("try-stump", "Try your own stump", run, ("T",), enabled=possible)


def _as_scikit_learn(session: Session) -> Command:
    theirs, ours = {}, {}
    for method in methods_of(Workspace.CLASSIFY):
        for name, value in method.as_scikit_learn.items():
            path = f"{method.settings_key}.{name}"
            theirs[path], ours[path] = value, getattr(method.defaults, name)

    def classifies() -> bool:
        return session.scene.workspace is Workspace.CLASSIFY

    def is_on() -> bool:
        return classifies() and theirs == {path: value_at(session.scene, path) for path in theirs}

    return Command(
        "as-scikit-learn",
        "As scikit-learn",
        lambda: session.change(ours if is_on() else theirs, "changing the conventions"),
        checked=is_on,
        enabled=classifies,
        tip="Stumps and trees cut by Gini impurity, and AdaBoost's α has no ½",
    )


def _method(session: Session, name: str) -> Command:
    method = METHODS[name]
    return Command(
        f"method-{name}",
        method.title,
        lambda: session.change(registry.choose_method(session.scene, name)),
        checked=lambda: session.scene.method == name,
        visible=lambda: session.scene.workspace in method.workspaces,
    )
