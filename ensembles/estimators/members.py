"""An ensemble as a sequence of its learners, as in scikit-learn."""

from typing import Any


class Members:
    """Gives `len(forest)`, `forest[0]` and `for tree in forest` to whatever has `estimators_`."""

    estimators_: Any

    def __len__(self) -> int:
        return len(self.estimators_)

    def __getitem__(self, index: int | slice) -> Any:
        return self.estimators_[index]

    def __bool__(self) -> bool:
        """A model that is not fitted, or has kept no learner, is still a model."""
        return True
