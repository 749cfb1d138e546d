"""The menu of the columns that the models use."""

from collections.abc import Callable

from explorer.controllers.session import Session
from explorer.document import features
from explorer.views.commands import Command, Menu


def features_menu(session: Session, open_tick_list: Callable[[], None]) -> Menu:
    def has_points() -> bool:
        return session.scene.workspace.has_points

    def has_spare() -> bool:
        return bool(session.scene.data.points.spare_columns)

    def has_hidden() -> bool:
        return len(session.scene.data.points.columns) > len(session.scene.projection.shown)

    def has_noise() -> bool:
        return features.has_noise(session.scene)

    def use_all() -> None:
        session.change(features.all_features(session.scene), "ticking in all the columns")

    def use_shown() -> None:
        session.change(features.only_shown(session.scene), "ticking out the hidden columns")

    def only_text() -> str:
        two = len(session.scene.projection.shown) == 2
        return "Only these two columns" if two else "Only this column"

    def flip_noise() -> None:
        on = not has_noise()
        text = f"{'adding' if on else 'removing'} the noise"
        session.change(features.with_noise(session.scene, on), text)

    return Menu(
        "Columns in use",
        (
            Command(
                "tick", "Tick columns in or out…", open_tick_list, ("Ctrl+J",), enabled=has_points
            ),
            Command("all-columns", "Use all the columns", use_all, enabled=has_spare),
            Command(
                "only-shown",
                "Only these two columns",
                use_shown,
                enabled=has_hidden,
                live_text=only_text,
                tip="Refit on the axes alone, so that the picture is the whole model",
            ),
            Command(
                "noise", "Add a column of noise", flip_noise, checked=has_noise, enabled=has_points
            ),
        ),
    )
