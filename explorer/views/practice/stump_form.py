"""The fields in which a stump is given."""

from collections.abc import Sequence

import numpy as np

from explorer.data.dataset import InputError
from explorer.document.scene import Pick
from explorer.methods.picks import category_groups, is_same
from explorer.methods.questions import Stumps
from explorer.plotspec.digits import digits_of
from explorer.plotspec.formatting import short
from explorer.practice.attempt import Attempt
from explorer.views.practice.answers import FIELD_WIDTH, AnswerForm, NumberField
from explorer.views.widgets.basic import ACROSS, button, describe, label, stack
from explorer.views.widgets.icons import ComboBox

_MAX_FEATURE, _MAX_VALUE = 18, 12


class StumpForm(AnswerForm):
    """It reads as a sentence: if x₁ ≤ 2.5 then +1, else −1. Or: if Wind is Weak then Yes."""

    def __init__(self, attempt: Attempt, answer: Stumps) -> None:
        super().__init__()
        self._answer, self._scene, encoding = answer, attempt.scene, attempt.fit.encoding
        self._points, self._classes = attempt.scene.data.points, encoding.class_indices
        features = [short(name, _MAX_FEATURE) for name in self._points.feature_names]
        classes = [short(name, _MAX_VALUE) for name in encoding.names]
        self._feature, self._relation = _choice("Feature", features), label()
        self._threshold, self._group = NumberField("Threshold"), _choice("Categories", [])
        self._threshold.setPlaceholderText("threshold")
        self._group.setPlaceholderText("which?")
        self._threshold.setMaximumWidth(FIELD_WIDTH * 2 // 3)
        self._left = _choice("Class if so", classes)
        self._right = _choice("Class if not", classes, 1)
        flip = button("Flip sides", "Swap the classes of the two sides", self._flip, link=True)
        self.fields = self._feature, self._threshold, self._group, self._left, self._right, flip
        opening = label("If" if len(features) > 1 else f"If {features[0]}")
        test = opening, self._feature, self._relation, self._threshold, self._group
        sides = label("then"), self._left, label("else"), self._right
        how = "Draw the line on the canvas, or type it in."
        self._instruct(
            how if attempt.has_canvas else "Choose a feature, where to cut it, and the classes.",
            stack(None, ACROSS, *test, *sides, flip, None),
        )
        self._feature.setVisible(len(features) > 1)
        self._feature.currentIndexChanged.connect(self._take_feature)
        self._threshold.textChanged.connect(self._redraw)
        for combo in (self._group, self._left, self._right):
            combo.currentIndexChanged.connect(self._redraw)
        self._take_feature()

    def reply(self) -> Pick:
        if not isinstance(self.draft, Pick):
            needed = "its categories" if self._groups else "a number as its threshold"
            raise InputError(f"The cut needs {needed}.")
        return self.draft

    def reveal(self) -> None:
        best = self._answer.best[0]
        self._left.setCurrentIndex(self._classes.index(best.left))
        self._right.setCurrentIndex(self._classes.index(best.right))
        self._cut(max(best.feature, 0), best.threshold)
        if best.feature < 0:
            self._group.setCurrentIndex(0)
        elif best.categories:  # Only the smaller side of each cut is listed.
            present = {code for group in self._groups for code in group}
            sides = present & set(best.categories), present - set(best.categories)
            listed = (k for k, group in enumerate(self._groups) if set(group) in sides)
            self._group.setCurrentIndex(next(listed))
            if not is_same(self.reply(), best, self._points.features):
                self._flip()

    def show_faults(self, cells: frozenset[int]) -> None:
        """The next threshold that is typed takes the place of the wrong one."""
        if self._threshold.hasFocus():
            self._threshold.selectAll()

    def place_cut(self, axis: int | None, position: tuple[float, float]) -> None:
        """The line snaps to halfway between the two values that it parts."""
        shown = self._scene.projection.shown
        if axis is None or axis >= len(shown):
            axis = self._scene.projection.axis_of(self._feature.currentIndex()) or 0
        values = np.unique(self._points.features[:, shown[axis]])
        if len(values) > 1:
            above = np.searchsorted(values, position[axis]).clip(1, len(values) - 1)
            self._cut(shown[axis], float(values[above - 1 : above + 1].mean()))

    @property
    def _groups(self) -> list[tuple[int, ...]]:
        return category_groups(self._points, self._feature.currentIndex())

    def _cut(self, feature: int, threshold: float) -> None:
        self._feature.setCurrentIndex(feature)
        self._threshold.setText(digits_of(self._points, feature).threshold(threshold))

    def _take_feature(self) -> None:
        """Numbers are cut at a threshold, and categories into two groups."""
        names = self._points.columns[self._feature.currentIndex()].categories
        texts = [" or ".join(short(names[k], _MAX_VALUE) for k in each) for each in self._groups]
        self._group.show_options(texts, -1)
        self._relation.setText("is" if names else "≤")
        self._threshold.setVisible(not names)
        self._group.setVisible(bool(names))
        self._redraw()

    def _flip(self) -> None:
        left, right = self._left.currentIndex(), self._right.currentIndex()
        self._left.setCurrentIndex(right)
        self._right.setCurrentIndex(left)

    def _redraw(self) -> None:
        at, feature = self._threshold.value, self._feature.currentIndex()
        left, right = (self._classes[side.currentIndex()] for side in (self._left, self._right))
        groups, chosen = self._groups, self._group.currentIndex()
        if groups:
            self.draft = None if chosen < 0 else Pick(0, feature, 0.0, left, right, groups[chosen])
        else:
            self.draft = None if at is None else Pick(0, feature, at, left, right)
        self.changed.emit()


def _choice(name: str, options: Sequence[str], index: int = 0) -> ComboBox:
    combo = ComboBox()
    combo.show_options([*options], index)
    describe(combo, name)
    combo.currentIndexChanged.connect(combo.updateGeometry)
    return combo
