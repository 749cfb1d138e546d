"""The menus that choose the column on each axis of the plane."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from explorer.controllers.session import Session
from explorer.document import edits, features
from explorer.plotspec.formatting import short
from explorer.views.widgets.basic import as_button_text

AXIS_MENUS = "Column across", "Column up"
_MAX_ENTRIES = 30
"""More columns than this are put in groups."""


def offer_columns(menus: dict[str, QMenu], session: Session) -> None:
    """Each menu is filled as it opens, since a table may have a thousand columns."""
    for axis, title in enumerate(AXIS_MENUS):
        menus[title].aboutToShow.connect(partial(_fill, menus[title], session, axis))


def _fill(menu: QMenu, session: Session, axis: int) -> None:
    for group in menu.findChildren(QMenu):
        group.deleteLater()
    menu.clear()
    if not session.scene.workspace.has_points:
        return
    points, shown = session.scene.data.points, session.scene.projection.columns[axis : axis + 1]

    def show(column: int) -> None:
        session.change(edits.show_column(session.scene, axis, column))

    def bring_in(place: int) -> None:
        session.change(features.onto_axis(session.scene, axis, place), "choosing a column")

    _list(menu, dict(enumerate(points.feature_names)), show, shown)
    if axis == 1 and not points.classes:
        menu.addSeparator()
        _list(menu, {len(points.columns): points.target_name}, show, shown)
    if points.spare_columns:
        menu.addSeparator()
        menu.addAction("Not in use").setEnabled(False)
        _list(menu, {place: column.name for place, column in points.spare_columns}, bring_in, ())


def _list(
    menu: QMenu, names: dict[int, str], choose: Callable[[int], None], shown: tuple[int, ...]
) -> None:
    entries = [(key, as_button_text(short(name, 40))) for key, name in names.items()]
    for first in range(0, len(entries), _MAX_ENTRIES):
        group, holder = entries[first : first + _MAX_ENTRIES], menu
        if len(entries) > 2 * _MAX_ENTRIES:
            holder = menu.addMenu(f"{group[0][1]} … {group[-1][1]}")
        for key, name in group:
            action = holder.addAction(name, partial(choose, key))
            action.setCheckable(True)
            action.setChecked(key in shown)
