"""The monkey, led through every method, panel and mode. A seed always gives the same actions."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from explorer.data.readers.load import load
from explorer.document.scene import Workspace
from explorer.methods.registry import methods_of
from explorer.panels.registry import panels_of
from explorer.practice.problems import practisable
from explorer.views.gallery.dialog import Gallery
from explorer.views.presenter.outline import Outline
from tests.explorer.monkey import Monkey, press
from tests.explorer.user import LEFT, PLAIN, move, wait_until

TABLES = {
    Workspace.CLASSIFY: "name,a,b,c,y,w\nA,1,5,u,+,1/8\nB,2,3,v,-,1/8\nC,4,,u,+,1/4\n"
    "D,7,1,v,-,1/4\nE,8,2,u,-,1/8\nF,9,6,v,+,1/8",
    Workspace.REGRESS: "name,a,b,c,y,w\nA,1,5,u,.5,1/8\nB,2,3,v,3.1,1/8\nC,4,,u,2.2,1/4\n"
    "D,7,1,v,7.9,1/4\nE,8,2,u,4.4,1/8\nF,9,6,v,6.3,1/8",
}
ANSWERS = ("0.5", "1/3", "-2", "ln 0", "1/0", "(", "x", "")
PRACTICE_KEYS = ("Return", "Return", "F2", "F2", "Tab", "Down", "Right", "Ctrl+Z", "Del")
GALLERY_KEYS = ("Left", "Right", "Up", "Down", "Tab", "O", "S", "Backspace", "Backspace")
PRESENTER_KEYS = (
    *("PgDown", "PgDown", "Down", "PgUp", "End", "Home", "Shift+Right", "H", "A", "K", "F9"),
    *("Q", "L", "R", "X", "+", "-", "Del", "Ctrl+Z"),
)
MODES = {
    "names",
    "weights",
    "columns",
    "conventions",
    "all models",
    "gallery",
    "presenter",
    "ink",
    "outline",
}


def everything():
    """What `Tour.seen` should come to."""
    return {
        *MODES,
        *((space, "method", method.id) for space in Workspace for method in methods_of(space)),
        *((space, "panel", name) for space in Workspace for name in panels_of(space)),
        *((space, "practise", method.id) for space in Workspace for method in practisable(space)),
    }


class Tour:
    """It waits for the window between actions, or what is on offer would depend on timing."""

    def __init__(self, user, seed, stay=3):
        """`stay` is the number of random actions at each place."""
        self.user, self.window, self.stay = user, user.window, stay
        self.monkey = Monkey(user, seed)
        self.random, self.seen = self.monkey.random, set()

    def go(self):
        for workspace in self._shuffled(Workspace):
            self._explore(workspace)
        self._practise()
        self._browse()
        self._present()

    def _explore(self, workspace):
        commands = [f"method-{method.id}" for method in methods_of(workspace)]
        commands += [f"{workspace}.panel.{name}" for name in panels_of(workspace)]
        if workspace.has_points:
            commands += ["layers.columns", "layers.all-models"]
        if workspace is Workspace.CLASSIFY:
            commands.append("as-scikit-learn")
        for command in self._shuffled(commands):
            self._run(workspace.value)
            is_wide = command == "layers.columns"
            if workspace.has_points and (
                is_wide or len(self.user.points) > 100 or self.random.random() < 0.3
            ):
                self.user.session.load(load(TABLES[workspace]))
            self._turn_on(command)
            self._roam(self.monkey.act)

    def _turn_on(self, command):
        actions = self.window.commands.actions
        if command == "layers.columns" and actions["layers.all-models"].isChecked():
            self._run("layers.all-models")
        if not actions[command].isChecked():
            self._run(command)

    def _practise(self):
        self._run("practise")
        page = self.window.practice
        for workspace in Workspace:
            for method in self._shuffled(practisable(workspace)):
                page.bar.method_chosen.emit(workspace, method.id)
                self._roam(self._answer, 3)
        self._run("own-problem")
        self._roam(self._answer, 3)
        self._run("practise")

    def _answer(self):
        canvas, focus = self.window.practice.canvas, QApplication.focusWidget()
        if self.random.random() < 0.2:
            QTest.mouseClick(canvas.viewport(), LEFT, PLAIN, self._spot(canvas))
            return
        if isinstance(focus, QLineEdit):
            QTest.keyClicks(focus, self.random.choice(ANSWERS))
        self._key(PRACTICE_KEYS)
        if QApplication.activePopupWidget():  # Enter has opened the list of methods,
            self.user.close_popover()
        if not self.window.practising:  # or pressed Leave.
            self._run("practise")

    def _browse(self):
        self._run("classify", "example-gallery")
        gallery = self.window.gallery
        self._activate(gallery)
        self._roam(lambda: self._key(GALLERY_KEYS), 5)
        gallery.search.setText("ten points")
        QTest.keyClick(gallery.search, Qt.Key.Key_Return)
        self._activate(self.window)

    def _present(self):
        self._run("add-stop", "next", "add-stop", "present")
        screen = self.window.presentation.screen
        self._activate(screen)
        self._run("pen")
        self._stroke()
        self._look()
        self._roam(self._lecture, 8)
        self._run("outline")
        # A jump to another lesson would ask about this one.
        self._roam(lambda: self._key(("Up", "Down", "PgDown", "Right")), 2)
        self._key(("Return",))
        self._activate(screen)
        self._roam(self._lecture, 4)
        self._run("stop-presenting")
        if self.window.navigator.ask_first:  # It changes the card, and is not saved.
            self._run("ask-first")
        self._activate(self.window)

    def _lecture(self):
        if self.random.random() < 0.3:
            self._stroke()
        else:
            self._key((*PRESENTER_KEYS, "D", "B"))

    def _stroke(self):
        """With the pen or the pointer if one is in hand, and otherwise on the canvas."""
        screen = self.window.presentation.screen
        under = screen.ink_layer if self.window.presentation.ink.tool else screen.canvas.viewport()
        QTest.mousePress(under, LEFT, PLAIN, self._spot(under))
        move(under, spot := self._spot(under), LEFT)
        QTest.mouseRelease(under, LEFT, PLAIN, spot)

    def _roam(self, act, times=1):
        self._look()
        for _ in range(times * self.stay):
            act()
            self._look()

    def _look(self):
        self.user.settle()
        window, scene = self.window, self.user.scene
        if window.practising:
            posed = window.practice.attempt.scene
            self.seen.add((posed.workspace, "practise", posed.method))
            return
        popup, points = QApplication.activePopupWidget(), scene.data.points
        modes = {
            "names": points.names is not None,
            "weights": points.weights is not None,
            "columns": scene.shows_columns,
            "conventions": window.commands.actions["as-scikit-learn"].isChecked(),
            "all models": scene.layers.all_models,
            "gallery": isinstance(QApplication.activeModalWidget(), Gallery),
            "presenter": window.presentation.screen,
            "ink": window.presentation.ink.strokes,
            "outline": isinstance(popup, Outline),
        }
        self.seen |= {mode for mode, is_on in modes.items() if is_on}
        self.seen |= {(scene.workspace, "panel", name) for name in scene.panels}
        self.seen.add((scene.workspace, "method", scene.method))

    def _run(self, *commands):
        for command in commands:
            self.window.commands.run(command)
            self.user.settle()

    def _key(self, keys):
        scope = QApplication.activePopupWidget() or QApplication.activeWindow() or self.window
        press(scope.focusWidget() or scope, self.random.choice(keys))

    def _activate(self, window):
        window.activateWindow()
        wait_until(window.isActiveWindow, 5)

    def _spot(self, widget):
        return QPoint(self.random.randrange(widget.width()), self.random.randrange(widget.height()))

    def _shuffled(self, items):
        return self.random.sample([*items], len(items))
