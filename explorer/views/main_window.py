"""The window: it puts the parts together and knows nothing of any method."""

from collections.abc import Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Slot
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QListWidget,
    QMainWindow,
    QSizePolicy,
    QSlider,
    QTabBar,
    QWidget,
)

from explorer.controllers.lesson_navigator import LessonNavigator
from explorer.controllers.player import Player
from explorer.controllers.session import Session
from explorer.document.document import Document
from explorer.methods.opening import new_document
from explorer.render.film import FILM_HEIGHT, LOW_FILM_HEIGHT
from explorer.views.appearance import Appearance
from explorer.views.commands import Commands
from explorer.views.files.autosave import Autosave
from explorer.views.files.document_file import DocumentFile
from explorer.views.files.file_actions import FileActions, offered
from explorer.views.gallery.dialog import Gallery
from explorer.views.gallery.entries import LESSON_PAGE
from explorer.views.menus.axes import offer_columns
from explorer.views.menus.edit import edit_menu
from explorer.views.menus.examples import examples_menu
from explorer.views.menus.export import export_menu
from explorer.views.menus.features import features_menu
from explorer.views.menus.file import RECENT, file_menu, offer_recent_files
from explorer.views.menus.help import help_menu
from explorer.views.menus.lessons import lessons_menu
from explorer.views.menus.practise import PRACTISE, practise_menu
from explorer.views.menus.present import DISPLAYS, present_menu
from explorer.views.menus.step import PIN_MENUS, name_pins, step_menu
from explorer.views.menus.view import view_menu
from explorer.views.panels.side import Side
from explorer.views.panels.step_card import StepCard
from explorer.views.plot.canvas import Canvas
from explorer.views.plot.filmstrip import Filmstrip
from explorer.views.presenter.bar import LessonBar
from explorer.views.presenter.controller import PresentationController
from explorer.views.presenter.slide_view import SlideView
from explorer.views.room import MIN_SIZE, Room, share_room
from explorer.views.warm_up import warm_up
from explorer.views.widgets.basic import ACROSS, DOWN, MARGIN, Card, stack
from explorer.views.widgets.toolbar import Toolbar
from explorer.views.widgets.transport import Transport

if TYPE_CHECKING:
    from explorer.views.practice.page import PracticePage
    from explorer.views.presenter.editor import Editor

