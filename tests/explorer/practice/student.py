"""A student at the Practise page, who works with the mouse and the keys alone."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

from explorer.methods.questions import Marked, Numbers, OneOf, Stumps
from tests.explorer.user import LEFT, PLAIN, User, pixels, wait_until


class Student(User):
    def __init__(self, user):
        super().__init__(user.window)
        self.push("Practise")
        self.page = self.window.practice
        self.plot_view = self.page.canvas
        wait_until(lambda: self.page.attempt)

    @property
    def topic(self):
        return self.page.card.topic.text()

    @property
    def verdict(self):
        return self.page.verdict.text()

    @property
    def instruction(self):
        return self.page.card.form.findChild(QLabel).text()

    @property
    def notes(self):
        return self.page.aside.notes.accessibleDescription()

    def take_up(self, workspace, title):
        """Choose a method from the list, where it stands below its workspace."""
        self.push("The method to practise")
        menu = QApplication.activePopupWidget()
        texts = [action.text() for action in menu.actions()]
        action = menu.actions()[texts.index(title, texts.index(workspace))]
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self._return_to_window()

    def enter(self, *texts):
        """Type each over the field that has the focus, and press Enter."""
        for text in texts:
            field = QApplication.focusWidget()
            assert isinstance(field, QLineEdit)
            QTest.keyClick(field, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
            QTest.keyClicks(field, text)
            self.press("Return")

    def click_points(self, rows):
        for row in rows:
            pixels(self.plot_view)  # Only a point that has been painted can be hit.
            spot = self.spot(*self.markers.xy[row])
            QTest.mouseClick(self.plot_view.viewport(), LEFT, PLAIN, spot)

    def place(self, feature, threshold, left, right):
        if len(self.page.attempt.scene.data.points.columns) > 1:
            self.pick("Feature", feature)
        self.pick("Class if so", left)
        self.pick("Class if not", right)
        self.find("Threshold").setFocus()
        self.enter(str(threshold))

    def copy_the_answer(self):
        """Give the solution's own answer, whatever its form, and check it."""
        attempt = self.page.attempt
        match attempt.step.solution.answer:
            case Numbers(values):
                self.enter(*(f"{float(value):.6f}" for value in values))
            case Marked(rows):
                self.click_points(rows)
                self.push("Check")
            case OneOf(options, chosen):
                self.push(options[chosen])
                self.push("Check")
            case Stumps((best, *_)):
                encoding = attempt.fit.encoding
                sides = (encoding.names[encoding.code_of(k)] for k in (best.left, best.right))
                feature = attempt.scene.data.points.feature_names[best.feature]
                self.place(feature, best.threshold, *sides)
        assert self.verdict.startswith("Right."), self.topic

    def work_until(self, topic):
        while topic not in self.topic:
            self.copy_the_answer()
            self.press("Return")
