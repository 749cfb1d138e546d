"""The theme in force, and how Qt's own widgets wear it."""

from string import Template

from PySide6.QtCore import QObject, Qt, Signal, Slot
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from explorer.render.theme import DARK, LIGHT, Theme, font
from explorer.views.files.app_paths import (
    chosen_theme,
    remember_motion,
    remember_theme,
    wants_motion,
)

_THEMES = {"light": LIGHT, "dark": DARK}
_STYLE = Template("""
QFrame#card, QFrame#popover { background: $paper; border: 1px solid $border; border-radius: 8px; }
QFrame#popover { border-radius: 0; border-color: $faint; }
QFrame#toolbar { background: $paper; border-bottom: 1px solid $border; }
QFrame#toast { background: $paper; border: 1px solid $accent; border-radius: 8px; }
QMenuBar { background: $paper; color: $ink; }
QMenuBar::item:selected { background: $window; }
QMenu { background: $paper; border: 1px solid $faint; padding: 3px; }
QMenu::item:selected { background: $accent; color: $paper; }
QLabel#note { color: $muted; }
QLabel#strong { font-weight: 600; }
QPushButton {
    background: $paper; color: $ink; border: 1px solid $border; border-radius: 6px;
    padding: 5px 11px; outline: none;
}
QPushButton[small="true"] { padding: 4px 8px; }
QPushButton#tab { padding: 4px; }
QPushButton:flat { border-color: transparent; }
QPushButton[quiet="true"] { color: $muted; }
QPushButton#title { background: transparent; padding: 0 3px; text-align: right; }
QPushButton#title:hover { border-color: $faint; }
QPushButton:hover { background: $window; }
QPushButton:checked { border-color: $accent; color: $accent; background: $window; }
QPushButton:flat:checked, QPushButton[primary="true"], QPushButton:default {
    background: $accent; border-color: $accent; color: $paper;
}
QPushButton[primary="true"] { font-weight: 600; }
QPushButton#view { padding: 0; color: $muted; }
QPushButton#view:checked { background: $window; border-color: transparent; color: $accent; }
QPushButton#view:focus { border-color: $ink; }
QPushButton:focus { border-color: $ink; }
QPushButton:disabled { color: $faint; }
QPushButton[primary="true"]:disabled, QPushButton:default:disabled {
    background: $window; border-color: $border; color: $muted;
}
QPushButton::menu-indicator { width: 0; }
QSlider::groove:horizontal { height: 4px; background: $border; border-radius: 2px; }
QSlider::sub-page:horizontal { background: $accent; border-radius: 2px; }
QSlider::handle:horizontal { background: $accent; width: 16px; margin: -6px 0; border-radius: 8px; }
QSlider::handle:horizontal:disabled { background: $faint; }
QSlider::handle:horizontal:focus { background: $ink; }
QSlider:horizontal { min-height: 18px; }
QTableView { border: 1px solid $border; }
QHeaderView { background: $paper; }
QHeaderView::section {
    background: $paper; color: $muted; padding: 4px 1px;
    border: none; border-bottom: 1px solid $border;
}
""")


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
        self._window.setStyleSheet(_STYLE.substitute(vars(self.theme)))
        self.changed.emit()


def _palette(theme: Theme) -> QPalette:
    role, palette = QPalette.ColorRole, QPalette(QColor(theme.paper), QColor(theme.window))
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
