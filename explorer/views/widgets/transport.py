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
from explorer.views.widgets.basic import ACROSS, Card, action_button, describe, label, stack
from explorer.views.widgets.form import Form

_ROOMY = 860
"""Narrower than this, the buttons say less."""


class Transport(Card):
    def __init__(self, session: Session, player: Player, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session, self._player = session, player
        self.back = action_button(actions["back"], "◀ Back")
        self.next = action_button(actions["onward"], "Next", primary=True)
        self.next.setMinimumWidth(124)
        self.play = action_button(actions["play"], "Play")
        self.play.setMinimumWidth(64)
        self.stride = action_button(actions["by-phase"], "by round", small=True)
        self.position = label(kind="strong")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the arrow keys step already
        self.slider.valueChanged.connect(self._scrub)
        describe(self.slider, "Round", "Drag to go to any round")
        self.settings = Form(session)
        self.pin = action_button(actions["pin"], "Pin this run", small=True, flat=True, quiet=True)
        parts = (
            self.back,
            self.next,
            self.play,
            self.stride,
            self.slider,
            self.position,
            self.settings,
            self.pin,
        )
        stack(self, ACROSS, *parts, margins=(8, 7), stretch=self.slider)
        session.changed.connect(self.refresh)
        player.changed.connect(self.refresh)
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        snapshot, roomy = self._session.snapshot, self.width() >= _ROOMY
        scene = snapshot.scene
        method = snapshot.fit.method if snapshot.fit else METHODS[scene.method]
        next_action = view_model.next_action(snapshot)
        self.next.setText(f"{next_action.text} ▶" if next_action.change else next_action.text)
        self.back.setText("◀ Back" if roomy else "◀")
        self.pin.setText("Pin this run" if roomy else "Pin")
        self.pin.setVisible(scene.workspace.has_points)
        self.play.setText("Pause" if self._player.playing else "Play")
        self.stride.setText(f"by {'phase' if scene.by_phase else method.unit}")
        self.stride.setVisible(len(method.phases_in(scene)) > 1)
        rounds = snapshot.fit.timeline.rounds if snapshot.fit else 0
        self.position.setText(view_model.position(snapshot))
        # As wide as its longest text, so that the slider holds still under the mouse.
        widest = f"{method.unit.capitalize()} {rounds:,} of {rounds:,}0"
        self.position.setMinimumWidth(self.position.fontMetrics().horizontalAdvance(widest))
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
