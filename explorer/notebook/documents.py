"""From the arrays and the model of a Python session to a document."""

import warnings

from numpy.typing import ArrayLike

from explorer.data.arrays import from_arrays
from explorer.data.dataset import InputError
from explorer.document.document import Document
from explorer.methods.opening import showing
from explorer.notebook.estimators import Model
from explorer.notebook.settings import configured


def document_of(X: ArrayLike, y: ArrayLike, estimator: object, task: str | None = None) -> Document:
    """Call it straight from the public function, so that its warning names the user's line."""
    if estimator is None:
        return showing(from_arrays(X, y, task))
    model, name = Model.of(estimator), type(estimator).__name__
    if task not in (None, model.task):
        raise InputError(f"task is {task!r}, but the task of {name} is '{model.task}'.")
    document = showing(from_arrays(X, y, model.task))
    scene, lost = configured(document.scene, model)
    if lost:
        warnings.warn(
            f"What is shown may differ from this {name}, as these cannot be carried over: "
            f"{', '.join(lost)}.",
            stacklevel=3,
        )
    return document.with_scene(document.current, scene)