_SLIDE_SHARE, _CANVAS_SHARE = 45, 55
_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_DELETING_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
_PAGE_KEYS = (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class MainWindow(QMainWindow):
    def __init__(self, document: Document | None = None) -> None:
        super().__init__()
        warm_up()
        self.session = session = Session(document or new_document(), self)
        self.appearance = appearance = Appearance(self)
        self.player = Player(session, self)
        self.navigator = navigator = LessonNavigator(session, self)
        self.document_file = DocumentFile(self, session)
        self.document_file.replaced.connect(navigator.take_document)
        self.presentation = PresentationController(
            self, session, navigator, appearance, self.document_file, self._actions
        )
        self.file_actions = FileActions(self, session, appearance, self.document_file)
        self.autosave: Autosave | None = None
        self.practising = False
        export = export_menu(self, session)
        features = features_menu(session, lambda: self.toolbar.open_tick_list())
        menus = (
            file_menu(self._quit, session, self.document_file, self.file_actions, export),
            edit_menu(session, self.presentation, features),
            view_menu(session, appearance),
            step_menu(session, self.player, navigator, self.presentation),
            examples_menu(session, self._open_gallery),
            lessons_menu(
                session,
                navigator,
                self.document_file,
                partial(self._open_gallery, LESSON_PAGE),
                self.presentation.show_outline,
                self._show_editor,
            ),
            practise_menu(self._toggle_practice, lambda: self.practising, lambda: self.practice),
            present_menu(navigator, self.presentation),
            help_menu(self, lambda: self.commands),
        )
        self.commands = Commands(self, menus)
        offer_recent_files(self.commands.menus[RECENT], self.file_actions)
        offer_columns(self.commands.menus, session)
        self.setAcceptDrops(True)
        self.toolbar = Toolbar(session, appearance, self.commands)
        self.lesson = LessonBar(session, navigator, appearance, self.commands.actions)
        self.slide = SlideView(session, appearance)
        self.canvas = Canvas(session, appearance, self.commands.menus)
        self.card = StepCard(session, navigator, appearance)
        self.filmstrip = Filmstrip(session, appearance)
        self.transport = Transport(session, self.player, self.commands.actions)
        self.side = Side(session, appearance)
        self._room: Room | None = None
        self._lay_out()
        session.changed.connect(self.commands.refresh)
        navigator.changed.connect(self.commands.refresh)
        self.commands.menus[DISPLAYS].aboutToShow.connect(self.commands.refresh)
        for runs in (self.commands.menus[title] for title in PIN_MENUS):
            runs.aboutToShow.connect(partial(name_pins, runs, session))
        session.changed.connect(self._share_room)
        self._explorer.installEventFilter(self)
        self.canvas.plot_view.setFocus()

    @cached_property
    def gallery(self) -> Gallery:
        return Gallery(self, self.session, self.appearance, self.commands.run)

    @cached_property
    def practice(self) -> "PracticePage":
        from explorer.views.practice.page import PracticePage

        page = PracticePage(self.session, self.appearance, self.commands.actions)
        self._pages.addWidget(page)
        return page

    @cached_property
    def editor(self) -> "Editor":
        from explorer.views.presenter.editor import Editor

        editor = Editor(self.session, self.commands.actions, self._hide_editor)
        self._beside_editor.insertWidget(0, editor)
        return editor

    def _show_editor(self) -> None:
        self.editor.show()
        self.editor.list.setFocus()

    def _hide_editor(self) -> None:
        self.editor.hide()
        self._focus_canvas()

    def _focus_canvas(self) -> None:
        (self.canvas.plot_view if self.canvas.isVisible() else self).setFocus()

    def _toggle_practice(self) -> None:
        """The page takes the whole window, so nothing can show the answer or edit the document."""
        self.practising = practising = not self.practising
        self.player.pause()
        self.presentation.stop()
        self.commands.confine_to(PRACTISE if practising else None)
        self.setAcceptDrops(not practising)
        self._first_page.setVisible(not practising)
        self.practice.setVisible(practising)
        if practising:
            self.practice.resume()
        else:
            self._focus_canvas()

    def _open_gallery(self, page: str) -> None:
        self.player.pause()
        self.gallery.open_at(page)

    def _actions(self) -> Mapping[str, QAction]:
        return self.commands.actions

    def _lay_out(self) -> None:
        self._picture, self._film_holder = QWidget(), Card()
        self._film_holder.setObjectName("film")
        self._film_row = stack(self._film_holder, ACROSS)
        self._film_row.setContentsMargins(MARGIN, 8, MARGIN, 3)
        below = self.card, self._film_holder
        stack(self._picture, DOWN, self.canvas, *below, spacing=0, stretch=self.canvas)
        columns = stack(None, ACROSS, self.slide, self._picture, self.side, spacing=0)
        columns.setStretchFactor(self.slide, _SLIDE_SHARE)
        columns.setStretchFactor(self._picture, _CANVAS_SHARE)
        self._explorer = QWidget()
        parts = self.toolbar, self.lesson, columns, self.transport
        stack(self._explorer, DOWN, *parts, spacing=0, stretch=columns)
        self._explorer.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._first_page = QWidget()
        self._beside_editor = stack(self._first_page, ACROSS, self._explorer, spacing=0)
        self.setCentralWidget(centre := QWidget())
        self._pages = stack(centre, DOWN, self._first_page, spacing=0)
        self.setMinimumSize(*MIN_SIZE)
        self.resize(self.screen().availableSize().boundedTo(QSize(1440, 900)))

    @Slot()
    def _share_room(self) -> None:
        scene, width = self.session.scene, self._explorer.width()
        room = share_room(scene, width, self.height(), self.side.least_width)
        if room != self._room:
            self._room = room
            self._arrange(room)
        # In a lesson, the one button that stands out is the lesson's.
        if (button := self.transport.next).property("primary") == bool(scene.title):
            button.setProperty("primary", not scene.title)
            button.style().polish(button)

    def _arrange(self, room: Room) -> None:
        # A hidden canvas would hand the focus to a control, which would then take the keys.
        if self.focusWidget() in (self.canvas.plot_view, self):
            (self.canvas.plot_view if room.canvas else self).setFocus()
        self._picture.setVisible(room.canvas)
        self.side.setFixedWidth(room.side)
        self.side.setVisible(room.side > 0)
        self.card.view.setFixedHeight(room.card)
        self.card.setVisible(room.card > 0)
        for bar, height in ((self.toolbar, room.toolbar), (self.transport, room.transport)):
            bar.setFixedHeight(height)
            bar.setVisible(height > 0)
        has_own_row = room.film == FILM_HEIGHT
        row = self._film_row if has_own_row else self.transport.middle
        if row.indexOf(self.filmstrip) < 0:
            row.insertWidget(0, self.filmstrip, 3)
        self.filmstrip.setFixedHeight(room.film)
        self.filmstrip.setVisible(room.film > 0)
        self._film_holder.setVisible(has_own_row)
        self.transport.shows_film = room.film == LOW_FILM_HEIGHT
        self.transport.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The console and the editor take room too, so it is not the window's size that counts."""
        if event.type() == QEvent.Type.Resize:
            self._share_room()
        return False

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if offered(event.mimeData()):
            _accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        _accept_as_copy(event)
        self.file_actions.drop(event.mimeData())

    def _quit(self) -> None:
        """Close every window, this one first, until the user cancels."""
        others = (w for w in QApplication.topLevelWidgets() if isinstance(w, MainWindow))
        for window in (self, *(w for w in others if w is not self and w.isVisible())):
            window.raise_()  # so that it is plain which work a question is about
            if not window._let_go():
                return
            window.close()

    def _let_go(self) -> bool:
        """Ask about unsaved work. True if the window may close."""
        self.player.pause()
        if (agreed := self.document_file.may_discard()) and self.autosave:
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
        self.presentation.stop()
        for gallery in self.findChildren(Gallery):  # Or it would go on fitting its pictures.
            gallery.reject()
        self.session.scheduler.close()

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
    if key.key() in _PAGE_KEYS or key.modifiers() & _COMMAND_KEYS:
        return False
    if isinstance(focus, QListWidget) and key.key() in _DELETING_KEYS:
        return True  # In the editor's list they would delete a point.
    if isinstance(focus, QAbstractItemView | QComboBox | QSlider | QTabBar):
        moves = Qt.Key.Key_Home <= key.key() <= Qt.Key.Key_Down
        return moves or (key.text() != "" and key.text().isprintable())
    return isinstance(focus, QAbstractButton) and key.key() == Qt.Key.Key_Space
