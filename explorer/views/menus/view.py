"""The View menu."""

from dataclasses import replace
from functools import partial

from explorer.controllers import nudging
from explorer.controllers.session import Session
from explorer.document import edits
from explorer.document.scene import Workspace
from explorer.methods.base import Layer, Panel
from explorer.methods.registry import METHODS
from explorer.panels import registry
from explorer.render.theme import DARK, LIGHT, Theme
from explorer.views.appearance import Appearance
from explorer.views.commands import Command, Menu
from explorer.views.menus.axes import AXIS_MENUS
from explorer.views.menus.edit import about_points, switch

_ZOOMS = (("in", 1, "Ctrl++", "Ctrl+="), ("out", -1, "Ctrl+-"))
_NUDGES = (("Left", -1, 0), ("Right", 1, 0), ("Up", 0, 1), ("Down", 0, -1))
_THEMES = {"Follow the system": None, "Light": LIGHT, "Dark": DARK}


def view_menu(session: Session, appearance: Appearance) -> Menu:
    def fit_view() -> None:
        """All the points or, if it shows just that already, all but those of a long tail."""
        scene = session.scene
        whole = edits.view_of(scene.data, scene.axes, with_tails=True)
        view = edits.view_of(scene.data, scene.axes) if scene.view == whole else whole
        session.change({"view": view})

    def toggle_side() -> None:
        first = registry.listed_panels(session.scene)[0].name
        session.change({"panels": () if session.scene.panels else (first,)})

    def turn_page() -> None:
        session.change({"page": session.scene.page + 1})

    layers = dict.fromkeys(layer for method in METHODS.values() for layer in method.layers)
    panels = [_panel(session, w, p) for w in Workspace for p in registry.panels_of(w).values()]
    return Menu(
        "&View",
        (
            *(_workspace(session, number, space) for number, space in enumerate(Workspace, 1)),
            None,
            replace(
                switch(session, "layers.columns", "Columns view", "C"),
                enabled=lambda: session.scene.has_many_columns,
            ),
            Command(
                "next-strips",
                "Next page of columns",
                turn_page,
                ("Shift+C",),
                enabled=lambda: session.scene.shows_columns,
            ),
            *(Menu(title, ()) for title in AXIS_MENUS),
            None,
            about_points(
                session, Command("fit-view", "Fit the view to the points", fit_view, ("F",))
            ),
            *(about_points(session, _zoom(session, *way)) for way in _ZOOMS),
            Menu("Move", [_nudge(session, *way) for way in _NUDGES]),
            Menu("Layers", [_layer(session, layer) for layer in layers]),
            about_points(
                session, switch(session, "layers.all_models", "All models at equal size", "A")
            ),
            None,
            Command("side", "Side panel", toggle_side, ("F9",), lambda: bool(session.scene.panels)),
            Menu("Panels", panels),
            None,
            Menu("Theme", [_theme(appearance, text, theme) for text, theme in _THEMES.items()]),
            Command("motion", "Motion", appearance.toggle_motion, (), lambda: appearance.motion),
        ),
    )


def _workspace(session: Session, number: int, workspace: Workspace) -> Command:
    go, keys = partial(session.go_to_workspace, workspace), (f"Ctrl+{number}",)
    return Command(
        workspace.value, workspace.heading, go, keys, partial(_is_in, session, workspace)
    )


def _zoom(session: Session, way: str, notches: int, *keys: str) -> Command:
    def zoom() -> None:
        session.change(nudging.zoomed(session.scene, notches))

    return Command(f"zoom-{way}", f"Zoom {way}", zoom, keys)


def _nudge(session: Session, way: str, dx: int, dy: int) -> Command:
    def nudge() -> None:
        session.change(nudging.nudged(session.snapshot, dx, dy), "moving a point")

    tip = "The stump on trial, else the selected point, else the probe, else the view"
    return Command(f"move-{way.lower()}", f"Move {way.lower()}", nudge, (f"Ctrl+{way}",), tip=tip)


def _layer(session: Session, layer: Layer) -> Command:
    def drawn() -> bool:
        scene = session.scene
        return layer in METHODS[scene.method].layers and layer.only in (None, scene.workspace)

    command = switch(session, f"layers.{layer.name}", layer.text)
    return replace(command, name=f"layer.{layer.text}", visible=drawn)


def _panel(session: Session, workspace: Workspace, panel: Panel) -> Command:
    return Command(
        f"{workspace}.panel.{panel.name}",
        panel.title if panel.title == panel.tab else f"{panel.tab}: {panel.title}",
        lambda: session.change({"panels": registry.with_panel(session.scene, panel)}),
        checked=lambda: panel.name in session.scene.panels,
        visible=lambda: _is_in(session, workspace) and registry.is_listed(session.scene, panel),
    )


def _theme(appearance: Appearance, text: str, theme: Theme | None) -> Command:
    choose = partial(appearance.choose, theme)
    return Command(
        f"theme.{text.lower()}", text, choose, checked=lambda: appearance.chosen is theme
    )


def _is_in(session: Session, workspace: Workspace) -> bool:
    return session.scene.workspace is workspace
