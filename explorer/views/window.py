"""The window: it puts the parts together and knows nothing of any method."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QSize, Qt, Slot
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QMainWindow,
    QSlider,
    QWidget,
)

from ensembles import regions
from ensembles.warm_up import compile_kernels
from explorer.model.document import Document
from explorer.model.lessons.guide import Guide
from explorer.model.session import Session
from explorer.paint import formula, raster, sheaf
from explorer.views.appearance import Appearance
from explorer.views.canvas import Canvas
from explorer.views.commands import Commands
from explorer.views.files.autosave import Autosave
from explorer.views.files.traffic import Traffic, offered
from explorer.views.files.work import Work
from explorer.views.filmstrip import Filmstrip
from explorer.views.menus.edit import edit_menu
from explorer.views.menus.examples import examples_menu
from explorer.views.menus.export import export_menu
from explorer.views.menus.file import RECENT, file_menu, offer_recent_files
from explorer.views.menus.help import help_menu
from explorer.views.menus.lessons import lessons_menu
from explorer.views.menus.present import DISPLAYS, present_menu
from explorer.views.menus.step import step_menu
from explorer.views.menus.view import view_menu
from explorer.views.parts import ACROSS, DOWN, Card, stack
from explorer.views.player import Player
from explorer.views.presenting.bar import LessonBar
from explorer.views.presenting.podium import Podium
from explorer.views.side import Side
from explorer.views.step_card import StepCard
from explorer.views.toolbar import Toolbar
from explorer.views.transport import Transport

_LEAST_HEIGHT_FOR_FILM = 780
_LEAST_WIDTH_FOR_TWO_PANELS = 1360
_PAGE_KEYS = (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Window(QMainWindow):
    def __init__(self, document: Document | None = None) -> None:
        super().__init__()
        self.session = session = Session(document or Document.of(), _prepare, self)
        self.appearance = appearance = Appearance(self)
        self.player = Player(session, self)
        self.guide = guide = Guide(session, self)
        self.podium = Podium(self, session, guide, appearance, self._actions)
        self.work = Work(self, session)
        self.traffic = Traffic(self, session, appearance, self.work)
        self.autosave: Autosave | None = None
        export = export_menu(self, session)
        menus = (
            file_menu(self._quit, session, self.work, self.traffic, export),
            edit_menu(session, self.podium),
            view_menu(session, appearance),
            step_menu(session, self.player, guide, self.podium),
            examples_menu(session),
            lessons_menu(self, session, guide, self.work, self._actions),
            present_menu(guide, self.podium),
            help_menu(self, lambda: self.commands),
        )
        self.commands = Commands(self, menus)
        offer_recent_files(self.commands.menus[RECENT], self.traffic)
        self.setAcceptDrops(True)
        self.toolbar = Toolbar(session, appearance, self.commands)
        self.lesson = LessonBar(session, guide, appearance, self.commands.actions)
        self.canvas = Canvas(session, appearance)
        self.card = StepCard(session, appearance)
        self.filmstrip = Filmstrip(session, appearance)
        self.transport = Transport(session, self.player, self.commands.actions)
        self.side = Side(session, appearance)
        self._film_card = Card(self.filmstrip)
        self._lay_out()
        session.changed.connect(self.commands.refresh)
        guide.changed.connect(self.commands.refresh)
        self.commands.menus[DISPLAYS].aboutToShow.connect(self.commands.refresh)
        session.changed.connect(self._share_room)
        self.canvas.board.setFocus()

    def _actions(self) -> Mapping[str, QAction]:
        return self.commands.actions

    def _lay_out(self) -> None:
        parts = self.canvas, self.card, self._film_card, self.transport
        main = stack(None, DOWN, *parts, stretch=self.canvas)
        stage = stack(None, ACROSS, main, self.side, stretch=main)
        body = stack(None, DOWN, self.lesson, stage, margins=(8, 8), stretch=stage)
        self.setCentralWidget(centre := QWidget())
        stack(centre, DOWN, self.toolbar, body, spacing=0, stretch=body)
        self.setMinimumSize(1000, 620)
        self.resize(self.screen().availableSize().boundedTo(QSize(1440, 900)))

    @Slot()
    def _share_room(self) -> None:
        panels, width = len(self.session.scene.panels), self.width()
        share = 0.43 if panels > 1 and width >= _LEAST_WIDTH_FOR_TWO_PANELS else 0.26
        self.side.setFixedWidth(max(round(width * share), self.side.least_width))
        self.side.setVisible(panels > 0)
        taken = self.lesson.sizeHint().height() if self.session.scene.title else 0
        self._film_card.setVisible(self.height() - taken >= _LEAST_HEIGHT_FOR_FILM)
        # In a lesson, the one button that stands out is the lesson's.
        if (button := self.transport.next).property("primary") == bool(taken):
            button.setProperty("primary", not taken)
            button.style().polish(button)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if offered(event.mimeData()):
            _accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        _accept_as_copy(event)
        self.traffic.drop(event.mimeData())

    def _quit(self) -> None:
        """Close every window, this one first, until the user cancels."""
        others = (w for w in QApplication.topLevelWidgets() if isinstance(w, Window))
        for window in (self, *(w for w in others if w is not self and w.isVisible())):
            window.raise_()  # so that it is plain which work a question is about
            if not window._let_go():
                return
            window.close()

    def _let_go(self) -> bool:
        """Ask about unsaved work. True if the window may close."""
        self.player.pause()
        if (agreed := self.work.may_discard()) and self.autosave:
            self.autosave.close(keep=False)
        return agreed

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and not self._let_go():
            event.ignore()
            return
        # Closed by a program, there may be nobody to ask, so unsaved work is kept for recovery.
        if self.autosave:
            self.autosave.close(keep=True)
        self.player.pause()
        self.podium.stop()
        self.session.fitter.close()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(_belongs_to(self.focusWidget(), event))
            return event.isAccepted()
        return super().event(event)


def _accept_as_copy(event: QDropEvent) -> None:
    """Told that it was moved, the other program would delete what was dragged."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()


def _belongs_to(focus: QWidget | None, key: QKeyEvent) -> bool:
    """Whether a key is the focused widget's own. Text fields claim theirs before this is asked."""
    if key.key() in _PAGE_KEYS or key.modifiers() & Qt.KeyboardModifier.ControlModifier:
        return False
    if isinstance(focus, QAbstractItemView | QComboBox | QSlider):
        moves = Qt.Key.Key_Home <= key.key() <= Qt.Key.Key_Down
        return moves or (key.text() != "" and key.text().isprintable())
    return isinstance(focus, QAbstractButton) and key.key() == Qt.Key.Key_Space


def _prepare() -> None:
    """Do on a worker whatever would otherwise stall the first step."""
    compile_kernels()
    regions.compile_kernels()
    raster.compile_kernels()
    sheaf.compile_kernels()
    formula.typeset("x")
