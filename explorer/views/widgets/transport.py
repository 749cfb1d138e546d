"""Next, back, play, the round slider and the method's settings."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, Qt, Slot
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QSlider

from explorer.controllers.player import Player
from explorer.controllers.session import Session
from explorer.document.timeline import Cursor
from explorer.methods.registry import METHODS
from explorer.panels import view_model
from explorer.plotspec.controls import Popover
from explorer.views.widgets.basic import ACROSS, MARGIN, Card, action_button, describe, label, stack
from explorer.views.widgets.form import Form
from explorer.views.widgets.icons import show_icon

_ROOMY, _ROOMY_WITH_FILM = 1000, 1300
"""Narrower than this, the buttons say less."""


class Transport(Card):
    def __init__(self, session: Session, player: Player, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session, self._player = session, player
        self.shows_film = False
        self.back = action_button(actions["back"], icon="back")
        self.next = action_button(actions["onward"], "Next", icon_after="next", primary=True)
        self.next.setMinimumWidth(128)
        self.play = action_button(actions["play"], "Play", icon="play")
        self.stride = action_button(actions["by-phase"], "by round", small=True, quiet=True)
        self.position = label()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the arrow keys step already
        self.slider.setMinimumWidth(60)
        self.slider.valueChanged.connect(self._scrub)
        describe(self.slider, "Round", "Drag to go to any round")
        self.settings = Form(session)
        self.pin = action_button(actions["pin"], icon="pin", small=True, quiet=True)
        self.middle = stack(None, ACROSS, self.slider, self.position, margins=(6, 0), spacing=10)
        """The slider's row, which a low window shares with the filmstrip."""
        self.middle.setStretch(0, 1)
        parts = self.back, self.next, self.play, self.stride, self.middle, self.settings, self.pin
        stack(self, ACROSS, *parts, margins=(MARGIN - 8, 0), spacing=2, stretch=self.middle)
        session.changed.connect(self.refresh)
        player.changed.connect(self.refresh)
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        snapshot = self._session.snapshot
        roomy = self.width() >= (_ROOMY_WITH_FILM if self.shows_film else _ROOMY)
        scene = snapshot.scene
        method = snapshot.fit.method if snapshot.fit else METHODS[scene.method]
        next_action = view_model.next_action(snapshot)
        crowded = self.shows_film and not roomy  # the step card still says why it has stopped
        self.next.setText(next_action.text.partition(":")[0] if crowded else next_action.text)
        self.pin.setVisible(scene.workspace.has_points)
        self.back.setText("Back" if roomy and not scene.title else "")  # A lesson has its own.
        self.play.setText(("Pause" if self._player.playing else "Play") if roomy else "")
        self.play.setMinimumWidth(84 if roomy else 0)
        show_icon(self.play, "pause" if self._player.playing else "play")
        self.stride.setText(f"by {'phase' if scene.by_phase else method.unit}")
        self.stride.setVisible(len(method.phases_in(scene)) > 1)
        rounds = snapshot.fit.timeline.rounds if snapshot.fit else 0
        self.position.setText(view_model.position(snapshot))
        # As wide as its longest text, so that the slider holds still under the mouse.
        widest = f"{method.unit.capitalize()} {rounds:,} of {rounds:,}0"
        widths = map(self.position.fontMetrics().horizontalAdvance, (widest, self.position.text()))
        self.position.setMinimumWidth(max(widths))
        with QSignalBlocker(self.slider):
            self.slider.setEnabled(rounds > 0)
            self.slider.setRange(0, rounds)
            self.slider.setPageStep(max(rounds // 10, 1))
            self.slider.setValue(snapshot.cursor.round)
        summary, controls = method.controls(scene)
        shown = summary if roomy else "Settings"
        self.settings.show_controls((Popover(shown, controls, f"Settings of {method.title}"),))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    @Slot(int)
    def _scrub(self, number: int) -> None:
        self._player.pause()
        self._session.go_to(Cursor(number))
