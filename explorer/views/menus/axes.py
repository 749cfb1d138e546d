"""The menus that choose the column on each axis of the plane."""

from functools import partial

from PySide6.QtWidgets import QMenu

from explorer.controllers.session import Session
from explorer.document import edits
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
    scene = session.scene
    points, shown = scene.data.points, scene.projection.columns
    names = [
        as_button_text(short(name, 40)) for name in (*points.feature_names, points.target_name)
    ]

    def add(holder: QMenu, column: int) -> None:
        action = holder.addAction(names[column])
        action.setCheckable(True)
        action.setChecked(shown[axis : axis + 1] == (column,))
        action.triggered.connect(
            lambda: session.change(edits.show_column(session.scene, axis, column))
        )

    d = len(points.columns) if scene.workspace.has_points else 0
    for first in range(0, d, _MAX_ENTRIES):
        columns = range(first, min(first + _MAX_ENTRIES, d))
        holder = (
            menu.addMenu(f"{names[first]} … {names[columns[-1]]}") if d > 2 * _MAX_ENTRIES else menu
        )
        for column in columns:
            add(holder, column)
    if axis == 1 and d and not points.classes:
        menu.addSeparator()
        add(menu, d)
