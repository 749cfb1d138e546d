"""Commands as data, and the menus and shortcuts built from them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import QObject, Slot
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from explorer.views.widgets.basic import as_button_text

Keys = str | QKeySequence.StandardKey


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    run: Callable[[], object]
    keys: tuple[Keys, ...] = ()
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None
    visible: Callable[[], bool] | None = None
    live_text: Callable[[], str] | None = None
    """Text that changes, such as "Undo moving a point"."""
    everywhere: bool = False
    """Whether its keys work in popovers too."""
    tip: str = ""


@dataclass(frozen=True)
class Menu:
    title: str
    entries: Iterable["Command | Menu | None"]
    """None is a separator."""


class Commands(QObject):
    def __init__(self, window: QMainWindow, menus: Iterable[Menu]) -> None:
        super().__init__(window)
        self._window = window
        self.actions: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        self._commands: list[tuple[Command, QAction]] = []
        for menu in menus:
            self._fill(window.menuBar().addMenu(menu.title), menu)
        self.refresh()

    def run(self, name: str) -> None:
        """Carry out a command, even one that its menu does not list just now."""
        next(command for command, _ in self._commands if command.name == name).run()

    def confine_to(self, title: str | None) -> None:
        """Offer one menu of the bar alone, with its keys and those of Quit. None offers all."""
        for menu in self._window.menuBar().actions():
            menu.setVisible(title in (None, menu.text().replace("&", "")))
        for command, action in self._commands:
            is_kept = command.name == "quit" if title else command.everywhere
            (self._window.addAction if is_kept else self._window.removeAction)(action)
        self.refresh()

    def with_keys(self) -> dict[str, list[tuple[str, list[QKeySequence]]]]:
        """For each menu of the bar, the commands on offer that have keys."""
        found: dict[str, list[tuple[str, list[QKeySequence]]]] = {}
        listed: set[QAction] = set()
        for menu in self._window.menuBar().actions():
            for action in _keyed(menu):
                if action not in listed:
                    listed.add(action)
                    entry = action.iconText(), action.shortcuts()
                    found.setdefault(menu.text().replace("&", ""), []).append(entry)
        return found

    @Slot()
    def refresh(self) -> None:
        for command, action in self._commands:
            if command.visible:
                action.setVisible(is_visible := command.visible())
                if not is_visible:
                    continue
            if command.checked:
                action.setChecked(command.checked())
            if command.enabled:
                action.setEnabled(command.enabled())
            if command.live_text:
                action.setText(as_button_text(command.live_text()))

    def _fill(self, made: QMenu, menu: Menu) -> None:
        self.menus[menu.title.replace("&", "")] = made
        made.setToolTipsVisible(True)
        for entry in menu.entries:
            if entry is None:
                made.addSeparator()
            elif isinstance(entry, Menu):
                self._fill(made.addMenu(entry.title), entry)
            else:
                made.addAction(self.actions.get(entry.name) or self._action(entry))

    def _action(self, command: Command) -> QAction:
        action = self.actions[command.name] = QAction(as_button_text(command.text), self)
        action.setIconText(command.text)
        action.setCheckable(command.checked is not None)
        action.setShortcuts([sequence for keys in command.keys for sequence in _sequences(keys)])
        if command.tip:
            action.setToolTip(command.tip)
        action.triggered.connect(lambda: command.run())
        if command.checked:  # Qt flips the tick itself, even when the command changes nothing
            action.triggered.connect(self.refresh)
        if command.everywhere:
            self._window.addAction(action)
        self._commands.append((command, action))
        return action


def _keyed(action: QAction) -> Iterator[QAction]:
    if isinstance(menu := action.menu(), QMenu):
        for entry in menu.actions():
            yield from _keyed(entry)
    elif action.shortcuts() and action.isVisible():
        yield action


def _sequences(keys: Keys) -> list[QKeySequence]:
    return [QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys)
