"""The Examples menu."""

from collections.abc import Callable, Iterator
from functools import partial

from explorer.controllers.session import Session
from explorer.data.examples.catalog import EXAMPLES, Example, load_example
from explorer.data.points import Task
from explorer.document.scene import Change, Workspace
from explorer.methods.experiments.presets import PRESETS
from explorer.views.commands import Command, Menu
from explorer.views.menus.edit import clear_command


def examples_menu(session: Session, open_gallery: Callable[[str], None]) -> Menu:
    def browse() -> None:
        open_gallery(session.scene.workspace.heading)

    gallery = Command("example-gallery", "Gallery of examples…", browse, ("Ctrl+G",))
    listed = *_entries(session), None, *_presets(session)
    return Menu("E&xamples", (gallery, *listed, None, clear_command(session)))


def _entries(session: Session) -> Iterator[Command | None]:
    def offered(task: Task) -> bool:
        return session.scene.workspace.value == task.value

    def load(example: Example) -> None:
        session.load(load_example(example.name), example.name)

    kind = None
    for example in EXAMPLES.values():
        if kind != (kind := (example.by_hand, example.recipe is None)):
            yield None
        run, visible = partial(load, example), partial(offered, example.task)
        yield Command(example.name, example.title, run, visible=visible, tip=example.summary)


def _presets(session: Session) -> Iterator[Command]:
    def offered() -> bool:
        return session.scene.workspace is Workspace.BIAS

    def start(change: Change, title: str) -> None:
        session.go_to_scene(session.document.scratch_of(Workspace.BIAS))
        session.change(change, f"setting up “{title}”")

    for name, preset in PRESETS.items():
        run = partial(start, preset.change, preset.title)
        yield Command(f"set-up.{name}", preset.title, run, visible=offered, tip=preset.summary)
