"""The theme in force, and how Qt's own widgets wear it."""

from string import Template

from PySide6.QtCore import QObject, Qt, Signal, Slot
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from explorer.data.assets import asset_path
from explorer.plotspec.marks import ColourRole
from explorer.render.theme import DARK, LIGHT, Theme, font
from explorer.views.files.app_paths import (
    chosen_theme,
    remember_motion,
    remember_theme,
    wants_motion,
)

_THEMES = {"light": LIGHT, "dark": DARK}
_STYLE = Template(asset_path("window.qss").read_text(encoding="utf-8"))
_TINT = 0.13
"""The opacity of the accent behind whatever is chosen."""


class Appearance(QObject):
    changed = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.chosen: Theme | None = _THEMES.get(chosen_theme())
        """None follows the system."""
        self.motion = wants_motion()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    def toggle_motion(self) -> None:
        self.motion = not self.motion
        remember_motion(self.motion)

    def choose(self, theme: Theme | None) -> None:
        self.chosen = theme
        remember_theme(next((name for name in _THEMES if _THEMES[name] is theme), ""))
        self._apply()

    @Slot()
    def _apply(self) -> None:
        dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.theme: Theme = self.chosen or (DARK if dark else LIGHT)
        QApplication.setPalette(_palette(self.theme))
        QApplication.setFont(font())
        tint = self.theme.colour(ColourRole.ACCENT, _TINT).name(QColor.NameFormat.HexArgb)
        self._window.setStyleSheet(_STYLE.substitute(vars(self.theme), tint=tint))
        self.changed.emit()


def _palette(theme: Theme) -> QPalette:
    role, palette = QPalette.ColorRole, QPalette(QColor(theme.paper), QColor(theme.paper))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for colour, roles in (
        (theme.ink, texts),
        (theme.paper, (role.Base, role.Button, role.ToolTipBase, role.HighlightedText)),
        (theme.window, (role.AlternateBase,)),
        (theme.accent, (role.Highlight, role.Accent, role.Link)),
        (theme.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.faint))
    return palette
